//===- WindowAccesses.h - Accesses to window memory, and what orders them -===//
// Two accesses race unless one is complete, and known to be so, when the other
// starts. Locks exclude, but do not order.
//===----------------------------------------------------------------------===//
#pragma once

#include "checks/flow/Observer.h"
#include <map>

namespace mpilint {

class World;

struct WindowAccess {
  Key Window = 0;
  int Origin = 0, Target = 0;
  int64_t Begin = 0, End = 0;
  bool Writes = false;
  bool IsAtomic = false;
  std::optional<bool> Lock; ///< Whether the lock held, if any, is exclusive.
  const MpiCall *Call = nullptr;
  Location Loc;
  bool IsRemote = false;
  std::optional<uint32_t> DoneAt; ///< On the origin's clock.
};

class WindowAccesses {
public:
  /// Notes the memory that a rank has put in a window with \p Call.
  void expose(World &Run, int Rank, const MpiCall &Call, Key Window);
  void withdraw(int Rank, Key Window) { Exposed[{Window, Rank}].Bytes.Object = 0; }

  /// A load or a store of the rank whose turn it is.
  void noteLocalAccess(World &Run, const State &S, const Access &Made);
  /// With a one-sided \p Call it lasts until it is completed; otherwise it is over at once.
  void accessOwnMemory(World &Run, int Rank, ByteRange Bytes, bool Writes, const MpiCall *Call,
                       Location Loc);
  void accessTarget(World &Run, int Rank, const MpiCall &Call, const Communicator &Window,
                    int Target);
  /// Completes some of the accesses that a rank has under way.
  void complete(World &Run, int Rank, llvm::function_ref<bool(const WindowAccess &)> Which);
  /// All ranks know of those that are complete.
  void forgetCompleted() {
    llvm::erase_if(Accesses, [](const WindowAccess &Each) { return Each.DoneAt.has_value(); });
  }

private:
  struct WindowMemory {
    ByteRange Bytes;
    std::optional<int64_t> Unit;
  };

  void record(World &Run, const WindowAccess &New);

  std::map<std::pair<Key, int>, WindowMemory> Exposed; ///< By window and rank.
  std::vector<WindowAccess> Accesses;
};

} // namespace mpilint
