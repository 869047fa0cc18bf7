//===- Fortran.cpp - Running Flang in a worker ----------------------------===//

#include "tool/worker/Fortran.h"
#include "checks/frontend/fortran/Analyze.h"
#include "tool/worker/FortranModules.h"
#include "tool/worker/NearbyFiles.h"
#include "tool/worker/PlainSources.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"

using namespace llvm;

namespace mpilint {
namespace {

constexpr std::pair<StringLiteral, StringLiteral> FlangModules[] = {
#include "FlangModules.inc"
};

/// The flags are as tool/driver/FortranFlags.h leaves them.
fortran::Dialect dialectOf(StringRef File, ArrayRef<std::string> Flags) {
  constexpr int NoLimit = 1'000'000;
  fortran::Dialect Found{.IsFixedForm = is_contained({".f", ".for", ".f77", ".ftn", ".fpp"},
                                                     sys::path::extension(File).lower())};
  for (StringRef Flag : Flags) {
    if (Flag.consume_front("-I") || Flag.consume_front("-isystem") || Flag.consume_front("-iquote"))
      Found.IncludeFolders.push_back(Flag.str());
    else if (Flag.consume_front("-D"))
      Found.Macros.emplace_back(Flag.split('=').first,
                                Flag.contains('=') ? Flag.split('=').second : "1");
    else if (Flag.consume_front("-U"))
      Found.Macros.emplace_back(Flag, std::nullopt);
    else if (Flag.consume_front("-ffixed-line-length-"))
      Found.Columns =
          to_integer(Flag, Found.Columns) && Found.Columns > 0 ? Found.Columns : NoLimit;
    else if (Flag == "-ffixed-form" || Flag == "-ffree-form")
      Found.IsFixedForm = Flag == "-ffixed-form";
    else if (Flag == "-fopenmp" || Flag == "-fno-openmp")
      Found.HasOpenMp = Flag == "-fopenmp";
  }
  Found.SavesLocals = is_contained(Flags, "-fno-automatic");
  if (is_contained(Flags, "-fdefault-integer-8"))
    Found.IntegerBytes = 8;
  if (is_contained(Flags, "-fdefault-real-8")) {
    Found.RealBytes = 8;
    Found.DoubleBytes = is_contained(Flags, "-fdefault-double-8") ? 8 : 16;
  }
  if (Found.HasOpenMp)
    Found.Macros.emplace_back("_OPENMP", "201511");
  return Found;
}

class Session : PlainSources {
public:
  Session(Worker &Self, const store::Overlay &Edited)
      : PlainSources(Edited), Unit(Self.job()), Edited(Edited), Folder(Self.fortranFolder()),
        Scratch(formatv("{0}/{1}", Folder, sys::Process::getProcessId())) {}

  Outcome run() {
    if (Folder.empty() || sys::fs::create_directory(Scratch))
      return {.Failure = "cannot make a temporary folder, which Fortran needs (see TMPDIR)"};
    if (std::string Why = open(Unit.File); !Why.empty())
      return logged({.Failure = std::move(Why)});
    const fortran::Source Main = sourceOf(Unit.File, *Unit.Compile);
    Read = fortran::read(Main, {Folder, Scratch, [&](StringRef Name) { return findModule(Name); },
                                [&](StringRef Name) { return findInclude(Name); }})
               .release();
    noteInputs(Main.Written);
    return logged(Read->IsParsed ? analyze(Main) : Outcome{.Failure = firstError()});
  }

private:
  fortran::Source sourceOf(const std::string &File, const Command &Compile) {
    fortran::Source Found{File, dialectOf(File, Compile.Flags)};
    if (SmallString<256> Real; !Files->getRealPath(File, Real) && Edited.contains(Real.c_str())) {
      Found.StandIn = formatv("{0}/edited-{1}", Scratch, ++StandIns);
      std::error_code Ignored;
      raw_fd_ostream(Found.StandIn, Ignored) << Edited.at(Real.c_str());
    }
    return Found;
  }

  std::optional<fortran::Source> findModule(StringRef Name) {
    const FortranModules::Home *Home = Unit.Modules->find(Name, Unit.File);
    if (!Home)
      return std::nullopt;
    return sourceOf(Home->File, Home->Compile ? *Home->Compile : *Unit.Compile);
  }

  std::string findInclude(StringRef Name) {
    const std::vector<std::string> Found =
        Unit.Allowed.FindsHeaders ? Nearby.nearest({Name.str()}, sys::path::parent_path(Unit.File))
                                  : std::vector<std::string>();
    return Found.size() == 1 ? StringRef(Found.front()).drop_back(Name.size() + 1).str() : "";
  }

  /// Flang goes round the logging file system, so its questions are asked again.
  void noteInputs(const fortran::Dialect &Written) {
    std::set<std::string> Names = Read->MissingIncludes;
    for (const std::string &Path : Read->FilesRead) {
      Sources.getBufferOrNone(fileFor(Path));
      Names.insert(sys::path::filename(Path).str());
    }
    Names.erase(sys::path::filename(Unit.File).str());
    for (const std::string &Name : Names) {
      Files->exists(sys::path::parent_path(Unit.File) + "/" + Name);
      for (const std::string &Each : Written.IncludeFolders)
        Files->exists(Each + "/" + Name);
    }
  }

  std::string quote(Position First, Position Last) {
    const clang::SourceLocation Begin = locationAt(First.File, First.Line, First.Column);
    if (Begin.isInvalid() || First.Line != Last.Line || First.Column > Last.Column)
      return "it";
    const StringRef Rest = Sources.getCharacterData(Begin);
    const size_t Length = Last.Column - First.Column + 1;
    // In C, a span ends with the start of its last token.
    const size_t More =
        Rest.substr(Length - 1).take_while([](char C) { return isAlnum(C) || C == '_'; }).size();
    return ("'" + Rest.take_front(Length + More - (More > 0)) + "'").str();
  }

  std::string firstError() const {
    if (Read->Errors.empty())
      return "Flang cannot parse it";
    const auto &[Where, Message] = Read->Errors.front();
    return Where.File == Unit.File || Where.File.empty()
               ? formatv("line {0}: {1}", Where.Line, Message).str()
               : formatv("{0}:{1}: {2}", Where.File, Where.Line, Message).str();
  }

  std::vector<std::string> remarks() const {
    std::vector<std::string> Lines;
    for (const std::string &Name : Read->MissingModules)
      Lines.push_back("the module '" + Name + "' has no source, so what depends on it is unknown");
    for (const std::string &Name : Read->MissingIncludes)
      Lines.push_back("the included file '" + Name +
                      "' is missing, so what depends on it is unknown");
    if (Lines.empty() && Read->HasRejectedCode)
      Lines.push_back("Flang rejects some of it, so what depends on that is unknown: " +
                      firstError());
    return Lines;
  }

  Outcome analyze(const fortran::Source &Main) {
    // The process ends with this unit, and need not take it apart first.
    fortran::Unit &Parsed = *new fortran::Unit(*Read, Unit.File);
    Parsed.QuoteImported = [&](Position First, Position Last) { return quote(First, Last); };

    std::vector<clang::StoredDiagnostic> Complaints;
    for (const auto &[Where, Message] : Read->Errors)
      Complaints.emplace_back(
          clang::DiagnosticsEngine::Error, 0, Message,
          clang::FullSourceLoc(locationAt(Where.File, Where.Line, Where.Column), Sources),
          ArrayRef<clang::CharSourceRange>(), ArrayRef<clang::FixItHint>());
    Outcome Done = conclude(
        Unit, Parsed.Form,
        [&](const Settings &Options) { return fortran::analyzeUnit(Parsed, Main, Options); },
        Complaints);
    if (!Unit.Shown.Module)
      Done.Remarks = remarks();
    return Done;
  }

  const Job &Unit;
  const store::Overlay &Edited;
  const std::string Folder, Scratch;
  NearbyFiles Nearby{*Files, Unit.Allowed.Tree};
  fortran::Reading *Read = nullptr;
  unsigned StandIns = 0;
};

} // namespace

bool readsFortran() { return true; }

FortranFolder::FortranFolder() {
  SmallString<128> Made;
  if (sys::fs::createUniqueDirectory("mpilint", Made) || sys::fs::make_absolute(Made))
    return;
  Path = Made.str();
  for (const auto &[Name, Text] : FlangModules) {
    std::error_code Ignored;
    raw_fd_ostream((Made + "/" + Name).str(), Ignored) << Text;
  }
}

FortranFolder::~FortranFolder() {
  if (!Path.empty())
    std::ignore = sys::fs::remove_directories(Path);
}

void parseFortran(Worker &Self, const store::Overlay &Edited) {
  Self.finish((new Session(Self, Edited))->run());
}

} // namespace mpilint
