//===- Parse.cpp - Running Clang in a worker ------------------------------===//

#include "tool/worker/Parse.h"
#include "tool/worker/Feeder.h"
#include "tool/worker/Fortran.h"
#include "tool/worker/Gpu.h"
#include "tool/worker/HoistCheck.h"
#include "tool/worker/Instantiations.h"
#include "tool/worker/Java.h"
#include "tool/worker/MissingHeaders.h"
#include "tool/worker/Pasted.h"
#include "tool/worker/ReleaseCode.h"
#include "tool/worker/SetUp.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Sema/Sema.h"

using namespace clang;

namespace mpilint {
namespace {

[[noreturn]] void parse(Session &State);

[[noreturn]] void parseAgain(const Session &Earlier, const Job &Unit) {
  Session Next{.Self = Earlier.Self,
               .Edited = Earlier.Edited,
               .Files = Earlier.Files,
               .Amended = &Unit,
               .DelaysTemplates = Earlier.DelaysTemplates};
  Next.Compiler.Remarks = Earlier.Compiler.Remarks;
  parse(Next);
}

[[noreturn]] void finish(Session &State, Outcome Done) {
  Done.InputLog = State.Files->takeLog();
  State.Self.finish(std::move(Done));
}

class Consumer : public HostSideConsumer {
public:
  /// \p Shared is null in a parse of one unit.
  Consumer(Session &State, const SourceManager &Sources, Feeder *Shared)
      : HostSideConsumer(State.Compiler), State(State), Sources(Sources), Shared(Shared) {}

  void InitializeSema(Sema &S) override {
    HostSideConsumer::InitializeSema(S);
    if (!State.Self.mayTakeShortcuts() || !S.getLangOpts().CPlusPlus)
      return;
    State.Templates = new Instantiations(S, [this]() -> const Job & { return State.job(); });
    S.addExternalSource(State.Templates);
  }

  bool shouldSkipFunctionBody(Decl *Function) override {
    return (State.Self.mayTakeShortcuts() && !SystemCode(Sources).needsBody(*Function)) ||
           HostSideConsumer::shouldSkipFunctionBody(Function);
  }

  void HandleCXXImplicitFunctionInstantiation(FunctionDecl *Function) override {
    if (State.Templates)
      State.Templates->consider(*Function);
  }

  bool HandleTopLevelDecl(DeclGroupRef Group) override {
    if (Shared && Group.isSingleDecl())
      Shared->declared(*Group.getSingleDecl());
    return true;
  }

  void HandleTranslationUnit(ASTContext &Context) override {
    State.requireNoErrorsIfShared();
    if (State.Hoisted)
      State.Hoisted->requireAllReached();
    requireNoErrorsIfDelayed();
    HostSideConsumer::HandleTranslationUnit(Context);
    const Job &Unit = State.job();
    if (Unit.Allowed.MayBePasted)
      amendIfPasted(Context);
    Outcome Done = conclude(Context, Unit, State.Compiler);
    if (State.Templates)
      Done.Asked.merge(State.Templates->questions());
    addReleaseCode(Done, Unit, State.Choices, State.Files, State.Edited);
    finish(State, std::move(Done));
  }

private:
  /// A template that is parsed late sees names that it was not written for.
  void requireNoErrorsIfDelayed() {
    const auto IsInLibrary = [&](const CompileError &Each) {
      return Sources.isInSystemHeader(Each.Loc);
    };
    if (llvm::any_of(State.Compiler.Errors, IsInLibrary) &&
        std::exchange(State.DelaysTemplates, false))
      parseAgain(State, State.job());
  }

  void amendIfPasted(ASTContext &Context) {
    acceptVoidMain(Context, State.Compiler);
    if (const std::optional<Amendment> Change = amendPasted(Context, State.job(), State.Compiler)) {
      Job Changed = State.job();
      Changed.Compile = &Change->Compile;
      State.Compiler.Remarks.insert(Change->Remark);
      parseAgain(State, Changed);
    }
  }

  Session &State;
  const SourceManager &Sources;
  Feeder *Shared;
};

class Action : public ASTFrontendAction {
public:
  explicit Action(Session &State) : State(State) {}

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler, StringRef) override {
    Preprocessor &PP = Compiler.getPreprocessor();
    if (State.Self.job().Compile->HadNoAsserts)
      PP.addPPCallbacks(
          std::make_unique<ConditionalRecorder>(Compiler.getSourceManager(), State.Choices));
    State.DelaysTemplates &= Compiler.getLangOpts().CPlusPlus;
    if (State.DelaysTemplates)
      delaySystemTemplates(PP, Compiler.getLangOpts());
    Feeder *Shared = nullptr;
    if (State.Self.isShared())
      Shared = Feeder::install(State, Compiler);
    else
      replaceMissingHeaders(PP, State.job(), State.Compiler);
    return std::make_unique<Consumer>(State, Compiler.getSourceManager(), Shared);
  }

private:
  Session &State;
};

void parse(Session &State) {
  const Job &Unit = State.job();
  const Worker &Self = State.Self;
  ErrorList &Compiler = State.Compiler;
  Compiler.IgnoresAsserts = Unit.Compile->HadNoAsserts;
  if (const auto Clang = setUpCompiler(Unit.File, *Unit.Compile, State.Files, Compiler)) {
    FrontendOptions &Frontend = Clang->getFrontendOpts();
    Frontend.SkipFunctionBodies |= Self.mayTakeShortcuts();
    if (Self.isShared())
      Frontend.Inputs[0] = {llvm::MemoryBufferRef("", "<shared>"), Frontend.Inputs[0].getKind()};
    if (Self.collectsComplaints())
      Compiler.collectComplaints(Clang->getDiagnostics());
    Action Parse(State);
    Clang->ExecuteAction(Parse);
  }
  if (Self.isShared())
    Worker::rejectSharing();
  finish(State, {.Failure = Compiler.Errors.empty() ? "Clang cannot compile it with these flags"
                                                    : Compiler.Errors.front().Message});
}

} // namespace

void parseUnits(Worker &Self, const store::Overlay &Edited) {
  Self.descend("");
  if (Self.job().Compile->isFortran())
    parseFortran(Self, Edited);
  if (Self.job().Compile->isJava())
    parseJava(Self, Edited);
  Session State{Self, Edited};
  parse(State);
}

} // namespace mpilint
