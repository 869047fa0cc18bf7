//===- StateDump.h - What does the evaluator know at each MPI call? -------===//
// Prints the arguments, buffers, handles and guards that the checks are about to
// judge. It only reads the state: a query that makes a term or an object could
// reorder later ones, and so change a finding. It serves one evaluation.
//===----------------------------------------------------------------------===//
#pragma once

#include "checks/analysis/TermText.h"
#include "checks/flow/Observer.h"
#include "llvm/Support/raw_ostream.h"

namespace mpilint {

class StateDump : public Observer {
public:
  explicit StateDump(llvm::raw_ostream &Out) : Out(Out) {}

  void mpiCall(const Query &Flow, const MpiCall &Call) override;

private:
  llvm::raw_ostream &Out;
  std::optional<TermText> Terms;
};

} // namespace mpilint
