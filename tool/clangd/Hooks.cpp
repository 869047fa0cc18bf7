//===- Hooks.cpp - Where mpilint-clangd differs from clangd ---------------===//
// clangd has no interface for these changes, so the linker sends five of its
// internal calls here (--wrap, with the symbols that CMakeLists.txt lists). If a
// release changes one of the signatures, linking fails; test/editor covers the
// effect of each.
//===----------------------------------------------------------------------===//

#include "clang-tidy/ClangTidyOptions.h"
#include "tool/driver/MpiFlags.h"
#include "tool/report/Links.h"
#include "tool/tidy/Options.h"
#include "clang/AST/ASTContext.h"
#include "clang/Frontend/PrecompiledPreamble.h"
#include "clang/Lex/PPCallbacks.h"
#include "clang/Tooling/CompilationDatabase.h"
#include "llvm/Support/JSON.h"

using namespace clang;

/// Declares clangd's own function as real<Name>, and begins the definition of its replacement.
#define WRAP(Symbol, Result, Name, ...)                                                            \
  Result real##Name(__VA_ARGS__) asm("__real_" Symbol);                                            \
  Result wrap##Name(__VA_ARGS__) asm("__wrap_" Symbol);                                            \
  Result wrap##Name(__VA_ARGS__)

namespace mpilint {
namespace {

/// Leaves everything to clangd's callbacks, except which function bodies are parsed.
class KeepProjectBodies : public PreambleCallbacks {
public:
  explicit KeepProjectBodies(PreambleCallbacks &Clangd) : Clangd(Clangd) {}

  bool shouldSkipFunctionBody(Decl *Function) override {
    const SourceManager &Sources = Function->getASTContext().getSourceManager();
    return Sources.isInSystemHeader(Function->getLocation()) &&
           Clangd.shouldSkipFunctionBody(Function);
  }

  void BeforeExecute(CompilerInstance &Compiler) override { Clangd.BeforeExecute(Compiler); }
  void AfterExecute(CompilerInstance &Compiler) override { Clangd.AfterExecute(Compiler); }
  void AfterPCHEmitted(ASTWriter &Writer) override { Clangd.AfterPCHEmitted(Writer); }
  void HandleTopLevelDecl(DeclGroupRef Group) override { Clangd.HandleTopLevelDecl(Group); }
  std::unique_ptr<PPCallbacks> createPPCallbacks() override { return Clangd.createPPCallbacks(); }
  CommentHandler *getCommentHandler() override { return Clangd.getCommentHandler(); }

private:
  PreambleCallbacks &Clangd;
};

} // namespace

// clangd runs only the checks that it knows to be fast.
WRAP(IS_FAST_TIDY_CHECK, std::optional<bool>, IsFastTidyCheck, StringRef Check) {
  return Check.starts_with("mpilint-") ? true : realIsFastTidyCheck(Check);
}

// The checks are on by default. This sees the globs of .clang-tidy and .clangd together.
WRAP(GET_TIDY_OPTIONS, tidy::ClangTidyOptions, GetTidyOptions,
     llvm::function_ref<void(tidy::ClangTidyOptions &, StringRef)> Provider, StringRef File) {
  tidy::ClangTidyOptions Options = realGetTidyOptions(Provider, File);
  // There is no provider under --clang-tidy=false.
  Options.Checks = Provider ? withDefaultChecks(Options.Checks.value_or("")) : "-*";
  return Options;
}

// clangd skips the bodies of functions in headers, which would hide wrappers and traits.
WRAP(BUILD_PREAMBLE, llvm::ErrorOr<PrecompiledPreamble>, BuildPreamble,
     const CompilerInvocation &Invocation, const llvm::MemoryBuffer *MainFile,
     PreambleBounds Bounds, IntrusiveRefCntPtr<DiagnosticsEngine> Diagnostics,
     IntrusiveRefCntPtr<llvm::vfs::FileSystem> Files,
     std::shared_ptr<PCHContainerOperations> Containers, bool InMemory, StringRef StoragePath,
     PreambleCallbacks &Callbacks) {
  KeepProjectBodies Keeping(Callbacks);
  return realBuildPreamble(Invocation, MainFile, Bounds, std::move(Diagnostics), std::move(Files),
                           std::move(Containers), InMemory, StoragePath, Keeping);
}

// mpi.h hides behind mpicc, and -DNDEBUG hides the asserts that guard MPI calls.
WRAP(MANGLE_COMMAND, void, MangleCommand, const void *Mangler, tooling::CompileCommand &Command,
     StringRef File) {
  // Never destroyed, because clangd's threads may outlive main.
  static MpiFlags &Mpi = *new MpiFlags;
  // This comes first, so that the compiler and the folders of a .clangd file count.
  realMangleCommand(Mangler, Command, File);
  std::vector<std::string> &Words = Command.CommandLine;
  if (Words.empty())
    return;
  MpiFlags::Flags Added = Mpi.missingFrom(Words, Command.Directory);
  Added.emplace_back("-UNDEBUG");
  Words.insert(llvm::find(Words, "--"), Added.begin(), Added.end());
}

// clangd takes every check for one of clang-tidy's, and links it to a page on LLVM's site.
WRAP(PUBLISH_DIAGNOSTICS, llvm::json::Value, PublishDiagnostics, const void *Parameters) {
  llvm::json::Value Message = realPublishDiagnostics(Parameters);
  for (llvm::json::Value &Each : *Message.getAsObject()->getArray("diagnostics")) {
    llvm::json::Object &Shown = *Each.getAsObject();
    const StringRef Check = Shown.getString("code").value_or("");
    if (!Check.starts_with("mpilint-"))
      continue;
    if (std::optional<std::string> Link = report::linkToHelp(Check))
      Shown["codeDescription"] = llvm::json::Object{{"href", std::move(*Link)}};
    else
      Shown.erase("codeDescription");
  }
  return Message;
}

} // namespace mpilint
