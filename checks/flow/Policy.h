//===- Policy.h - How is the evaluator to treat a state? ------------------===//
// By default one state stands for all processes, and all code is to be seen.
// Whoever drives one state for each process gives another policy.
//===----------------------------------------------------------------------===//
#pragma once

#include "checks/ir/Budgets.h"

namespace mpilint {

struct Policy {
  /// A state is one process, whose rank and size in State::Numbered are numbers.
  bool KnowsRanks = false;
  /// Side paths are taken, the counts that abort are noted, and lost detail is a gap.
  bool CoversAllCode = true;
  /// The driver plays the other processes. It completes requests and fills statuses, and so has to
  /// see every access, every call that communicates, and every handle but a request.
  bool HasPartners = false;
  unsigned CallDepth = budget::CallDepth;
  int64_t ExactTrips = budget::UnrolledTrips;
};

} // namespace mpilint
