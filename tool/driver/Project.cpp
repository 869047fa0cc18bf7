//===- Project.cpp - From what the user named to the units to analyse -----===//

#include "tool/driver/Project.h"
#include "tool/driver/BuildLog.h"
#include "tool/driver/Command.h"
#include "tool/driver/GpuFlags.h"
#include "tool/driver/MpiFlags.h"
#include "tool/driver/Original.h"
#include "tool/driver/SourceFiles.h"
#include "tool/report/Paths.h"
#include "tool/report/Wording.h"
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

bool isParsed(const Command &Compile) {
  return Compile.Language == "c" || Compile.Language == "c++" || Compile.isForGpu();
}

bool hasFailed(const report::Unit &Each) { return Each.Result == report::Unit::Outcome::Failed; }

bool isOnlyHeaders(StringRef Path, bool IsFolder) {
  return IsFolder
             ? filesUnder(Path, isSourceFile).empty() && !filesUnder(Path, isHeaderFile).empty()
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
      if (Error Failed = addGroup(Path, Entries))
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
    return Asked.MpiWrapper.empty() ? Error::success() : Mpi.useWrapper(Asked.MpiWrapper);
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
    Entries.push_back(Commands.borrowCommand(File));
  }

  void noteIncludes(StringRef File) {
    if (sys::fs::is_regular_file(File))
      for (const auto &Name : includedNames(File))
        Included.insert(Name.getKey());
  }

  void chooseFile(const std::string &File) {
    Chosen[""].push_back(loose(File));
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

  const Command *commandFor(const Entry &Source, const Config &Configured) {
    std::vector<std::string> Words = Source.Words;
    const auto FirstFlag = find_if(Words, [](StringRef Word) { return Word.starts_with("-"); });
    Words.insert(FirstFlag, Configured.FlagsBefore.begin(), Configured.FlagsBefore.end());
    append_range(Words, Configured.FlagsAfter);
    Command Clean = cleanCommand(
        Source.File, {Words, Source.Directory},
        {Asked.Flags ? ArrayRef(*Asked.Flags) : ArrayRef<std::string>(), Asked.WorkingDir},
        Resolver);

    Words.erase(find_if(Words, [](StringRef Word) { return Word.starts_with("-"); }), Words.end());
    append_range(Words, Clean.Flags);
    append_range(Clean.Flags, Mpi.missingFrom(Words, Source.Directory));
    append_range(Clean.Flags, Gpu.missingFrom(Clean.Flags, Clean.isForGpu() || Source.isLoose() ||
                                                               usesGpuCompiler(Words)));
    return &*Result.Commands.insert(std::move(Clean)).first;
  }

  std::optional<report::Unit> whyLeftOut(const Unit &Source) const {
    using enum report::Unit::Outcome;
    const std::string &Language = Source.Compile->Language;
    if (!isParsed(*Source.Compile) && !isDialect(Language))
      return {{Source.RealPath, Skipped, "not C or C++"}};
    if (Result.Reported.isExcluded(Source.RealPath))
      return {{Source.RealPath, Skipped, "excluded"}};
    if (Source.Configured->Options.Enabled.none())
      return {{Source.RealPath, Skipped, "no check enabled"}};
    if (isDialect(Language))
      return Source.Excuse.empty()
                 ? report::Unit{Source.RealPath, Failed,
                                "its language is '" + Language +
                                    "', which is not analysed; --exclude leaves it out"}
                 : report::Unit{Source.RealPath, Skipped, Source.Excuse.str()};
    return std::nullopt;
  }

  /// The top of the project: the widest folder that the user points at, or the checkout around it.
  std::string treeOf(StringRef File) {
    const StringRef Folder = sys::path::parent_path(File);
    const auto [Known, IsNew] = Trees.try_emplace(Folder);
    if (!IsNew)
      return Known->second;
    StringRef Top = Folder;
    for (StringRef Above = Folder; Above.size() > 1; Above = sys::path::parent_path(Above))
      if (Above == Asked.WorkingDir || Result.Reported.Named.contains(Above))
        Top = Above;
    return Known->second = report::checkoutRoot(Top).str();
  }

  void grantLeeway(const Entry &Source, Unit &To) {
    const bool IsBorrowed = Source.From == Origin::Borrowed;
    const bool IsHeader = isHeaderFile(Source.File);
    if (Asked.AllowEmpty && (IsHeader || IsBorrowed))
      To.Excuse = IsHeader ? "does not compile alone" : "not in the build";
    To.MayBeIncluded = (IsBorrowed || Source.From == Origin::Loose) && !IsHeader &&
                       Included.contains(sys::path::filename(Source.File));
    // A dry run has not copied any header to where its commands look for it.
    To.Allowed = {.Tree = treeOf(Source.File),
                  .FindsHeaders = Source.isLoose() || Source.From == Origin::Log,
                  .MayBePasted = Source.isLoose() && !IsHeader};
  }

  /// Files that were named may be only some of a program's, as a commit's are. So may those of a
  /// log, since make leaves out what is up to date.
  void lookForOtherSources(UnitGroup &Group) {
    if (!Group.IsFromLog && (!Group.Database.empty() || Group.Units.size() < 2 || Group.LacksUnits))
      return;
    std::set<std::string> Files = Log ? Log->RealPaths : std::set<std::string>();
    for (const Unit &Each : Group.Units)
      Files.insert(Each.RealPath);
    const std::set<std::string> Others = otherSources(Files);
    Group.LacksUnits |= !Others.empty();
    if (Log && ReportsAll && !Others.empty())
      Result.Warnings.push_back("the build log does not compile " +
                                report::counted(Others.size(), "other source") +
                                " in its folders, such as " + shown(*Others.begin()) +
                                "; 'make -n' leaves out what is up to date");
  }

  Error addGroup(const std::string &DatabasePath, ArrayRef<Entry> Entries) {
    UnitGroup Group{.Database = DatabasePath, .IsFromLog = Log && Log->Path == DatabasePath};
    for (const Entry &Source : Entries) {
      Expected<const Config *> Configured = Result.Configurations->forFile(Source.File);
      if (!Configured)
        return Configured.takeError();
      Unit Next{Source.File, Resolver.resolve(Source.File, ""), commandFor(Source, **Configured),
                *Configured, Source.Directory};
      grantLeeway(Source, Next);
      const std::optional<report::Unit> LeftOut = whyLeftOut(Next);
      const bool IsNamed = Source.From == Origin::Loose || Result.Reported.isNamed(Next.RealPath);
      if (IsNamed && LeftOut)
        Result.NotAnalysed.push_back(*LeftOut);
      Next.IsReported = IsNamed && !LeftOut;
      if (Next.IsReported || (isParsed(*Next.Compile) && Source.From != Origin::Loose))
        Group.Units.push_back(std::move(Next));
      else
        Group.LacksUnits = true;
    }

    lookForOtherSources(Group);

    const auto Key = [](const Unit &Each) { return std::tie(Each.File, *Each.Compile); };
    sort(Group.Units, [&](const Unit &A, const Unit &B) { return Key(A) < Key(B); });
    Group.Units.erase(
        unique(Group.Units, [&](const Unit &A, const Unit &B) { return Key(A) == Key(B); }),
        Group.Units.end());
    if (any_of(Group.Units, [&](const Unit &Each) {
          return Each.IsReported || (Result.NamesHeaders && Each.Configured->Options.Enabled.any());
        }))
      Result.Groups.push_back(std::move(Group));
    return Error::success();
  }

  Error whyNothing() const {
    const auto Skipped = [&](StringRef Reason) {
      return any_of(Result.NotAnalysed, [&](const report::Unit &U) { return U.Reason == Reason; });
    };
    if (Skipped("no check enabled"))
      return createStringError("no check is enabled; see --list-checks");
    if (Skipped("excluded"))
      return make_error<NothingToAnalyse>("--exclude leaves no source");
    if (Result.NotAnalysed.size() == 1)
      return make_error<NothingToAnalyse>(shown(Result.NotAnalysed.front().File) +
                                          " is not C or C++");
    return make_error<NothingToAnalyse>("found no C or C++ source");
  }

  const Request &Asked;
  Project Result;
  Paths Resolver;
  MpiFlags Mpi;
  GpuFlags Gpu;
  std::optional<Database> Log;
  StringSet<> Included; ///< The names in the #include lines of the files that were scanned.
  StringSet<> Scanned;  ///< The databases whose sources were.
  StringMap<std::string> Trees;
  StringMap<std::vector<std::string>> Candidates;
  std::map<std::string, Database> Databases;
  std::map<std::string, std::vector<Entry>> Chosen; ///< By database; "" for none.
  bool ReportsAll = false;
};

} // namespace

Expected<Project> Project::gather(const Request &Asked) { return Gatherer(Asked).run(); }

} // namespace mpilint
