//===- UnitMaker.cpp - From chosen entries to units -----------------------===//

#include "tool/driver/UnitMaker.h"
#include "tool/driver/Command.h"
#include "tool/driver/FortranFlags.h"
#include "tool/driver/SourceFiles.h"
#include "tool/report/Paths.h"
#include "tool/report/Wording.h"
#include "tool/worker/Fortran.h"
#include "tool/worker/Java.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace mpilint {

using Origin = Entry::Origin;

static bool isParsed(const Command &Compile) {
  return Compile.Language == "c" || Compile.Language == "c++" || Compile.isForGpu() ||
         (Compile.isFortran() && readsFortran()) || (Compile.isJava() && readsJava());
}

const Command *UnitMaker::commandFor(const Entry &Source, const Config &Configured) {
  std::vector<std::string> Words = Source.Words;
  const auto FirstFlag = find_if(Words, [](StringRef Word) { return Word.starts_with("-"); });
  Words.insert(FirstFlag, Configured.FlagsBefore.begin(), Configured.FlagsBefore.end());
  append_range(Words, Configured.FlagsAfter);
  Command Clean = cleanCommand(
      Source.File, {Words, Source.Directory},
      {Asked.Flags ? ArrayRef(*Asked.Flags) : ArrayRef<std::string>(), Asked.WorkingDir}, Resolver);

  if (!Clean.isForClang())
    return &*Result.Commands.insert(std::move(Clean)).first;
  Words.erase(find_if(Words, [](StringRef Word) { return Word.starts_with("-"); }), Words.end());
  append_range(Words, Clean.Flags);
  append_range(Clean.Flags, Mpi.missingFrom(Words, Source.Directory));
  const bool MayNeedToolkit = Clean.isForGpu() || usesGpuCompiler(Words) || Source.isInexact();
  append_range(Clean.Flags, Gpu.missingFrom(Clean.Flags, MayNeedToolkit));
  return &*Result.Commands.insert(std::move(Clean)).first;
}

std::optional<report::Unit> UnitMaker::whyLeftOut(const Unit &Source) const {
  using enum report::Unit::Outcome;
  const std::string &Language = Source.Compile->Language;
  if (Source.Compile->isFortran() && !readsFortran())
    return {{Source.RealPath, Skipped, BuiltWithoutFlang.str()}};
  if (Source.Compile->isJava() && !readsJava())
    return {{Source.RealPath, Skipped, BuiltWithoutJava.str()}};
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
std::string UnitMaker::treeOf(StringRef File) {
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

void UnitMaker::grantLeeway(const Entry &Source, const Selection &Chosen, Unit &To) {
  const bool IsHeader = isHeaderFile(Source.File);
  if (Asked.AllowEmpty && (IsHeader || Source.IsOutsideBuild))
    To.Excuse = IsHeader ? "does not compile alone" : "not in the build";
  To.MayBeIncluded = (Source.From == Origin::Borrowed || Source.From == Origin::Loose) &&
                     !IsHeader && Chosen.Included.contains(sys::path::filename(Source.File));
  To.Allowed = {.Tree = treeOf(Source.File),
                .FindsHeaders = Source.isInexact(),
                .MayBePasted = Source.isLoose() && !IsHeader};
}

/// Files that were named may be only some of a program's, as a commit's are. So may those of a
/// log, since make leaves out what is up to date.
void UnitMaker::lookForOtherSources(UnitGroup &Group, const Database *Log) {
  if (!Log && (!Group.Database.empty() || Group.Units.size() < 2 || Group.LacksUnits))
    return;
  std::set<std::string> Files = Log ? Log->RealPaths : std::set<std::string>();
  for (const Unit &Each : Group.Units)
    Files.insert(Each.RealPath);
  const std::set<std::string> Others = otherSources(Files);
  Group.LacksUnits |= !Others.empty();
  if (Log && Result.Reported.Named.empty() && !Others.empty())
    Result.Warnings.push_back(
        "the build log does not compile " + report::counted(Others.size(), "other source") +
        " in its folders, such as '" + report::relativeTo(Asked.WorkingDir, *Others.begin()).str() +
        "'; 'make -n' leaves out what is up to date");
}

/// A database names all of a project's modules, so any other is a library's.
void UnitMaker::lookForModules(UnitGroup &Group, ArrayRef<Entry> Entries) {
  for (const Unit &Each : Group.Units)
    if (Each.Compile->isFortran())
      Group.Modules.add({Each.File, Each.Compile});
  StringSet<> Folders;
  for (const Entry &Source : Entries)
    if (Source.From != Origin::Database && isFortranFile(Source.File) &&
        Folders.insert(sys::path::parent_path(Source.File)).second && Group.Modules.lacksAny())
      visitFortranNear(Source.File, treeOf(Source.File), [&](const std::set<std::string> &Files) {
        for (const std::string &Each : Files)
          Group.Modules.add({Each});
        return Group.Modules.lacksAny();
      });
}

Error UnitMaker::addGroup(const Selection &Chosen) {
  UnitGroup Group{.Database = Chosen.Database,
                  .IsFromLog = Chosen.Log && Chosen.Log->Path == Chosen.Database};
  for (const Entry &Source : Chosen.Entries) {
    Expected<const Config *> Configured = Result.Configurations->forFile(Source.File);
    if (!Configured)
      return Configured.takeError();
    Unit Next{Source.File, Resolver.resolve(Source.File, ""), commandFor(Source, **Configured),
              *Configured, Source.Directory};
    grantLeeway(Source, Chosen, Next);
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

  lookForOtherSources(Group, Group.IsFromLog ? Chosen.Log : nullptr);

  const auto Key = [](const Unit &Each) { return std::tie(Each.File, *Each.Compile); };
  sort(Group.Units, [&](const Unit &A, const Unit &B) { return Key(A) < Key(B); });
  Group.Units.erase(
      unique(Group.Units, [&](const Unit &A, const Unit &B) { return Key(A) == Key(B); }),
      Group.Units.end());
  lookForModules(Group, Chosen.Entries);
  if (any_of(Group.Units, [&](const Unit &Each) {
        return Each.IsReported || (Result.NamesHeaders && Each.Configured->Options.Enabled.any());
      }))
    Result.Groups.push_back(std::move(Group));
  return Error::success();
}

} // namespace mpilint
