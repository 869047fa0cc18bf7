//===- Library.h - What do the system's libraries do? ---------------------===//
// The functions of C, POSIX, OpenMP and the C++ library that matter beyond what
// their declarations say. They are known by their whole name.
//===----------------------------------------------------------------------===//
#pragma once

#include "checks/ir/Function.h"

namespace mpilint {

enum class LibraryKind : uint8_t {
  Unlisted,
  Plain, ///< Listed only because old programs call it without a declaration.
  Allocates,
  Prints,
  Parses,   ///< Gives all ranks the same results from the same text.
  Compares, ///< Its result is as much an input as its arguments are.
  Opens,
  TellsTime,
  TellsFileSize,
  TellsLength,
  Locks,
  Joins,
};

/// Drops the affixes of builtins and of the checked forms that _FORTIFY_SOURCE selects.
llvm::StringRef plainLibraryName(llvm::StringRef Name);
LibraryKind libraryKindOf(llvm::StringRef Name);
/// Unlisted for null and for the project's own functions, whatever they are called.
LibraryKind libraryKindOf(FunctionRef Function);

} // namespace mpilint
