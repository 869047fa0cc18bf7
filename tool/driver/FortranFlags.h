//===- FortranFlags.h - The flags that change what Fortran's text means ---===//
#pragma once

#include "llvm/ADT/StringRef.h"
#include <vector>

namespace mpilint {

bool isFortranFile(llvm::StringRef File);

/// Those of gfortran that \p Word, of any common compiler, stands for; none if it is no such flag.
/// \p Next is the word after it, or empty.
std::vector<std::string> fortranFlagsFor(llvm::StringRef Word, llvm::StringRef Next);

} // namespace mpilint
