//===- Card.h - One finding on the page -----------------------------------===//
#pragma once

#include "tool/report/Report.h"
#include "llvm/Support/raw_ostream.h"

namespace mpilint::report {

/// Its fingerprint is its address on the page. Files are named from \p Root.
void writeCard(const Warning &W, llvm::StringRef Fingerprint, llvm::StringRef Root,
               llvm::raw_ostream &OS);

} // namespace mpilint::report
