#include "checks/analysis/Analysis.h"
#include "checks/analysis/AcceptedCounts.h"
#include "checks/analysis/Learner.h"
#include "checks/analysis/StateDump.h"
#include "checks/analysis/Tally.h"
#include "checks/analysis/Verdict.h"
#include "checks/flow/Audience.h"
#include "checks/flow/Evaluator.h"
#include "checks/link/Entries.h"
#include "checks/replay/Replay.h"
#include "checks/rules/support/Rule.h"

namespace mpilint {
namespace {

llvm::SmallVector<Location> placesOf(const Finding &Found) {
  llvm::SmallVector<Location> Places{Found.Loc};
  for (const Note &Each : Found.Notes)
    Places.push_back(Each.Loc);
  return Places;
}

/// Takes back the findings of a pass that is taken back.
class FindingsKeeper : public Observer {
public:
  explicit FindingsKeeper(Findings &Found) : Found(Found) {}
  size_t checkpoint() override { return Found.size(); }
  void rollBack(size_t Checkpoint) override { Found.truncate(Checkpoint); }

private:
  Findings &Found;
};

class UnitAnalysis {
public:
  UnitAnalysis(ir::Module &Form, const Settings &Options, Advisor &Language, bool JoinsMain)
      : Options(Options), Language(Language), Unit(Form, Options.Project, JoinsMain),
        Rules(makeRules(Shared)) {}
  UnitResult run();
  bool isProgram() const { return static_cast<bool>(Unit.main()); }

private:
  void learnFrom(FunctionRef Definition);
  void learnPlaces();
  void describeImport(Finding &Any) const;
  std::vector<FunctionRef> findEntries();
  Circumstances circumstancesOf(FunctionRef Entry) const;
  void analyze(FunctionRef Entry);
  void analyzeTemplates();
  void replayRanks(Evaluator &Flow, const ReplayPlan &Plan);
  bool replayWith(Evaluator &Flow, const ReplayPlan &Plan, int Processes, int64_t Steps,
                  bool IsExtra = false);

  const Settings &Options;
  Advisor &Language;
  Program Unit;
  Findings Found;
  RuleContext Shared{Unit, Options, Found, Language};
  Learner Lessons{Unit};
  std::vector<std::unique_ptr<Rule>> Rules;
  llvm::DenseSet<FunctionRef> Entered, Skipped, Threads;
  llvm::DenseSet<RecordRef> Guarded; ///< Classes that refuse some process counts.
  /// A unit with a main is a program, so whatever else it defines runs after main's guards.
  ProcessCounts Accepted = Options.Processes;
  bool MainMayRefuseMore = false;
  Tally Covered{Unit};
  Verdict ByCount;
};

void UnitAnalysis::learnFrom(FunctionRef Definition) {
  Evaluator Flow(Unit, Definition, Options.Processes, Lessons);
  Flow.run();
  if (Definition->Is == ir::Function::Constructor && Flow.Counts.refusesAny())
    Guarded.insert(Definition->Class->Members);
}

/// What is stored in members and globals has to be known before the functions that read it.
void UnitAnalysis::learnPlaces() {
  for (FunctionRef Each : Unit.Form.Functions)
    if ((Lessons.setsProcessId(Each) && !Each->IsMain) ||
        (Each->Is == ir::Function::Constructor && !Unit.mpiCallsOf(Each).empty() &&
         (Unit.traitsOf(Each) & Exits)))
      learnFrom(Each);
  Lessons.assumePlaces(Unit.Form.Functions);
}

std::vector<FunctionRef> UnitAnalysis::findEntries() {
  std::vector<FunctionRef> Entries;
  for (FunctionRef Each : Unit.Form.Functions) {
    Threads.insert(Unit.outlineOf(Each).Threads.begin(), Unit.outlineOf(Each).Threads.end());
    if (!Unit.mpiCallsOf(Each).empty())
      for (const auto &Check : Rules)
        Check->scan(Each);
    if (isEntry(Unit, Each))
      Entries.push_back(Each);
    else if (Options.LearnFacts && Lessons.mayLearnFrom(Each))
      learnFrom(Each);
  }
  if (Unit.main().isImported())
    Entries.push_back(Unit.main());
  return callersFirst(Unit, Entries);
}

void assumeInputs(Report &Found, const Totals &Inputs) {
  Found.Message += say(", if the input is {0}", *Inputs.Chosen);
  Found.IsLastResort = Found.When.NeedsCertainInput = true;
  for (NodeRef Division : llvm::make_second_range(Inputs.Divided))
    Found.note(Division->Caret, "that input is shared out here").yieldsOn(Division->Caret);
}

/// False if there is no point in trying further counts.
bool UnitAnalysis::replayWith(Evaluator &Flow, const ReplayPlan &Plan, int Processes, int64_t Steps,
                              bool IsExtra) {
  // Code that is known to assume a count is not run at larger ones, where that would only recur.
  if (Shared.MostProcesses && Processes > Shared.MostProcesses)
    return false;
  const auto Replay = [&](int64_t Allowed) {
    ReplayResult Outcome = replay(Flow, Plan, Processes, Allowed, Options.ReplayTrace);
    for (const Fault &Each : Outcome.Faults)
      for (const auto &Check : Rules)
        Check->fault(Each);
    for (const ShareFault &Each : Outcome.ShareFaults)
      for (const auto &Check : Rules)
        Check->shareFault(Each);
    return Outcome;
  };
  const ReplayResult Outcome = Replay(Steps);
  Totals &Inputs = Flow.Objects.Inputs;
  if (Flow.isWholeProgram() && Processes > 1 && !Inputs.Divided.empty() && Outcome.Faults.empty()) {
    // The most that can be left over, and enough for every rank.
    const llvm::SaveAndRestore Choosing(Inputs.Chosen, std::optional<int64_t>(3 * Processes - 1));
    const size_t Before = Found.size();
    Replay(budget::ShortReplaySteps);
    for (Report &Each : Found.since(Before))
      assumeInputs(Each, Inputs);
  }
  if (Outcome.OutOfBudget && !IsExtra)
    Covered.addGap(GapKind::ReplaySteps, Flow.Entry);
  if (!Outcome.OutOfBudget && Flow.isWholeProgram() && Outcome.IsComplete)
    ByCount.noteCompleteRun(Processes);
  // In a library, the same mistake often shows in another way at the next count.
  return (!Outcome.OutOfBudget || Processes == 1) &&
         (Outcome.Faults.empty() || Flow.isWholeProgram());
}

void UnitAnalysis::replayRanks(Evaluator &Flow, const ReplayPlan &Plan) {
  if (!Plan.isWanted(Flow))
    return;
  if (Flow.Given.IsThread)
    return Covered.addGap(GapKind::Threads, Flow.Entry);
  int64_t Steps = Flow.isWholeProgram() && !Flow.Work.inHurry() ? budget::ReplaySteps
                                                                : budget::ShortReplaySteps;
  llvm::SmallVector<int> Counts = Plan.counts(Flow), LargeCounts = Plan.largeCounts(Flow);
  for (int Processes : Counts)
    if (!replayWith(Flow, Plan, Processes, Steps))
      return;
  // A small program whose faults depend on the count is worth a few more runs, for its verdict.
  if (Steps == budget::ReplaySteps && llvm::any_of(Found.since(0), Verdict::dependsOnCount))
    for (int Processes = 1; Processes <= Verdict::UpTo; ++Processes)
      if (!llvm::is_contained(Counts, Processes) && Flow.Counts.allows(Processes) &&
          !replayWith(Flow, Plan, Processes, budget::ShortReplaySteps, /*IsExtra=*/true))
        break;
  for (int Processes : LargeCounts)
    if (Plan.leavesCallsOut(Flow) && !replayWith(Flow, Plan, Processes, Steps))
      return;
  if (Plan.needsMoreRanks(Flow))
    Covered.addGap(GapKind::ReplayedRanks, Flow.Entry);
}

Circumstances UnitAnalysis::circumstancesOf(FunctionRef Entry) const {
  bool FollowsConstructor = Entry->Class && Entry->Is != ir::Function::Constructor &&
                            Guarded.contains(Entry->Class->Members);
  return {.IsThread = Threads.contains(Entry) || looksLikeThread(Entry),
          .IsGuardedElsewhere = FollowsConstructor || (MainMayRefuseMore && !Entry->IsMain)};
}

/// Each rank is judged by itself, and the calls still count as not analysed.
void UnitAnalysis::analyzeTemplates() {
  llvm::DenseSet<FunctionRef> Done;
  for (auto [Call, Template] : Unit.Form.GenericCalls) {
    if (!Done.insert(Template).second || !Template->isDefined() || Unit.codeOf(Template).TooDeep)
      continue;
    const size_t Before = Found.size();
    FindingsKeeper Keeper(Found);
    Audience Watchers;
    Watchers.add(Keeper);
    for (const auto &Each : Rules)
      Watchers.add(*Each);
    Evaluator Flow(Unit, Template, Accepted, Watchers);
    Flow.run();
    Watchers.entryDone(Evaluation(Flow));
    Found.assignToTemplate(Before, Call);
  }
}

void UnitAnalysis::analyze(FunctionRef Entry) {
  if (Unit.codeOf(Entry).TooDeep)
    return Covered.addGap(GapKind::Nesting, Entry);
  FindingsKeeper Keeper(Found);
  ReplayPlan Plan;
  std::optional<StateDump> Dump;
  Audience Watchers;
  Watchers.add(Keeper);
  for (const auto &Each : Rules)
    Watchers.add(*Each);
  Watchers.add(Plan);
  Watchers.add(Lessons);
  if (Options.StateDump)
    Watchers.add(Dump.emplace(*Options.StateDump));
  const ProcessCounts Wanted = Accepted;
  AcceptedCounts Refusals(Wanted);
  if (Entry->IsMain)
    Watchers.add(Refusals);
  Shared.NeededProcesses = Shared.MostProcesses = 0;
  const size_t Earlier = Found.size();
  Evaluator Flow(Unit, Entry, Wanted, Watchers, circumstancesOf(Entry));
  Flow.run();
  if (Entry->IsMain) {
    Accepted = Refusals.remaining(Flow.Counts);
    MainMayRefuseMore = Refusals.mayRefuseMore();
  }
  if (Flow.Given.IsGuardedElsewhere)
    Covered.addGap(GapKind::UnseenCheck, Entry);
  const Coverage &Seen = Flow.Covered;
  Entered.insert(Seen.Entered.begin(), Seen.Entered.end());
  Skipped.insert(Seen.Skipped.begin(), Seen.Skipped.end());
  if (Flow.Work.exhausted()) {
    Skipped.insert(Seen.Entered.begin(), Seen.Entered.end());
    Covered.add(Evaluation(Flow));
    return Covered.addGap(GapKind::Steps, Entry);
  }
  Watchers.remove(Plan);
  Watchers.remove(Lessons);
  if (Dump)
    Watchers.remove(*Dump);
  replayRanks(Flow, Plan);
  Watchers.entryDone(Evaluation(Flow));
  if (Entry->IsMain)
    for (const Report &Each : Found.since(Earlier))
      ByCount.noteReport(Each);
  Covered.add(Evaluation(Flow));
}

void offerToLibrary(Program &Unit, Facts &Learned) {
  // The editor learns from this how the audit has linked.
  Learned[LinkedKey.str()] = "yes";
  for (FunctionRef Each : Unit.Form.Functions)
    // A wrapper's faults are better shown where it is called.
    if (ir::isExported(Each) && (Unit.traitsOf(Each) & UsesMpi) &&
        !Summary::parse(Learned[(SummaryKey + Each->LongNames->Link).str()]).Wraps)
      Learned[(LinkedKey + ir::symbolOf(Each)).str()] = "yes";
}

UnitResult UnitAnalysis::run() {
  learnPlaces();
  Language.checkSyntax(Unit, Options, Found);
  const std::vector<FunctionRef> Entries = findEntries();
  const bool HasMain = !Entries.empty() && Entries.front()->IsMain;
  for (FunctionRef Each : Entries) {
    // What this unit's own calls leave out, those of another may not.
    bool HasOtherCallers = Each->IsExternal && !Each->IsInstance &&
                           ((!HasMain && !Each->IsInline) || Covered.hasUnreachedCalls(Each));
    if (!Entered.contains(Each) || Skipped.contains(Each) || HasOtherCallers)
      analyze(Each);
    else if (Options.LearnFacts && Lessons.mayLearnFrom(Each))
      learnFrom(Each);
  }
  for (FunctionRef Each : Unit.Form.Initializers)
    if (Covered.hasUnreachedCalls(Each))
      analyze(Each);

  analyzeTemplates();

  const KeptHandles Kept(Unit);
  for (const KeptHandles::Maker &Each : Kept.makers())
    for (const auto &Check : Rules)
      Check->kept(Kept, Each);
  UnitResult Result;
  std::vector<Report> Standing = Found.settle(Unit.Form);
  if (Unit.main())
    ByCount.announce(Standing, Unit.main()->Loc, Options.Processes, Accepted);
  Language.vetFixes(Unit, Standing);
  Result.Findings.assign(Standing.begin(), Standing.end());
  for (Finding &Each : Result.Findings)
    describeImport(Each);
  Covered.conclude(Result);
  if (Options.LearnFacts) {
    Result.Learned = Lessons.facts(Unit.Form.Functions);
    Kept.addFacts(Result.Learned);
    if (Options.StoreModule == Linking::Library)
      offerToLibrary(Unit, Result.Learned);
  }
  Result.Asked = Unit.Project.questions();
  return Result;
}

void UnitAnalysis::describeImport(Finding &Any) const {
  Any.IsImported = Any.Loc.isImported();
  const Position Where = Unit.Form.locate(Any.Loc);
  for (FunctionRef Each : Entered)
    if (Any.IsImported && Each.isImported() && Each->Name != "operator()")
      if (const Position Begin = Unit.Form.locate(Each->Loc);
          Begin.File == Where.File && Begin.Line <= Where.Line &&
          Where.Line <= Unit.Form.locate(Each->Body->end()).Line)
        Any.Function = std::max(Any.Function, Each->LongNames->Qualified);
}

/// Tells the units through which a program's findings lead.
void addBlame(const ir::Module &Form, UnitResult &Result) {
  for (const Finding &Found : Result.Findings)
    for (Location Each : placesOf(Found))
      if (Each.isImported())
        Result.Learned[(BlamedKey + Form.locate(Each).File).str()] = "yes";
}

/// A unit that is part of a small program is judged again from main, as if they were one file. That
/// gives it the guards and values of its callers, and the fixes that need its text.
void judgeWithMain(ir::Module &Form, const Settings &Options, Advisor &Language,
                   UnitResult &Alone) {
  Inquiry Project(Options.Project);
  const bool IsOfInterest =
      !Alone.Findings.empty() || !Project.ask(BlamedKey + Form.pathOf(Form.MainFile)).empty();
  const bool HasMain = IsOfInterest && !Project.ask(CodeKey + "main").empty();
  Alone.Asked.insert(Project.questions().begin(), Project.questions().end());
  if (!HasMain)
    return;
  Settings Again = Options;
  Again.LearnFacts = false;
  UnitResult Joined = UnitAnalysis(Form, Again, Language, /*JoinsMain=*/true).run();
  Alone.Asked.merge(Joined.Asked);
  // The rest are for their own units to tell, but an editor shows one file by itself.
  std::erase_if(Joined.Findings, [&](const Finding &Found) {
    return Found.IsImported && (!Options.MainFileOnly ||
                                llvm::all_of(placesOf(Found), std::mem_fn(&Location::isImported)));
  });
  Alone.Findings = std::move(Joined.Findings);
}

} // namespace

void UnitResult::forEachLocation(llvm::function_ref<void(Location &)> Visit) {
  const auto VisitEdits = [&](Fix &Edits) {
    for (Edit &Each : Edits) {
      Visit(Each.Begin);
      Visit(Each.End);
    }
  };
  for (Finding &Found : Findings) {
    Visit(Found.Loc);
    VisitEdits(Found.Edits);
    for (Note &Each : Found.Notes) {
      Visit(Each.Loc);
      VisitEdits(Each.Edits);
    }
    for (Timeline::Step &Each : Found.Ranks.Steps)
      Visit(Each.Loc);
  }
  for (Gap &Each : Gaps)
    Visit(Each.Loc);
  for (Location &Each : llvm::concat<Location>(CallSites, EvaluatedCalls, ReplayedCalls))
    Visit(Each);
}

UnitResult analyzeModule(ir::Module &Form, const Settings &Options, Advisor &Language) {
  UnitAnalysis First(Form, Options, Language, /*JoinsMain=*/false);
  UnitResult Result = First.run();
  if (Options.StoreModule == Linking::All ||
      (Options.StoreModule != Linking::None && !First.isProgram()))
    Result.Stored = exportModule(Form, Options.StoreModule, Result.Learned);
  if (Options.StoreModule == Linking::All)
    addBlame(Form, Result);
  if (!First.isProgram() && Options.Project)
    judgeWithMain(Form, Options, Language, Result);
  return Result;
}

} // namespace mpilint
