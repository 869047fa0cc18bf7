//===- Explore.h - Following all paths through a function -----------------===//
// Paths advance in step, lowest position first, so that they meet at every join.
//===----------------------------------------------------------------------===//
#pragma once

#include "checks/flow/Component.h"

namespace mpilint {

class Explorer : Component {
public:
  using Component::Component;

  /// Advances the paths that wait from \p Begin to \p End until all have left that range.
  void explore(Frontier &Waiting, unsigned Begin, unsigned End);
  /// Executes the current instruction, a call, to its return.
  void call(Paths &Here);
  /// The truth of the current instruction's condition.
  Term condition(const State &S);
  /// Narrows a path to one side of the current instruction, a branch.
  void take(State &S, Term Condition, bool Holds);
  /// Notes that a path ends the program. Always true.
  bool aborts(const State &S);

  /// Under a policy with partners, the paths that have ended at a throw, for the driver to take.
  Paths Thrown;

  /// What that rank has found may reach the others in a collective.
  bool oneRankTestedSize() const { return OneRankTestedSize; }

private:
  void runFrom(Paths Here, Frontier &Waiting, unsigned End);
  void branch(Paths &Here, Frontier &Waiting);

  bool OneRankTestedSize = false;
};

} // namespace mpilint
