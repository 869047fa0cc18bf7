//===- NoFortran.cpp - In place of Fortran.cpp, in a build without Flang --===//

#include "tool/worker/Fortran.h"

namespace mpilint {

bool readsFortran() { return false; }
FortranFolder::FortranFolder() = default;
FortranFolder::~FortranFolder() = default;
void parseFortran(Worker &, const store::Overlay &) {
  llvm_unreachable("the driver skips such units");
}

} // namespace mpilint
