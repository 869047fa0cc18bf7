//===- Threads.h - Where do threads start, and who tells them apart? ------===//
#pragma once

#include "checks/frontend/clang/Unit.h"

namespace clang {
class OMPExecutableDirective;
} // namespace clang

namespace mpilint {

/// The definition that \p Node hands to a new thread, if it does.
const clang::FunctionDecl *threadStartedBy(ClangUnit &Unit, const clang::Stmt &Node);

/// Whether this is a function that tells one thread from the others.
bool isThreadQuery(const clang::NamedDecl &Named);
bool mentionsThreadQuery(const clang::Stmt *Root);

/// A region with the directive's kind, and what its clauses say of its threads.
Region regionOf(ClangUnit &Unit, const clang::OMPExecutableDirective &Directive);

} // namespace mpilint
