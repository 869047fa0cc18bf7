//===- Spellings.h - A command's words, as Clang would spell them ---------===//
//   nvc++ @flags.rsp -mp=gpu --c++17 --include-directory=inc -Wp,-DA,-DB
// becomes "nvc++ <the file's flags> -fopenmp -std=c++17 -I inc -DA -DB". Words
// that have no other spelling pass through, whether or not Clang knows them.
//===----------------------------------------------------------------------===//
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <string>
#include <vector>

namespace mpilint {

/// Response files are looked for in \p Directory.
std::vector<std::string> respell(llvm::ArrayRef<std::string> Words, llvm::StringRef Directory);

} // namespace mpilint
