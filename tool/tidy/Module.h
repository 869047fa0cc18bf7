//===- Module.h - The checks as a clang-tidy module -----------------------===//
// Linking Module.cpp registers every check with the clang-tidy libraries in
// the process: stock clang-tidy's for the plugin, or clangd's.
//===----------------------------------------------------------------------===//
#pragma once

#include "checks/frontend/clang/Analyze.h"
#include "clang/Basic/DiagnosticIDs.h"

namespace mpilint {

// Each front end that links the module defines these, to fit the analysis to its host.
UnitResult analyzeForHost(clang::ASTContext &Context, Settings Options);
/// False if \p Work crashed, where the host has to outlive that.
bool runInHost(llvm::function_ref<void()> Work);
extern const clang::DiagnosticIDs::Level SpentBudgetLevel;

} // namespace mpilint
