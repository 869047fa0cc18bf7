//===- ThreadNeeds.h - Which thread level does a program need? ------------===//
// Who runs a call follows from OpenMP's regions and from the calls that start
// threads, whatever path leads there:
//   #pragma omp parallel        // all threads: MPI_THREAD_MULTIPLE
//   #pragma omp single          // any one of them: MPI_THREAD_SERIALIZED
// Any condition on the thread's number, and any lock, is trusted to do its job.
//===----------------------------------------------------------------------===//
#pragma once

#include "checks/link/Program.h"

namespace mpilint {

/// In the order of MPI_THREAD_SINGLE and the rest.
enum class ThreadSupport : uint8_t { Single, Funneled, Serialized, Multiple };

/// The first of the calls that need the highest level.
struct ThreadNeed {
  ThreadSupport Level = ThreadSupport::Single;
  const Procedure *Proc = nullptr;
  Location At;
  NodeRef Start; ///< Where its threads start.
};

/// \p Provided is the variable that receives the level that was granted, or null.
ThreadNeed threadNeedOf(Program &Unit, FunctionRef Entry, VariableRef Provided);

} // namespace mpilint
