//===- SyntaxRules.h - The checks that need nothing but the tree ----------===//
#pragma once

#include "checks/frontend/fortran/Edits.h"
#include "checks/frontend/fortran/MpiCalls.h"
#include "checks/frontend/fortran/Unit.h"
#include "checks/rules/support/Findings.h"
#include "checks/rules/support/Settings.h"

namespace mpilint::fortran {

struct CallContext {
  Unit &Parsed;
  const Editor &Text;
  const Routine &Within;
  const Settings &Options;
  Findings &Found;
};

/// Runs those that are enabled on a procedure.
void runSyntaxRules(const CallContext &In);
void checkDeprecated(const CallContext &In, const Expr &Part);
void checkCount(const CallContext &In, const Expr &Call, const MpiArguments &Arguments);
void checkKinds(const CallContext &In, const Expr &Call, const MpiArguments &Arguments);

/// Whether a procedure does nothing with a local variable but to have MPI set it.
bool isOnlySet(const Routine &Within, const Entity &Local);

} // namespace mpilint::fortran
