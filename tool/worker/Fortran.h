//===- Fortran.h - Running Flang in a worker ------------------------------===//
#pragma once

#include "tool/store/Inputs.h"
#include "tool/worker/Worker.h"

namespace mpilint {

inline constexpr llvm::StringLiteral BuiltWithoutFlang = "Fortran, in a build without Flang";

/// Whether this build has Flang.
bool readsFortran();

/// Holds Flang's own modules and the files that workers make for it, since it reads only from disk.
class FortranFolder {
public:
  FortranFolder();
  FortranFolder(const FortranFolder &) = delete;
  ~FortranFolder();

  std::string Path; ///< Empty if it could not be made.
};

[[noreturn]] void parseFortran(Worker &Self, const store::Overlay &Edited);

} // namespace mpilint
