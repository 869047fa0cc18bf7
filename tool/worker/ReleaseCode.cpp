//===- ReleaseCode.cpp - What does only the release build compile? --------===//

#include "tool/worker/ReleaseCode.h"
#include "tool/report/FunctionIndex.h"
#include "tool/report/Serialize.h"
#include "tool/worker/HiddenCode.h"
#include "tool/worker/LiveText.h"
#include "tool/worker/MissingHeaders.h"
#include "tool/worker/Pasted.h"
#include "tool/worker/Permissive.h"
#include "tool/worker/SetUp.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace mpilint {
namespace {

/// One more parse of a unit, whose AST lasts as long as this object.
class View : private ASTFrontendAction {
public:
  View(const Job &Unit, const Command &Compile, IntrusiveRefCntPtr<llvm::vfs::FileSystem> Files,
       Sparing Spared)
      : Errors(Compile), Unit(Unit), Spared(Spared),
        Compiler(setUpCompiler(Unit.File, Compile, std::move(Files), Errors)) {
    IsParsed = Compiler && BeginSourceFile(*Compiler, Compiler->getFrontendOpts().Inputs.front()) &&
               !errorToBool(Execute());
    if (IsParsed && Unit.Allowed.MayBePasted)
      acceptVoidMain(context(), Errors);
  }
  ~View() override {
    if (IsParsed)
      EndSourceFile();
  }

  static std::unique_ptr<View> of(const Job &Unit, const Command &Compile,
                                  const IntrusiveRefCntPtr<llvm::vfs::FileSystem> &Files,
                                  Sparing Spared) {
    auto Made = std::make_unique<View>(Unit, Compile, Files, Spared);
    if (Made->IsParsed && Made->Consumer->mayHaveCausedErrors())
      return std::make_unique<View>(Unit, Compile, Files, Sparing::Bodies);
    return Made;
  }

  ASTContext &context() const { return Compiler->getASTContext(); }
  Facts questions() const { return Consumer->questions(); }

  UnpermittedErrors Errors;
  Conditionals Choices;
  bool IsParsed = false;

private:
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Parsing, StringRef) override {
    Parsing.getPreprocessor().addPPCallbacks(
        std::make_unique<ConditionalRecorder>(Parsing.getSourceManager(), Choices));
    replaceMissingHeaders(Parsing.getPreprocessor(), Unit, Errors);
    auto Made = std::make_unique<SparingConsumer>(Parsing, Errors, Spared,
                                                  [this]() -> const Job & { return Unit; });
    Consumer = Made.get();
    return Made;
  }

  const Job &Unit;
  Sparing Spared;
  const SparingConsumer *Consumer = nullptr; ///< The compiler owns it.
  std::unique_ptr<CompilerInstance> Compiler;
};

/// The files that differ in the guarded view. Empty if the release build has no code of its own.
store::Overlay mix(const Conditionals &Debug, const View &Release) {
  const LiveText Live(Release.context());
  store::Overlay Mixed;
  bool HasOwnCode = false;
  for (const auto &[Path, InRelease] : Release.Choices) {
    const auto InDebug = Debug.find(Path);
    for (const auto &[Start, Theirs] : InRelease.ByStart) {
      if (InDebug == Debug.end() || !InDebug->second.ByStart.contains(Start))
        continue;
      const Conditional &Ours = InDebug->second.ByStart.at(Start);
      if (Ours.choseAs(Theirs))
        continue;
      const bool IsLive =
          Theirs.LastHeld && Live.isAnyBetween(Path, Theirs.Tests.back(), Theirs.End);
      HasOwnCode |= IsLive;
      (IsLive ? Theirs : Ours).pin(Mixed.try_emplace(Path, InRelease.Text).first->second);
    }
  }
  return HasOwnCode ? Mixed : store::Overlay();
}

/// Findings must quote, and fixes must name, the files as they are.
void unpin(SourceManager &Sources, const store::Overlay &Mixed, const Conditionals &Debug) {
  for (const std::string &Path : llvm::make_first_range(Mixed))
    if (const OptionalFileEntryRef File = Sources.getFileManager().getOptionalFileRef(Path))
      Sources.overrideFileContents(*File, llvm::MemoryBufferRef(Debug.at(Path).Text, Path));
}

/// An assert that does not compile may be the guard of anything in its function.
std::set<std::string> functionsWithBrokenMacros(const View &Guarded) {
  const report::FunctionIndex Functions(Guarded.context());
  const SourceManager &Sources = Guarded.context().getSourceManager();
  std::set<std::string> Names;
  for (const CompileError &Error : Guarded.Errors.Errors)
    if (Error.Loc.isMacroID())
      Names.insert(Functions.nameAt(Sources.getExpansionLoc(Error.Loc)));
  return Names;
}

report::Report reportOf(const Outcome &Done) {
  return report::deserialize(Done.Findings).value_or(report::Report());
}

bool gives(const report::Report &Run, const report::Warning &Wanted) {
  const auto IsSame = [&](const report::Warning &Each) {
    return Each.Check == Wanted.Check && Each.Where == Wanted.Where;
  };
  return llvm::any_of(Run.Warnings, IsSame) ||
         (Wanted.IsPedantic && llvm::any_of(Run.Hidden, IsSame));
}

void eraseFindings(report::Report &Run, llvm::function_ref<bool(const report::Warning &)> Which) {
  std::erase_if(Run.Warnings, Which);
  std::erase_if(Run.Hidden, Which);
}

} // namespace

void addReleaseCode(Outcome &Done, const Session &First) {
  const Job &Unit = First.job();
  const Conditionals &Debug = First.Choices;
  if (Done.Findings.empty() || !mayHideCode(Debug, "NDEBUG"))
    return;
  const auto Fail = [&](const std::string &Cause) {
    if (Done.Failure.empty() && !Cause.empty())
      Done.Failure = "with NDEBUG defined: " + Cause;
  };
  Command AsBuilt = *Unit.Compile;
  std::erase(AsBuilt.Flags, "-UNDEBUG");
  const std::unique_ptr<View> Release = View::of(Unit, AsBuilt, First.Files, First.Spared);
  if (!Release->IsParsed)
    return Fail("Clang cannot parse it");
  Done.Asked.merge(Release->questions());
  store::Overlay Mixed = mix(Debug, *Release);
  if (Mixed.empty() && Release->Errors.Errors.empty())
    return;

  Outcome Shipped = conclude(Release->context(), Unit, Release->Errors);
  Fail(Shipped.Failure);
  Done.Asked.merge(Shipped.Asked);
  report::Report Whole = reportOf(Done), Added = reportOf(Shipped);
  eraseFindings(Added, [&](const report::Warning &W) { return gives(Whole, W); });

  report::Report Confirmed;
  if (!Mixed.empty() && !(Added.Warnings.empty() && Added.Hidden.empty())) {
    store::Overlay Contents = Mixed;
    Contents.insert(First.Edited.begin(), First.Edited.end());
    const View Guarded(Unit, *Unit.Compile,
                       llvm::makeIntrusiveRefCnt<store::LoggingFileSystem>(Contents),
                       Sparing::Nothing);
    if (!Guarded.IsParsed)
      return Fail("Clang cannot parse it");
    unpin(Guarded.context().getSourceManager(), Mixed, Debug);
    Outcome Believed = conclude(Guarded.context(), Unit, Guarded.Errors);
    Done.Asked.merge(Believed.Asked);
    const std::set<std::string> Unsure = functionsWithBrokenMacros(Guarded);
    Confirmed = reportOf(Believed);
    eraseFindings(Confirmed, [&](const report::Warning &W) {
      return !gives(Added, W) || Unsure.contains(W.Function);
    });
  }
  Added.Warnings = std::move(Confirmed.Warnings);
  Added.Hidden = std::move(Confirmed.Hidden);
  Whole.merge(std::move(Added));
  Done.Findings = serialize(Whole);
}

} // namespace mpilint
