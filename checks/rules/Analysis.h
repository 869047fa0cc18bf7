//===- Analysis.h - The library's entry point -----------------------------===//
// Every front end calls analyzeUnit once per parsed unit, so all of them give
// the same findings. It keeps no global state and may run on several units at
// once. It never needs the body of a function in a system header.
//===----------------------------------------------------------------------===//
#pragma once

#include "checks/flow/Gap.h"
#include "checks/model/Knowledge.h"
#include "checks/model/ProcessCounts.h"
#include "checks/rules/Finding.h"

namespace clang {
class ASTContext;
} // namespace clang

namespace mpilint {

struct Settings {
  CheckSet Enabled = CheckSet().set();
  ProcessCounts Processes;
  bool StrictCounts = false; ///< The option mpilint-count-overflow.Strict.
  const Knowledge *Project = nullptr;
  bool LearnFacts = false;   ///< Whether UnitResult::Learned is wanted.
  bool MainFileOnly = false; ///< Start only from functions of the main file, as an editor needs.
};

struct UnitResult {
  std::vector<Finding> Findings; ///< In source order, with rivals settled.
  /// Every MPI call that was seen, those that the evaluator reached, and those that were also
  /// checked between ranks. Each list is part of the one before.
  std::vector<clang::SourceLocation> CallSites, EvaluatedCalls, ReplayedCalls;
  std::vector<Gap> Gaps;
  Facts Learned;
  Facts Asked; ///< Each question put to Settings::Project, with its answer.
};

UnitResult analyzeUnit(clang::ASTContext &Context, const Settings &Options);

} // namespace mpilint
