//===- ReleaseCode.h - What does only the release build compile? ----------===//
// A unit is parsed with NDEBUG undone, so that its asserts are believed. If the
// project's own files hide code that way, two more views of the unit are taken:
//   release   as the build compiles it, and so without its guards;
//   guarded   the release branch of each #if where that holds live code, and
//             the debug branch elsewhere: assertion macros, checks, and the
//             variables that asserts name.
// Either can raise a false alarm, the second because no build compiles such a
// mixture. A warning is added when both give it.
//===----------------------------------------------------------------------===//
#pragma once

#include "tool/worker/Session.h"

namespace mpilint {

/// Adds to \p Done, which is the outcome of the parse \p First.
void addReleaseCode(Outcome &Done, const Session &First);

} // namespace mpilint
