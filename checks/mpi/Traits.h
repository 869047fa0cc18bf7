//===- Traits.h - What may running a piece of code involve? ---------------===//
#pragma once

#include "checks/mpi/Procedure.h"

namespace mpilint {

enum Trait : uint16_t {
  UsesMpi = 1 << 0,
  Messages = 1 << 1, ///< Point-to-point and one-sided calls, and their completion.
  Collectives = 1 << 2,
  Releases = 1 << 3,  ///< Completes requests or frees handles.
  Finalizes = 1 << 4, ///< Starts or ends MPI.
  Exits = 1 << 5,     ///< May end the program.
  Unseen = 1 << 6,    ///< Calls code of which nothing is known.
  Leaves = 1 << 7,    ///< Of a region: holds a return, break, continue or goto that leaves it.
  Allocates = 1 << 8,
  Indirect = 1 << 9, ///< Calls through a function pointer, as callbacks are.
  Locks = 1 << 10,   ///< Keeps other threads out.
  /// Calls a function that has no source in a whole program, and no way to reach a communicator.
  Sourceless = 1 << 11,
};
using Traits = uint16_t;

Traits traitsOf(const Procedure &Proc);

} // namespace mpilint
