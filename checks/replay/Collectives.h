//===- Collectives.h - Do the ranks make the same collective calls? -------===//
// The nth collective of each rank on a communicator meets the nth of the others.
//===----------------------------------------------------------------------===//
#pragma once

#include "checks/replay/Operations.h"

namespace mpilint {

class World;

class CollectiveMatcher {
public:
  /// Holds a call against those of the ranks that are there already; the last completes them all.
  unsigned post(World &Run, int Rank, const MpiCall &Call, const Communicator &Comm);
  /// How many collectives a rank has begun on a communicator.
  unsigned begun(int Rank, Key Comm) const { return Begun.lookup({Rank, Comm}); }
  /// Counts one more, and gives its position.
  unsigned takeNext(int Rank, Key Comm) { return Begun[{Rank, Comm}]++; }

private:
  llvm::DenseMap<std::pair<int, Key>, unsigned> Begun;
};

} // namespace mpilint
