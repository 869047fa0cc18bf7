//===- LongLoops.h - Skipping the middle of a long loop -------------------===//
// Ranks that have all done a few trips of an equally long loop, and have nothing
// under way, would only repeat themselves. They go on with the last trips.
//===----------------------------------------------------------------------===//
#pragma once

#include "checks/flow/domain/State.h"

namespace mpilint {

class World;

class LongLoops {
public:
  /// A rank is back at the head of its innermost loop, and is parked if the time has come.
  void noteTrip(World &Run, int Rank);
  /// Lets the parked ranks go on, with or without a skip. False if there were none.
  bool releaseParked(World &Run);

private:
  void skipTrips(World &Run, int Rank, int64_t Count);

  llvm::DenseMap<std::pair<int, Key>, std::shared_ptr<const State>> EarlierTrips; ///< By rank.
};

} // namespace mpilint
