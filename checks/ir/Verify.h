//===- Verify.h - Does a module keep the form's promises? -----------------===//
// The analysis indexes tables and follows references without checking them.
//===----------------------------------------------------------------------===//
#pragma once

#include "checks/ir/Module.h"
#include "llvm/Support/Error.h"

namespace mpilint::ir {

/// Names the first fault in all that the module's lists lead to, which makes its front end describe
/// it. Code that is TooDeep is incomplete, and exempt.
llvm::Error verify(const Module &Form);

} // namespace mpilint::ir
