//===- Loops.h - Loops, exactly when short and otherwise in general -------===//
// A loop that reaches MPI gets one exact trip and then a general one, which
// stands for all the rest: its counter is a symbol and what it changes is
// unknown. The second trip is what shows a request being overwritten.
//===----------------------------------------------------------------------===//
#pragma once

#include "checks/flow/Component.h"

namespace mpilint {

class LoopExplorer : Component {
public:
  using Component::Component;

  void exploreLoop(Paths Here, Frontier &Waiting);
  /// For a path at a loop's head: how many trips are still to come.
  std::optional<int64_t> tripsLeft(const State &S, const Loop &Around) {
    return boundsOf(S, Around).Trips;
  }
  /// Tells the observers of a path that has just come to a loop's head. Gives its trips.
  std::optional<int64_t> announce(const State &S, const Loop &Around);

private:
  LoopBounds boundsOf(const State &S, const Loop &Around);
  Paths passThrough(Paths Here, const Loop &Around, Frontier &Exits);
  void summarize(State Head, const Loop &Around, Frontier &Exits);
  bool assumedTooMuch(const State &Head, const State &Last, const Loop &Around);
  /// Forgets the registers that a loop assigns, other than its counter.
  void forgetAssigned(State &S, const Loop &Around);
  Value forgotten(const State &S, const Value &Old, Key Name);

  int64_t UnrolledTrips = 1; ///< The product over the loops now being followed exactly.
};

} // namespace mpilint
