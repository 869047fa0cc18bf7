//===- Paths.h - What has this path passed, and where does it stand? ------===//
#pragma once

#include "checks/flow/Observer.h"

namespace mpilint {

bool hasGuard(const State &Now, Marks Any);
/// Whether some process that takes this path meets \p Condition.
bool onSomeRank(const Query &Flow, Term Condition);
/// False where missed code, or an earlier trip of a loop, may have set what looks unset.
bool trustsUnset(const State &Now);
/// A program that has asked for error codes, and looks at the current call's, may be testing them.
bool expectsFailure(const State &Now);

/// How a scope of main ends.
enum class MainExit : uint8_t {
  None,       ///< What ends is no scope of main.
  InnerScope, ///< The program goes on.
  Return,
  End, ///< At the end of its body, or after it.
};
MainExit leavesMain(const Query &Flow, Ending How);

/// Whether \p Wanted holds for the region \p Innermost or one around it, but for the whole
/// function.
bool anyRegionFrom(const ir::Code &Runs, unsigned Innermost,
                   llvm::function_ref<bool(const Region &)> Wanted);

/// Whether the innermost conditional writes to the standard error stream.
bool complains(const Frame &Top);

} // namespace mpilint
