//===- Analyze.h - Running the checks on a Java unit ----------------------===//
#pragma once

#include "checks/analysis/Analysis.h"
#include "checks/frontend/java/Unit.h"

namespace mpilint::java {

UnitResult analyzeUnit(Unit &Parsed, Settings Options);

} // namespace mpilint::java
