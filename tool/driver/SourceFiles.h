//===- SourceFiles.h - Which sources does a tree hold? --------------------===//
#pragma once

#include "llvm/ADT/StringSet.h"
#include <set>
#include <vector>

namespace mpilint {

/// A source that is analysed if it is met in a folder.
bool isUnit(llvm::StringRef File);
/// Also CUDA Fortran, which is not.
bool isUnitOrFortran(llvm::StringRef File);

/// None if the folder holds more than \p MaxEntries files of any kind.
std::set<std::string> filesUnder(llvm::StringRef Folder, bool (*IsWanted)(llvm::StringRef),
                                 size_t MaxEntries = SIZE_MAX);

/// The Fortran files around \p File, in one list for each folder from its own up to \p Top, for as
/// long as \p Visit asks for more and there are not too many files to look through.
void visitFortranNear(llvm::StringRef File, llvm::StringRef Top,
                      llvm::function_ref<bool(const std::set<std::string> &)> Visit);

/// The sources in or under the folders of \p Files that are not among them.
std::set<std::string> otherSources(const std::set<std::string> &Files);

/// What \p File names in its #include and INCLUDE lines, without folders. No #if is evaluated.
llvm::StringSet<> includedNames(llvm::StringRef File);

/// The units in the folder of \p Part that name it in an #include line.
std::vector<std::string> includersBeside(llvm::StringRef Part);

} // namespace mpilint
