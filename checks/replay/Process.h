//===- Process.h - One rank of a run --------------------------------------===//
#pragma once

#include "checks/flow/domain/State.h"
#include "checks/ir/Budgets.h"
#include <bitset>

namespace mpilint {

/// For each process, how many of its calls are known to have happened.
using Clock = llvm::SmallVector<uint32_t, 4>;
using ProcessSet = std::bitset<budget::Ranks>;
using OperationIds = llvm::SmallVector<unsigned, 2>;
inline constexpr int AnyProcess = -1;
inline constexpr Traits Communicating = Messages | Collectives | Finalizes;

/// What had happened by \p Other has then happened by \p Own too.
inline void catchUp(Clock &Own, const Clock &Other) {
  for (auto [Mine, Theirs] : llvm::zip(Own, Other))
    Mine = std::max(Mine, Theirs);
}

struct Process {
  enum Stage : uint8_t {
    Running,
    Blocked,
    Parked, ///< At the head of a long loop, until the others are there too.
    Finished,
  };
  State S;
  Stage Is = Running;
  const MpiCall *Call = nullptr; ///< The one that it is blocked in.
  OperationIds Awaits;
  Clock Time;
  Key StrayCollectives = 0; ///< Names those on unknown communicators since all ranks met.
  Key UnseenAtStart = 0;    ///< Its UnseenCalls at its first MPI call, if those have started MPI.
  Location Thrown;          ///< The last exception that it has caught since all ranks met.
  unsigned Polls = 0;       ///< Tests that have failed since anything last happened.

  /// Whether it will communicate no more.
  bool isOver() const {
    return Is == Finished || (Is == Blocked && Call->Proc->is(Action::Finalize));
  }
  bool isPolling() const { return Is == Blocked && Call->Proc->Test; }
};

} // namespace mpilint
