#include "checks/flow/Evaluator.h"

namespace mpilint {

static void moveTo(Frontier &Waiting, unsigned Target, Paths &Here) {
  for (State &S : Here) {
    S.top().jumpTo(Target);
    Waiting[Target].push_back(std::move(S));
  }
  Here.clear();
}

void Explorer::explore(Frontier &Waiting, unsigned Begin, unsigned End) {
  for (auto Next = Waiting.lower_bound(Begin); Next != Waiting.end() && Next->first < End;
       Next = Waiting.lower_bound(Begin)) {
    Paths Here = std::move(Next->second);
    Waiting.erase(Next);
    Flow.Joins.settle(Here);
    runFrom(std::move(Here), Waiting, End);
  }
}

bool Explorer::aborts(const State &S) {
  if (policy().CoversAllCode && !S.IsAside) {
    Flow.Counts.noteAbort(S.Path);
    watcher().aborted({Flow, S});
  }
  if (const Instruction &Step = S.top().current();
      policy().HasPartners && Step.Does == Op::Halt && Step.Node && Thrown.size() < budget::Paths)
    Thrown.push_back(S);
  return true;
}

void Explorer::runFrom(Paths Here, Frontier &Waiting, unsigned End) {
  while (!Here.empty() && !Flow.Work.exhausted()) {
    const LinkedCode &Runs = *Here.front().top().Runs;
    unsigned Pc = Here.front().top().Pc;
    const Instruction &Step = Runs.Body[Pc];
    Flow.Work.spend(std::ssize(Here));
    if (Step.IsRevisited)
      Flow.Asides.noteLabel(Here.front());
    if (policy().CoversAllCode && Flow.Work.inHurry() && !Flow.Covered.Hurried.isValid())
      Flow.Covered.Hurried = Here.front().top().loc();
    switch (Step.Does) {
    case Op::Jump:
      if (Step.Imm <= Pc)
        return Flow.Asides.jumpBack(std::move(Here), Waiting);
      return moveTo(Waiting, Step.Imm, Here);
    case Op::Aside:
      Flow.Asides.stepAside(Here, Waiting);
      break;
    case Op::LoopBack:
      return;
    case Op::Return:
      if (Runs.Of == Flow.Entry && Here.front().Frames.size() == 2)
        for (State &S : Here)
          S.LeftAt = &Step;
      return moveTo(Waiting, Runs.end(), Here);
    case Op::LoopEnter:
      return Flow.Loops.exploreLoop(std::move(Here), Waiting);
    case Op::Branch:
      branch(Here, Waiting);
      break;
    case Op::Call:
      call(Here);
      break;
    default:
      llvm::erase_if(Here, [&](State &S) { return !Flow.Steps.execute(S) && aborts(S); });
    }
    ++Pc;
    if (Pc >= End || Runs.Body[Pc].IsJoin)
      return moveTo(Waiting, Pc, Here);
    for (State &S : Here)
      S.top().Pc = Pc;
  }
}

Term Explorer::condition(const State &S) {
  const Value &Tested = S.top()[S.top().current().A];
  if (Tested.From.FromRest)
    Flow.Steps.trace(S, Tested, {});
  return Pool.isTrue(identity(S, Tested));
}

void Explorer::take(State &S, Term Condition, bool Holds) {
  S.Path.assume(Pool, Condition, Holds);
  Flow.Requests.resolveTests(S, Condition);
}

void Explorer::branch(Paths &Here, Frontier &Waiting) {
  const Frame &Top = Here.front().top();
  const Instruction &Step = Top.current();
  // An unknown condition may well be tied to an earlier one in ways that we cannot see, so the
  // paths that such conditions made must not be combined with both of its outcomes.
  if (Here.size() > 1 && (Top.region().Involves & (UsesMpi | Leaves | Exits))) {
    auto Unsure = std::partition(Here.begin(), Here.end(), [&](const State &S) {
      Term Condition = condition(S);
      return !Condition.has(Opaque | Counted) || S.Path.decide(Pool, Condition).has_value();
    });
    Paths Related(std::make_move_iterator(Unsure), std::make_move_iterator(Here.end()));
    Here.erase(Unsure, Here.end());
    Flow.Joins.mergeRelated(Related, Opaque | Counted);
    std::move(Related.begin(), Related.end(), std::back_inserter(Here));
  }
  Paths Taken, NotTaken;
  for (State &S : Here) {
    Term Condition = condition(S);
    std::optional<bool> Known = S.Path.decide(Pool, Condition);
    Flow.Work.spend(std::ssize(S.Path.all()) / 8);
    if (!Known) {
      watcher().forked({Flow, S}, Condition);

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

void Explorer::call(Paths &Here) {
  const Frame &Top = Here.front().top();
  const CallSite &Site = Top.site();
  FunctionRef Callee = Flow.Calls.calleeOf(Here.front(), Site);
  if (llvm::any_of(llvm::drop_begin(Here),
                   [&](const State &S) { return Flow.Calls.calleeOf(S, Site) != Callee; }))
    Callee = nullptr;
  const LinkedCode *Inner = Flow.Calls.codeToEnter(Here.front(), Callee);
  if (!Inner) {
    llvm::erase_if(
        Here, [&](State &S) { return !Flow.Calls.callWithoutEntering(S, Callee) && aborts(S); });
    return;
  }
  for (State &S : Here)
    Flow.Calls.enter(S, *Inner);
  Frontier Waiting;
  Waiting[0] = std::move(Here);
  explore(Waiting, 0, Inner->end());
  Here = std::move(Waiting[Inner->end()]);
  if (Inner->Of != Flow.Entry || Here.empty() || Here.front().Frames.size() > 2)
    Flow.Joins.settle(Here);
  for (State &S : Here)
    Flow.Calls.leave(S);
}

} // namespace mpilint
