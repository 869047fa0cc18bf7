//===- ShellLine.h - Which commands does a line of shell hold? ------------===//
//   cd src && mpicc -c `test -f 'a.c' || echo './'`a.c 2>/dev/null; echo done
// holds "mpicc -c a.c" and "echo done", both in src. Nothing is run, so of the
// substitutions only that one of Automake's and the working directory are known.
//===----------------------------------------------------------------------===//
#pragma once

#include "llvm/ADT/StringRef.h"
#include <vector>

namespace mpilint {

struct ShellCommand {
  std::string Directory; ///< Absolute.
  std::vector<std::string> Words;
  /// Those that were left out of the words, since they hold a variable or a command's output.
  std::vector<std::string> Unknown;
};

/// \p Directory is absolute. Every branch of an `if` counts, and `cd` is not in the result.
std::vector<ShellCommand> commandsIn(llvm::StringRef Line, llvm::StringRef Directory);

} // namespace mpilint
