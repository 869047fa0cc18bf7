//===- Liveness.cpp - Which registers still matter at a join? -------------===//
// Paths that differ only in registers that cannot reach MPI are merged at once,
// which is what keeps long numerical functions cheap.
//===----------------------------------------------------------------------===//
#include "checks/link/Program.h"

namespace mpilint {

static void transfer(Program &Unit, const LinkedCode &Linked, const Instruction &Step,
                     Liveness &Live) {
  bool Relevant = Step.Does == Op::Declare || Step.Does == Op::Allocate;
  if (Step.Dst != NoReg) {
    Relevant |= Live.Relevant.test(Step.Dst);
    Live.Read.reset(Step.Dst);
    Live.Relevant.reset(Step.Dst);
  }
  constexpr Traits Matters = UsesMpi | Exits | Allocates;
  if (Step.Does == Op::Branch)
    Relevant = Linked.Regions[Step.Region].Involves & Matters;
  if (Step.Does == Op::Call)
    Relevant |= (Unit.traitsOf(Linked.Calls[Step.Imm].Callee) & Matters) != 0;
  forEachOperand(Linked, Step, [&](Reg Used) {
    Live.Read.set(Used);
    if (Relevant)
      Live.Relevant.set(Used);
  });
}

void computeLiveness(Program &Unit, LinkedCode &Linked) {
  const Liveness Nothing{llvm::BitVector(Linked.Registers), llvm::BitVector(Linked.Registers)};
  Liveness AtEnd = Nothing;
  AtEnd.Read.set(ResultReg);
  AtEnd.Relevant.set(ResultReg);
  Linked.Live[Linked.end()] = AtEnd;
  for (bool Changed = true; std::exchange(Changed, false);) {
    Liveness Live = AtEnd;
    for (unsigned At = Linked.end(); At-- > 0;) {
      const Instruction &Step = Linked.Body[At];
      bool Jumps = Step.Does == Op::Jump || Step.Does == Op::LoopBack || Step.Does == Op::Return;
      if (Jumps || Step.Does == Op::Halt)
        Live = Nothing;
      if (std::optional<unsigned> Target = targetOf(Linked, Step)) {
        if (auto There = Linked.Live.find(*Target); There != Linked.Live.end()) {
          Live.Read |= There->second.Read;
          Live.Relevant |= There->second.Relevant;
        }
      }
      transfer(Unit, Linked, Step, Live);
      if (!Step.IsJoin)
        continue;
      Liveness &Stored = Linked.Live[At];
      Changed |= Stored.Read != Live.Read || Stored.Relevant != Live.Relevant;
      Stored = Live;
    }
  }
}

} // namespace mpilint
