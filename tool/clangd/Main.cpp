//===- Main.cpp - mpilint-clangd: clangd with the checks linked in --------===//

#include "tool/StackSize.h"
#include "tool/tidy/Module.h"
#include "tool/tidy/NoLint.h"
#include "clang/AST/ASTContext.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/Support/CrashRecoveryContext.h"

namespace clang::clangd {
// clangd installs its libraries but not their headers.
int clangdMain(int Count, char **Arguments);
} // namespace clang::clangd

mpilint::UnitResult mpilint::analyzeForHost(clang::ASTContext &Context, Settings Options) {
  Options.MainFileOnly = true;
  UnitResult Result = analyzeUnit(Context, Options);
  // clangd shows a finding in a header at its note in the open file, but reads NOLINT only there.
  const clang::SourceManager &Sources = Context.getSourceManager();
  NoLint Comments(Context.getDiagnostics());
  std::erase_if(Result.Findings, [&](const Finding &Found) {
    return !Sources.isInMainFile(sourceLocationOf(Found.Loc)) && Comments.hides(Found);
  });
  // It drops what lies in a header and has no such note.
  for (Gap &Open : Result.Gaps)
    if (!Sources.isInMainFile(sourceLocationOf(Open.Loc)))
      Open.Loc = locationOf(Sources.getLocForStartOfFile(Sources.getMainFileID()));
  return Result;
}

bool mpilint::runInHost(llvm::function_ref<void()> Work) {
  // Not in main, because clangd installs its own signal handlers after that.
  llvm::CrashRecoveryContext::Enable();
  return llvm::CrashRecoveryContext().RunSafelyOnThread(Work, StackBytes);
}

// clangd takes a remark for a note on the warning before it, and drops one that follows none.
const clang::DiagnosticIDs::Level mpilint::SpentBudgetLevel = clang::DiagnosticIDs::Warning;

int main(int Count, char **Arguments) {
  // clangd would look for Clang's own headers beside this program. The user's option comes
  // later, and so wins.
  char ResourceDir[] = "--resource-dir=" MPILINT_RESOURCE_DIR;
  std::vector<char *> Extended(Arguments, Arguments + Count + 1);
  Extended.insert(Extended.begin() + 1, ResourceDir);
  return clang::clangd::clangdMain(Count + 1, Extended.data());
}
