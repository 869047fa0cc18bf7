//===- Differences.h - On what do the ranks of a fault disagree? ----------===//
// Two calls that do not fit often look alike in a picture: both are MPI_Reduce.
// This gives each the argument that tells them apart, such as MPI_SUM and MPI_MAX.
//===----------------------------------------------------------------------===//
#pragma once

#include "checks/replay/Fault.h"

namespace mpilint {

Timeline timelineWithDifferences(const Fault &Found);

} // namespace mpilint
