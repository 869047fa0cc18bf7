//===- NearbyFiles.h - Which of the project's files is meant by a name? ---===//
// The search starts in the folder of the file that asks, and widens by one
// folder at a time up to the top of the project. It reads through the unit's
// own file system, so a cached result goes when a folder that it saw changes.
//===----------------------------------------------------------------------===//
#pragma once

#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/VirtualFileSystem.h"

namespace mpilint {

/// Hidden folders and CMake's probes are nobody's sources.
inline bool holdsNoSources(llvm::StringRef FolderName) {
  return FolderName.starts_with(".") || FolderName == "CMakeFiles";
}

/// A home folder may be taken for the project.
inline constexpr size_t MaxNearbyEntries = 100'000;

class NearbyFiles {
public:
  NearbyFiles(llvm::vfs::FileSystem &Files, llvm::StringRef Tree) : Files(Files), Tree(Tree) {}

  /// The files nearest to the folder \p From whose paths end in one of \p Names, which may have
  /// folders. Sorted; empty if there are none, or if the tree is too large to look further.
  std::vector<std::string> nearest(llvm::ArrayRef<std::string> Names, llvm::StringRef From);

private:
  void index(llvm::StringRef Folder);

  llvm::vfs::FileSystem &Files;
  std::string Tree;
  llvm::StringSet<> Indexed;
  llvm::StringMap<std::vector<std::string>> ByName;
  size_t Entries = 0;
};

} // namespace mpilint
