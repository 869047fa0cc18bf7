//===- Settings.h - What the user has chosen for one unit -----------------===//
#pragma once

#include "checks/link/Knowledge.h"
#include "checks/mpi/ProcessCounts.h"
#include "checks/rules/support/Finding.h"

namespace mpilint {

struct Settings {
  CheckSet Enabled = CheckSet().set();
  ProcessCounts Processes;
  bool StrictCounts = false; ///< The option mpilint-count-overflow.Strict.
  const Knowledge *Project = nullptr;
  bool LearnFacts = false;             ///< Whether UnitResult::Learned is wanted.
  Linking StoreModule = Linking::None; ///< What UnitResult::Stored is to hold.
  bool MainFileOnly = false; ///< Start only from functions of the main file, as an editor needs.
  llvm::raw_ostream *StateDump = nullptr, *ReplayTrace = nullptr; ///< Null unless they are wanted.

  bool isEnabled(Check Id) const { return Enabled[static_cast<size_t>(Id)]; }
};

} // namespace mpilint
