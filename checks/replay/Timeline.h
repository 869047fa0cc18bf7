//===- Timeline.h - What each rank did on the way to a fault --------------===//
#pragma once

#include "checks/ir/Location.h"
#include <string>
#include <vector>

namespace mpilint {

struct Timeline {
  struct Step {
    unsigned Rank = 0;
    Location Loc;
    std::string Label; ///< "MPI_Send to 1"
    bool Faulty = false;
    bool FollowsLeftOut = false; ///< Its rank made calls before it that are not among the steps.
    std::string Difference;      ///< What it passes, if the ranks disagree on that: "3 x MPI_INT".
  };
  /// Joins two steps, by their positions in Steps.
  struct Arrow {
    unsigned From = 0, To = 0;
    bool Faulty = false; ///< A wait that never ends or a bad match, not a delivered message.
  };

  unsigned Processes = 0;
  std::vector<Step> Steps; ///< The last few of each rank, in an order in which they can happen.
  std::vector<Arrow> Arrows;
};

} // namespace mpilint
