#include "checks/flow/domain/Witness.h"
#include "checks/ir/Budgets.h"
#include "checks/replay/Replay.h"

namespace mpilint {

static constexpr int64_t AlwaysUpTo = 5, InLibrariesUpTo = 3;
static constexpr size_t MaxCounts = 8;

void ReplayPlan::noteRanks(Term Dependent) {
  // A rank in a communicator that the function makes becomes a number only in replay.
  RanksDiffer |= Dependent.has(Varies) || (MakesCommunicator && Dependent.has(Ranked));
  forEachAtom(Dependent, [&](const Atom &Each) {
    RanksDiffer |= Each.Is == Atom::Rank;
    if (!Focus && Each.Is == Atom::Rank)
      Focus = Each.Comm;
  });
}

void ReplayPlan::forked(const Query &Flow, Term Condition) {
  Apart.forked(Flow, Condition);
  if (Flow.knowsRanks() || !Condition.has(Ranked | Sized | Varies))
    return;
  const Frame &Top = Flow.Now.top();
  Traits Involves = Top.region().Involves;
  if ((Involves | (Involves & Leaves ? Top.Runs->Regions.front().Involves : 0)) &
      (Messages | Collectives))
    noteRanks(Condition);
  if (Condition.has(Opaque | Counted))
    return;
  Guards Only;
  Only.assume(Flow.terms(), Condition);
  for (int64_t Count : countsNamedBy(Only)) {
    Named.insert(Count);
    if (Condition.marks() == Sized)
      NamedSizes.insert(Count);
  }
}

void ReplayPlan::mpiCall(const Query &Flow, const MpiCall &Call) {
  PollsWindows |= Call.Proc->is(Action::WinSync);
  Apart.mpiCall(Flow, Call);
  // The smallest count whose grid is neither a line nor a square.
  if (Call.Proc->is(Action::DimsCreate))
    Named.insert(6);
  if (Flow.knowsRanks() || !(traitsOf(*Call.Proc) & (Messages | Collectives)) ||
      Call.Proc->is(Action::Finalize))
    return;
  Communicates = true;
  MakesCommunicator |=
      Call.Proc->findMade(HandleKind::Comm) != Absent && Call.Chain && Call.Chain->Depth == 1;
  SendsMessages |= Call.Proc->isPointToPoint();
  Sends |= Call.Proc->sends();
  Receives |= Call.Proc->receives() || Call.Proc->is(Action::Mrecv);
  Term Size = Flow.communicatorOf(Call).Size;
  if (!Size.has(Opaque) &&
      llvm::any_of(Flow.Now.Path.all(), [](const Guard &Each) { return Each.Of->From == Sized; })) {
    int64_t Least = Flow.rangeOf(Size).Low;
    int64_t &Known = UnderSizeGuards.try_emplace(Call.loc(), Least).first->second;
    Known = std::min(Known, Least);
  }
  if (!Used && Call.Proc->find(HandleKind::Comm) != Absent)
    Used = Flow.communicatorOf(Call).Name;
  for (const Guard &Each : Flow.Now.Path.all())
    if (Each.Of->From == Ranked)
      noteRanks({0, Each.Of});
  for (Role Plays : {Role::Root, Role::Dest, Role::Source, Role::Count})
    if (Term Given = Call[Plays].Amount; !Given.has(Opaque))
      noteRanks(Given);
}

bool ReplayPlan::isWanted(const Evaluator &Flow) const {
  return Flow.isWholeProgram() || (RanksDiffer && Communicates && !Flow.Given.IsGuardedElsewhere);
}

llvm::SmallVector<int> ReplayPlan::counts(const Evaluator &Flow) const {
  // Where much is unknown, further counts only repeat the work.
  bool IsSmall = Flow.isWholeProgram() && !Flow.Work.inHurry();
  int64_t UpTo = SendsMessages && !Flow.Work.inHurry() ? InLibrariesUpTo : 2;
  UpTo = IsSmall ? AlwaysUpTo : UpTo;

  // Past that come the smallest allowed counts: two, so that an odd one is likely among them.
  llvm::SmallSetVector<int, MaxCounts> Chosen;
  size_t Least = UpTo > 2 ? 2 : 1;
  for (int Count = IsSmall ? 1 : 2;
       Count <= budget::Ranks && (Count <= UpTo || Chosen.size() - Chosen.count(1) < Least);
       ++Count)
    if (Flow.Counts.allows(Count))
      Chosen.insert(Count);
  for (int64_t Count : Named)
    if (IsSmall && Count > UpTo && Count <= budget::FewRanks && Chosen.size() < MaxCounts &&
        Flow.Counts.allows(Count))
      Chosen.insert(static_cast<int>(Count));
  llvm::SmallVector<int> Sorted(Chosen.begin(), Chosen.end());
  llvm::sort(Sorted);
  return Sorted;
}

llvm::SmallVector<int> ReplayPlan::largeCounts(const Evaluator &Flow) const {
  constexpr size_t MaxLargeCounts = 3;
  llvm::SmallVector<int> Tried = counts(Flow), Large;
  for (int64_t Count : NamedSizes)
    if (!Tried.empty() && Count > Tried.back() && Count <= budget::Ranks &&
        Flow.Counts.allows(Count))
      Large.push_back(static_cast<int>(Count));
  llvm::sort(Large);
  Large.truncate(std::min(Large.size(), MaxLargeCounts));
  return Large;
}

bool ReplayPlan::leavesCallsOut(const Evaluator &Flow) const {
  return llvm::any_of(UnderSizeGuards, [&](const auto &Call) {
    return Call.second > 2 && !Flow.Covered.Begun.contains(Call.first);
  });
}

bool ReplayPlan::needsMoreRanks(const Evaluator &Flow) const {
  if (!Communicates || Flow.Counts.Wanted.largest() <= budget::Ranks)
    return false;
  return Flow.Counts.Wanted.smallest() > budget::Ranks ||
         llvm::any_of(UnderSizeGuards,
                      [](const auto &Call) { return Call.second > budget::Ranks; });
}

Key ReplayPlan::communicator(Evaluator &Flow) const {
  if (!Flow.isWholeProgram())
    return Focus ? Focus : Used;
  return Flow.Comms.communicator(Flow.initialState(), Value::predefined(Mpi_COMM_WORLD)).Name;
}

} // namespace mpilint
