//===- Defaults.h - What a text may leave out -----------------------------===//
// A default takes the place only of what the verifier would reject, or of what
// lowering derives in the same way. So it never changes a printed module.
//===----------------------------------------------------------------------===//
#pragma once

#include "checks/ir/Module.h"

namespace mpilint::ir::text {

void completeCode(Module &Form, Code &Runs);
/// Its code has to be complete.
void completeFunction(Module &Form, Function &Given);
void completeVariable(Module &Form, Variable &Given);
void completeNode(Module &Form, Node &Given);
void completeType(Module &Form, TypeRef Given);

} // namespace mpilint::ir::text
