//===- Plugin.cpp - mpilint.so, for `clang-tidy --load` -------------------===//

#include "tool/tidy/Module.h"

mpilint::UnitResult mpilint::analyzeForHost(clang::ASTContext &Context, Settings Options) {
  return analyzeUnit(Context, Options);
}

// One run of clang-tidy has nothing to keep alive, and prints a crash's stack.
bool mpilint::runInHost(llvm::function_ref<void()> Work) {
  Work();
  return true;
}

// A warning would fail a build under --warnings-as-errors.
const clang::DiagnosticIDs::Level mpilint::SpentBudgetLevel = clang::DiagnosticIDs::Remark;
