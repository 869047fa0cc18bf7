//===- Links.h - Addresses of files, and of the manual's pages ------------===//
// The manual is installed with the programs, so its pages have file: addresses.
//===----------------------------------------------------------------------===//
#pragma once

#include "llvm/ADT/StringRef.h"
#include <optional>
#include <string>

namespace mpilint::report {

std::string percentEncoded(llvm::StringRef Path);
std::string fileUri(llvm::StringRef AbsolutePath);

/// The page about what is said under a name such as "mpilint-deadlock" or "mpilint-budget".
/// Nothing if the manual was not installed.
std::optional<std::string> linkToHelp(llvm::StringRef Check);

} // namespace mpilint::report
