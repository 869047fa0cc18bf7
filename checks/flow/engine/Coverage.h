//===- Coverage.h - What has one evaluator seen, and where did it stop? ---===//
#pragma once

#include "checks/ir/Gap.h"
#include "checks/flow/domain/MpiCall.h"
#include "llvm/ADT/SetVector.h"

namespace mpilint {

struct Coverage {
  llvm::DenseSet<clang::SourceLocation> Reached, ReachedAside;
  llvm::DenseSet<clang::SourceLocation> Begun; ///< Calls that some rank has made in replay.
  llvm::DenseSet<clang::SourceLocation> Met;   ///< Calls that replay has held against other ranks'.
  clang::SourceLocation Hurried;               ///< Where the leisurely steps ran out, if they did.
  bool HasMergedPaths = false; ///< Only the first such place is a gap: the rest follow from it.
  llvm::SetVector<std::pair<GapKind, clang::SourceLocation>> Gaps;
};

} // namespace mpilint
