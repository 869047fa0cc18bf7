//===- MissingHeaders.h - What takes the place of a header not found? -----===//
//   #include "C:\MPI\Include\mpi.h"   the local mpi.h, in a pasted program
//   #include <cuda_runtime.h>         our own declarations, with no toolkit
//   #include "grid.h"                 the project's nearest grid.h, with no database
// Clang's own search comes first, so none of these can hide a header. If nothing
// fits, Clang's error stands, and gets advice.
//===----------------------------------------------------------------------===//
#pragma once

#include "tool/worker/Conclude.h"

namespace clang {
class Preprocessor;
} // namespace clang

namespace mpilint {

/// \p Unit and \p Compiler must outlive the parse. Not for a shared one: each unit has its own
/// tree.
void replaceMissingHeaders(clang::Preprocessor &PP, const Job &Unit, ErrorList &Compiler);

} // namespace mpilint
