//===- Module.cpp - The checks as a clang-tidy module ---------------------===//
// One analysis serves all checks and settles which of them reports a mistake.
// So the first enabled check runs it and reports for the others, each under its
// own name. Nothing is shared between check objects, units or threads.
//===----------------------------------------------------------------------===//

#include "tool/tidy/Module.h"

#include "checks/frontend/clang/Hints.h"
#include "clang-tidy/ClangTidyCheck.h"
#include "clang-tidy/ClangTidyModule.h"
#include "tool/Compat.h"
#include "tool/report/GapWording.h"
#include "tool/store/FactStore.h"
#include "tool/tidy/Options.h"

using namespace clang;
using namespace clang::tidy;

namespace mpilint {
namespace {

SmallString<256> absoluteMainFile(const SourceManager &Sources) {
  SmallString<256> Path = Sources.getNonBuiltinFilenameForID(Sources.getMainFileID()).value_or("");
  Sources.getFileManager().makeAbsolutePath(Path);
  return Path;
}

/// clang-tidy and clangd hide a warning inside a system header's macro, such as one at `MPI_INT`.
SourceLocation outsideSystemMacros(Location At, const SourceManager &Sources) {
  SourceLocation Loc = sourceLocationOf(At);
  while (Sources.isInSystemMacro(Loc))
    Loc = Sources.getImmediateMacroCallerLoc(Loc);
  return Loc;
}

class TidyCheck : public ClangTidyCheck {
public:
  TidyCheck(StringRef Name, ClangTidyContext *Tidy)
      : ClangTidyCheck(Name, Tidy), Name(Name), Tidy(*Tidy) {
    if (llvm::StringSet<> *KnownToVerifyConfig = Tidy->getOptionsCollector())
      KnownToVerifyConfig->insert(std::begin(option::All), std::end(option::All));
  }

  void storeOptions(ClangTidyOptions::OptionMap &Dump) override {
    for (const StringRef Key : option::All)
      Dump[Key] = Tidy.getOptions().CheckOptions.lookup(Key);
  }

  void registerMatchers(ast_matchers::MatchFinder *Finder) override {
    const auto *FirstEnabled = llvm::find_if(
        AllChecks, [&](const CheckInfo &Info) { return Tidy.isCheckEnabled(Info.Name); });
    if (FirstEnabled != std::end(AllChecks) && FirstEnabled->Name == Name)
      Finder->addMatcher(ast_matchers::translationUnitDecl(), this);
  }

  void check(const ast_matchers::MatchFinder::MatchResult &Match) override {
    const SourceManager &Sources = *Match.SourceManager;
    // clangd drops what has no location, and a warning would let an unchecked file pass.
    if (llvm::Error Failure = analyzeAndReport(*Match.Context))
      say(BadConfiguration, Sources.getLocForStartOfFile(Sources.getMainFileID()),
          DiagnosticIDs::Error, llvm::toString(std::move(Failure)));
  }

private:
  llvm::Error analyzeAndReport(ASTContext &Context) {
    llvm::Expected<Settings> Chosen = readSettings(Tidy.getOptions());
    if (!Chosen)
      return Chosen.takeError();
    llvm::Expected<bool> ShowsPedantic = showsPedantic(Tidy.getOptions());
    if (!ShowsPedantic)
      return ShowsPedantic.takeError();
    Knowledge Project;
    if (llvm::Error Failure = declareFunctions(Tidy.getOptions(), Project))
      return Failure;
    Chosen->Project = &Project;

    const SourceManager &Sources = Context.getSourceManager();
    // clang-tidy hides what is said under a name that its globs leave out.
    const std::string Speaker = Tidy.isCheckEnabled(BudgetRanOut) ? BudgetRanOut.str() : Name;
    UnitResult Result;
    if (!runInHost([&] {
          store::loadFacts(absoluteMainFile(Sources), Project);
          Result = analyzeForHost(Context, std::move(*Chosen));
        }))
      say(Speaker, Sources.getLocForStartOfFile(Sources.getMainFileID()), SpentBudgetLevel,
          "this file was not analysed: mpilint crashed");
    for (const Finding &Found : Result.Findings) {
      if (Found.IsPedantic && !*ShowsPedantic)
        continue;
      const StringRef Check = infoOf(Found.Id).Name;
      say(Check, outsideSystemMacros(Found.Loc, Sources), DiagnosticIDs::Warning, Found.Message,
          Found.Edits);
      for (const Note &Aside : Found.Notes)
        say(Check, sourceLocationOf(Aside.Loc), DiagnosticIDs::Note, Aside.Message, Aside.Edits);
    }
    for (const Gap &Cut : Result.Gaps)
      if (infoOf(Cut.Kind).Is == GapInfo::Ending)
        say(Speaker, outsideSystemMacros(Cut.Loc, Sources), SpentBudgetLevel,
            report::describeGap(Cut.Function, infoOf(Cut.Kind)));
    return llvm::Error::success();
  }

  /// Messages quote the user's code, so they must not be read as format strings.
  void say(StringRef Check, SourceLocation Loc, DiagnosticIDs::Level Level,
           const std::string &Message, const Fix &Edits = {}) {
    Tidy.diag(Check, Loc, "%0", Level) << Message << hintsOf(Edits);
  }

  std::string Name;
  ClangTidyContext &Tidy;
};

class Module : public ClangTidyModule {
  void addCheckFactories(ClangTidyCheckFactories &Factories) override {
    for (const CheckInfo &Info : AllChecks)
      Factories.registerCheck<TidyCheck>(Info.Name);
  }

  ClangTidyOptions getModuleOptions() override {
    ClangTidyOptions Defaults;
    Defaults.Checks = "mpilint-*";
    return Defaults;
  }
};

const ClangTidyModuleRegistry::Add<Module> Registration("mpilint", "Finds misuse of MPI.");

} // namespace
} // namespace mpilint
