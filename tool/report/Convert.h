//===- Convert.h - From a unit's findings to a Report ---------------------===//
#pragma once

#include "tool/report/Report.h"
#include "clang/Basic/Diagnostic.h"

namespace clang {
class ASTContext;
} // namespace clang

namespace mpilint {
struct UnitResult;
} // namespace mpilint

namespace mpilint::report {

/// Pedantic findings start out hidden. The caller adds the Unit.
/// Findings that NOLINT or a filter hides should be erased from Result first. \p Context is null
/// for Fortran.
Report convert(const UnitResult &Result, const clang::SourceManager &Sources,
               clang::ASTContext *Context,
               llvm::ArrayRef<clang::StoredDiagnostic> FromCompiler = {});

} // namespace mpilint::report
