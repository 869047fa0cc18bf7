//===- Threads.h - Which functions run as threads? ------------------------===//
#pragma once

#include "checks/link/Program.h"

namespace mpilint {

/// The function that \p Node hands to a new thread, if it does.
const clang::FunctionDecl *threadStartedBy(Program &Unit, const clang::Stmt &Node);
/// Whether a function is of the type that POSIX threads start in.
bool looksLikeThread(const clang::FunctionDecl &Function);

} // namespace mpilint
