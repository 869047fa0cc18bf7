#include "tool/report/Convert.h"
#include "checks/analysis/Analysis.h"
#include "checks/frontend/clang/Hints.h"
#include "tool/report/CallIndex.h"
#include "tool/report/FunctionIndex.h"
#include "tool/report/StrayNoLints.h"
#include "tool/report/Wording.h"
#include "clang/AST/ASTContext.h"
#include "clang/Basic/FileManager.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using namespace clang;

namespace mpilint::report {
namespace {

/// Lines that are shown beyond the call.
constexpr unsigned AroundWarning = 2, AroundEdit = 1;
/// A call is cut off this many lines from its place.
constexpr unsigned LongestReach = 40;

/// Gives Text the line ends that Contents has at Offset.
std::string withLineEndsOf(StringRef Contents, unsigned Offset, StringRef Text) {
  StringRef Rest = Contents.substr(Offset);
  size_t LineEnd = Rest.find('\n');
  StringRef Ending =
      (LineEnd == StringRef::npos ? Contents : Rest.take_front(LineEnd + 1)).detectEOL();
  SmallVector<StringRef> Lines;
  Text.split(Lines, '\n');
  for (StringRef &Line : llvm::drop_end(Lines))
    Line.consume_back("\r");
  return llvm::join(Lines, Ending);
}

bool liesBefore(const Edit &A, const Edit &B) {
  return std::tie(A.Begin, A.End) < std::tie(B.Begin, B.End);
}

void endLike(Surroundings &First, const Surroundings &Last) {
  First.After = Last.After;
  First.CallBelow = Last.CallBelow;
}

class Converter {
public:
  Converter(const SourceManager &Sources, ASTContext *Context)
      : Context(Context), Sources(Sources) {}

  Warning warningOf(const Finding &Found) {
    SourceLocation Loc = inAnyFile(sourceLocationOf(Found.Loc));
    if (!Functions && Context)
      Functions.emplace(*Context);
    Warning W{.Where = placeOf(Loc),
              .Check = infoOf(Found.Id).Name.str(),
              .Message = Found.Message,
              .Cause = Found.Cause,
              .IsPedantic = Found.IsPedantic,
              .IsImported = Found.IsImported,
              .Function =
                  Found.Function.empty() && Functions ? Functions->nameAt(Loc) : Found.Function,
              .Around = surroundingsOf(Loc, AroundWarning),
              .Fix = editsOf(Found.Edits)};
    if (Found.TemplateCall.isValid())
      W.TemplateCall = Sources.getFileOffset(inAnyFile(sourceLocationOf(Found.TemplateCall)));
    for (const mpilint::Note &N : Found.Notes) {
      const SourceLocation At = inFile(sourceLocationOf(N.Loc), Loc);
      W.Notes.push_back(
          {placeOf(At), N.Message, editsOf(N.Edits), surroundingsOf(At, 0), N.IsVerdict});
    }
    W.Ranks.Processes = Found.Ranks.Processes;
    for (const auto &Step : Found.Ranks.Steps)
      W.Ranks.Steps.push_back({Step.Rank, placeOf(inFile(sourceLocationOf(Step.Loc), Loc)),
                               Step.Label, Step.Faulty, Step.FollowsLeftOut, Step.Difference});
    for (const auto &Arrow : Found.Ranks.Arrows)
      if (std::max(Arrow.From, Arrow.To) < W.Ranks.Steps.size())
        W.Ranks.Arrows.push_back({Arrow.From, Arrow.To, Arrow.Faulty});
    return W;
  }

  Complaint complaintOf(const StoredDiagnostic &Said) {
    return {placeOf(inAnyFile(Said.getLocation())), Said.getID(),
            Said.getLevel() >= DiagnosticsEngine::Error, Said.getMessage().str()};
  }

  void addGap(const mpilint::Gap &Open, GapsByFile &Gaps) {
    SourceLocation Loc = inAnyFile(sourceLocationOf(Open.Loc));
    const GapInfo &Info = infoOf(Open.Kind);
    Place Where = placeOf(Loc);
    Gaps[Where.File].insert({Where.Line, Where.Column, Sources.getFileOffset(Loc), Info.Name.str(),
                             Open.Function, Info.Is == GapInfo::Ending ? Where.Source : ""});
  }

  CallSites sitesOf(ArrayRef<Location> Calls) {
    CallSites Sites;
    for (Location Call : Calls)
      if (SourceLocation Loc = inFile(sourceLocationOf(Call), {}); Loc.isValid())
        Sites[pathOf(Sources.getFileID(Loc))].insert(Sources.getFileOffset(Loc));
    return Sites;
  }

  std::set<StrayNoLint> strayNoLints() {
    std::set<StrayNoLint> Stray;
    for (const auto &[Name, Loc] : findStrayNoLints(Sources))
      Stray.insert({Name.str(), placeOf(Loc)});
    return Stray;
  }

private:
  /// Where the user sees Loc, or Otherwise if that is in no file.
  SourceLocation inFile(SourceLocation Loc, SourceLocation Otherwise) const {
    Loc = Sources.getFileLoc(Loc);
    return Loc.isValid() && Sources.getFileEntryRefForID(Sources.getFileID(Loc)) ? Loc : Otherwise;
  }

  SourceLocation inAnyFile(SourceLocation Loc) const {
    return inFile(Loc, Sources.getLocForStartOfFile(Sources.getMainFileID()));
  }

  const std::string &pathOf(FileID File) {
    auto [Known, IsNew] = Paths.try_emplace(File);
    if (OptionalFileEntryRef Entry = Sources.getFileEntryRefForID(File); IsNew && Entry) {
      FileManager &Files = Sources.getFileManager();
      SmallString<256> Path = Files.getCanonicalName(*Entry);
      Files.makeAbsolutePath(Path);
      llvm::sys::path::remove_dots(Path, /*remove_dot_dot=*/true);
      Known->second = Path.str();
    }
    return Known->second;
  }

  const std::string &fileHash(FileID File) {
    auto [Known, IsNew] = Hashes.try_emplace(File);
    if (IsNew)
      Known->second = hashOf(Sources.getBufferData(File));
    return Known->second;
  }

  StringRef lineAt(FileID File, unsigned Line) const {
    unsigned Offset = Sources.getFileOffset(Sources.translateLineCol(File, Line, 1));
    StringRef Rest = Sources.getBufferData(File).substr(Offset);
    if (Offset == 0)
      Rest.consume_front(ByteOrderMark);
    return Rest.take_until([](char C) { return C == '\n' || C == '\r'; });
  }

  Place placeOf(SourceLocation Loc) {
    auto [File, Offset] = Sources.getDecomposedLoc(Loc);
    unsigned Line = Sources.getLineNumber(File, Offset);
    unsigned Column = Sources.getColumnNumber(File, Offset);
    if (Line == 1 && Sources.getBufferData(File).starts_with(ByteOrderMark))
      Column -= std::min<unsigned>(Offset, ByteOrderMark.size());
    // Past the last line end, translateLineCol would step back into the line before.
    bool AtEnd = Column == 1 && Offset == Sources.getBufferData(File).size();
    return {pathOf(File), Line, Column, AtEnd ? "" : lineAt(File, Line).str()};
  }

  Surroundings surroundingsOf(SourceLocation Loc, unsigned Beyond) {
    const auto [File, Offset] = Sources.getDecomposedLoc(Loc);
    const StringRef Contents = Sources.getBufferData(File);
    const auto LineOf = [&](unsigned At) { return Sources.getLineNumber(File, At); };
    const CallIndex::Extent Call =
        Context ? Calls.try_emplace(File, File, Sources, Language).first->second.around(Offset)
                : continuedLinesAround(Contents, Offset);
    const unsigned Line = LineOf(Offset), Last = LineOf(Contents.rtrim().size());
    Surroundings Around{.CallAbove = std::min(Line - LineOf(Call.First), LongestReach),
                        .CallBelow = std::min(LineOf(Call.Last) - Line, LongestReach)};
    for (unsigned Near = Line - std::min(Line - 1, Around.CallAbove + Beyond); Near < Line; ++Near)
      Around.Before.push_back(lineAt(File, Near).str());
    for (unsigned Near = Line + 1; Near <= std::min(Line + Around.CallBelow + Beyond, Last); ++Near)
      Around.After.push_back(lineAt(File, Near).str());
    return Around;
  }

  /// Nothing if the change lies in the body of a macro or outside the user's files.
  std::optional<Edit> editOf(const mpilint::Edit &Change) {
    CharSourceRange Range = Lexer::makeFileCharRange(rangeOf(Change), Sources, Language);
    if (inFile(Range.getBegin(), {}).isInvalid() || Sources.isInSystemHeader(Range.getBegin()))
      return std::nullopt;
    auto [File, Offset] = Sources.getDecomposedLoc(Range.getBegin());
    StringRef Contents = Sources.getBufferData(File);
    // A byte order mark is one only while it stays first.
    if (Offset == 0 && Contents.starts_with(ByteOrderMark)) {
      Offset = ByteOrderMark.size();
      Range.setBegin(Range.getBegin().getLocWithOffset(Offset));
      Range.setEnd(std::max(Range.getBegin(), Range.getEnd()));
    }
    Surroundings Around = surroundingsOf(Range.getBegin(), AroundEdit);
    endLike(Around, surroundingsOf(Range.getEnd(), AroundEdit));
    return Edit{.Begin = placeOf(Range.getBegin()),
                .End = placeOf(Range.getEnd()),
                .Offset = Offset,
                .Removed = Contents.slice(Offset, Sources.getFileOffset(Range.getEnd())).str(),
                .Inserted = withLineEndsOf(Contents, Offset, Change.Text),
                .FileHash = fileHash(File),
                .Around = std::move(Around)};
  }

  /// Empty unless all changes can be made. Edits that touch become one.
  Edits editsOf(const Fix &Changes) {
    Edits Loose;
    for (const mpilint::Edit &Change : Changes) {
      std::optional<Edit> Next = editOf(Change);
      if (!Next)
        return {};
      auto [First, Last] = std::equal_range(Loose.begin(), Loose.end(), *Next, liesBefore);
      if (Next->Removed.empty() || std::find(First, Last, *Next) == Last)
        Loose.insert(Last, *Next);
    }
    Edits Joined;
    for (Edit &Next : Loose) {
      if (Joined.empty() || Joined.back().End < Next.Begin) {
        Joined.push_back(std::move(Next));
      } else if (Joined.back().End == Next.Begin) {
        Joined.back().End = Next.End;
        endLike(Joined.back().Around, Next.Around);
        Joined.back().Removed += Next.Removed;
        Joined.back().Inserted += Next.Inserted;
      } else {
        return {};
      }
    }
    std::erase_if(Joined, [](const Edit &E) { return E.Removed == E.Inserted; });
    return Joined;
  }

  ASTContext *Context;
  const LangOptions Language = Context ? Context->getLangOpts() : LangOptions();
  const SourceManager &Sources;
  std::map<FileID, std::string> Paths, Hashes;
  std::map<FileID, CallIndex> Calls;
  /// Made on demand, since it loads every declaration of a precompiled header.
  std::optional<FunctionIndex> Functions;
};

} // namespace

Report convert(const UnitResult &Result, const SourceManager &Sources, ASTContext *Context,
               ArrayRef<StoredDiagnostic> FromCompiler) {
  Converter From(Sources, Context);
  Report Run;
  for (const Finding &Found : Result.Findings)
    (Found.IsPedantic ? Run.Hidden : Run.Warnings).push_back(From.warningOf(Found));
  for (const StoredDiagnostic &Said : FromCompiler)
    Run.Complaints.push_back(From.complaintOf(Said));
  for (const mpilint::Gap &Open : Result.Gaps)
    From.addGap(Open, Run.Gaps);
  Run.AnalysedCalls = From.sitesOf(Result.EvaluatedCalls);
  Run.ReplayedCalls = From.sitesOf(Result.ReplayedCalls);
  Run.UnreachedCalls = From.sitesOf(Result.CallSites);
  subtract(Run.UnreachedCalls, Run.AnalysedCalls);
  Run.StrayNoLints = From.strayNoLints();
  return Run;
}

} // namespace mpilint::report
