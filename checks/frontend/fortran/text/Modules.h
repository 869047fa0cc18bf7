//===- Modules.h - Which modules does a Fortran text define and use? ------===//
// It reads lines, not syntax, so it works on a file as it is saved and on one
// that Flang has normalised. It may find too many.
//===----------------------------------------------------------------------===//
#pragma once

#include "llvm/ADT/StringRef.h"
#include <set>

namespace mpilint::fortran {

/// In lower case. A submodule is "ancestor:name".
struct ModuleNames {
  std::set<std::string> Defined, Used;
};

ModuleNames scanModules(llvm::StringRef Text);

/// Whether the language, OpenMP or MPI supplies a module.
bool isSupplied(llvm::StringRef Module);

} // namespace mpilint::fortran
