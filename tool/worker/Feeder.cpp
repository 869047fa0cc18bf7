//===- Feeder.cpp - Giving a shared parse its headers and its unit --------===//

#include "tool/worker/Feeder.h"
#include "tool/worker/HoistCheck.h"
#include "tool/worker/Instantiations.h"
#include "tool/worker/StandardHeaders.h"
#include "clang/AST/ASTContext.h"

using namespace clang;

namespace mpilint {

static constexpr llvm::StringLiteral PragmaName = "mpilint_next";

static std::string pragma() { return ("\n#pragma " + PragmaName + "\n").str(); }

Feeder::Feeder(Session &State, CompilerInstance &Clang)
    : PragmaHandler(PragmaName), State(State), Clang(Clang) {
  aim();
}

Feeder *Feeder::install(Session &State, CompilerInstance &Clang) {
  Preprocessor &PP = Clang.getPreprocessor();
  auto Check = std::make_unique<HoistCheck>(PP);
  State.Hoisted = Check.get();
  PP.addPPCallbacks(std::move(Check));
  auto *Installed = new Feeder(State, Clang);
  PP.AddPragmaHandler(Installed);
  PP.setPredefines(PP.getPredefines() + pragma());
  return Installed;
}

bool Feeder::isFed(SourceLocation Loc) const {
  return Loc.isFileID() && Clang.getSourceManager().getFilename(Loc).empty();
}

void Feeder::HandlePragma(Preprocessor &PP, PragmaIntroducer Introducer, Token &) {
  // In a source file, it is an unknown pragma like any other.
  if (!isFed(Introducer.Loc))
    return;
  PP.DiscardUntilEndOfDirective();
  State.requireNoErrorsIfShared();
  if (At == Step::InHeader)
    State.Hoisted->endHeader();
  while (Parsed == Wanted) {
    if (State.Templates && State.job().WorksAhead && At < Step::WorkingAhead)
      return workAhead(Introducer.Loc);
    // For C, Clang leaves this to whoever needs it first, which would be every unit.
    Clang.getASTContext().getTranslationUnitDecl()->buildLookup();
    State.Self.descend(State.Files->takeLog());
    At = Step::Between;
    if (State.Self.branch().What == Branch::Kind::Unit)
      return enterUnit();
    aim();
  }
  enterHeader(Introducer.Loc);
}

void Feeder::aim() { Wanted = headersAt(State.Self.job(), State.Self.branch().Depth); }

void Feeder::feed(const Twine &Text, SourceLocation From) {
  auto Buffer = llvm::MemoryBuffer::getMemBufferCopy((Text + pragma()).str());
  Clang.getPreprocessor().EnterSourceFile(
      Clang.getSourceManager().createFileID(std::move(Buffer), SrcMgr::C_User, 0, 0, From), nullptr,
      From);
}

void Feeder::enterHeader(SourceLocation From) {
  const size_t Kept =
      std::mismatch(Parsed.begin(), Parsed.end(), Wanted.begin(), Wanted.end() - 1).first -
      Parsed.begin();
  At = Step::InHeader;
  State.Hoisted->beginHeader(Parsed.size() - Kept);
  Parsed.assign(Wanted.begin(), Wanted.begin() + Kept + 1);
  feed("#include " + Parsed.back(), From);
}

/// The parser reads one token ahead. It is done with the headers at the first empty declaration,
/// and meets the pragma only with the second.
void Feeder::workAhead(SourceLocation From) {
  At = Step::WorkingAhead;
  State.HasWorkedAhead |= State.Self.branch().Standard.any();
  feed(directivesFor(State.Self.branch().Standard) + ";\n;", From);
}

void Feeder::declared(const Decl &Finished) {
  if (At != Step::WorkingAhead || !isa<EmptyDecl>(Finished) || !isFed(Finished.getLocation()))
    return;
  At = Step::WorkedAhead;
  State.requireNoErrorsIfShared();
  State.HasWorkedAhead |= State.Templates->performAhead();
}

void Feeder::enterUnit() {
  Preprocessor &PP = Clang.getPreprocessor();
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

} // namespace mpilint
