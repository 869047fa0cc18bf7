//===- Conclude.cpp - From a parsed unit to its outcome -------------------===//

#include "tool/worker/Conclude.h"
#include "checks/frontend/clang/Analyze.h"
#include "checks/frontend/clang/Unit.h"
#include "checks/ir/text/Text.h"
#include "tool/report/Convert.h"
#include "tool/report/Serialize.h"
#include "tool/tidy/NoLint.h"
#include "tool/worker/SerialProgram.h"
#include "clang/AST/ASTContext.h"
#include "clang/Basic/DiagnosticLex.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Regex.h"

using namespace clang;

namespace mpilint {
namespace {

bool isInAssert(SourceLocation Loc, const SourceManager &Sources) {
  for (; Loc.isMacroID(); Loc = Sources.getImmediateExpansionRange(Loc).getBegin())
    if (Lexer::getImmediateMacroName(Loc, Sources, LangOptions()) == "assert")
      return true;
  return false;
}

std::string describe(SourceLocation Loc, StringRef Message, const SourceManager &Sources) {
  const PresumedLoc Place = Sources.getPresumedLoc(Sources.getFileLoc(Loc), false);
  if (Place.isInvalid())
    return Message.str();
  if (Place.getFileID() == Sources.getMainFileID())
    return llvm::formatv("line {0}: {1}", Place.getLine(), Message);
  return llvm::formatv("{0}:{1}:{2}: {3}", Place.getFilename(), Place.getLine(), Place.getColumn(),
                       Message);
}

bool explains(const Finding &Found, SourceLocation Error, const SourceManager &Sources) {
  const SourceRange Explained = sourceRangeOf(Found.ExplainsErrors);
  if (Explained.isInvalid() || Error.isInvalid())
    return false;
  const CharSourceRange Range = Sources.getExpansionRange(Explained);
  return Sources.isPointWithin(Sources.getExpansionLoc(Error), Range.getBegin(), Range.getEnd());
}

std::string unexplained(ArrayRef<CompileError> Errors, ArrayRef<Finding> Findings,
                        const SourceManager &Sources) {
  const CompileError *First = nullptr;
  unsigned Others = 0;
  for (const CompileError &Error : Errors) {
    if (llvm::any_of(Findings,
                     [&](const Finding &Each) { return explains(Each, Error.Loc, Sources); }))
      continue;
    if (First)
      ++Others;
    else
      First = &Error;
  }
  if (!First)
    return "";
  std::string Text = describe(First->Loc, First->Message, Sources);
  if (Others > 0)
    Text += llvm::formatv(" (and {0} more error{1})", Others, Others > 1 ? "s" : "");
  return First->Advice.empty() ? Text : Text + "; " + First->Advice;
}

/// As in clang-tidy, a note in the user's code is enough to show its warning.
bool isInUserCode(const Finding &Found, const HeaderFilter &Filter, const SourceManager &Sources) {
  const auto Passes = [&](Location At) {
    const SourceLocation Loc = Sources.getExpansionLoc(sourceLocationOf(At));
    if (Loc.isInvalid() || (!Filter.SystemHeaders && Sources.isInSystemHeader(Loc)))
      return false;
    const StringRef File = Sources.getFilename(Loc);
    return Sources.isInMainFile(Loc) ||
           ((Filter.Include.empty() || llvm::Regex(Filter.Include).match(File)) &&
            (Filter.Exclude.empty() || !llvm::Regex(Filter.Exclude).match(File)));
  };
  return Passes(Found.Loc) ||
         llvm::any_of(Found.Notes, [&](const Note &N) { return Passes(N.Loc); });
}

Outcome dumpModule(ASTContext &Context, const ErrorList &Compiler) {
  const ClangUnit Described(Context, /*MainFileOnly=*/false);
  Outcome Done = dumpOf(Described.Form);
  if (Done.Failure.empty())
    Done.Failure = unexplained(Compiler.Errors, {}, Context.getSourceManager());
  return Done;
}

} // namespace

void ErrorList::collectComplaints(DiagnosticsEngine &Engine) {
  CollectsComplaints = true;
  std::vector<diag::kind> Known;
  DiagnosticIDs::getAllDiagnostics(diag::Flavor::WarningOrError, Known);
  const DiagnosticIDs &Table = *Engine.getDiagnosticIDs();
  for (const diag::kind Id : Known)
    if (Engine.isIgnored(Id, {}) &&
        Table.getDefaultMapping(Id).getSeverity() != diag::Severity::Ignored)
      Engine.setSeverity(Id, diag::Severity::Warning, {});
  for (const StringRef Group : {"all", "extra"})
    Engine.setSeverityForGroup(diag::Flavor::WarningOrError, Group, diag::Severity::Warning);
}

void ErrorList::HandleDiagnostic(DiagnosticsEngine::Level Level, const Diagnostic &Info) {
  if (Level < DiagnosticsEngine::Warning || (IsExcused && IsExcused(Info)))
    return;
  if (CollectsComplaints || Level >= DiagnosticsEngine::Error)
    Complaints.emplace_back(Level, Info);
  SmallString<128> Message;
  Info.FormatDiagnostic(Message);
  // Warnings are the compiler's business, even where it promotes them. But C takes a misspelt or
  // undeclared MPI call for some other function, and the unit would look clean.
  const StringRef Option =
      Info.getDiags()->getDiagnosticIDs()->getWarningOptionForDiag(Info.getID());
  if (Option == "implicit-function-declaration"
          ? !Message.str().contains("'MPI_")
          : !Option.empty() || Level == DiagnosticsEngine::Warning)
    return;
  if (IgnoresAsserts && Info.hasSourceManager() &&
      isInAssert(Info.getLocation(), Info.getSourceManager()))
    return;
  LacksMpiHeader |= Info.getID() == diag::err_pp_file_not_found && Message.starts_with("'mpi.h'");
  Errors.push_back({Info.getLocation(), std::string(Message), Info.getID()});
}

Outcome dumpOf(const ir::Module &Form) {
  Expected<std::string> Text = ir::printChecked(Form);
  return Text ? Outcome{.Dump = std::move(*Text)} : Outcome{.Failure = toString(Text.takeError())};
}

void addResult(Outcome &Done, UnitResult Result, const Job &Unit, DiagnosticsEngine &Engine,
               ASTContext *Context, ArrayRef<StoredDiagnostic> Complaints) {
  const SourceManager &Sources = Engine.getSourceManager();
  NoLint Comments(Engine);
  std::erase_if(Result.Findings, [&](const Finding &Found) {
    return Comments.hides(Found) || !isInUserCode(Found, Unit.Headers, Sources);
  });
  if (Done.Failure.empty() && !Comments.Malformed.empty())
    Done.Failure = Comments.Malformed.front().Message.Message;

  Done.Findings = serialize(report::convert(Result, Sources, Context, Complaints));
  Done.Learned = std::move(Result.Learned);
  Done.Module = std::move(Result.Stored);
  Done.Asked = std::move(Result.Asked);
}

Outcome conclude(ASTContext &Context, const Job &Unit, const ErrorList &Compiler) {
  if (Compiler.LacksMpiHeader)
    return {.Failure = NoMpiHeader.str()};
  if (Unit.Shown.Module)
    return dumpModule(Context, Compiler);
  Outcome Done;
  llvm::raw_string_ostream Dump(Done.Dump);
  UnitResult Result = analyzeUnit(Context, Unit.settings(Dump));
  Done.Failure = unexplained(Compiler.Errors, Result.Findings, Context.getSourceManager());
  addResult(Done, std::move(Result), Unit, Context.getDiagnostics(), &Context, Compiler.Complaints);
  Done.DefinesMain = definesMain(Context);
  Done.Remarks.assign(Compiler.Remarks.begin(), Compiler.Remarks.end());
  return Done;
}

} // namespace mpilint
