//===- Analyze.h - The checks on a Fortran unit ---------------------------===//
#pragma once

#include "checks/analysis/Analysis.h"
#include "checks/frontend/fortran/Unit.h"

namespace mpilint::fortran {

/// Every finding has the name of its Function.
UnitResult analyzeUnit(Unit &Parsed, const Source &Main, const Settings &Options);

} // namespace mpilint::fortran
