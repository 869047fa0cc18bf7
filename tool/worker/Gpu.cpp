//===- Gpu.cpp - Parsing the host's side of CUDA and HIP ------------------===//

#include "tool/worker/Gpu.h"
#include "clang/AST/Attr.h"
#include "clang/Basic/DiagnosticLex.h"
#include "clang/Basic/DiagnosticParse.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Basic/FileManager.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Frontend/CompilerInvocation.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "clang/Sema/Sema.h"
#include "llvm/ADT/StringExtras.h"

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

struct StandIn {
  llvm::StringLiteral Prefix, Text; ///< Of its functions' names, and the file that declares them.
  llvm::StringLiteral Headers;      ///< That it takes the place of.
  llvm::StringLiteral Remark;
};
constexpr StandIn StandIns[] = {
    {"cuda", "runtime.cuh",
     "cuda.h cuda_profiler_api.h cuda_runtime.h cuda_runtime_api.h device_functions.h "
     "device_launch_parameters.h driver_types.h vector_types.h",
     "the CUDA toolkit was not found, so only the common calls of its runtime are known; "
     "CUDA_HOME names its folder"},
    {"hip", "runtime.cuh", "hip/hip_runtime.h hip/hip_runtime_api.h",
     "ROCm was not found, so only the common calls of its runtime are known; ROCM_PATH names its "
     "folder"},
    {"nvtx", "markers.cuh", "nvToolsExt.h nvtx3/nvToolsExt.h",
     "NVTX was not found, so only its plain ranges and marks are known"},
    {"roctx", "markers.cuh", "roctx.h roctracer/roctx.h rocprofiler-sdk-roctx/roctx.h",
     "rocTX was not found, so only its plain ranges and marks are known"}};

/// nvcc takes <<<grid, {32, 8}>>>. Clang drops that launch, which calls no MPI.
bool isBraceInLaunch(SourceLocation Loc, const SourceManager &Sources) {
  const auto [File, Offset] = Sources.getDecomposedSpellingLoc(Loc);
  const StringRef Text = Sources.getBufferData(File);
  const size_t Launch = Text.take_front(Offset).rfind("<<<");
  return Text.substr(Offset).starts_with("{") && Launch != StringRef::npos &&
         !Text.slice(Launch, Offset).contains(">>>");
}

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
  if (Info.getID() == diag::err_expected_expression &&
      isBraceInLaunch(Info.getLocation(), Semantics.getSourceManager()))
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
  const StandIn *Ours = llvm::find_if(StandIns, [&](const StandIn &Each) {
    return llvm::is_contained(llvm::split(Each.Headers, ' '), Header);
  });
  if (Ours == std::end(StandIns))
    return std::nullopt;
  const std::string Path = (OwnFolder + Ours->Prefix + ".h").str();
  const std::string Text = ("#pragma once\n#define MPILINT_GPU(name) " + Ours->Prefix + "##name\n" +
                            (Ours->Prefix == "hip" ? "#define MPILINT_GPU_IS_HIP\n" : "") +
                            textOf(Ours->Text) + "#undef MPILINT_GPU\n")
                               .str();
  const FileEntryRef File = Sources.getFileManager().getVirtualFileRef(Path, Text.size(), 0);
  if (!Sources.isFileOverridden(File))
    Sources.overrideFileContents(File, llvm::MemoryBuffer::getMemBufferCopy(Text, Path));
  return {{File, Ours->Remark}};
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
