//===- Definitions.h - Which of a unit's code is there to analyse? --------===//
// Headers are searched only if their text mentions MPI: the rest of their
// functions are found when they are called.
//===----------------------------------------------------------------------===//
#pragma once

#include "checks/frontend/clang/Unit.h"

namespace mpilint {

/// Fills in the module's Functions, Initializers, GenericCalls and Globals.
void listDefinitions(ClangUnit &Unit, bool MainFileOnly);

} // namespace mpilint
