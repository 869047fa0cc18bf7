#include "checks/replay/Choices.h"
#include "checks/replay/World.h"
#include "llvm/ADT/Sequence.h"

namespace mpilint {

/// An undecided loop goes round this often before it is left.
static constexpr unsigned UndecidedTrips = 2;

/// What the two sides of an if statement or a loop involve: when it holds, and when it does not.
static std::pair<Traits, Traits> armsOf(Program &Unit, const Frame &Top) {
  const LinkedCode &Runs = *Top.Runs;
  const Instruction &Step = Top.current();
  const Region &Around = Top.region();
  auto Between = [&](unsigned Begin, unsigned End) {
    Traits Found = 0;
    for (unsigned At = Begin; At < End; ++At)
      if (Runs.Body[At].Does == Op::Call) {
        FunctionRef Callee = Runs.Calls[Runs.Body[At].Imm].Callee;
        // A collective on the way to an abort is not one that the others rely on.
        if (!Callee || !Unit.summaryOf(Callee).NeverReturns)
          Found |= Unit.traitsOf(Callee);
      }
    return Found;
  };
  unsigned Else = std::clamp<unsigned>(Step.Imm, Top.Pc, Around.End);
  return {Between(Top.Pc, Else), Between(Else, Around.End)};
}

static bool isLoopTest(const Frame &Top) {
  return !Top.Trips.empty() &&
         Top.Runs->Loops[Top.Trips.back().Loop].Region == Top.current().Region;
}

/// A loop that both sends and receives is one that all ranks make equally often.
static bool exchanges(Program &Unit, const Frame &Top) {
  const Region &Around = Top.region();
  bool Sends = false, Receives = false;
  for (const Instruction &Step :
       llvm::ArrayRef(Top.Runs->Body).slice(Around.Begin, Around.End - Around.Begin)) {
    FunctionRef Callee = Step.Does == Op::Call ? Top.Runs->Calls[Step.Imm].Callee : nullptr;
    const Procedure *Proc = Unit.procedureBehind(Callee);
    bool IsHelper = Callee && !Proc && (Unit.traitsOf(Callee) & Messages);
    Sends |= IsHelper || (Proc && Proc->sends());
    Receives |= IsHelper || (Proc && Proc->receives());
  }
  return Sends && Receives;
}

/// Whether two ranks compare one argument of the function with different numbers, as in rank < n.
static bool isShifted(const Evaluator &Flow, Term Mine, Term Theirs) {
  if (Mine.parts().size() != 1 || Theirs.parts().size() != 1 || Mine.Rest == Theirs.Rest)
    return false;
  const Atom &A = *Mine.parts()[0].Of, &B = *Theirs.parts()[0].Of;
  return A.Is == Atom::Within && A.Tested.Low == Range::Min && A.Left == B.Left &&
         llvm::is_contained(Flow.arguments(), Value::number(A.Left));
}

/// Whether the ranks that have not come to a loop's test are still in an earlier trip. However
/// the test went, the others have then finished that trip without them.
static bool othersLagBehind(const World &Run, const Choice &Test) {
  const auto &[Seed, Trips] = Test.Loop;
  if (Trips.empty() || (Test.Holds.any() && Test.Fails.any()))
    return false;
  auto IsEarlier = [&](const Frame &Each) {
    const size_t Last = Trips.size() - 1;
    return Each.Seed == Seed && Each.Trips.size() > Last &&
           llvm::equal(llvm::ArrayRef(Each.Trips).take_front(Last),
                       llvm::ArrayRef(Trips).take_front(Last)) &&
           Each.Trips[Last].Loop == Trips[Last].Loop && Each.Trips[Last].Count < Trips[Last].Count;
  };
  return llvm::all_of(llvm::seq(Run.size()), [&](int Rank) {
    return Test.Holds[Rank] || Test.Fails[Rank] || llvm::any_of(Run[Rank].S.Frames, IsEarlier);
  });
}

/// Whether a guess is about numbers that were read, and that every rank has under the same name.
/// The guards then keep all ranks' guesses about them in line.
static bool isCommonInput(const World &Run, const Choice &Guess) {
  bool IsCommon = Run.Flow.isWholeProgram() && Guess.SameTerm && Guess.Condition.has(Read) &&
                  !Guess.Condition.has(Uninterpreted);
  forEachAtom(Guess.Condition, [&](const Atom &Each) {
    IsCommon =
        IsCommon && (!Each.isSymbol() || llvm::all_of(Run.processes(), [&](const Process &Any) {
          return Any.S.holdsAny([&](Term Held) { return Held.atom() == &Each; });
        }));
  });
  return IsCommon;
}

void BranchChooser::take(World &Run, int Rank, Term Condition, bool Holds, bool Guessed) {
  Evaluator &Flow = Run.Flow;
  State &S = Run[Rank].S;
  Frame &Top = S.top();
  Choice &Made =
      Choices.try_emplace(Top.instance(), Choice{Condition, Top.current().Node, Top.Runs->Of})
          .first->second;
  (Holds ? Made.Holds : Made.Fails).set(Rank);
  Made.SameTerm &= Made.Condition == Condition;
  Made.Shifted |= isShifted(Flow, Condition, Made.Condition);
  Made.Order = ++ChoicesMade;
  if (isLoopTest(Top))
    Made.Loop = {Top.Seed, Top.Trips};
  if (Guessed && !isInput(Condition) && !Condition.has(Varies)) {
    auto [Then, Else] = armsOf(Flow.Unit, Top);
    Made.Guessed = true;
    Made.Readers[Rank] = Condition.has(Read) && Flow.isWholeProgram();
    Made.HasOtherGuess |= !Made.Readers[Rank];
    Made.Skips |= Holds ? Else : Then;
    Made.Controls = Top.region().Involves;
    Made.MayBeRank |= (Condition.has(Supplied) || !Flow.isWholeProgram()) &&
                      ((Then | Else) & Messages) && !(isLoopTest(Top) && exchanges(Flow.Unit, Top));
    HasGuessed = true;
  }
  if (Guessed) {
    Run.Trace.step(Rank, S,
                   llvm::Twine(isInput(Condition) ? "assumes of the input" : "guesses") +
                       " that the condition " + (Holds ? "holds" : "fails"));
    // Each guard is held against all the others.
    Flow.Work.spend(std::ssize(S.Path.all()) * std::ssize(S.Path.all()) / 16);
    Flow.Walk.take(S, Condition, Holds);
    if (S.Path.isContradictory(Flow.Pool))
      Run.stop("its assumptions contradict each other");
  }
  leaveBranch(Top, Holds);
}

bool BranchChooser::choose(World &Run, int Rank, Term Condition) {
  Exploration &Shared = Run.Shared;
  const Frame &Top = Run[Rank].S.top();
  const Choice Before = Choices.lookup(Top.instance());
  bool IsFree = isInput(Condition) || Condition.has(Varies) ||
                isShifted(Run.Flow, Condition, Before.Condition);
  const bool KnowsMore = Condition.has(Read) && !Before.Guessed;
  if (!IsFree && !KnowsMore && (Before.Holds | Before.Fails).any())
    return Before.Holds.any();
  Key Site = mix(Top.Runs->Number, Top.Pc);
  auto Side = [&](bool Holds) { return mix(Site, Holds, IsFree ? std::min(Rank, 1) : 0); };
  auto Aborts = [&](bool Holds) { return Shared.AbortingSides.contains(Side(Holds)); };
  auto &[Count, Usual] =
      Visited.try_emplace({Rank, Site}, Visits{.Usual = !Aborts(true)}).first->second;
  const unsigned Trips = isLoopTest(Top) && Run.Loops.hasPeriod(Run[Rank].S)
                             ? LongLoops::TripsForPeriod
                             : UndecidedTrips;
  bool TriesOther = Count++ % (Trips + 1) == Trips && !Aborts(!Usual);
  bool Holds = TriesOther ? !Usual : Usual;
  Shared.TakenSides.insert(Side(Holds));
  if (Shared.TakenSides.insert(Side(!Holds)).second) {
    World &Other = Run.fork();
    Other.Branches.LastSide = Side(!Holds);
    Other.Branches.IsDetour |= !isInput(Condition) || Run.Flow.Work.inHurry();
    Other.Branches.take(Other, Rank, Condition, !Holds, /*Guessed=*/true);
    Other.Inputs = Other[Rank].S.Path;
    Run.Flow.Work.spend(50 * Run.size() + Run.Operations.size() + Choices.size() / 8);
  }
  LastSide = Side(Holds);
  return Holds;
}

void BranchChooser::follow(World &Run, int Rank, Term Condition, std::optional<bool> Known) {
  take(Run, Rank, Condition, Known ? *Known : choose(Run, Rank, Condition), /*Guessed=*/!Known);
}

void BranchChooser::forgetHarmless(World &Run) {
  for (auto Each = Choices.begin(); Each != Choices.end(); ++Each)
    if (!Each->second.MayBeRank && (!Each->second.Guessed || Each->second.SameTerm))
      Choices.erase(Each);
  Run.Flow.Work.spend(Choices.size() / 8);
}

void BranchChooser::noteAbort(World &Run) const { Run.Shared.AbortingSides.insert(LastSide); }

bool BranchChooser::isDoubtful(const World &Run, Trait Concerned) const {
  assert(Concerned == Messages || Concerned == Collectives);
  if (HasDroppedPaths)
    return true;
  return llvm::any_of(llvm::make_second_range(Choices), [&](const Choice &Each) {
    if (!Each.Guessed || (Each.Shifted && Concerned == Collectives))
      return false;
    if (Concerned == Messages && isCommonInput(Run, Each))
      return false;
    // One rank has read a value, and the others go by one that they know: it was never passed on.
    if (Each.Readers.count() == 1 && !Each.HasOtherGuess && Each.Holds.any() && Each.Fails.any() &&
        (Each.Readers == Each.Holds || Each.Readers == Each.Fails))
      return false;
    bool Together = std::cmp_equal(std::max(Each.Holds.count(), Each.Fails.count()), Run.size()) ||
                    (Concerned == Collectives && othersLagBehind(Run, Each));
    if (Concerned == Messages)
      return Each.MayBeRank ||
             ((Each.Controls & (Messages | Leaves)) && !(Together && Each.SameTerm));
    // A counter that was lost in a skip may be what keeps the ranks in step.
    if (!Together && Run.Loops.hasSkippedToPeriod())
      return true;
    // What we have lost track of, such as whether a pointer was set, may well rule the exit out.
    if (!Together && Each.Condition.has(Forgotten) && (Each.Controls & Leaves))
      return true;
    return (Each.Holds.any() && Each.Fails.any()) || (!Together && (Each.Skips & Collectives)) ||
           (Each.Skips & Collectives && Each.Condition.has(Ranked));
  });
}

const Choice *BranchChooser::divergence(int A, int B) const {
  const Choice *Last = nullptr;
  for (const Choice &Each : llvm::make_second_range(Choices))
    if ((Each.Holds[A] && Each.Fails[B]) || (Each.Holds[B] && Each.Fails[A]))
      if (!Last || Each.Order > Last->Order)
        Last = &Each;
  return Last;
}

} // namespace mpilint
