//===- Gap.h - Where did an analysis stop, or lose detail? ----------------===//
// Silence means "no fault found" only where there is no gap.
//===----------------------------------------------------------------------===//
#pragma once

#include "checks/ir/Location.h"
#include <string>

namespace mpilint {

enum class GapKind : uint8_t {
#define GAP(Id, ...) Id,
#include "checks/ir/Gaps.def"
};

struct GapInfo {
  enum Stage : uint8_t { Evaluation, Replay };
  enum Severity : uint8_t { Unknown, Budget, Ending };
  llvm::StringLiteral Name;
  Stage During;
  Severity Is;
  llvm::StringLiteral Reason, MayMiss;
};

inline constexpr GapInfo AllGaps[] = {
#define GAP(Id, Name, Stage, Severity, Reason, MayMiss)                                            \
  {Name, GapInfo::Stage, GapInfo::Severity, Reason, MayMiss},
#include "checks/ir/Gaps.def"
};

inline const GapInfo &infoOf(GapKind Kind) { return AllGaps[static_cast<size_t>(Kind)]; }

struct Gap {
  GapKind Kind{};
  Location Loc;
  std::string Function; ///< The one from which the analysis started.
};

} // namespace mpilint
