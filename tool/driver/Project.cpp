//===- Project.cpp - From what the user named to the units to analyse -----===//

#include "tool/driver/Project.h"
#include "tool/driver/BuildLog.h"
#include "tool/driver/Command.h"
#include "tool/driver/Original.h"
#include "tool/driver/SourceFiles.h"
#include "tool/driver/UnitMaker.h"
#include "tool/report/Paths.h"
#include "tool/worker/Fortran.h"
#include "tool/worker/Java.h"
#include "clang/Tooling/CompilationDatabase.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace mpilint {
namespace {

constexpr StringLiteral HowToMakeDatabase =
    "make one with 'cmake -DCMAKE_EXPORT_COMPILE_COMMANDS=ON', or try "
    "'make -nwk | mpilint --build-log=-'";

using Origin = Entry::Origin;

bool hasFailed(const report::Unit &Each) { return Each.Result == report::Unit::Outcome::Failed; }

bool isOnlyHeaders(StringRef Path, bool IsFolder) {
  return IsFolder ? filesUnder(Path, isUnit).empty() && !filesUnder(Path, isHeaderFile).empty()
                  : isHeaderFile(Path);
}

/// The flags of the nearest compile_flags.txt, as other Clang tools take them.
Entry withFlagsFile(StringRef File, StringRef WorkingDir) {
  for (StringRef Folder = File; !(Folder = sys::path::parent_path(Folder)).empty();)
    if (const std::string Path = (Folder + "/compile_flags.txt").str();
        sys::fs::is_regular_file(Path))
      if (std::string Ignored;
          const auto Fixed = clang::tooling::FixedCompilationDatabase::loadFromFile(Path, Ignored))
        return {File.str(), Folder.str(), Fixed->getCompileCommands(File).front().CommandLine,
                Origin::Loose};
  return {File.str(), WorkingDir.str(), {"cc"}, Origin::Loose};
}

class Gatherer {
public:
  explicit Gatherer(const Request &Asked) : Asked(Asked) {}

  Expected<Project> run() {
    if (Error Failed = prepare())
      return Failed;
    for (const std::string &Path : Asked.Paths.empty() ? std::vector<std::string>{""} : Asked.Paths)
      if (Error Failed = choose(Path))
        return Failed;
    if (ReportsAll)
      Result.Reported.Named.clear();
    for (const auto &[Path, Entries] : Chosen)
      if (Error Failed = Units.addGroup({Path, Entries, Included, Log ? &*Log : nullptr}))
        return Failed;
    if (Result.Groups.empty() && none_of(Result.NotAnalysed, hasFailed))
      return whyNothing();
    append_range(Result.Warnings, Result.Configurations->Warnings);
    return std::move(Result);
  }

private:
  Error prepare() {
    anchorIncludeVariables(Asked.WorkingDir, Resolver);
    if (Error Failed = Configs::create(Asked.Overrides).moveInto(Result.Configurations))
      return Failed;
    for (const std::string &Pattern : Asked.Excluded)
      if (Error Failed = Result.Reported.exclude(Pattern, Asked.WorkingDir, Resolver))
        return Failed;
    if (!Asked.BuildLog.empty())
      if (Error Failed = loadBuildLog())
        return Failed;
    return Asked.MpiWrapper.empty() ? Error::success() : Units.Mpi.useWrapper(Asked.MpiWrapper);
  }

  std::string shown(StringRef Path) const {
    return ("'" + report::relativeTo(Asked.WorkingDir, Path) + "'").str();
  }

  Error loadBuildLog() {
    const std::string Path = Asked.BuildLog == "-" ? "-" : routeTo(Asked.BuildLog);
    if (Error Failed =
            readBuildLog(Path, Asked.WorkingDir, Resolver, Result.Warnings).moveInto(Log))
      return createStringError("cannot use the build log" + (Path == "-" ? "" : " " + shown(Path)) +
                               ": " + toString(std::move(Failed)));
    return Error::success();
  }

  Expected<const Database *> load(const std::string &Path) {
    if (const auto Found = Databases.find(Path); Found != Databases.end())
      return &Found->second;
    Expected<Database> Read = Database::read(Path, Resolver);
    if (!Read)
      return createStringError("cannot read " + shown(Path) + ": " + toString(Read.takeError()));
    return &Databases.emplace(Path, std::move(*Read)).first->second;
  }

  /// Refuses a database that was copied along with the tree, if it speaks of \p Wanted. \p Route is
  /// the way to it with links left in, since a link may have been copied in its place.
  Expected<const Database *> loadFor(StringRef Wanted, const std::string &Path, StringRef Route) {
    Expected<const Database *> Found = load(Path);
    if (!Found)
      return Found;
    const std::string Home = Resolver.resolveFolderOf(sys::path::parent_path(Route), "");
    std::optional<Original> Other = findOriginal(**Found, Home, Wanted, Resolver);
    if (!Other && !Asked.Database.empty())
      Other = findOriginalOf(Wanted, **Found, Resolver);
    if (!Other)
      return Found;
    // A folder with none of its sources is not part of that project.
    if (Asked.Database.empty() && Wanted != Home && isUnder(Wanted, Other->CopyRoot) &&
        sys::fs::is_directory(Wanted) && !isOnlyHeaders(Wanted, true) &&
        !(*Found)->hasEntryUnder(Other->counterpartOf(Wanted)))
      return Found;
    return createStringError(shown(Route) +
                             " was made for another copy of this project: it names '" +
                             Other->Root + Other->Sample + "', not " +
                             shown(Other->CopyRoot + Other->Sample) + "; make it again here");
  }

  /// Absolute, with links left in.
  std::string routeTo(StringRef Typed) const {
    SmallString<256> Route(sys::path::is_absolute(Typed) ? "" : Asked.WorkingDir);
    sys::path::append(Route, Typed);
    sys::path::remove_dots(Route);
    return std::string(Route);
  }

  const std::vector<std::string> &candidatesIn(StringRef Folder) {
    const auto [Known, IsNew] = Candidates.try_emplace(Folder);
    if (IsNew)
      Known->second = databasesIn(Folder);
    return Known->second;
  }

  Expected<const Database *> namedDatabase(StringRef Wanted) {
    const std::string &Path = Resolver.resolve(Asked.Database, Asked.WorkingDir);
    if (!sys::fs::is_directory(Path))
      return loadFor(Wanted, Path, routeTo(Asked.Database));
    if (const std::vector<std::string> &Found = candidatesIn(Path); !Found.empty())
      return loadFor(Wanted, Found.front(),
                     routeTo(Asked.Database) + Found.front().substr(Path.size()));
    return createStringError("no compile_commands.json in '" + Asked.Database + "'; " +
                             HowToMakeDatabase);
  }

  /// Null if there is none. One further up that knows nothing of \p Path is another project's.
  Expected<const Database *> databaseFor(StringRef Path, bool IsFolder) {
    const StringRef Start = IsFolder ? Path : sys::path::parent_path(Path);
    if (Log)
      return &*Log;
    if (!Asked.Database.empty())
      return namedDatabase(Start);
    if (Asked.Flags)
      return nullptr;
    for (StringRef Folder = Start; !Folder.empty(); Folder = sys::path::parent_path(Folder))
      for (const std::string &Candidate : candidatesIn(Folder)) {
        Expected<const Database *> Found = loadFor(Start, Candidate, Candidate);
        if (!Found || Folder == Start || (*Found)->hasEntryUnder(Start) ||
            isOnlyHeaders(Path, IsFolder))
          return Found;
        BesideBuild.insert(Path);
      }
    return nullptr;
  }

  /// \p Typed is empty if the user named nothing.
  Error choose(StringRef Typed) {
    const std::string &Path = Resolver.resolve(Typed, Asked.WorkingDir);
    sys::fs::file_status Status;
    if (const std::error_code Code = sys::fs::status(Path, Status))
      return createStringError("cannot read '" + Typed + "': " + Code.message());
    const bool IsFolder = is_directory(Status);
    if (!IsFolder && !is_regular_file(Status))
      return createStringError("cannot read '" + Typed + "': it is not a regular file");
    Result.Reported.Named.insert(Path);

    const bool IsDatabase = !IsFolder && Typed.ends_with(".json");
    Expected<const Database *> Found =
        IsDatabase ? loadFor(Asked.WorkingDir, Path, routeTo(Typed)) : databaseFor(Path, IsFolder);
    if (!Found)
      return Found.takeError();
    const std::string File = IsFolder ? Path : Resolver.resolveFolderOf(Typed, Asked.WorkingDir);
    if (!*Found) {
      IsFolder ? chooseFolder(Path) : chooseFile(File);
      return Error::success();
    }

    const Database &Commands = **Found;
    std::vector<Entry> &Entries = Chosen.try_emplace(Commands.Path, Commands.Entries).first->second;
    if (Commands.Entries.empty())
      return createStringError("nothing to analyse: " + shown(Commands.Path) + " has no entries");
    if (IsDatabase || sys::path::parent_path(Commands.Path) == Path ||
        (Typed.empty() && (Log || !Asked.Database.empty())))
      ReportsAll = true;
    else if (isOnlyHeaders(Path, IsFolder))
      Result.NamesHeaders = true;
    else if (Commands.hasEntryUnder(Path))
      return Error::success();
    else if (!IsFolder)
      borrow(Commands, File, Entries);
    else if (!Asked.AllowEmpty)
      return make_error<NothingToAnalyse>(shown(Commands.Path) + " has no entry under " +
                                          shown(Path));
    return Error::success();
  }

  Entry loose(const std::string &File) const {
    return Asked.Flags ? Entry{File, Asked.WorkingDir, {"cc"}, Origin::Loose}
                       : withFlagsFile(File, Asked.WorkingDir);
  }

  void borrow(const Database &Commands, const std::string &File, std::vector<Entry> &Entries) {
    if (Scanned.insert(Commands.Path).second)
      for (const Entry &Each : Commands.Entries)
        noteIncludes(Each.File);
    Result.NamesHeaders |= Included.contains(sys::path::filename(File));
    Entries.emplace_back(Commands.borrowCommand(File)).IsOutsideBuild = true;
  }

  void noteIncludes(StringRef File) {
    if (sys::fs::is_regular_file(File))
      for (const auto &Name : includedNames(File))
        Included.insert(Name.getKey());
  }

  void chooseFile(const std::string &File) {
    Chosen[""].emplace_back(loose(File)).IsOutsideBuild =
        BesideBuild.contains(Resolver.resolve(File, ""));
    noteIncludes(File);
    // Reading the neighbours of every file would be slow, and a part seldom includes anything.
    if (!isUnit(File) || !includedNames(File).empty())
      return;
    for (const std::string &Includer : includersBeside(File)) {
      Chosen[""].emplace_back(loose(Includer)).From = Origin::Includer;
      Included.insert(sys::path::filename(File));
      Result.NamesHeaders = true;
    }
  }

  void chooseFolder(const std::string &Folder) {
    const std::set<std::string> Sources = filesUnder(Folder, isUnit);
    for (const std::string &File :
         filesUnder(Folder, [](StringRef Name) { return isUnit(Name) || isHeaderFile(Name); }))
      noteIncludes(File);
    bool IsGuess = false;
    for (const std::string &File : Sources) {
      Entry Guess = loose(File);
      if (!Asked.Flags && Guess.Words.size() == 1) {
        IsGuess = true;
        for (const char *Usual : {"", "/include", "/src"})
          Guess.Words.push_back("-I" + Folder + Usual);
      }
      Chosen[""].push_back(std::move(Guess));
    }
    const std::string Hint = "no compile_commands.json found, so each source is taken as it is; " +
                             HowToMakeDatabase.str();
    if (IsGuess && !is_contained(Result.Warnings, Hint))
      Result.Warnings.push_back(Hint);
  }

  Error whyNothing() const {
    const auto Skipped = [&](StringRef Reason) {
      return any_of(Result.NotAnalysed, [&](const report::Unit &U) { return U.Reason == Reason; });
    };
    if (Skipped("no check enabled"))
      return createStringError("no check is enabled; see --list-checks");
    if (Skipped("excluded"))
      return make_error<NothingToAnalyse>("--exclude leaves no source");
    if (Skipped(BuiltWithoutFlang))
      return make_error<NothingToAnalyse>("this mpilint was built without Flang, and cannot read "
                                          "Fortran; 'tool/bootstrap build' makes one that can");
    if (Skipped(BuiltWithoutJava))
      return make_error<NothingToAnalyse>("this mpilint was built without Java's grammar; "
                                          "'tool/bootstrap build' makes one that has it");
    if (Result.NotAnalysed.size() == 1)
      return make_error<NothingToAnalyse>(shown(Result.NotAnalysed.front().File) +
                                          " is not C, C++, Fortran or Java");
    return make_error<NothingToAnalyse>("found no C, C++, Fortran or Java source");
  }

  const Request &Asked;
  Project Result;
  Paths Resolver;
  UnitMaker Units{Asked, Result, Resolver};
  std::optional<Database> Log;
  StringSet<> Included;    ///< The names in the #include lines of the files that were scanned.
  StringSet<> BesideBuild; ///< What was named in a folder that the database above knows nothing of.
  StringSet<> Scanned;     ///< The databases whose sources were scanned.
  StringMap<std::vector<std::string>> Candidates;
  std::map<std::string, Database> Databases;
  std::map<std::string, std::vector<Entry>> Chosen; ///< By database; "" for none.
  bool ReportsAll = false;
};

} // namespace

Expected<Project> Project::gather(const Request &Asked) { return Gatherer(Asked).run(); }

} // namespace mpilint
