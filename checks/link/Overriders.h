//===- Overriders.h - Which method does a virtual call run? ---------------===//
#pragma once

#include "checks/ir/Function.h"

namespace mpilint {

/// What \p Method is in an object of exactly \p Class. Null if it has none, or more than one.
FunctionRef overriderIn(RecordRef Class, FunctionRef Method);

} // namespace mpilint
