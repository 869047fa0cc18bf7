//===- OneSided.h - What do calls on a window do to the other ranks? ------===//
// They access its memory, complete accesses, or take and drop locks. Post, start,
// complete and wait are replayed as empty messages on the window.
//===----------------------------------------------------------------------===//
#pragma once

#include "checks/replay/Operations.h"

namespace mpilint {

class World;

class WindowCalls {
public:
  void post(World &Run, int Rank, const MpiCall &Call, const Communicator &Window,
            OperationIds &Into);
  /// Whether the lock that a rank holds on a target is exclusive; nothing if it holds none.
  std::optional<bool> lockOn(int Rank, Key Window, int Target) const;
  bool holdsAnyLock(int Rank) const;

private:
  void signal(World &Run, int Rank, const MpiCall &Call, const Communicator &Window,
              OperationIds &Into);

  std::map<std::tuple<int, Key, int>, bool> Locks; ///< By holder, window and target.
  /// The groups given to start and to post, by rank and window.
  llvm::DenseMap<std::pair<int, Key>, Members> Targets, Origins;
};

} // namespace mpilint
