//===- Plugin.cpp - mpilint.so, for `clang-tidy --load` -------------------===//

#include "tool/tidy/Module.h"

mpilint::UnitResult mpilint::analyzeForHost(clang::ASTContext &Context, Settings Options) {
  return analyzeUnit(Context, Options);
}

// A warning would fail a build under --warnings-as-errors.
const clang::DiagnosticIDs::Level mpilint::SpentBudgetLevel = clang::DiagnosticIDs::Remark;
