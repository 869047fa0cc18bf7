//===- StrayNoLints.h - Which NOLINT comments misname a check? ------------===//
// NOLINT(mpilint-dedlock) silences nothing, and clang-tidy would not say so.
// Like clang-tidy, this searches the text and does not ask what is a comment.
//===----------------------------------------------------------------------===//
#pragma once

#include "clang/Basic/SourceLocation.h"
#include <vector>

namespace mpilint::report {

/// Each such name in the user's files of a unit, with its place.
std::vector<std::pair<llvm::StringRef, clang::SourceLocation>>
findStrayNoLints(const clang::SourceManager &Sources);

} // namespace mpilint::report
