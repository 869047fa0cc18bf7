//===- Definitions.h - Which of a unit's code is there to analyse? --------===//
// Headers are searched only if their text mentions MPI: the rest of their
// functions are found when they are called.
//===----------------------------------------------------------------------===//
#pragma once

#include "checks/link/Program.h"

namespace mpilint {

struct Definitions {
  /// The project's functions, with template instances, lambdas and methods of local classes.
  std::vector<const clang::FunctionDecl *> Functions;
  /// For each initialiser of a global or a member that calls MPI, a function that returns it.
  std::vector<const clang::FunctionDecl *> Initializers;
  /// The MPI calls in templates as they are written, each with its function.
  std::vector<std::pair<clang::SourceLocation, const clang::FunctionDecl *>> GenericCalls;
};

Definitions findDefinitions(Program &Unit, bool MainFileOnly);

} // namespace mpilint
