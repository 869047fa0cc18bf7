//===- Git.h - Asking Git about a checkout that may be a stranger's -------===//
// A checkout's configuration can name programs for Git to run: filters and diff
// drivers when it reads a working file, a monitor when it reads the index, and a
// transport when it lacks an object. So Git is asked only for names and stored
// objects, with the monitor and all transports off, and it compares only copies,
// outside any repository. Each error is one line for the user.
//===----------------------------------------------------------------------===//
#pragma once

#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Error.h"

namespace mpilint {

/// Count lines from First on are new. With a Count of 0, lines were removed after First.
struct Hunk {
  unsigned First = 0, Count = 0;
};

/// Files are named from the top of the checkout.
class Git {
public:
  explicit Git(llvm::StringRef Top) : Top(Top) {}

  /// The last commit that both HEAD and \p Revision descend from.
  llvm::Expected<std::string> forkPointOf(llvm::StringRef Revision) const;
  /// Tracked or new, but not ignored, and not in a submodule.
  llvm::Expected<llvm::StringSet<>> workingFiles() const;
  /// What each file of \p Commit was called there, by its name now.
  llvm::Expected<llvm::StringMap<std::string>> namesIn(llvm::StringRef Commit) const;
  llvm::Expected<std::string> contentsOf(llvm::StringRef File, llvm::StringRef Commit) const;

  static llvm::Expected<std::vector<Hunk>> compare(llvm::StringRef Old, llvm::StringRef New);

  std::string Top;
};

} // namespace mpilint
