//===- Text.h - A module as text ------------------------------------------===//
// For people who trace a false alarm, and for tests that need no front end:
//   function @next
//   code Params=[%1]
//     %2 = constant 1
//     %0 = add %1, %2 : i32
//     return
//   end
// docs/instruction-form.md is the reference.
//===----------------------------------------------------------------------===//
#pragma once

#include "checks/ir/Module.h"
#include "llvm/Support/Error.h"
#include <memory>

namespace mpilint::ir {

/// Prints all that the module's lists lead to, which makes its front end describe it. The module
/// has to pass the verifier.
std::string print(const Module &Form);

/// Fills in what the text leaves out, but does not verify. An error reads "line 3: ...".
llvm::Expected<std::unique_ptr<Module>> parse(llvm::StringRef Text);

/// Prints a module, unless it fails the verifier or its text does not parse back to itself.
llvm::Expected<std::string> printChecked(const Module &Form);

} // namespace mpilint::ir
