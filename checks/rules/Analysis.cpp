#include "checks/rules/Analysis.h"
#include "checks/flow/Budgets.h"
#include "checks/flow/Learner.h"
#include "checks/flow/Threads.h"
#include "checks/replay/Replay.h"
#include "checks/rules/FixVetting.h"
#include "checks/rules/Rule.h"
#include "checks/rules/Tally.h"

using namespace clang;

namespace mpilint {
namespace {

/// Passes each of the evaluator's announcements to every observer.
class Audience : public Observer {
public:
  explicit Audience(Findings &Found) : Found(Found) {}

  void mpiCall(Evaluator &Flow, const State &Now, const MpiCall &Call) override {
    tell(&Observer::mpiCall, Flow, Now, Call);
  }
  void otherCall(Evaluator &Flow, const State &Now, const CallSite &Site,
                 ArrayRef<Value> Args) override {
    tell(&Observer::otherCall, Flow, Now, Site, Args);
  }
  void access(Evaluator &Flow, const State &Now, const Access &Made) override {
    tell(&Observer::access, Flow, Now, Made);
  }
  void objectEnds(Evaluator &Flow, const State &Now, ObjectId Id, Ending How,
                  SourceLocation At) override {
    tell(&Observer::objectEnds, Flow, Now, Id, How, At);
  }
  void handleLost(Evaluator &Flow, const State &Now, const HandleState &Handle, Ending How,
                  SourceLocation At) override {
    tell(&Observer::handleLost, Flow, Now, Handle, How, At);
  }
  void computed(Evaluator &Flow, const State &Now, const Instruction &Step, const Value &Left,
                const Value &Right, const Value &Result) override {
    tell(&Observer::computed, Flow, Now, Step, Left, Right, Result);
  }
  void stored(Evaluator &Flow, const State &Now, const ValueDecl &Place,
              const Value &Stored) override {
    tell(&Observer::stored, Flow, Now, Place, Stored);
  }
  void forked(Evaluator &Flow, const State &Now, Term Condition) override {
    tell(&Observer::forked, Flow, Now, Condition);
  }
  void finished(Evaluator &Flow, const State &Now, const Stmt *Node) override {
    tell(&Observer::finished, Flow, Now, Node);
  }
  void aborted(Evaluator &Flow, const State &Now) override { tell(&Observer::aborted, Flow, Now); }
  void entryDone(Evaluator &Flow) override { tell(&Observer::entryDone, Flow); }
  size_t checkpoint() override { return Found.size(); }
  void rollBack(size_t Checkpoint) override {
    Found.truncate(Checkpoint);
    tell(&Observer::rollBack, Checkpoint);
  }

  std::vector<Observer *> Listeners;

private:
  template <typename Event, typename... Details> void tell(Event Announce, Details &&...About) {
    for (Observer *Each : Listeners)
      (Each->*Announce)(About...);
  }

  Findings &Found;
};

class UnitAnalysis {
public:
  UnitAnalysis(ASTContext &Context, const Settings &Options);
  UnitResult run();

private:
  bool isProcessId(const Expr *Node, bool RankOnly = false);
  bool isEntry(const FunctionDecl &Definition);
  std::vector<const FunctionDecl *> callersFirst(ArrayRef<const FunctionDecl *> Entries);
  void learnFrom(const FunctionDecl &Definition);
  void analyze(const FunctionDecl &Entry);
  void replayRanks(Evaluator &Flow, const ReplayPlan &Plan);
  bool replayWith(Evaluator &Flow, const ReplayPlan &Plan, int Processes, int64_t Steps);
  bool mentionsMpi(const FunctionDecl &Definition);

  const Settings &Options;
  Program Unit;
  Findings Found;
  RuleContext Shared{Unit, Options, Found};
  Learner Lessons{Unit};
  std::vector<std::unique_ptr<Rule>> Rules;
  llvm::DenseSet<const FunctionDecl *> Entered, Skipped, Threads;
  llvm::DenseSet<const DeclContext *> Guarded; ///< Classes that refuse some process counts.
  bool MainRefusesCounts = false, MainLeavesBySize = false;
  llvm::DenseSet<const FunctionDecl *> NamedFromMain;
  Tally Covered{Unit};
};

UnitAnalysis::UnitAnalysis(ASTContext &Context, const Settings &Options)
    : Options(Options), Unit(Context, Options.Project) {
#define CHECK(Id, Name, Summary)                                                                   \
  if (Options.Enabled[static_cast<size_t>(Check::Id)])                                             \
    Rules.push_back(make##Id(Shared));
#include "checks/rules/Checks.def"
}

bool UnitAnalysis::isProcessId(const Expr *Node, bool RankOnly) {
  const auto *Call = dyn_cast<CallExpr>(Node->IgnoreParenCasts());
  const ValueDecl *Place = integerPlace(Node->IgnoreParenCasts());
  const std::optional<Holding> &Held =
      Place && Unit.shapeOf(Place->getType()).Bytes == 4 ? Unit.holdingOf(Place)
      : Call && Call->getDirectCallee() ? Unit.summaryOf(Call->getDirectCallee()).Returns
                                        : std::nullopt;
  return Held && (Held->Holds == Holding::Rank || (!RankOnly && Held->Holds == Holding::Size));
}

/// A function without MPI calls can still misuse a rank or size that was stored for it.
bool UnitAnalysis::isEntry(const FunctionDecl &Definition) {
  Traits Involves = Unit.traitsOf(&Definition);
  bool Wanted = (Involves & UsesMpi) || !Unit.outlineOf(&Definition).MpiCalls.empty();
  if (Wanted || !Unit.Mpi.isIncluded())
    return Wanted;
  forEachStatement(Definition, [&](const Stmt &Node) {
    if (const auto *Test = dyn_cast<BinaryOperator>(&Node); Test && Test->isComparisonOp())
      Wanted |= (Involves & Collectives) && isProcessId(Test->getLHS(), /*RankOnly=*/true);
    else if (Test && (Test->getOpcode() == BO_Shl || Test->getOpcode() == BO_Mul))
      Wanted |= (Test->getOpcode() == BO_Shl ||
                 declarationOf(Test->getLHS()) == declarationOf(Test->getRHS())) &&
                isProcessId(Test->getRHS());
    else if (const auto *Not = dyn_cast<UnaryOperator>(&Node))
      Wanted |= Not->getOpcode() == UO_LNot && (Involves & Collectives) &&
                isProcessId(Not->getSubExpr(), /*RankOnly=*/true);
    else if (const auto *Cast = dyn_cast<CastExpr>(&Node))
      Wanted |= Cast->getCastKind() == CK_IntegralCast &&
                Unit.shapeOf(Cast->getType()).Bytes <= 2 && isProcessId(Cast->getSubExpr());
    else if (const auto *Element = dyn_cast<ArraySubscriptExpr>(&Node))
      Wanted |= Element->getBase()->IgnoreParenImpCasts()->getType()->isConstantArrayType() &&
                isProcessId(Element->getIdx());
  });
  return Wanted;
}

/// A helper is best judged in its callers, whose guards and values it then has.
std::vector<const FunctionDecl *>
UnitAnalysis::callersFirst(ArrayRef<const FunctionDecl *> Entries) {
  llvm::DenseSet<const FunctionDecl *> Unvisited(Entries.begin(), Entries.end());
  std::vector<const FunctionDecl *> Order;
  for (const FunctionDecl *Root : llvm::reverse(Entries)) {
    SmallVector<std::pair<const FunctionDecl *, size_t>> Stack;
    if (Unvisited.erase(Root))
      Stack.emplace_back(Root, 0);
    while (!Stack.empty()) {
      auto &[Function, Next] = Stack.back();
      const auto &Callees = Unit.outlineOf(Function).Callees;
      if (Next == Callees.size())
        Order.push_back(Stack.pop_back_val().first);
      else if (const FunctionDecl *Callee = Unit.definitionOf(Callees[Next++]);
               Unvisited.erase(Callee))
        Stack.emplace_back(Callee, 0);
    }
  }
  std::reverse(Order.begin(), Order.end());
  if (auto Main = llvm::find_if(Order, [](const FunctionDecl *Each) { return Each->isMain(); });
      Main != Order.end())
    std::rotate(Order.begin(), Main, Main + 1);
  return Order;
}

bool UnitAnalysis::mentionsMpi(const FunctionDecl &Definition) {
  const Outline &Body = Unit.outlineOf(&Definition);
  return Body.NamesMpiTypes || !Body.MpiCalls.empty() || llvm::any_of(Body.Callees, procedureOf);
}

void UnitAnalysis::learnFrom(const FunctionDecl &Definition) {
  Evaluator Flow(Unit, Definition, Options.Processes, Lessons);
  Flow.run();
  if (isa<CXXConstructorDecl>(Definition) && Flow.Counts.refusesAny())
    Guarded.insert(Definition.getParent());
}

/// False if there is no point in trying further counts.
bool UnitAnalysis::replayWith(Evaluator &Flow, const ReplayPlan &Plan, int Processes,
                              int64_t Steps) {
  ReplayResult Outcome = replay(Flow, Plan, Processes, Steps);
  for (const Fault &Each : Outcome.Faults)
    for (const auto &Check : Rules)
      Check->fault(Each);
  if (Outcome.OutOfBudget)
    Covered.addGap(GapKind::ReplaySteps, Flow.Entry);
  // Code that is known to assume a count is not run at the others, where that would only recur.
  return (!Outcome.OutOfBudget || Processes == 1) && Outcome.Faults.empty() &&
         !(Shared.NeededProcesses && Processes >= Shared.NeededProcesses);
}

void UnitAnalysis::replayRanks(Evaluator &Flow, const ReplayPlan &Plan) {
  if (!Plan.isWanted(Flow))
    return;
  if (Flow.IsThread)
    return Covered.addGap(GapKind::Threads, Flow.Entry);
  int64_t Steps =
      Flow.isWholeProgram() && !Flow.inHurry() ? budget::ReplaySteps : budget::ShortReplaySteps;
  SmallVector<int> Counts = Plan.counts(Flow), LargeCounts = Plan.largeCounts(Flow);
  for (int Processes : Counts)
    if (!replayWith(Flow, Plan, Processes, Steps))
      return;
  for (int Processes : LargeCounts)
    if (Plan.leavesCallsOut(Flow) && !replayWith(Flow, Plan, Processes, Steps))
      return;
  if (Plan.needsMoreRanks(Flow))
    Covered.addGap(GapKind::ReplayedRanks, Flow.Entry);
}

void UnitAnalysis::analyze(const FunctionDecl &Entry) {
  if (Unit.codeOf(&Entry).TooDeep)
    return Covered.addGap(GapKind::Nesting, Entry);
  ReplayPlan Plan;
  Audience Watchers(Found);
  for (const auto &Each : Rules)
    Watchers.Listeners.push_back(Each.get());
  Watchers.Listeners.insert(Watchers.Listeners.end(), {&Plan, &Lessons});
  Shared.NeededProcesses = 0;
  Evaluator Flow(Unit, Entry, Options.Processes, Watchers);
  Flow.IsThread = Threads.contains(&Entry) || looksLikeThread(Entry);
  Flow.IsGuardedElsewhere =
      MainRefusesCounts || (MainLeavesBySize && !NamedFromMain.contains(&Entry)) ||
      (Guarded.contains(Entry.getParent()) && !isa<CXXConstructorDecl>(Entry));
  Flow.run();
  // A unit with a main is a program, so whatever else it defines runs after main's guards.
  if (Entry.isMain()) {
    MainRefusesCounts = Flow.Counts.refusesAny();
    MainLeavesBySize = Flow.LeavesBySize;
    for (const FunctionDecl *Each : Unit.reachableFrom(&Entry))
      NamedFromMain.insert(Each);
  }
  Entered.insert(Flow.Entered.begin(), Flow.Entered.end());
  Skipped.insert(Flow.Skipped.begin(), Flow.Skipped.end());
  if (Flow.exhausted()) {
    Skipped.insert(Flow.Entered.begin(), Flow.Entered.end());
    Covered.add(Flow);
    return Covered.addGap(GapKind::Steps, Entry);
  }
  Watchers.Listeners.resize(Rules.size());
  replayRanks(Flow, Plan);
  Watchers.entryDone(Flow);
  Covered.add(Flow);
}

UnitResult UnitAnalysis::run() {
  const Definitions Defined = findDefinitions(Unit, Options.MainFileOnly);
  ArrayRef<const FunctionDecl *> Functions = Defined.Functions;
  for (const FunctionDecl *Each : Functions)
    if ((Lessons.setsProcessId(*Each) && !Each->isMain()) ||
        (isa<CXXConstructorDecl>(Each) && !Unit.outlineOf(Each).MpiCalls.empty() &&
         (Unit.traitsOf(Each) & Exits)))
      learnFrom(*Each);
  Lessons.assumePlaces(Functions);

  const SourceManager &Sources = Unit.Context.getSourceManager();
  std::vector<const FunctionDecl *> Entries;
  for (const FunctionDecl *Each : Functions) {
    Threads.insert(Unit.outlineOf(Each).Threads.begin(), Unit.outlineOf(Each).Threads.end());
    if (mentionsMpi(*Each))
      for (const auto &Check : Rules)
        Check->scan(*Each);
    if (isEntry(*Each))
      Entries.push_back(Each);
    else if (Options.LearnFacts && Lessons.mayLearnFrom(*Each))
      learnFrom(*Each);
  }
  bool HasMain = llvm::any_of(Entries, [](const FunctionDecl *Each) { return Each->isMain(); });
  for (const FunctionDecl *Each : callersFirst(Entries)) {
    bool HasOtherCallers = !HasMain && Each->isExternallyVisible() && !Each->isInlined() &&
                           !Each->isTemplateInstantiation();
    // What this unit's own calls leave out, those of another may not.
    HasOtherCallers |= Each->isExternallyVisible() && !Each->isTemplateInstantiation() &&
                       Covered.hasUnreachedCalls(*Each);
    if (!Entered.contains(Each) || Skipped.contains(Each) || HasOtherCallers)
      analyze(*Each);
    else if (Options.LearnFacts && Lessons.mayLearnFrom(*Each))
      learnFrom(*Each);
  }
  for (const FunctionDecl *Each : Defined.Initializers)
    if (Covered.hasUnreachedCalls(*Each))
      analyze(*Each);
  for (const auto &Check : Rules)
    Check->scanUnit(Defined);

  UnitResult Result;
  std::vector<Report> Standing = Found.settle(Sources);
  vetFixes(Unit, Defined, Standing);
  Result.Findings.assign(Standing.begin(), Standing.end());
  Covered.conclude(Defined, Result);
  if (Options.LearnFacts)
    Result.Learned = Lessons.facts(Functions);
  Result.Asked = std::move(Unit.Asked);
  return Result;
}

} // namespace

UnitResult analyzeUnit(ASTContext &Context, const Settings &Options) {
  return UnitAnalysis(Context, Options).run();
}

} // namespace mpilint
