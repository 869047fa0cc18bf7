//===- Original.h - Was a database made for another copy of its tree? -----===//
// After `cp -r sim trial`, trial/build/compile_commands.json names sim/src/a.c.
// That differs from a build outside the source tree in two ways: the database
// no longer lies where it was made, and trial/src/a.c is there beside it.
//===----------------------------------------------------------------------===//
#pragma once

#include "tool/driver/Database.h"

namespace mpilint {

struct Original {
  std::string Root;     ///< Of the tree that the database names. It may be gone.
  std::string CopyRoot; ///< Of the tree that the database lies in.
  std::string Sample;   ///< A source of both, from the root and with a leading slash.

  /// What \p Path of the copy is called in the original.
  std::string counterpartOf(llvm::StringRef Path) const;
};

/// \p Home is the folder where \p Commands was found, which may be or hold a link. \p Wanted is
/// what the user asked to have analysed.
std::optional<Original> findOriginal(const Database &Commands, llvm::StringRef Home,
                                     llvm::StringRef Wanted, Paths &Resolver);

/// For a database that lies elsewhere: is the folder \p Wanted in a copy of the tree that it names?
std::optional<Original> findOriginalOf(llvm::StringRef Wanted, const Database &Commands,
                                       Paths &Resolver);

} // namespace mpilint
