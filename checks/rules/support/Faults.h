//===- Faults.h - Words for what replay has found -------------------------===//
#pragma once

#include "checks/rules/support/Rule.h"

namespace mpilint {

/// "with 2 processes"
std::string withProcesses(const Fault &Found);
/// "3 x 'MPI_INT'"
std::string describe(const Signature &Data);
/// The sentence for a fault, without its process count.
std::string describe(const Fault &Found);

/// The sentence with its process count.
std::string headline(const Fault &Found);

/// Adds a note for each rank involved, and the timeline.
Report &explain(Report &Warning, const Fault &Found);

/// Whether another match of a wildcard receive would have avoided the fault.
inline bool isRace(const Fault &Found) { return Found.Wildcard && Found.Is < Fault::OutsideWindow; }

} // namespace mpilint
