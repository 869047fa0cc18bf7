//===- Messages.h - Matching sends and receives ---------------------------===//
// A wildcard is matched only when nothing else can happen, so that as many
// senders as possible compete for it; each of them then gets a run of its own.
//===----------------------------------------------------------------------===//
#pragma once

#include "checks/replay/Operations.h"

namespace mpilint {

class World;

class MessageMatcher {
public:
  /// Posts what a call sends, receives or probes for, if anything. False if it cannot succeed.
  bool post(World &Run, int Rank, const MpiCall &Call, OperationIds &Into);
  /// Keeps what MPI_Mprobe has found for the MPI_Mrecv that follows.
  void reserve(const Operation &Probe) { Reserved.insert_or_assign(Probe.Process, Probe); }

  // These are false if nothing has changed.
  bool matchNamedSenders(World &Run);
  bool matchWildcard(World &Run);

  /// A receive that could have matched otherwise, and the sender that it took.
  const std::optional<Stand> &wildcard() const { return Wildcard; }

private:
  std::map<int, Operation> Reserved; ///< By rank.
  std::optional<Stand> Wildcard;
};

} // namespace mpilint
