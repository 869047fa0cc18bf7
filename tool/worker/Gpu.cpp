//===- Gpu.cpp - Parsing the host's side of CUDA and HIP ------------------===//

#include "tool/worker/Gpu.h"
#include "clang/AST/Attr.h"
#include "clang/Basic/DiagnosticLex.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Basic/FileManager.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Frontend/CompilerInvocation.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "clang/Sema/Sema.h"

using namespace clang;

namespace mpilint {
namespace {

/// No such folder exists.
constexpr llvm::StringLiteral OwnFolder = "/<mpilint>/";

StringRef textOf(StringRef Name) {
  static constexpr struct {
    llvm::StringLiteral Name, Text;
  } Files[] = {
#include "GpuHeaders.inc"
  };
  return llvm::find_if(Files, [&](const auto &Each) { return Each.Name == Name; })->Text;
}

constexpr llvm::StringLiteral CudaHeaders[] = {"cuda.h",
                                               "cuda_profiler_api.h",
                                               "cuda_runtime.h",
                                               "cuda_runtime_api.h",
                                               "device_functions.h",
                                               "device_launch_parameters.h",
                                               "driver_types.h",
                                               "vector_types.h"};
constexpr llvm::StringLiteral HipHeaders[] = {"hip/hip_runtime.h", "hip/hip_runtime_api.h"};

bool runsOnlyOnDevice(const Decl &Function) {
  const auto *Device = Function.getAttr<CUDADeviceAttr>();
  return Function.hasAttr<CUDAGlobalAttr>() ||
         (Device && !Device->isImplicit() && !Function.hasAttr<CUDAHostAttr>());
}

bool isAboutDevice(const Diagnostic &Info, const Sema &Semantics) {
  switch (Info.getID()) {
  case diag::err_pp_file_not_found:
    return false;
  // Here Clang is stricter than nvcc, or takes the toolkit's types for the host's alone.
  case diag::err_cuda_vla:
  case diag::err_dynamic_var_init:
  case diag::err_ref_bad_target:
  case diag::err_shared_var_init:
    return true;
  default:
    break;
  }
  // The bodies of lambdas cannot be skipped.
  for (const DeclContext *Around = Semantics.CurContext; Around; Around = Around->getParent())
    if (const auto *Function = dyn_cast<FunctionDecl>(Around);
        Function && runsOnlyOnDevice(*Function))
      return true;
  // Libraries such as Thrust use what only a device compiler declares.
  return Semantics.getSourceManager().isInSystemHeader(Info.getLocation());
}

} // namespace

void addGpuSyntax(CompilerInvocation &Invocation, const Command &Compile) {
  Invocation.getLangOpts().CUDA = true;
  Invocation.getFrontendOpts().SkipFunctionBodies = true;
  PreprocessorOptions &Options = Invocation.getPreprocessorOpts();
  const std::string Prelude = (OwnFolder + "prelude.cuh").str();
  Options.addRemappedFile(
      Prelude, llvm::MemoryBuffer::getMemBuffer(textOf("prelude.cuh"), Prelude).release());
  Options.Includes.insert(Options.Includes.begin(), Prelude);
  if (Compile.Language == "hip")
    Options.addMacroDef("MPILINT_HIP");
}

std::optional<GpuStandIn> standInFor(StringRef Header, SourceManager &Sources) {
  const bool IsHip = llvm::is_contained(HipHeaders, Header);
  if (!IsHip && !llvm::is_contained(CudaHeaders, Header))
    return std::nullopt;
  const std::string Prefix = IsHip ? "hip" : "cuda";
  const std::string Path = (OwnFolder + Prefix + "_runtime.h").str();
  const std::string Text = "#pragma once\n#define MPILINT_GPU(name) " + Prefix + "##name\n" +
                           (IsHip ? "#define MPILINT_GPU_IS_HIP\n" : "") +
                           textOf("runtime.cuh").str();
  const FileEntryRef File = Sources.getFileManager().getVirtualFileRef(Path, Text.size(), 0);
  if (!Sources.isFileOverridden(File))
    Sources.overrideFileContents(File, llvm::MemoryBuffer::getMemBufferCopy(Text, Path));
  return {{File, std::string(IsHip ? "ROCm" : "the CUDA toolkit") +
                     " was not found, so only the common calls of its runtime are known; " +
                     (IsHip ? "ROCM_PATH" : "CUDA_HOME") + " names its folder"}};
}

void HostSideConsumer::InitializeSema(Sema &S) {
  Semantics = &S;
  if (S.getLangOpts().CUDA)
    Compiler.IsExcused = [&S](const Diagnostic &Info) { return isAboutDevice(Info, S); };
}

bool HostSideConsumer::shouldSkipFunctionBody(Decl *Function) {
  return Function->getAsFunction() && runsOnlyOnDevice(*Function->getAsFunction());
}

void HostSideConsumer::HandleTranslationUnit(ASTContext &Context) {
  // The analysis would take the unit for broken.
  if (Context.getLangOpts().CUDA && Compiler.Errors.empty())
    Context.getDiagnostics().Reset(/*soft=*/true);
}

} // namespace mpilint
