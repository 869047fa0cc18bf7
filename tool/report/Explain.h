//===- Explain.h - The checks' manual pages, built into the program -------===//
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/raw_ostream.h"

namespace mpilint::report {

struct CheckDescription {
  llvm::StringLiteral Name, Summary;
};

llvm::ArrayRef<CheckDescription> describeChecks();

/// Each check's name and summary, one a line.
void listChecks(llvm::raw_ostream &OS);

/// The check's page in Markdown. The "mpilint-" prefix may be left out. The
/// error for an unknown name suggests the nearest.
llvm::Expected<std::string> explainCheck(llvm::StringRef Name);

/// "did you mean 'mpilint-deadlock'?", or where to find the names.
std::string adviceOnName(llvm::StringRef Misspelt);

// These take a check's whole name, and give its page for readers who have no manual at hand:
// each link has become a pointer in words.
llvm::StringRef standaloneMarkdownOf(llvm::StringRef Check);
/// Without the title, and with headings of the fourth level.
llvm::StringRef standaloneHtmlOf(llvm::StringRef Check);

} // namespace mpilint::report
