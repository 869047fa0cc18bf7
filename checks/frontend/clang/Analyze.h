//===- Analyze.h - The entry point for a unit that Clang has parsed -------===//
// The command line, the plugin and the language server all come here. Locations
// in the result point into the unit's SourceManager and must not outlive it.
//===----------------------------------------------------------------------===//
#pragma once

#include "checks/analysis/Analysis.h"

namespace clang {
class ASTContext;
} // namespace clang

namespace mpilint {

UnitResult analyzeUnit(clang::ASTContext &Context, const Settings &Options);

} // namespace mpilint
