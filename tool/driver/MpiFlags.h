//===- MpiFlags.h - Where is the mpi.h that a command would see? ----------===//
// `mpicc -c a.c` names no include folder, so the wrapper is asked for its own.
// A database may come from a stranger: only a wrapper in an absolute folder of
// PATH, or the one that the user names, is ever run. Cray's wrappers are called
// cc and CC, like plain compilers.
//===----------------------------------------------------------------------===//
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Error.h"
#include <mutex>
#include <string>
#include <vector>

namespace mpilint {

/// Empty if there is no such program. Relative entries of PATH are passed over, since they would
/// reach into the tree that is being audited.
std::string findOnPath(llvm::StringRef Name);

/// Remembers its answers, and may be shared between threads.
class MpiFlags {
public:
  using Flags = std::vector<std::string>;

  /// Uses \p Wrapper, a name or a path, for every command. Fails if it shows no flags.
  llvm::Error useWrapper(llvm::StringRef Wrapper);

  /// What to append to \p Command, which starts with its compiler or launcher and runs in
  /// \p Directory. Empty if its own include folders hold an mpi.h, or if no MPI is found.
  Flags missingFrom(llvm::ArrayRef<std::string> Command, llvm::StringRef Directory);

private:
  bool holdsMpiHeader(llvm::StringRef Folder);
  const Flags &flagsOf(llvm::StringRef Compiler);
  std::optional<Flags> flagsOfSite(llvm::StringRef Compiler);

  std::mutex Lock;
  std::optional<Flags> Chosen;
  llvm::StringMap<Flags> ByCompiler;
  llvm::StringMap<bool> ByFolder;
};

} // namespace mpilint
