//===- Hints.h - A fix in the form that Clang's diagnostics take ----------===//
#pragma once

#include "checks/frontend/clang/Locations.h"
#include "checks/rules/support/Finding.h"
#include "clang/Basic/Diagnostic.h"

namespace mpilint {

inline clang::CharSourceRange rangeOf(const Edit &Change) {
  return clang::CharSourceRange::getCharRange(sourceLocationOf(Change.Begin),
                                              sourceLocationOf(Change.End));
}

inline std::vector<clang::FixItHint> hintsOf(const Fix &Edits) {
  std::vector<clang::FixItHint> Hints;
  for (const Edit &Each : Edits)
    Hints.push_back(clang::FixItHint::CreateReplacement(rangeOf(Each), Each.Text));
  return Hints;
}

} // namespace mpilint
