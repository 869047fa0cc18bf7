//===- SourceFiles.h - Which sources does a tree hold? --------------------===//
#pragma once

#include "llvm/ADT/StringSet.h"
#include <set>
#include <vector>

namespace mpilint {

/// A source that is analysed if it is met in a folder.
bool isUnit(llvm::StringRef File);
bool isUnitOrFortran(llvm::StringRef File);

std::set<std::string> filesUnder(llvm::StringRef Folder, bool (*IsWanted)(llvm::StringRef));

/// The sources in or under the folders of \p Files that are not among them.
std::set<std::string> otherSources(const std::set<std::string> &Files);

/// What \p File names in its #include lines, without folders. No #if is evaluated.
llvm::StringSet<> includedNames(llvm::StringRef File);

/// The units in the folder of \p Part that name it in an #include line.
std::vector<std::string> includersBeside(llvm::StringRef Part);

} // namespace mpilint
