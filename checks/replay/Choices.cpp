//===- Choices.cpp - Branches that the ranks' values do not decide --------===//
// A condition on the program's input is decided once for all ranks, and the
// other way in another run. A condition of unknown origin is guessed, all ranks
// follow the first guess, and a fault that the guess may explain is dropped.
//===----------------------------------------------------------------------===//
#include "checks/replay/World.h"

namespace mpilint {

/// An undecided loop goes round this often before it is left.
static constexpr unsigned UndecidedTrips = 2;

static bool isInput(Term Condition) {
  return !Condition.has(Forgotten | Supplied | Varies | Uninterpreted);
}

/// What the two sides of an if statement or a loop involve: when it holds, and when it does not.
static std::pair<Traits, Traits> armsOf(Program &Unit, const Frame &Top) {
  const Code &Runs = *Top.Runs;
  const Instruction &Step = Top.current();
  const Region &Around = Runs.Regions[Step.Region];
  auto Between = [&](unsigned Begin, unsigned End) {
    Traits Found = 0;
    for (unsigned At = Begin; At < End; ++At)
      if (Runs.Body[At].Does == Op::Call) {
        const clang::FunctionDecl *Callee = Runs.Calls[Runs.Body[At].Imm].Callee;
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
  const Region &Around = Top.Runs->Regions[Top.current().Region];
  bool Sends = false, Receives = false;
  for (const Instruction &Step :
       llvm::ArrayRef(Top.Runs->Body).slice(Around.Begin, Around.End - Around.Begin)) {
    const clang::FunctionDecl *Callee =
        Step.Does == Op::Call ? Top.Runs->Calls[Step.Imm].Callee : nullptr;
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
         llvm::is_contained(Flow.Arguments, Value::number(A.Left));
}

void World::takeBranch(int Rank, Term Condition, bool Holds, bool Guessed) {
  State &S = Processes[Rank].S;
  Frame &Top = S.top();
  const Instruction &Step = Top.current();
  auto [Entry, IsNew] = Choices.try_emplace(Top.instance(), Choice{Condition, Step.Node});
  Choice &Made = Entry->second;
  (Holds ? Made.Holds : Made.Fails).set(Rank);
  Made.SameTerm &= Made.Condition == Condition;
  Made.Shifted |= isShifted(flow(), Condition, Made.Condition);
  Made.Order = ++ChoicesMade;
  if (Guessed && !isInput(Condition) && !Condition.has(Varies)) {
    auto [Then, Else] = armsOf(flow().Unit, Top);
    Made.Guessed = true;
    Made.Skips |= Holds ? Else : Then;
    Made.Controls = Top.Runs->Regions[Step.Region].Involves;
    Made.MayBeRank |= (Condition.has(Supplied) || !flow().isWholeProgram()) &&
                      ((Then | Else) & Messages) &&
                      !(isLoopTest(Top) && exchanges(flow().Unit, Top));
    HasGuessed = true;
  }
  if (Guessed) {
    // Each guard is held against all the others.
    flow().Steps += std::ssize(S.Path.all()) * std::ssize(S.Path.all()) / 16;
    flow().take(S, Condition, Holds);
    if (S.Path.isContradictory(flow().Pool))
      stop();
  }
  Top.jumpTo(Holds ? Top.Pc + 1 : Step.Imm);
}

bool World::choose(int Rank, Term Condition, const Choice &Before) {
  Process &Self = Processes[Rank];
  const Frame &Top = Self.S.top();
  bool IsFree =
      isInput(Condition) || Condition.has(Varies) || isShifted(flow(), Condition, Before.Condition);
  if (!IsFree && (Before.Holds | Before.Fails).any())
    return Before.Holds.any();
  Key Site = mix(Top.Runs->Name, Top.Pc);
  auto Side = [&](bool Holds) { return mix(Site, Holds, IsFree ? std::min(Rank, 1) : 0); };
  auto [Visit, IsFirst] = Self.Visits.try_emplace(Site, 0, !Shared->AbortingSides.contains(Side(true)));
  auto &[Count, Usual] = Visit->second;
  bool Holds =
      Count++ % (UndecidedTrips + 1) == UndecidedTrips && !Shared->AbortingSides.contains(Side(!Usual))
          ? !Usual
          : Usual;
  Shared->Covered.insert(Side(Holds));
  if (Shared->Covered.insert(Side(!Holds)).second) {
    World &Other = Shared->Pending.emplace_back(*this);
    Other.LastGuess = Side(!Holds);
    Other.IsDetour |= !isInput(Condition) || flow().inHurry();
    Other.takeBranch(Rank, Condition, !Holds, /*Guessed=*/true);
    Other.Inputs = Other.Processes[Rank].S.Path;
    flow().Steps += 50 * size() + std::ssize(Operations) + Choices.size() / 8;
  }
  LastGuess = Side(Holds);
  return Holds;
}

void World::stepBranch(int Rank) {
  State &S = Processes[Rank].S;
  const Region &Around = S.top().Runs->Regions[S.top().current().Region];
  Term Condition = flow().condition(S);
  std::optional<bool> Known = S.Path.decide(flow().Pool, Condition);
  bool Matters = Around.Involves & (Communicating | Leaves);
  if (Known && !Matters)
    return S.top().jumpTo(*Known ? S.top().Pc + 1 : S.top().current().Imm);
  if (!Matters && (!isInput(Condition) || flow().inHurry()))
    return stepOver(Rank, Around.End);
  takeBranch(Rank, Condition,
             Known ? *Known : choose(Rank, Condition, Choices.lookup(S.top().instance())), !Known);
}

bool World::isDoubtful(Traits Concerned) const {
  if (Doubts & Concerned)
    return true;

  return llvm::any_of(llvm::make_second_range(Choices), [&](const Choice &Each) {
    if (!Each.Guessed || (Each.Shifted && Concerned == Collectives))
      return false;
    bool Together = std::max(Each.Holds.count(), Each.Fails.count()) == Processes.size();
    if (Concerned & Messages)
      return Each.MayBeRank ||
             ((Each.Controls & (Messages | Leaves)) && !(Together && Each.SameTerm));
    // What we have lost track of, such as whether a pointer was set, may well rule the exit out.
    if (!Together && Each.Condition.has(Forgotten) && (Each.Controls & Leaves))
      return true;
    return (Each.Holds.any() && Each.Fails.any()) || (!Together && (Each.Skips & Collectives)) ||
           (Each.Skips & Collectives && Each.Condition.has(Ranked));
  });
}

const clang::Stmt *World::divergence(int A, int B) const {
  const Choice *Last = nullptr;
  for (const Choice &Each : llvm::make_second_range(Choices))
    if ((Each.Holds[A] && Each.Fails[B]) || (Each.Holds[B] && Each.Fails[A]))
      if (!Last || Each.Order > Last->Order)
        Last = &Each;
  return Last ? Last->Node : nullptr;
}

} // namespace mpilint
