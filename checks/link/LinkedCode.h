//===- LinkedCode.h - Code with all that the evaluator asks about it ------===//
// Linking derives the members of Code that are marked "linked": what each region
// involves, where paths join, and how results are used.
//===----------------------------------------------------------------------===//
#pragma once

#include "checks/ir/Code.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/DenseMap.h"

namespace mpilint {

class Program;

/// The registers still to be read, and those of them that can reach MPI.
struct Liveness {
  llvm::BitVector Read, Relevant;
};

struct LinkedCode : ir::Code {
  explicit LinkedCode(ir::Code Lowered) : ir::Code(std::move(Lowered)) {}
  uint32_t Number = 0;                     ///< Tells it from the program's other code.
  llvm::DenseMap<unsigned, Liveness> Live; ///< At each join.
};

LinkedCode linkCode(Program &Unit, ir::Code Lowered);
/// Initialises the globals that \p Entry can rely on, and calls it with its own parameters.
LinkedCode startupOf(Program &Unit, FunctionRef Entry);
void computeLiveness(Program &Unit, LinkedCode &Linked);

/// Where an instruction may send control, other than to the next one.
std::optional<unsigned> targetOf(const ir::Code &Runs, const Instruction &Step);

/// Calls \p Visit on each register that an instruction reads.
template <typename Visitor>
void forEachOperand(const ir::Code &Runs, const Instruction &Step, Visitor Visit) {
  auto VisitIfGiven = [&](Reg Used) {
    if (Used != NoReg)
      Visit(Used);
  };
  if (Step.Does == Op::Call) {
    const CallSite &Site = Runs.Calls[Step.Imm];
    for (Reg Used : Site.Args)
      Visit(Used);
    for (Reg Used : {Site.Target, Site.This, Site.Into})
      VisitIfGiven(Used);
  }
  VisitIfGiven(Step.A);
  VisitIfGiven(Step.B);
}

} // namespace mpilint
