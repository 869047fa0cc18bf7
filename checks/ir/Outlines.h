//===- Outlines.h - What front ends other than Clang's declare and derive alike ===//
#pragma once

#include "checks/ir/Module.h"

namespace mpilint::ir {

FunctionRef declare(Module &Form, const Procedure &Proc, TypeRef Result);
/// A function that does what the C library's function of this name does.
FunctionRef declareLibrary(Module &Form, llvm::StringRef Name, TypeRef Result);
/// Fills in all of an outline that the instructions tell.
void outlineCalls(const Code &Runs, Outline &Body);

} // namespace mpilint::ir
