//===- SetUp.cpp - From a unit's flags to a compiler, ready to parse ------===//

#include "tool/worker/SetUp.h"
#include "tool/Compat.h"
#include "tool/worker/Gpu.h"
#include "clang/Basic/TargetInfo.h"
#include "clang/Lex/PreprocessorOptions.h"

using namespace clang;

namespace mpilint {
namespace {

/// GCC's users have these with their compiler, and Clang's own may be missing.
void borrowGccHeaders(CompilerInvocation &Invocation, ArrayRef<std::string> Arguments,
                      llvm::vfs::FileSystem &Files) {
  const auto InGcc = find_if(Arguments, [](StringRef Argument) {
    return Argument.contains("/gcc/") && Argument.contains("/../../../../");
  });
  if (InGcc == Arguments.end())
    return;
  for (const StringRef Name : {"omp.h", "openacc.h", "quadmath.h", "ISO_Fortran_binding.h"}) {
    const std::string Own = Invocation.getHeaderSearchOpts().ResourceDir + "/include/" + Name.str();
    const std::string Theirs =
        (StringRef(*InGcc).split("/../../../../").first + "/include/" + Name).str();
    if (!Files.exists(Own) && Files.exists(Theirs)) {
      Invocation.getPreprocessorOpts().addRemappedFile(Own, Theirs);
      // GCC's omp.h gives this attribute an argument, which older versions of Clang reject.
      if (Name == "omp.h")
        Invocation.getPreprocessorOpts().addMacroDef("__malloc__(...)=__malloc__");
    }
  }
}

/// Given -mcpu=help, for one, Clang's driver puts an empty file in place of the unit.
bool parses(const FrontendOptions &Frontend, StringRef File) {
  return Frontend.ProgramAction == frontend::ParseSyntaxOnly && Frontend.Inputs.size() == 1 &&
         Frontend.Inputs.front().getFile() == File;
}

std::unique_ptr<CompilerInstance> attempt(const std::string &File, const Command &Compile,
                                          const IntrusiveRefCntPtr<llvm::vfs::FileSystem> &Files,
                                          ErrorList &Errors) {
  std::vector<const char *> Words = {MPILINT_CLANG,
                                     "--no-default-config",
                                     "-ferror-limit=0",
                                     "-fno-caret-diagnostics",
                                     "-Wno-everything",
                                     "-Wimplicit-function-declaration",
                                     "-Wno-error=implicit-function-declaration"};
  for (const std::string &Flag : Compile.Flags)
    Words.push_back(Flag.c_str());
  append_range(Words,
               ArrayRef{"-x", Compile.isForGpu() ? "c++" : Compile.Language.c_str(), File.c_str()});

  Errors.Errors.clear();
  std::vector<std::string> Arguments;
  const auto Driver = makeCompiler(std::make_shared<CompilerInvocation>(), Files, Errors);
  std::shared_ptr<CompilerInvocation> Invocation = createInvocation(
      Words, {.Diags = &Driver->getDiagnostics(), .VFS = Files, .CC1Args = &Arguments});
  if (!Invocation || !parses(Invocation->getFrontendOpts(), File))
    return nullptr;
  borrowGccHeaders(*Invocation, Arguments, *Files);
  if (Compile.isForGpu())
    addGpuSyntax(*Invocation, Compile);

  auto Compiler = makeCompiler(std::move(Invocation), Files, Errors);
  // After a fatal error, such as a missing header, Clang would instantiate no template.
  Compiler->getDiagnostics().setFatalsAsError(true);
  if (!Compiler->createTarget() || !Errors.Errors.empty())
    return nullptr;
  return Compiler;
}

} // namespace

std::unique_ptr<CompilerInstance> setUpCompiler(const std::string &File, const Command &Compile,
                                                IntrusiveRefCntPtr<llvm::vfs::FileSystem> Files,
                                                ErrorList &Errors) {
  // Where mpilint was started must not matter.
  std::ignore = Files->setCurrentWorkingDirectory("/");
  if (auto Compiler = attempt(File, Compile, Files, Errors))
    return Compiler;
  // The build's -march may be for another machine, or known to GCC alone.
  Command Portable = Compile;
  std::erase_if(Portable.Flags, [](StringRef Flag) { return Flag.starts_with("-m"); });
  return attempt(File, Portable, Files, Errors);
}

} // namespace mpilint
