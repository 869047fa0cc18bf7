//===- ReviewOptions.h - The options for reviewing a change ---------------===//
#pragma once

#include "llvm/Support/Error.h"

namespace mpilint {

struct Arguments;

struct ReviewOptions {
  std::string ChangedSince; ///< A revision for Git, or empty.
  bool ExitsZero = false;
};

llvm::Error setChangedSince(Arguments &To, llvm::StringRef Revision);
llvm::Error setExitZero(Arguments &To, llvm::StringRef);
/// Whether they go with the other options.
llvm::Error checkReviewOptions(const Arguments &Given);

} // namespace mpilint
