//===- CollectiveData.h - What does a collective leave in the buffers? ----===//
// Known values travel, so that a count which is broadcast can steer the ranks.
//===----------------------------------------------------------------------===//
#pragma once

#include "checks/replay/Operations.h"

namespace mpilint {

class World;

bool reduces(const Procedure &Proc);
/// Whether the call sends something from the rank \p From to the rank \p To.
bool flows(const MpiCall &Call, int From, int To);
/// Fills the Results of one collective's operations, which are in the order of their ranks.
void computeResults(World &Run, llvm::ArrayRef<Operation *> All);

} // namespace mpilint
