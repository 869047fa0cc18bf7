//===- Coverage.h - What has one evaluator seen, and where did it stop? ---===//
#pragma once

#include "checks/ir/Function.h"
#include "checks/ir/Gap.h"
#include "llvm/ADT/SetVector.h"

namespace mpilint {

struct Coverage {
  llvm::DenseSet<Location> Reached, ReachedAside;
  llvm::DenseSet<Location> Begun; ///< Calls that some rank has made in replay.
  llvm::DenseSet<Location> Met;   ///< Calls that replay has held against other ranks'.
  llvm::SetVector<FunctionRef> Entered, Skipped;
  Location Hurried;            ///< Where the leisurely steps ran out, if they did.
  bool HasMergedPaths = false; ///< Only the first such place is a gap: the rest follow from it.
  bool HasDroppedPaths = false;
  llvm::SetVector<std::pair<GapKind, Location>> Gaps;

  void noteGap(GapKind Kind, Location At) { Gaps.insert({Kind, At}); }
};

} // namespace mpilint
