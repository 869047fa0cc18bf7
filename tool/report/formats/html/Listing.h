//===- Listing.h - Source lines on the page -------------------------------===//
// The indentation that all lines share is left out, which a phone has no room for.
//===----------------------------------------------------------------------===//
#pragma once

#include "tool/report/Report.h"
#include "llvm/Support/raw_ostream.h"

namespace mpilint::report {

/// The lines at a place, with its word marked. \p IsFault tints its call.
void writeExcerpt(const Place &Where, const Surroundings &Around, bool IsFault,
                  llvm::raw_ostream &OS);

/// What a fix does to one of its files, in context, with the bytes that go and come marked.
void writePreview(const Edits &InOneFile, llvm::raw_ostream &OS);

} // namespace mpilint::report
