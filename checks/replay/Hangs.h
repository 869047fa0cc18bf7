//===- Hangs.h - Who waits for whom? --------------------------------------===//
#pragma once

#include "checks/replay/Operations.h"

namespace mpilint {

class World;

/// An operation that keeps a rank from going on, and a send only if there is no other; or null.
const Operation *blockerOf(const World &Run, int Rank);
/// The processes that an operation needs, or for a wildcard any of which would do.
Members awaitedBy(const World &Run, const Operation &Waiting);
Stand standOf(const World &Run, const Operation &Of);
/// For a rank that is blocked or has finished.
Stand standOf(const World &Run, int Rank);
/// Why no rank can go on: one waits for another that has finished, or some wait in a cycle.
std::optional<Fault> explainHang(const World &Run);

} // namespace mpilint
