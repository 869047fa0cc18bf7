//===- Order.h - Does one call always come with another? ------------------===//
// Read off the regions of one function, with no values. Where in doubt, it does not.
//===----------------------------------------------------------------------===//
#pragma once

#include "checks/ir/Code.h"

namespace mpilint {

/// Null if the call was not lowered.
const Instruction *instructionOf(const ir::Code &Runs, NodeRef Call);
/// Its innermost region, but for conditionals in whose test it stands first.
unsigned controllerOf(const ir::Code &Runs, const Instruction *Step);
/// Whether every path that makes the call \p First goes on to \p Second, unless the program ends.
bool leadsTo(const ir::Code &Runs, const Instruction *First, const Instruction *Second);
/// Whether every path to the call \p Second has made the call \p First.
bool comesBefore(const ir::Code &Runs, const Instruction *First, const Instruction *Second);

} // namespace mpilint
