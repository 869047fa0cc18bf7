//===- Liveness.cpp - Which registers still matter at a join? -------------===//
// Paths that differ only in registers that cannot reach MPI are merged at once,
// which is what keeps long numerical functions cheap.
//===----------------------------------------------------------------------===//
#include "checks/link/Program.h"

namespace mpilint {

static void transfer(Program &Unit, const Code &Lowered, const Instruction &Step,
                     Code::Liveness &Live) {
  bool Relevant = Step.Does == Op::Declare || Step.Does == Op::Allocate;
  if (Step.Dst != NoReg) {
    Relevant |= Live.Relevant.test(Step.Dst);
    Live.Read.reset(Step.Dst);
    Live.Relevant.reset(Step.Dst);
  }
  auto Use = [&](Reg Used) {
    if (Used == NoReg)
      return;
    Live.Read.set(Used);
    if (Relevant)
      Live.Relevant.set(Used);
  };
  if (Step.Does == Op::Branch)
    Relevant = Lowered.Regions[Step.Region].Involves & (UsesMpi | Exits | Allocates);
  if (Step.Does == Op::Call) {
    const CallSite &Site = Lowered.Calls[Step.Imm];
    Relevant |= (Unit.traitsOf(Site.Callee) & (UsesMpi | Exits | Allocates)) != 0;
    llvm::for_each(Site.Args, Use);
    for (Reg Used : {Site.Target, Site.This, Site.Into})
      Use(Used);
  }
  Use(Step.A);
  Use(Step.B);
}

void computeLiveness(Program &Unit, Code &Lowered) {
  const Code::Liveness Nothing{llvm::BitVector(Lowered.Registers),
                               llvm::BitVector(Lowered.Registers)};
  Code::Liveness AtEnd = Nothing;
  AtEnd.Read.set(ResultReg);
  AtEnd.Relevant.set(ResultReg);
  Lowered.Live[Lowered.end()] = AtEnd;
  for (bool Changed = true; std::exchange(Changed, false);) {
    Code::Liveness Live = AtEnd;
    for (unsigned At = Lowered.end(); At-- > 0;) {
      const Instruction &Step = Lowered.Body[At];
      bool Jumps = Step.Does == Op::Jump || Step.Does == Op::LoopBack || Step.Does == Op::Return;
      if (Jumps || Step.Does == Op::Halt)
        Live = Nothing;
      if (Jumps || Step.Does == Op::Branch || Step.Does == Op::Aside) {
        unsigned Target = Step.Does == Op::Return     ? Lowered.end()
                          : Step.Does == Op::LoopBack ? Lowered.Loops[Step.Imm].Head
                                                      : static_cast<unsigned>(Step.Imm);
        if (auto There = Lowered.Live.find(Target); There != Lowered.Live.end()) {
          Live.Read |= There->second.Read;
          Live.Relevant |= There->second.Relevant;
        }
      }
      transfer(Unit, Lowered, Step, Live);
      if (!Step.IsJoin)
        continue;
      Code::Liveness &Stored = Lowered.Live[At];
      Changed |= Stored.Read != Live.Read || Stored.Relevant != Live.Relevant;
      Stored = Live;
    }
  }
}

} // namespace mpilint
