//===- Explore.cpp - Following all paths through a function ---------------===//
// Paths advance in step, lowest position first, so that they meet at every join.
//===----------------------------------------------------------------------===//
#include "checks/ir/Budgets.h"
#include "checks/flow/Evaluator.h"

using namespace clang;

namespace mpilint {

Evaluator::Evaluator(Program &Unit, const FunctionDecl &Entry, const ProcessCounts &Counts,
                     Observer &Watcher)
    : Unit(Unit), Entry(Entry), Counts(Counts), Watcher(&Watcher), StepLimit(budget::Steps),
      LeisureLimit(budget::LeisurelySteps), Startup(Unit.startupOf(&Entry)) {
  Marks From = isWholeProgram() ? 0 : Supplied;
  for (const ParmVarDecl *Param : Entry.parameters()) {
    Shape Type = Unit.shapeOf(Param->getType());
    Key Name = mix(0x70, Arguments.size());
    bool IsArgc = isWholeProgram() && Arguments.empty();
    Arguments.push_back(IsArgc ? Value::number(Pool.symbol(Name, 0, {1, IntShape.range().High}))
                               : unknown(Type, Name, From));
  }
  findIntercommunicators();
}

/// The question may come after the calls that it explains, so it is looked for beforehand.
void Evaluator::findIntercommunicators() {
  for (const Expr *Node : Unit.outlineOf(&Entry).MpiCalls) {
    CallSyntax Call = *CallSyntax::of(Node);
    const Procedure *Proc = procedureOf(Call.Callee);
    if (!Proc || !Proc->is(Action::Remote) || Call.Args.empty())
      continue;
    for (auto [Param, Given] : llvm::zip(Entry.parameters(), Arguments))
      if (Param == declarationOf(Call.Args.front()))
        Intercommunicators.insert(Given.Amount.key());
  }
}

void Evaluator::chargeFor(const State &S) {
  // A step's own cost covers a state of ordinary size.
  constexpr int64_t OrdinarySize = 128;
  int64_t Size = std::ssize(S.Blocks) + std::ssize(S.Handles) + std::ssize(S.Loans);
  Steps += std::max<int64_t>(Size - OrdinarySize, 0) / 4;
}

bool Evaluator::inHurry() const { return Steps > LeisureLimit; }

State Evaluator::initialState() {
  State S;
  S.Mpi = isWholeProgram() ? Phase::NotStarted : Phase::Unknown;
  S.Frames.push_back({.Runs = Startup.get(),
                      .Registers = std::make_shared<std::vector<Value>>(Startup->Registers)});
  for (auto [Number, Given] : llvm::zip(Startup->Params, Arguments))
    S.top().set(Number, Given);
  for (Reg Number : {Startup->This, Startup->Into})
    if (Number != NoReg)
      S.top().set(Number, Value::number(Pool.symbol(mix(0x74, Number), Supplied, {1, Range::Max})));
  if (IsGuardedElsewhere)
    S.Path.assume(Pool, Pool.symbol(mix(0x67), Sized, {0, 1}));
  return S;
}

void Evaluator::run() {
  Frontier Waiting;
  Waiting[0].push_back(initialState());
  explore(Waiting, 0, Startup->end());
  for (State &S : Waiting[Startup->end()]) {
    checkUnreachable(S, Entry.getBody()->getEndLoc());
    Watcher->finished(*this, S, S.LeftAt);
  }
  Watcher->entryDone(*this);
}

static void moveTo(Evaluator::Frontier &Waiting, unsigned Target, Paths &Here) {
  for (State &S : Here) {
    S.top().jumpTo(Target);
    Waiting[Target].push_back(std::move(S));
  }
  Here.clear();
}

void Evaluator::explore(Frontier &Waiting, unsigned Begin, unsigned End) {
  for (auto Next = Waiting.lower_bound(Begin); Next != Waiting.end() && Next->first < End;
       Next = Waiting.lower_bound(Begin)) {
    Paths Here = std::move(Next->second);
    Waiting.erase(Next);
    settle(Here);
    runFrom(std::move(Here), Waiting, End);
  }
}

bool Evaluator::aborts(const State &S) {
  if (!Replaying && !S.IsAside) {
    Counts.noteAbort(S.Path);
    Watcher->aborted(*this, S);
  }
  return true;
}

void Evaluator::runFrom(Paths Here, Frontier &Waiting, unsigned End) {
  while (!Here.empty() && !exhausted()) {
    const Code &Runs = *Here.front().top().Runs;
    unsigned Pc = Here.front().top().Pc;
    const Instruction &Step = Runs.Body[Pc];
    Steps += std::ssize(Here);
    if (Step.IsRevisited)
      VisitedLabels.insert(Here.front().top().instance());
    if (!Replaying && inHurry() && Covered.Hurried.isInvalid())
      Covered.Hurried = Here.front().top().loc();
    switch (Step.Does) {
    case Op::Jump:
      if (Step.Imm <= Pc)
        return jumpBack(std::move(Here), Waiting);
      return moveTo(Waiting, Step.Imm, Here);
    case Op::Aside:
      stepAside(Here, Waiting);
      break;
    case Op::LoopBack:
      return;
    case Op::Return:
      if (Runs.Function == &Entry && Here.front().Frames.size() == 2)
        for (State &S : Here)
          S.LeftAt = Step.Node;
      return moveTo(Waiting, Runs.end(), Here);
    case Op::LoopEnter:
      return exploreLoop(std::move(Here), Waiting);
    case Op::Branch:
      branch(Here, Waiting);
      break;
    case Op::Call:
      call(Here);
      break;
    default:
      llvm::erase_if(Here, [&](State &S) { return !execute(S) && aborts(S); });
    }
    ++Pc;
    if (Pc >= End || Runs.Body[Pc].IsJoin)
      return moveTo(Waiting, Pc, Here);
    for (State &S : Here)
      S.top().Pc = Pc;
  }
}

Term Evaluator::condition(const State &S) {
  return Pool.isTrue(identity(S, S.top()[S.top().current().A]));
}

void Evaluator::take(State &S, Term Condition, bool Holds) {
  S.Path.assume(Pool, Condition, Holds);
  resolveTests(S, Condition);
}

void Evaluator::branch(Paths &Here, Frontier &Waiting) {
  const Frame &Top = Here.front().top();
  const Instruction &Step = Top.current();
  // An unknown condition may well be tied to an earlier one in ways that we cannot see, so the
  // paths that such conditions made must not be combined with both of its outcomes.
  if (Here.size() > 1 && (Top.Runs->Regions[Step.Region].Involves & (UsesMpi | Leaves | Exits))) {
    auto Unsure = std::partition(Here.begin(), Here.end(), [&](const State &S) {
      Term Condition = condition(S);
      return !Condition.has(Opaque | Counted) || S.Path.decide(Pool, Condition).has_value();
    });
    Paths Related(std::make_move_iterator(Unsure), std::make_move_iterator(Here.end()));
    Here.erase(Unsure, Here.end());
    mergeRelated(Related, Opaque | Counted);
    std::move(Related.begin(), Related.end(), std::back_inserter(Here));
  }
  Paths Taken, NotTaken;
  for (State &S : Here) {
    Term Condition = condition(S);
    std::optional<bool> Known = S.Path.decide(Pool, Condition);
    Steps += std::ssize(S.Path.all()) / 8;
    if (!Known) {
      Watcher->forked(*this, S, Condition);
      LeavesBySize |=
          Condition.marks() == Sized && (S.top().Runs->Regions[Step.Region].Involves & Leaves);
      OneRankTestedSize |=
          Condition.marks() == Sized &&
          llvm::any_of(S.Path.all(), [](const Guard &Each) { return Each.Of->From == Ranked; });
      take(NotTaken.emplace_back(S), Condition, false);
      take(S, Condition, true);
    }
    (Known.value_or(true) ? Taken : NotTaken).push_back(std::move(S));
  }
  Here = std::move(Taken);
  if (!NotTaken.empty())
    moveTo(Waiting, Step.Imm, NotTaken);
}

void Evaluator::call(Paths &Here) {
  const Frame &Top = Here.front().top();
  const CallSite &Site = Top.Runs->Calls[Top.current().Imm];
  const FunctionDecl *Callee = calleeOf(Here.front(), Site);
  if (llvm::any_of(llvm::drop_begin(Here),
                   [&](const State &S) { return calleeOf(S, Site) != Callee; }))
    Callee = nullptr;
  const Code *Inner = codeToEnter(Here.front(), Callee);
  if (!Inner) {
    llvm::erase_if(Here, [&](State &S) { return !callWithoutEntering(S, Callee) && aborts(S); });
    return;
  }
  for (State &S : Here)
    enter(S, *Inner);
  Frontier Waiting;
  Waiting[0] = std::move(Here);
  explore(Waiting, 0, Inner->end());
  Here = std::move(Waiting[Inner->end()]);
  if (Inner->Function != &Entry || Here.empty() || Here.front().Frames.size() > 2)
    settle(Here);
  for (State &S : Here)
    leave(S);
}

} // namespace mpilint
