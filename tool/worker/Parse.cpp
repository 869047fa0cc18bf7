//===- Parse.cpp - Running Clang in a worker ------------------------------===//
// A shared parse has an empty main file. A pragma after the predefined macros
// hands control to Feeder, which gives the preprocessor a header and the same
// pragma again, and at last, in a copy of the process, the unit's own file.
//===----------------------------------------------------------------------===//

#include "tool/worker/Parse.h"
#include "tool/worker/Fortran.h"
#include "tool/worker/Gpu.h"
#include "tool/worker/HoistCheck.h"
#include "tool/worker/Java.h"
#include "tool/worker/MissingHeaders.h"
#include "tool/worker/Pasted.h"
#include "tool/worker/Permissive.h"
#include "tool/worker/ReleaseCode.h"
#include "tool/worker/SetUp.h"
#include "tool/worker/SystemCode.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Sema/Sema.h"

using namespace clang;

namespace mpilint {
namespace {

constexpr llvm::StringLiteral PragmaName = "mpilint_next";

struct Session {
  Worker &Self;
  const store::Overlay &Edited;
  IntrusiveRefCntPtr<store::LoggingFileSystem> Files =
      llvm::makeIntrusiveRefCnt<store::LoggingFileSystem>(Edited);
  UnpermittedErrors Compiler{*Self.job().Compile};
  Conditionals Choices; ///< Recorded only for a release build.
  HoistCheck *Hoisted = nullptr;
  const Job *Amended = nullptr; ///< Takes the place of the worker's job.

  const Job &job() const { return Amended ? *Amended : Self.job(); }
  [[noreturn]] void parse();
  [[noreturn]] void parseAgain(const Amendment &Change) {
    Job Changed = job();
    Changed.Compile = &Change.Compile;
    Session Next{.Self = Self, .Edited = Edited, .Files = Files, .Amended = &Changed};
    Next.Compiler.Remarks = Compiler.Remarks;
    Next.Compiler.Remarks.insert(Change.Remark);
    Next.parse();
  }

  /// Compile errors are reported from a plain parse, so that they read the same in every run.
  void requireNoErrorsIfShared() const {
    if (Self.isShared() && !Compiler.Errors.empty())
      Worker::rejectSharing();
  }
  [[noreturn]] void finish(Outcome Done) {
    Done.InputLog = Files->takeLog();
    Self.finish(std::move(Done));
  }
  [[noreturn]] void fail() {
    if (Self.isShared())
      Worker::rejectSharing();
    finish({.Failure = Compiler.Errors.empty() ? "Clang cannot compile it with these flags"
                                               : Compiler.Errors.front().Message});
  }
};

class Feeder : public PragmaHandler {
public:
  explicit Feeder(Session &State) : PragmaHandler(PragmaName), State(State) { aim(); }

  static std::string pragma() { return ("\n#pragma " + PragmaName + "\n").str(); }

  void HandlePragma(Preprocessor &PP, PragmaIntroducer Introducer, Token &) override {
    // In a source file, it is an unknown pragma like any other.
    if (PP.getSourceManager().getFilename(Introducer.Loc) != "")
      return;
    PP.DiscardUntilEndOfDirective();
    State.requireNoErrorsIfShared();
    if (!Parsed.empty())
      State.Hoisted->endHeader();
    while (Parsed == Wanted) {
      State.Self.descend(State.Files->takeLog());
      if (State.Self.branch().What == Branch::Kind::Unit)
        return enterUnit(PP);
      aim();
    }
    enterHeader(PP, Introducer.Loc);
  }

private:
  void aim() { Wanted = headersAt(State.Self.job(), State.Self.branch().Depth); }

  void enterHeader(Preprocessor &PP, SourceLocation From) {
    const size_t Kept =
        std::mismatch(Parsed.begin(), Parsed.end(), Wanted.begin(), Wanted.end() - 1).first -
        Parsed.begin();
    State.Hoisted->beginHeader(Parsed.size() - Kept);
    Parsed.assign(Wanted.begin(), Wanted.begin() + Kept + 1);
    auto Text = llvm::MemoryBuffer::getMemBufferCopy("#include " + Parsed.back() + pragma());
    PP.EnterSourceFile(
        PP.getSourceManager().createFileID(std::move(Text), SrcMgr::C_User, 0, 0, From), nullptr,
        From);
  }

  void enterUnit(Preprocessor &PP) {
    const OptionalFileEntryRef File =
        PP.getFileManager().getOptionalFileRef(State.Self.job().File, /*OpenFile=*/true);
    if (!File || PP.alreadyIncluded(*File))
      Worker::rejectSharing();
    State.Hoisted->beginUnit();
    SourceManager &Sources = PP.getSourceManager();
    Sources.setMainFileID(Sources.createFileID(*File, SourceLocation(), SrcMgr::C_User));
    PP.markIncluded(*File);
    PP.EnterSourceFile(Sources.getMainFileID(), nullptr, SourceLocation());
  }

  Session &State;
  std::vector<std::string> Parsed, Wanted;
};

class Consumer : public HostSideConsumer {
public:
  Consumer(Session &State, const SourceManager &Sources)
      : HostSideConsumer(State.Compiler), State(State), System(Sources) {}

  bool shouldSkipFunctionBody(Decl *Function) override {
    return (State.Self.mayTakeShortcuts() && !System.needsBody(*Function)) ||
           HostSideConsumer::shouldSkipFunctionBody(Function);
  }

  void HandleCXXImplicitFunctionInstantiation(FunctionDecl *Function) override {
    auto &Pending = Semantics->PendingInstantiations;
    if (State.Self.mayTakeShortcuts() && !Pending.empty() && Pending.back().first == Function &&
        !System.needsInstantiation(*Function))
      Pending.pop_back();
  }

  void HandleTranslationUnit(ASTContext &Context) override {
    State.requireNoErrorsIfShared();
    if (State.Hoisted)
      State.Hoisted->requireAllReached();
    HostSideConsumer::HandleTranslationUnit(Context);
    const Job &Unit = State.job();
    if (Unit.Allowed.MayBePasted) {
      acceptVoidMain(Context, State.Compiler);
      if (const std::optional<Amendment> Change = amendPasted(Context, Unit, State.Compiler))
        State.parseAgain(*Change);
    }
    Outcome Done = conclude(Context, Unit, State.Compiler);
    addReleaseCode(Done, Unit, State.Choices, State.Files, State.Edited);
    State.finish(std::move(Done));
  }

private:
  Session &State;
  SystemCode System;
};

class Action : public ASTFrontendAction {
public:
  explicit Action(Session &State) : State(State) {}

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler, StringRef) override {
    Preprocessor &PP = Compiler.getPreprocessor();
    if (State.Self.job().Compile->HadNoAsserts)
      PP.addPPCallbacks(
          std::make_unique<ConditionalRecorder>(Compiler.getSourceManager(), State.Choices));
    if (State.Self.isShared()) {
      auto Check = std::make_unique<HoistCheck>(PP);
      State.Hoisted = Check.get();
      PP.addPPCallbacks(std::move(Check));
      PP.AddPragmaHandler(new Feeder(State));
      PP.setPredefines(PP.getPredefines() + Feeder::pragma());
    } else {
      replaceMissingHeaders(PP, State.job(), State.Compiler);
    }
    return std::make_unique<Consumer>(State, Compiler.getSourceManager());
  }

private:
  Session &State;
};

void Session::parse() {
  const Job &Unit = job();
  Compiler.IgnoresAsserts = Unit.Compile->HadNoAsserts;
  if (const auto Clang = setUpCompiler(Unit.File, *Unit.Compile, Files, Compiler)) {
    FrontendOptions &Frontend = Clang->getFrontendOpts();
    Frontend.SkipFunctionBodies |= Self.mayTakeShortcuts();
    if (Self.isShared())
      Frontend.Inputs[0] = {llvm::MemoryBufferRef("", "<shared>"), Frontend.Inputs[0].getKind()};
    if (Self.collectsComplaints())
      Compiler.collectComplaints(Clang->getDiagnostics());
    Action Parse(*this);
    Clang->ExecuteAction(Parse);
  }
  fail();
}

} // namespace

void parseUnits(Worker &Self, const store::Overlay &Edited) {
  Self.descend("");
  if (Self.job().Compile->isFortran())
    parseFortran(Self, Edited);
  if (Self.job().Compile->isJava())
    parseJava(Self, Edited);
  Session{Self, Edited}.parse();
}

} // namespace mpilint
