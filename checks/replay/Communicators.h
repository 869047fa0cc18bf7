//===- Communicators.h - Who is in a new communicator? --------------------===//
// Windows and files count as communicators here: they too have members.
//===----------------------------------------------------------------------===//
#pragma once

#include "checks/flow/Evaluator.h"
#include "checks/replay/Operations.h"

namespace mpilint {

class World;

/// As the process \p Rank sees it. It has no name if that process is no member.
Communicator communicatorFor(Evaluator &Flow, int Rank, Key Name, Members Group);
/// Fills in what the operations of one collective create, if we can tell for all of them.
void makeCommunicators(World &Run, llvm::ArrayRef<Operation *> All);
/// For MPI_Comm_create_group, which is collective only over the group, and is not matched.
void makeCommunicatorOfGroup(World &Run, int Rank, const MpiCall &Call);
/// Gives the handle that a call has made at \p Position its members, or makes it null.
void setCommunicator(World &Run, int Rank, const MpiCall &Call, int Position,
                     const Communicator &Made);

} // namespace mpilint
