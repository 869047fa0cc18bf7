//===- Completion.h - Ending an MPI call ----------------------------------===//
// The evaluator applies its local effects; what other ranks sent goes on top.
//===----------------------------------------------------------------------===//
#pragma once

namespace mpilint {

class World;

/// Ends the call that a rank is blocked in if it can; a test also if \p Force is set.
bool resumeCall(World &Run, int Rank, bool Force = false);
/// Ends it with its local effects alone.
void finishCall(World &Run, int Rank);

} // namespace mpilint
