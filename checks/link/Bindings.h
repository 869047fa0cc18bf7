//===- Bindings.h - The MPI:: classes, as wrappers of the C procedures ----===//
//   comm.Send(buf, n, MPI::INT, 1, 0)   is   MPI_Send(buf, n, MPI_INT, 1, 0, comm)
// Calls that make or complete handles are not mapped, and count as unseen code.
//===----------------------------------------------------------------------===//
#pragma once

#include "checks/link/Summary.h"
#include "clang/AST/Decl.h"

namespace mpilint {

bool isInBindings(const clang::Decl &Declared);
std::optional<Wrapper> bindingOf(const clang::FunctionDecl &Function);
/// The constant that an object such as MPI::COMM_WORLD stands for.
Constant constantBoundBy(const clang::ValueDecl *Object);

} // namespace mpilint
