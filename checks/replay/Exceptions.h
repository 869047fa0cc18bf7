//===- Exceptions.h - A rank throws, and is caught ------------------------===//
// The rank goes on in the handler. Destructors are not run on the way, so the run
// ends if one that is passed over would communicate.
//===----------------------------------------------------------------------===//
#pragma once

#include "checks/flow/domain/State.h"

namespace mpilint {

class World;

class Exceptions {
public:
  /// All the rank's paths have ended; \p Thrown are those that threw.
  void endOrCatch(World &Run, int Rank, Paths Thrown);
  /// The rank goes on, but might have thrown: queues a run in which it has.
  void tryOtherwise(World &Run, int Rank, Paths Thrown);

private:
  llvm::DenseSet<Location> Passed; ///< Throws that some rank has gone past, undecided.
};

} // namespace mpilint
