//===- Witness.h - For which process count does this go wrong? ------------===//
// A bound is refuted by an example: a process count, a rank and loop counters
// that pass a path's guards and break it.
//   int table[8];  table[rank] = 1;   // 9 processes, rank 8
// A guard that ties the process count to something unknown may be the very one
// that makes the code safe, so it rules every example out.
//===----------------------------------------------------------------------===//
#pragma once

#include "checks/flow/domain/Guards.h"
#include "checks/mpi/ProcessCounts.h"
#include <bitset>

namespace mpilint {

/// A set of the counts that are all tried, by number.
using SmallCounts = std::bitset<19>;

struct Witness {
  int64_t Processes = 0, Rank = 0;
  Key Comm = 0; ///< Whose size and rank those are.
  /// Whether some other count that the guards allow does not show the fault.
  bool DependsOnCount = false;
  SmallCounts FailsAt;
  bool IsFromOneRun = false; ///< No other count was tried.
  /// Whether every larger count that was tried shows it too.
  bool AndAbove = false;
  /// The next count that passes the guards without showing it, or 0.
  int64_t NextGood = 0;
  bool FineFromThere = true;   ///< No count above NextGood that was tried shows it.
  bool FailsUntilThere = true; ///< The guards keep no count below NextGood away from it.
  /// The values of the terms asked about, where they do not depend on unknown inputs.
  llvm::SmallVector<std::optional<int64_t>, 3> Values;
};

/// The process counts that matter, less those at which some rank aborts the program.
class CountFilter {
public:
  explicit CountFilter(const ProcessCounts &Wanted) : Wanted(Wanted) {}
  /// Notes a path that aborts, if it is the process count that leads there.
  void noteAbort(const Guards &Path);
  bool refusesAny() const { return !Refusals.empty(); }
  bool allows(int64_t Count) const;
  /// The counts worth trying on a path, smallest first.
  llvm::SmallVector<int64_t> candidates(const Guards &Path) const;

  const ProcessCounts &Wanted;

private:
  std::vector<Guards> Refusals;
  mutable llvm::DenseMap<int64_t, bool> Allowed;
};

/// Is given the values of the terms asked about.
using Violation = llvm::function_ref<bool(llvm::ArrayRef<int64_t>)>;

/// Finds the smallest process count at which \p Terms take values that are a violation. Unknown
/// inputs in them are sampled, and every sample has to be a violation.
std::optional<Witness> findWitness(const Guards &Path, const CountFilter &Counts,
                                   llvm::ArrayRef<Term> Terms, Violation Breaks);

/// False if the path's guards on rank and size hold for no process count that matters.
bool isReachable(const Guards &Path, const CountFilter &Counts);

/// The process counts at which a guard may change its outcome.
llvm::SmallVector<int64_t> countsNamedBy(const Guards &Path);

} // namespace mpilint
