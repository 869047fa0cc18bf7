//===- Analysis.h - The library's entry point -----------------------------===//
// Every front end calls analyzeModule once per unit, so all of them give the same
// findings. It keeps no global state and may run on several modules at once.
//===----------------------------------------------------------------------===//
#pragma once

#include "checks/ir/Gap.h"
#include "checks/rules/support/Settings.h"

namespace mpilint {
namespace ir {
class Module;
} // namespace ir
class Advisor;

struct UnitResult {
  std::vector<Finding> Findings; ///< In source order, with rivals settled.
  /// Every MPI call that was seen, those that the evaluator reached, and those that were also
  /// checked between ranks. Each list is part of the one before.
  std::vector<Location> CallSites, EvaluatedCalls, ReplayedCalls;
  std::vector<Gap> Gaps;
  Facts Learned;
  StoredUnit
      Stored;  ///< If Settings::StoreModule asks for it, and the unit defines anything for others.
  Facts Asked; ///< Each question put to Settings::Project, with its answer.

  void forEachLocation(llvm::function_ref<void(Location &)> Visit);
};

UnitResult analyzeModule(ir::Module &Form, const Settings &Options, Advisor &Language);

} // namespace mpilint
