//===- StandardHeaders.h - Which parts of C++'s library are in use? -------===//
// Any of these headers may include any other, so a program cannot rely on their
// order, or on the absence of one. That lets units share them wherever they
// include them. This is a guess that evaluates no #if, and only costs time.
//===----------------------------------------------------------------------===//
#pragma once

#include "tool/worker/HeaderFinder.h"

namespace mpilint {

class StandardHeaderScanner {
public:
  /// Those that a file includes, itself or through the project's headers.
  StandardHeaders scan(llvm::StringRef File, const Command &Compile);

private:
  const std::vector<std::string> &includesOf(llvm::StringRef File);

  HeaderFinder Headers;
  llvm::StringMap<std::vector<std::string>> Includes;
  std::map<const Command *, llvm::StringMap<StandardHeaders>> Known;
};

/// A line of #include for each.
std::string directivesFor(const StandardHeaders &Wanted);

} // namespace mpilint
