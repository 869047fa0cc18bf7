//===- EditableTrees.h - Where may fixes write? ---------------------------===//
// In the folder that the user is in, in those that were named or hold a named
// file, and in the project that the sources belong to. A database vouches for
// its sources only while it lies where it was made: that of a copied project
// names the original's.
//===----------------------------------------------------------------------===//
#pragma once

#include "tool/driver/Project.h"

namespace mpilint {

/// Absolute, with links resolved.
std::vector<std::string> editableTrees(const Request &Asked, const Project &Sources);

} // namespace mpilint
