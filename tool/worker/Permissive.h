//===- Permissive.h - Which errors does GCC's -fpermissive let pass? ------===//
// Clang takes the flag and ignores it, so `int *p = malloc(n);` stays an error
// in C++. Those errors are dropped after which Clang still has the code around
// them. A call whose argument does not convert is lost, and remains an error.
//===----------------------------------------------------------------------===//
#pragma once

#include "tool/worker/Conclude.h"

namespace mpilint {

/// The errors of a unit, less those that its flags permit.
class UnpermittedErrors : public ErrorList {
public:
  explicit UnpermittedErrors(const Command &Compile);

  void HandleDiagnostic(clang::DiagnosticsEngine::Level Level,
                        const clang::Diagnostic &Info) override;

private:
  bool IsPermissive = false;
};

} // namespace mpilint
