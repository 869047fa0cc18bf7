//===- Entries.h - From which functions does the analysis start? ----------===//
#pragma once

#include "checks/link/Program.h"

namespace mpilint {

/// Whether a function reaches MPI, or may misuse a rank or size that was stored for it.
bool isEntry(Program &Unit, FunctionRef Definition);
/// Puts main first, and each function before those that it calls. A helper is best judged in its
/// callers, whose guards and values it then has.
std::vector<FunctionRef> callersFirst(Program &Unit, llvm::ArrayRef<FunctionRef> Entries);
/// Whether a function is of the type that POSIX threads start in.
bool looksLikeThread(FunctionRef Function);

} // namespace mpilint
