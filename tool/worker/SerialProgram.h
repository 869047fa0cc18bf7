//===- SerialProgram.h - Is this a program that cannot reach MPI? ---------===//
#pragma once

#include "checks/link/Knowledge.h"

namespace clang {
class ASTContext;
} // namespace clang

namespace mpilint {

bool definesMain(const clang::ASTContext &Context);

/// Whether a unit has a main, and declares nothing of MPI's and nothing that another unit of the
/// project defines. That can be told before its templates are instantiated, and then none has to
/// be.
bool isSerialProgram(clang::ASTContext &Context, Inquiry &Project);

} // namespace mpilint
