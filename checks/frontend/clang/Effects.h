//===- Effects.h - Describing what a function does to lasting places ------===//
#pragma once

#include "checks/frontend/clang/Unit.h"

namespace mpilint {

void findHandleUses(ClangUnit &Unit, const clang::FunctionDecl &Definition, ir::Effects &Into);

/// The container or smart pointer whose element or storage a call gives; else null.
const clang::Expr *containerAccessedBy(const clang::Stmt &Node);

} // namespace mpilint
