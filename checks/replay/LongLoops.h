//===- LongLoops.h - Skipping the middle of a long loop -------------------===//
// Ranks that have all done a few trips of an equally long loop, and have nothing
// under way, would only repeat themselves. They go on with the last trips.
// A loop that does something on every Nth trip first goes on with those around it.
//===----------------------------------------------------------------------===//
#pragma once

#include "checks/flow/domain/State.h"

namespace mpilint {

class World;

class LongLoops {
public:
  /// A loop with a period is to go round this often, if its test is undecided.
  static constexpr unsigned TripsForPeriod = 9;

  /// A rank takes a remainder, which may be that of a loop's counter.
  void noteRemainder(const State &S);
  bool hasPeriod(const State &S) const;
  bool hasSkippedToPeriod() const {
    return llvm::any_of(Periods, [](const auto &Each) { return Each.second.Skipped != 0; });
  }
  /// A rank is back at the head of its innermost loop, and is parked if the time has come.
  void noteTrip(World &Run, int Rank);
  /// Lets the parked ranks go on, with or without a skip. False if there were none.
  bool releaseParked(World &Run);

private:
  void skipTrips(World &Run, int Rank, int64_t Count);
  std::optional<int64_t> tripsToSkip(World &Run, const State &S) const;

  struct Periodic {
    int64_t Length =
        0; ///< 0 if things happen at several points of it, so that no trip can be skipped.
    int64_t Skipped = 0; ///< The trips that were left out to get there.
  };
  llvm::DenseMap<Key, Periodic> Periods;

  llvm::DenseMap<std::pair<int, Key>, std::shared_ptr<const State>> EarlierTrips; ///< By rank.
};

} // namespace mpilint
