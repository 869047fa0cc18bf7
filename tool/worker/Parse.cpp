//===- Parse.cpp - Running Clang in a worker ------------------------------===//

#include "tool/worker/Parse.h"
#include "tool/worker/Feeder.h"
#include "tool/worker/Fortran.h"
#include "tool/worker/HoistCheck.h"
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
               .Spared = Earlier.Spared};
  Next.Compiler.Remarks = Earlier.Compiler.Remarks;
  parse(Next);
}

[[noreturn]] void finish(Session &State, Outcome Done) {
  Done.InputLog = State.Files->takeLog();
  State.Self.finish(std::move(Done));
}

class Consumer : public SparingConsumer {
public:
  Consumer(Session &State, CompilerInstance &Clang)
      : SparingConsumer(Clang, State.Compiler, State.Spared,
                        [&State]() -> const Job & { return State.job(); }),
        State(State), Shared(State.Self.isShared() ? Feeder::install(State, Clang) : nullptr) {}

  void InitializeSema(Sema &S) override {
    SparingConsumer::InitializeSema(S);
    State.Templates = templates();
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
    if (mayHaveCausedErrors()) {
      State.Spared = Sparing::Bodies;
      parseAgain(State, State.job());
    }
    SparingConsumer::HandleTranslationUnit(Context);
    const Job &Unit = State.job();
    if (Unit.Allowed.MayBePasted)
      amendIfPasted(Context);
    Outcome Done = conclude(Context, Unit, State.Compiler);
    Done.Asked.merge(questions());
    addReleaseCode(Done, State);
    finish(State, std::move(Done));
  }

private:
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
  Feeder *Shared; ///< Null in a parse of one unit.
};

class Action : public ASTFrontendAction {
public:
  explicit Action(Session &State) : State(State) {}

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler, StringRef) override {
    Preprocessor &PP = Compiler.getPreprocessor();
    if (State.Self.job().Compile->HadNoAsserts)
      PP.addPPCallbacks(
          std::make_unique<ConditionalRecorder>(Compiler.getSourceManager(), State.Choices));
    if (!State.Self.isShared())
      replaceMissingHeaders(PP, State.job(), State.Compiler);
    return std::make_unique<Consumer>(State, Compiler);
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
