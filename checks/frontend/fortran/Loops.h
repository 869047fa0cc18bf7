//===- Loops.h - The loops that old programs make with GOTO ---------------===//
//   10 CONTINUE                  DO
//      ...                         ...
//      IF (MORE) GOTO 10           IF (MORE) CYCLE; EXIT
// The evaluator follows a loop, but no backward jump.
//===----------------------------------------------------------------------===//
#pragma once

#include "checks/frontend/fortran/Tree.h"

namespace mpilint::fortran {

/// Rewrites those that nothing enters in the middle.
void recoverLoops(std::vector<Stmt> &Body);

} // namespace mpilint::fortran
