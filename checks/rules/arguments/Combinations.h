//===- Combinations.h - Arguments that are wrong only in their setting ----===//
//   MPI_Comm_dup(MPI_COMM_WORLD, &own);  MPI_Cart_shift(own, ...);   // no topology
// Each of these would be a valid value in another call.
//===----------------------------------------------------------------------===//
#pragma once

#include "checks/flow/Query.h"

namespace mpilint {

/// Completes "... is given 'argument'"; empty if nothing is known to be wrong.
std::string problemInSetting(const Query &Flow, const MpiCall &Call, int Position);

/// The product of the entries that a call of MPI_Dims_create fixes, if all entries are known.
struct FixedDimensions {
  int64_t Product = 1;
  bool AreAll = true;
  bool suit(int64_t Processes) const {
    return AreAll ? Processes == Product : Processes % Product == 0;
  }
};
std::optional<FixedDimensions> fixedDimensionsOf(const Query &Flow, const MpiCall &Call);

} // namespace mpilint
