//===- AcceptedCounts.h - At which process counts does main go on? --------===//
// It refuses a count by aborting, or by leaving before it does anything:
//   if (size != 4) { MPI_Finalize(); return 1; }
//===----------------------------------------------------------------------===//
#pragma once

#include "checks/flow/Observer.h"
#include "checks/flow/domain/Witness.h"

namespace mpilint {

class AcceptedCounts : public Observer {
public:
  explicit AcceptedCounts(const ProcessCounts &Wanted) : Left(Wanted) {}

  void forked(const Query &Flow, Term Condition) override;
  void otherCall(const Query &Flow, const CallSite &Site, llvm::ArrayRef<Value>) override;
  /// Large counts are only sampled. All that are wanted, if none remains.
  ProcessCounts remaining(const CountFilter &Aborted) const;
  /// Whether main may keep further counts from other functions, by a test that is not understood.
  bool mayRefuseMore() const { return MayRefuseMore; }

private:
  CountFilter Left;
  bool MayRefuseMore = false;
};

} // namespace mpilint
