//===- TimelineSvg.h - A fault between ranks as a picture -----------------===//
// Each rank has a lane, time runs down, and arrows keep to the space between
// the boxes. page.css gives the colours.
//===----------------------------------------------------------------------===//
#pragma once

#include "tool/report/Report.h"
#include "llvm/Support/raw_ostream.h"

namespace mpilint::report {

/// The arrowheads that all pictures of a page share.
void writeTimelineMarkers(llvm::raw_ostream &OS);
/// The picture with its legend.
void writeTimelineFigure(const Warning &W, llvm::raw_ostream &OS);

} // namespace mpilint::report
