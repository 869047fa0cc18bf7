//===- Posting.h - Beginning an MPI call ----------------------------------===//
// A call posts operations and waits for them, or leaves them with a request.
//===----------------------------------------------------------------------===//
#pragma once

#include "checks/flow/domain/MpiCall.h"

namespace mpilint {

class World;

/// Leaves the rank blocked, unless the call is nonblocking.
void beginCall(World &Run, int Rank, const MpiCall &Call);

} // namespace mpilint
