//===- HeaderFinder.h - Which file of the project does an #include name? --===//
#pragma once

#include "tool/worker/Job.h"
#include "llvm/ADT/StringMap.h"

namespace mpilint {

/// Knows only -I and -iquote, and asks the system once about each path.
class HeaderFinder {
public:
  struct Found {
    llvm::StringRef Path;    ///< Empty if it is not the project's.
    bool IsByQuotes = false; ///< Angle brackets would not have led there.
  };

  /// \p Operand has its quotes or angle brackets.
  Found find(llvm::StringRef Operand, llvm::StringRef Includer, const Command &Compile);

private:
  llvm::StringRef findIn(llvm::StringRef Folder, llvm::StringRef Name);
  llvm::StringRef findBy(llvm::StringRef Option, llvm::StringRef Name, const Command &Compile);

  llvm::StringMap<bool> Exists;
};

} // namespace mpilint
