//===- Bodies.h - Which parts of a borrowed module need not be parsed? ----===//
// Parsing is most of the cost, and a module is read again for each file that uses
// it. Its long procedures are left to their own unit and the linker. This is a
// guess from the lines: where it cuts wrongly, the text does not parse.
//===----------------------------------------------------------------------===//
#pragma once

#include "llvm/ADT/StringRef.h"
#include <vector>

namespace mpilint::fortran {

/// In a text that Flang has normalised: whole lines, from a first executable statement up to the
/// END of its procedure.
std::vector<llvm::StringRef> longBodiesIn(llvm::StringRef Text);

} // namespace mpilint::fortran
