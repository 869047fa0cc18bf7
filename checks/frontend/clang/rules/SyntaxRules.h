//===- SyntaxRules.h - The checks that need nothing but syntax ------------===//
// \p Users are the unit's functions that mention MPI.
//===----------------------------------------------------------------------===//
#pragma once

#include "checks/frontend/clang/Unit.h"
#include "checks/rules/support/Findings.h"

namespace mpilint {

void checkDeprecated(ClangUnit &Unit, llvm::ArrayRef<const clang::FunctionDecl *> Users,
                     Findings &Found);
/// A part of invalid-argument.
void checkHandleSizes(ClangUnit &Unit, llvm::ArrayRef<const clang::FunctionDecl *> Users,
                      Findings &Found);
/// A part of offset-overflow.
void checkPrintedOffsets(ClangUnit &Unit, llvm::ArrayRef<const clang::FunctionDecl *> Users,
                         Findings &Found);

} // namespace mpilint
