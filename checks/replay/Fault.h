//===- Fault.h - What went wrong when the ranks met -----------------------===//
// Ranks are those of the replayed communicator. Calls point into the evaluator
// that ran the replay, and must not outlive it.
//===----------------------------------------------------------------------===//
#pragma once

#include "checks/flow/domain/MpiCall.h"
#include "checks/flow/domain/TypeMap.h"
#include "checks/replay/Timeline.h"

namespace mpilint {

/// Where one rank stands.
struct Stand {
  int Rank = 0;
  const MpiCall *Call = nullptr;   ///< Null if the rank has finished, or for a plain access.
  const MpiCall *Posted = nullptr; ///< The operation that a wait is for.
  Location Loc;
  std::optional<int> WaitsFor;
  bool IsSending = false;
  Signature Data;
  Location Thrown; ///< The last exception that it has caught.
};

struct Fault {
  enum Kind : uint8_t {
    CollectiveSkipped, ///< Here waits in a collective that There never reaches.
    CollectiveDiffers, ///< There is at another collective.
    RootDiffers,
    OperationDiffers,
    ArgumentDiffers,
    DataDiffers,
    Cycle,
    NoPartner, ///< Here waits for a message that There never sends.
    NeverReceived,
    Truncated,
    TypeDiffers,
    OwnCheckFails,
    OutsideWindow,
    Conflict,
  };
  Kind Is = Cycle;
  int Processes = 0;
  Stand Here, There;
  std::vector<Stand> Others;
  /// The hang does not happen while the library buffers standard sends.
  bool HiddenByBuffering = false;
  /// A receive that could have matched otherwise, and the sender that it took.
  std::optional<Stand> Wildcard;
  /// For NoPartner: a message from the right rank that differs in tag or communicator.
  const MpiCall *NearMiss = nullptr;
  /// The last branch on which Here's and There's ranks parted.
  NodeRef Divergence;
  FunctionRef DivergenceIn;           ///< The function in which that branch stands.
  int Position = Absent;              ///< For ArgumentDiffers.
  int64_t Reach = 0, WindowBytes = 0; ///< For OutsideWindow.
  Timeline Ranks;
};

} // namespace mpilint
