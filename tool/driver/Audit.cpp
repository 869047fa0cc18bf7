//===- Audit.cpp - Analysing a project until its units agree --------------===//

#include "tool/driver/Audit.h"
#include "checks/ir/Budgets.h"
#include "tool/driver/SourceFiles.h"
#include "tool/driver/Stages.h"
#include "tool/report/Paths.h"
#include "tool/report/Serialize.h"
#include "tool/report/Wording.h"
#include "tool/store/FactStore.h"
#include "tool/worker/LeadingIncludes.h"
#include "tool/worker/Pool.h"
#include "tool/worker/StandardHeaders.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace mpilint {
namespace {

/// Facts that conflict cancel each other, so answers need not settle by themselves.
constexpr unsigned MaxRoundsPerStage = 10;

struct Task : Job {
  const Unit *Source = nullptr;
  const Answers *Known = nullptr;
  Stage When = Stage::Library;
  std::string CacheKey;
  bool IsScanned = false;
  std::shared_ptr<const Outcome> Latest;

  bool isDue() const { return !Latest || !Known->agreeWith(Latest->Asked); }
};

/// Keeps what the user asked about. In a unit that is not reported, that is only a named header.
void limitToScope(report::Report &Part, const Unit &Source, const Scope &Reported) {
  const auto IsHidden = [&](const std::string &File) {
    return Reported.isExcluded(File) ||
           (!Source.IsReported && (File == Source.RealPath || !Reported.isNamed(File)));
  };
  for (std::vector<report::Warning> *Found : {&Part.Warnings, &Part.Hidden})
    std::erase_if(*Found, [&](const report::Warning &W) { return IsHidden(W.Where.File); });
  const auto IsInHiddenFile = [&](const auto &InFile) { return IsHidden(InFile.first); };
  std::erase_if(Part.Gaps, IsInHiddenFile);
  for (report::CallSites *Calls :
       {&Part.AnalysedCalls, &Part.ReplayedCalls, &Part.UnreachedCalls}) {
    for (auto &[File, Offsets] : *Calls)
      if (Reported.isExcluded(File) && (Source.IsReported || Reported.isNamed(File)))
        Part.SkippedCalls[File].merge(Offsets);
    std::erase_if(*Calls, IsInHiddenFile);
  }
}

void countCallsAsFailed(report::Report &Part) {
  Part.FailedCalls = std::exchange(Part.AnalysedCalls, {});
  for (auto &[File, Offsets] : std::exchange(Part.UnreachedCalls, {}))
    Part.FailedCalls[File].merge(Offsets);
  Part.ReplayedCalls.clear();
}

report::Report reportOf(const Task &Done, const Scope &Reported, bool IsCounted) {
  std::optional<report::Report> Read = report::deserialize(Done.Latest->Findings);
  const std::string Failure =
      Read || Done.Latest->Findings.empty() ? Done.Latest->Failure : "unreadable result";
  const bool HasResult = Read.has_value();
  report::Report Part = std::move(Read).value_or(report::Report());
  if (!HasResult)
    Part.Complaints.push_back(
        {.Where = {Done.Source->RealPath, 1, 1}, .IsError = true, .Message = Failure});
  if (Done.isDue())
    Part.Gaps[Done.Source->RealPath].insert({.Line = 1,
                                             .Column = 1,
                                             .Kind = report::RoundsBetweenFiles.Name.str(),
                                             .Function = sys::path::filename(Done.File).str()});
  // An outcome with no log is a crash or the like, which is never excused.
  if (!Failure.empty() && !Done.Source->Excuse.empty() && !Done.Latest->InputLog.empty())
    return {.Units = {{Done.Source->RealPath, report::Unit::Outcome::Skipped,
                       Done.Source->Excuse.str()}},
            .Complaints = std::move(Part.Complaints)};
  limitToScope(Part, *Done.Source, Reported);
  if (Done.Source->Configured->ShowsPedantic)
    Part.showPedantic();
  if (IsCounted && !Failure.empty())
    countCallsAsFailed(Part);
  if (IsCounted)
    Part.Units.push_back(
        {Done.Source->RealPath,
         Failure.empty() ? report::Unit::Outcome::Analysed : report::Unit::Outcome::Failed,
         Failure});
  return Part;
}

} // namespace

class Auditor::Rounds {
public:
  /// \p Parts are left out.
  Rounds(Auditor &Owner, const UnitGroup &Group, const std::set<const Unit *> &Parts,
         const store::Overlay &Edited)
      : Owner(Owner), Group(Group), Edited(Edited) {
    for (const Unit &Source : Group.Units)
      if (!Parts.contains(&Source) && (mayBeReported(Source) || !Owner.Options.Shown.Module))
        Tasks.push_back(makeTask(Source));
    const auto Programs =
        count_if(Tasks, [](const Task &Each) { return Each.When >= Stage::LikelyProgram; });
    // Files that are named together are one program, unless they are clearly several.
    Learns = !Group.Database.empty() || (Tasks.size() > 1 && Programs <= 1);
    uint64_t Bytes = 0;
    for (const Task &Each : Tasks)
      Bytes += Each.Size;
    const bool IsSmall = Bytes <= budget::FullyLinkedBytes;
    if (Learns && Programs == 0 && IsSmall && Tasks.size() > 1)
      Extent = Linking::Library;
    else if (Learns && Programs > 0 && std::cmp_less(Programs, Tasks.size()))
      Extent = IsSmall ? Linking::All : Linking::ShortFunctions;
    for (Task &Each : Tasks)
      prepare(Each);
  }

  void run() {
    const sys::TimePoint<> Start = std::chrono::system_clock::now();
    updateKnowledge();
    for (const Stage Upto :
         {Stage::Basis, Stage::Provider, Stage::Library, Stage::LikelyProgram, Stage::Program})
      for (unsigned Round = 0; Round < MaxRoundsPerStage && runRound(Upto); ++Round)
        updateKnowledge();
    if (!Group.Database.empty() && !Group.IsFromLog && Owner.Cache.savesToDisk())
      saveFacts(Start);
  }

  /// The sources, other than their own, that the units have read.
  StringSet<> sourcesIncluded() {
    StringSet<> Found;
    for (const Task &Done : Tasks)
      forEachInclude(Done, [&](StringRef Path) {
        if (isUnit(Path))
          Found.insert(Resolver.resolve(Path, "/"));
      });
    return Found;
  }

  void addTo(report::Report &Whole) {
    for (const Task &Done : Tasks) {
      const bool IsCounted = Done.Source->IsReported || includesNamedHeader(Done);
      Whole.merge(reportOf(Done, Owner.Sources.Reported, IsCounted));
      if (IsCounted)
        for (const std::string &Remark : Done.Latest->Remarks)
          Owner.FilesByRemark[Remark].insert(Done.Source->RealPath);
      if (IsCounted && !Done.Latest->Dump.empty())
        Owner.Dumped += "; unit " + report::printable(Done.File) + "\n" + Done.Latest->Dump;
    }
  }

private:
  bool mayBeReported(const Unit &Source) const {
    return Source.IsReported || Owner.Sources.NamesHeaders;
  }

  Task makeTask(const Unit &Source) {
    const Config &Configured = *Source.Configured;
    Task New{{Source.File, Source.Compile, Configured.Options, Configured.Headers}, &Source};
    New.Allowed = Source.Allowed;
    New.Modules = &Group.Modules;
    if (mayBeReported(Source))
      New.Shown = Owner.Options.Shown;

    sys::fs::file_status Status;
    if (const std::error_code Code = sys::fs::status(Source.File, Status))
      New.Latest = std::make_shared<Outcome>(Outcome{.Failure = Code.message()});
    New.Size = Status.getSize();
    // A Java unit reads the classes that it needs by itself.
    if (Source.Compile->isJava())
      New.When = Stage::Program;
    else if (Group.Units.size() > 1 && is_regular_file(Status))
      if (const auto Text = MemoryBuffer::getFile(Source.File))
        New.When = (Source.Compile->isFortran() ? stageOfFortran : stageOf)((*Text)->getBuffer());
    return New;
  }

  void prepare(Task &New) {
    const Config &Configured = *New.Source->Configured;
    if (!Learns)
      New.When = Stage::Library;
    New.Options.LearnFacts = Learns;
    New.Options.StoreModule = Extent;
    New.CacheKey = Owner.Cache.keyOf(New, Configured.Identity + char(Owner.Options.Shortcuts) +
                                              char(Owner.Options.CollectsComplaints) +
                                              (New.Compile->isFortran() ? ModulesDigest : ""));
    New.Known = &Known[{&Configured, New.When >= Stage::LikelyProgram}];
    New.Options.Project = &New.Known->Project;
  }

  /// Whether all of the project's code that a program, or else a library, could meet has been seen.
  bool isWhole(bool ForProgram) const {
    return Learns && !Group.LacksUnits && all_of(Tasks, [&](const Task &Each) {
             return (ForProgram && Each.When >= Stage::LikelyProgram) ||
                    (Each.Latest && Each.Latest->Failure.empty());
           });
  }

  /// Two units with a main are never linked, so a program hears only from the libraries.
  void updateKnowledge() {
    for (auto &[Listener, Fresh] : Known) {
      const auto [Configured, IsProgram] = Listener;
      Fresh = {};
      for (const Task &Each : Tasks)
        if (Each.Latest && !(IsProgram && Each.Latest->DefinesMain))
          Fresh.Project.add(Each.Latest->Learned);
      Fresh.Project.IsWhole = isWhole(IsProgram);
      if (Extent == Linking::Library)
        Fresh.Project.linkLibrary();

      Configured->Declare(Fresh.Project);
      Fresh.Project.LoadModule = [&Cache = Owner.Cache](StringRef Digest) {
        return Cache.module(Digest);
      };
    }
  }

  /// False if no unit was due.
  bool runRound(Stage Upto) {
    std::vector<Job *> Jobs;
    size_t Later = 0;
    bool AnyDue = false;
    const bool HasNew =
        any_of(Tasks, [&](const Task &Each) { return Each.When <= Upto && !Each.Latest; });
    for (Task &Each : Tasks) {
      Later += Each.When > Upto;
      if (Each.When > Upto || !Each.isDue())
        continue;
      // The libraries that have not had their turn would soon make it due once more.
      if (Each.Latest &&
          (Upto == Stage::Provider ? Each.When == Upto : Upto == Stage::Library && HasNew))
        continue;
      AnyDue = true;
      Each.Latest = Owner.Cache.find(Each.CacheKey, *Each.Known);
      if (Each.Latest)
        ++Owner.Spent.CacheHits;
      else
        Jobs.push_back(&Each);
    }
    Owner.Spent.Rounds += AnyDue;
    analyse(Jobs, Owner.Spent.Analyses + Jobs.size() + Later);
    return AnyDue;
  }

  void analyse(ArrayRef<Job *> Jobs, size_t Total) {
    if (Owner.Options.Shortcuts && Jobs.size() > 1)
      for (Job *Each : Jobs)
        if (Each->Compile->isForClang() &&
            !std::exchange(static_cast<Task *>(Each)->IsScanned, true)) {
          Each->Leading = Scanner.scan(Each->File, *Each->Compile);
          if (Each->Compile->Language != "c")
            Each->Standard = StandardScanner.scan(Each->File, *Each->Compile);
        }
    const auto OnSharedLog = [&](StringRef Log) { Owner.Cache.addSharedLog(Log); };
    const auto OnDone = [&](Job &Which, Outcome Result) {
      auto &Done = static_cast<Task &>(Which);
      Owner.Spent.SharedParses += !Result.SharedLogs.empty();
      Done.Latest = Owner.Cache.add(Done.CacheKey, std::move(Result));
      Owner.OnProgress(++Owner.Spent.Analyses, Total, Done.File);
    };
    runJobs(Jobs, Owner.Options, Edited, {OnSharedLog, OnDone});
  }

  std::vector<StringRef> inputLogsOf(const Task &Done) const {
    std::vector<StringRef> Logs = {Done.Latest->InputLog};
    for (const std::string &Digest : Done.Latest->SharedLogs)
      Logs.push_back(Owner.Cache.sharedLog(Digest));
    return Logs;
  }

  void forEachInclude(const Task &Done, function_ref<void(StringRef Path)> Visit) const {
    for (const StringRef Log : inputLogsOf(Done))
      store::forEachFileRead(Log, [&](StringRef Path, StringRef) {
        if (Path != Done.File)
          Visit(Path);
      });
  }

  bool includesNamedHeader(const Task &Done) {
    bool Found = false;
    if (const Project &Sources = Owner.Sources; Sources.NamesHeaders)
      forEachInclude(Done, [&](StringRef Path) {
        Found |= Sources.Reported.isNamed(Resolver.resolve(Path, "/"));
      });
    return Found;
  }

  void saveFacts(sys::TimePoint<> Start) {
    std::vector<store::UnitFacts> Units;
    for (const Task &Each : Tasks)
      Units.push_back({Each.File, Each.Latest->DefinesMain, &Each.Latest->Learned,
                       &Each.Latest->Asked, inputLogsOf(Each)});
    store::saveFacts(Group.Database, Units, isWhole(/*ForProgram=*/false), Start);
  }

  Auditor &Owner;
  const UnitGroup &Group;
  const store::Overlay &Edited;
  const std::string ModulesDigest = Group.Modules.digest();
  std::map<std::pair<const Config *, bool>, Answers> Known; ///< The flag: for programs.
  std::vector<Task> Tasks;
  bool Learns = false;
  Linking Extent = Linking::None;
  IncludeScanner Scanner;
  StandardHeaderScanner StandardScanner;
  Paths Resolver;
};

/// Only a parse shows whether an #include is taken, so the sources that one names wait for that.
void Auditor::runGroup(const UnitGroup &Group, const store::Overlay &Edited,
                       report::Report &Whole) {
  std::set<const Unit *> Parts;
  for (const Unit &Each : Group.Units)
    if (Each.MayBeIncluded)
      Parts.insert(&Each);
  for (;;) {
    Rounds Attempt(*this, Group, Parts, Edited);
    Attempt.run();
    const StringSet<> Included = Parts.empty() ? StringSet<>() : Attempt.sourcesIncluded();
    if (!std::erase_if(Parts,
                       [&](const Unit *Each) { return !Included.contains(Each->RealPath); })) {
      Attempt.addTo(Whole);
      break;
    }
  }
  for (const Unit *Each : Parts)
    if (Each->IsReported)
      Whole.Units.push_back(
          {Each->RealPath, report::Unit::Outcome::Skipped, "part of another unit"});
}

std::vector<std::string> Auditor::notes(StringRef WorkingDir) const {
  std::vector<std::string> Lines;
  for (const auto &[Remark, Files] : FilesByRemark) {
    std::string Units = report::relativeTo(WorkingDir, *Files.begin()).str();
    if (Files.size() > 1)
      Units += " and " + report::counted(Files.size() - 1, "other unit");
    Lines.push_back(Units + ": " + Remark);
  }
  return Lines;
}

report::Report Auditor::run(const store::Overlay &Edited) {
  Cache.beginAudit(Edited);
  Dumped.clear();
  FilesByRemark.clear();
  report::Report Whole{.Units = Sources.NotAnalysed};
  for (const UnitGroup &Group : Sources.Groups)
    runGroup(Group, Edited, Whole);
  Whole.normalize();
  return Whole;
}

} // namespace mpilint
