//===- OwnDecisions.h - Which loops does each rank leave by its own data? -===//
//   while (local_residual(u) > tol) { ...; MPI_Allreduce(...); }
// Replay lets the ranks disagree there. Data is only known to flow, not to stay
// different, so a program that shares such data in any way of its own has none.
//===----------------------------------------------------------------------===//
#pragma once

#include "checks/flow/Observer.h"

namespace mpilint {

class OwnDecisions : public Observer {
public:
  void forked(const Query &Flow, Term Condition) override;
  void mpiCall(const Query &Flow, const MpiCall &Call) override;

  /// About the frame's current instruction, a branch.
  bool decides(const Frame &Top) const { return !IsShared && Branches.lookup(&Top.current()); }

private:
  llvm::DenseMap<const Instruction *, bool> Branches;
  bool IsShared = false;
};

} // namespace mpilint
