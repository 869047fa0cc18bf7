//===- Setups.h - What was an audit asked to look for? --------------------===//
#pragma once

#include "tool/driver/Project.h"

namespace mpilint {

/// One for each choice of checks and process counts among the units that are reported on.
std::vector<report::Setup> setupsOf(const Project &Sources);

} // namespace mpilint
