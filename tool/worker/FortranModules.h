//===- FortranModules.h - Which file defines a Fortran module? ------------===//
#pragma once

#include "tool/worker/Job.h"
#include "llvm/ADT/StringSet.h"
#include <set>

namespace mpilint {

class FortranModules {
public:
  struct Home {
    std::string File;
    const Command *Compile = nullptr; ///< Null if the build does not say.
  };

  void add(Home Source);
  /// Whether some file that was added uses a module that none defines.
  bool lacksAny() const;
  /// Of several, the one whose path is most like that of \p User, and then the first. May be null.
  const Home *find(llvm::StringRef Name, llvm::StringRef User) const;
  /// Changes when any answer may.
  std::string digest() const;

private:
  std::map<std::string, std::vector<Home>> Homes;
  std::set<std::string> Used;
  llvm::StringSet<> Files;
};

} // namespace mpilint
