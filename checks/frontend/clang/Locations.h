//===- Locations.h - Between the module's locations and Clang's -----------===//
// Light enough for a host that only has to show findings.
//===----------------------------------------------------------------------===//
#pragma once

#include "checks/ir/Location.h"
#include "clang/Basic/SourceLocation.h"

namespace mpilint {

inline Location locationOf(clang::SourceLocation Loc) { return {Loc.getRawEncoding()}; }
/// Invalid for a place in another unit.
inline clang::SourceLocation sourceLocationOf(Location Loc) {
  return clang::SourceLocation::getFromRawEncoding(Loc.isImported() ? 0 : Loc.Number);
}

inline Span spanOf(clang::SourceRange Range) {
  return {locationOf(Range.getBegin()), locationOf(Range.getEnd())};
}
inline clang::SourceRange sourceRangeOf(Span Extent) {
  return {sourceLocationOf(Extent.Begin), sourceLocationOf(Extent.End)};
}

} // namespace mpilint
