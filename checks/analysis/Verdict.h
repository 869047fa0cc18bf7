//===- Verdict.h - How does a program fare at each process count? ---------===//
// Sums up the findings that depend on the count in one sentence:
//   aborts with 1 process, no fault found with 2, hangs with 3 to 8
// A count is said to show no fault only if a run at it came to its end.
//===----------------------------------------------------------------------===//
#pragma once

#include "checks/mpi/ProcessCounts.h"
#include "checks/rules/support/Findings.h"

namespace mpilint {

class Verdict {
public:
  static constexpr int UpTo = 8;

  static bool dependsOnCount(const Report &Made) {
    return Made.When && !Made.IsVoid && !Made.IsPedantic;
  }
  void noteCompleteRun(int Processes) {
    if (Processes <= UpTo)
      Completed.set(Processes);
  }
  /// Takes a report from the evaluation of main, whether or not it will stand.
  void noteReport(const Report &Made);
  /// Puts it on the first finding that depends on the count, unless all counts fare alike.
  /// \p Accepted are those of the \p Wanted counts that the program does not refuse.
  void announce(llvm::MutableArrayRef<Report> Standing, Location Main, const ProcessCounts &Wanted,
                const ProcessCounts &Accepted) const;

private:
  SmallCounts Completed;
  std::vector<std::pair<Location, Strikes>> Faults;
};

} // namespace mpilint
