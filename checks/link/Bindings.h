//===- Bindings.h - The MPI:: classes, as wrappers of the C procedures ----===//
//   comm.Send(buf, n, MPI::INT, 1, 0)   is   MPI_Send(buf, n, MPI_INT, 1, 0, comm)
// Calls that make or complete handles are not mapped, and count as unseen code.
//===----------------------------------------------------------------------===//
#pragma once

#include "checks/ir/Function.h"
#include "checks/link/Summary.h"

namespace mpilint {

std::optional<Wrapper> bindingOf(const ir::Function &Function);

} // namespace mpilint
