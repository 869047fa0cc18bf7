//===- Gpu.h - Parsing the host's side of CUDA and HIP --------------------===//
// Only the host calls MPI. So a unit is C++ with CUDA's syntax, the toolkit's
// headers are read as a host compiler reads them, and the bodies of device code
// are skipped. Clang's driver is not told: it would look for a toolkit of a
// version that it knows, and may run a program to learn which GPU there is.
//===----------------------------------------------------------------------===//
#pragma once

#include "tool/worker/Conclude.h"
#include "clang/Sema/SemaConsumer.h"

namespace clang {
class CompilerInvocation;
} // namespace clang

namespace mpilint {

/// \p Invocation is for C++, and \p Compile for a GPU.
void addGpuSyntax(clang::CompilerInvocation &Invocation, const Command &Compile);

struct GpuStandIn {
  clang::FileEntryRef File;
  llvm::StringRef Remark;
};

/// Our own declarations, if \p Header is one of a runtime's, or of a profiler's markers.
std::optional<GpuStandIn> standInFor(llvm::StringRef Header, clang::SourceManager &Sources);

/// Skips device code, and excuses the errors that come of that. Does nothing in other units.
class HostSideConsumer : public clang::SemaConsumer {
public:
  explicit HostSideConsumer(ErrorList &Compiler) : Compiler(Compiler) {}

  void InitializeSema(clang::Sema &S) override;
  void ForgetSema() override { Compiler.IsExcused = nullptr; }
  bool shouldSkipFunctionBody(clang::Decl *Function) override;
  void HandleTranslationUnit(clang::ASTContext &Context) override;

protected:
  clang::Sema *Semantics = nullptr;

private:
  ErrorList &Compiler;
};

} // namespace mpilint
