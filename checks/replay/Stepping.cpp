#include "checks/replay/Stepping.h"
#include "checks/replay/Posting.h"
#include "checks/replay/World.h"

namespace mpilint {

static void goOnAsOne(Evaluator &Flow, State &S, Paths &&Many) {
  S = Flow.Joins.mergeAll(std::move(Many));
  // The next rank runs the same loops from their start.
  S.Path.dropAbout(Counted);
}

static void stepOver(World &Run, int Rank, unsigned End) {
  Evaluator &Flow = Run.Flow;
  State &S = Run[Rank].S;
  unsigned Begin = S.top().Pc;
  Flow.Work.chargeFor(S);
  Run.Inputs = S.Path;
  Flow.Walk.Thrown.clear();
  Frontier Waiting;
  Waiting[Begin].push_back(S);
  Flow.Walk.explore(Waiting, Begin, End);
  if (Flow.Work.exhausted())
    return Run.stopAtBudget();
  std::erase_if(Waiting, [](const auto &Each) { return Each.second.empty(); });
  if (Waiting.empty())
    return Run.Throws.endOrCatch(Run, Rank, std::move(Flow.Walk.Thrown));
  Run.Throws.tryOtherwise(Run, Rank, std::move(Flow.Walk.Thrown));
  if (Waiting.size() > 1) {
    Run.Trace.step(Rank, S, "follows one of several ways out of this statement");
    Run.Branches.noteDroppedPaths();
  }
  auto Next = Waiting.lower_bound(End);
  goOnAsOne(Flow, S, std::move((Next == Waiting.end() ? Waiting.begin() : Next)->second));
}

static void finish(World &Run, int Rank) {
  Run[Rank].Is = Process::Finished;
  Run.Trace.step("rank " + llvm::Twine(Rank) + " finishes");
}

/// Whether the call that is next ends a program that has done its work.
static bool exitsWell(const State &S, FunctionRef Callee) {
  const CallSite &Site = S.top().site();
  return S.Mpi == Phase::Finalized && Callee && Callee->IsLibrary && Site.Args.size() == 1 &&
         libraryFunction(Callee->Name).Model == LibraryModelKind::Exit &&
         S.top()[Site.Args[0]].isNull();
}

static void stepCall(World &Run, int Rank) {
  Evaluator &Flow = Run.Flow;
  State &S = Run[Rank].S;
  FunctionRef Callee = Flow.Calls.calleeOf(S, S.top().site());
  bool Communicates = Flow.Unit.traitsOf(Callee) & Communicating;
  if (const MpiCall *Call = Communicates ? Flow.Calls.asMpiCall(S, Callee) : nullptr)
    return beginCall(Run, Rank, *Call);
  if (exitsWell(S, Callee))
    return finish(Run, Rank);
  // In a program's helpers too, a condition on the input is better followed than merged.
  const bool Follows =
      Communicates || S.Frames.size() == 1 || (Flow.isWholeProgram() && !Flow.Work.inHurry());
  if (const LinkedCode *Inner = Follows ? Flow.Calls.codeToEnter(S, Callee) : nullptr)
    return Flow.Calls.enter(S, *Inner);
  Flow.Work.chargeFor(S);
  Paths Here{S};
  Flow.Walk.Thrown.clear();
  Flow.Walk.call(Here);
  if (Here.empty())
    return Flow.Work.exhausted() ? Run.stopAtBudget()
                                 : Run.Throws.endOrCatch(Run, Rank, std::move(Flow.Walk.Thrown));
  Run.Throws.tryOtherwise(Run, Rank, std::move(Flow.Walk.Thrown));
  goOnAsOne(Flow, S, std::move(Here));
  ++S.top().Pc;
}

/// Whether the current function is one that does not communicate.
static bool isInHelper(const State &S) {
  return S.Frames.size() > 2 && !(S.top().Runs->Regions.front().Involves & Communicating);
}

/// All the ways out of a region meet at the end of a helper.
static unsigned endOfStep(const State &S, const Region &Over) {
  return isInHelper(S) && (Over.Involves & Leaves) ? S.top().Runs->end() : Over.End;
}

static void stepBranch(World &Run, int Rank) {
  State &S = Run[Rank].S;
  const Region &Around = S.top().region();
  Term Condition = Run.Flow.Walk.condition(S);
  // Ranks that forget their data in the same way give it the same name.
  if (!Condition.isConstant() && !isInput(Condition) && Run.Shared.Plan.isDecidedApart(S.top()))
    Condition = Run.Flow.Pool.symbol(mix(Condition.key(), Rank), Varies, {0, 1});
  std::optional<bool> Known = S.Path.decide(Run.Flow.Pool, Condition);
  bool Matters = Around.Involves & (isInHelper(S) ? Communicating : Communicating | Leaves);
  if (Known && !Matters)
    return leaveBranch(S.top(), *Known);
  if (!Matters && (!isInput(Condition) || Run.Flow.Work.inHurry()))
    return stepOver(Run, Rank, endOfStep(S, Around));
  Run.Branches.follow(Run, Rank, Condition, Known);
}

static void stepLoopEnter(World &Run, int Rank) {
  Frame &Top = Run[Rank].S.top();
  auto Index = static_cast<unsigned>(Top.current().Imm);
  const Loop &Around = Top.Runs->Loops[Index];
  if (!(Top.Runs->Regions[Around.Region].Involves & Communicating))
    return stepOver(Run, Rank, endOfStep(Run[Rank].S, Top.Runs->Regions[Around.Region]));
  Top.Trips.push_back({Index, 0});
  ++Top.Pc;
  if (!Run.Flow.Objects.Inputs.Splits.empty())
    Run.Flow.Loops.announce(Run[Rank].S, Around);
}

static void stepLoopBack(World &Run, int Rank) {
  Frame &Top = Run[Rank].S.top();
  if (Top.Trips.empty() || Top.Trips.back().Loop != Top.current().Imm)
    return Run.stop(GapKind::Goto);
  Top.Pc = Top.Runs->Loops[Top.current().Imm].Head;
  ++Top.Trips.back().Count;
  Run.Loops.noteTrip(Run, Rank);
}

static void leaveFunction(World &Run, int Rank) {
  State &S = Run[Rank].S;
  // To leave with MPI running, after an exception, is to give up; the launcher ends the others.
  if (S.Frames.size() == 1 && Run[Rank].Thrown.isValid() && Run.Flow.isWholeProgram() &&
      S.Mpi != Phase::Finalized)
    return Run.stop("a rank has given up");
  if (S.Frames.size() == 1)
    return finish(Run, Rank);
  Run.Flow.Calls.leave(S);
  ++S.top().Pc;
}

void advanceRank(World &Run, int Rank) {
  Evaluator &Flow = Run.Flow;
  Process &Self = Run[Rank];
  State &S = Self.S;
  Run.turnTo(Rank);
  S.Path = Run.Inputs;
  while (Self.Is == Process::Running && !Run.hasEnded()) {
    Frame &Top = S.top();
    Flow.Work.spend(1);
    if (Flow.Work.exhausted())
      return Run.stopAtBudget();
    if (S.HasMissedCode) {
      Run.Trace.step(Rank, S, "has missed code");
      return Run.stop("what that code does is not known");
    }
    if (Top.Pc == Top.Runs->end()) {
      leaveFunction(Run, Rank);
      continue;
    }
    const Instruction &Step = Top.current();
    switch (Step.Does) {
    case Op::Jump:
      Top.jumpTo(Step.Imm);
      break;
    case Op::Aside:
      ++Top.Pc;
      break;
    case Op::Return:
      if (Top.Runs->Of == Flow.Entry)
        S.LeftAt = &Step;
      Top.jumpTo(Top.Runs->end());
      break;
    case Op::Branch:
      stepBranch(Run, Rank);
      break;
    case Op::LoopEnter:
      stepLoopEnter(Run, Rank);
      break;
    case Op::LoopBack:
      stepLoopBack(Run, Rank);
      break;
    case Op::Call:
      stepCall(Run, Rank);
      break;
    case Op::Halt:
      Run.Throws.endOrCatch(Run, Rank, {S});
      break;
    default:
      if (Step.computes(Operator::Remainder))
        Run.Loops.noteRemainder(S);
      if (!Flow.Steps.execute(S))
        return Run.Verdict.aborted(Run, Rank);
      ++S.top().Pc;
    }
  }
  Run.Inputs = S.Path;
}

} // namespace mpilint
