//===- Appendix.h - What the audit covered, and what its checks mean ------===//
// Whoever is handed the page has neither the command line nor the manual, and
// must not take silence on what was left out for a clean result.
//===----------------------------------------------------------------------===//
#pragma once

#include "tool/report/formats/Totals.h"
#include "llvm/Support/raw_ostream.h"

namespace mpilint::report {

/// A check's explanation has its name for an address on the page.
void writeAppendix(const Totals &Sum, llvm::StringRef Root, llvm::raw_ostream &OS);

} // namespace mpilint::report
