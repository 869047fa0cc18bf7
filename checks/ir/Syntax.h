//===- Syntax.h - How is a node written? ----------------------------------===//
// What decides whether a check warns, and does not show in a value.
//===----------------------------------------------------------------------===//
#pragma once

#include "checks/ir/Node.h"

namespace mpilint::ir {

struct Syntax {
  std::string Quoted; ///< 'expression', on one line and shortened.
};

} // namespace mpilint::ir
