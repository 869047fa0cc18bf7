//===- LoneCollectives.h - A collective under a test of a kept rank -------===//
//   if (grid->me == 0) MPI_Reduce(..., grid->comm);
// Where a member is copied or set in several ways, its value is unknown to the
// evaluator. It is enough here that it is set from that communicator somewhere.
//===----------------------------------------------------------------------===//
#pragma once

#include "checks/flow/Query.h"

namespace mpilint {

/// The condition that lets only one rank make this call, if nothing else in the function can be
/// the other ranks' half of it. Else null.
NodeRef loneTestOfRank(const Query &Flow, const MpiCall &Call);

/// A library may keep the root's half of a rooted collective in a function of its own, which only
/// the root calls. Not so if all ranks have to come to the call's neighbours.
bool mayBeRootsHalf(Program &Unit, const MpiCall &Call);

} // namespace mpilint
