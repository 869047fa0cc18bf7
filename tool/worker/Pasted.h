//===- Pasted.h - What would make a pasted program compile? ---------------===//
// A file with no build may come from a slide or from another machine, with
// `void main` in C++, no #include <mpi.h>, or kernels in a .cpp file. A file that
// compiles is left as it is, and each liberty is told to the user.
//===----------------------------------------------------------------------===//
#pragma once

#include "tool/worker/Conclude.h"

namespace mpilint {

struct Amendment {
  Command Compile;
  std::string Remark;
};

/// The command for another parse, if the errors of this one call for it.
std::optional<Amendment> amendPasted(clang::ASTContext &Context, const Job &Unit,
                                     const ErrorList &Compiler);

/// Takes back Clang's verdict on a `void main`, whose body it has parsed all the same.
void acceptVoidMain(clang::ASTContext &Context, ErrorList &Compiler);

} // namespace mpilint
