//===- CollectiveMismatch.cpp - Ranks that disagree on a collective -------===//
// Replay finds these in general. Two plain forms are also judged on one rank, so
// that they are found in code that replay cannot get through.
//===----------------------------------------------------------------------===//
#include "checks/rules/support/Faults.h"

using namespace clang;

namespace mpilint {
namespace {

/// A helper that only some ranks call is misused by its caller.
SourceLocation placeOf(const Fault &Found) {
  SourceLocation At = Found.Here.Loc;
  const CallChain *Each =
      Found.Is == Fault::CollectiveSkipped && Found.Divergence ? Found.Here.Call->Chain : nullptr;
  for (; Each; At = Each->Site->Loc, Each = Each->Caller) {
    bool PartsHere = false;
    forEachStatement(*Each->Callee,
                     [&](const Stmt &Node) { PartsHere |= &Node == Found.Divergence; });
    if (PartsHere)
      return At;
  }
  return Found.Here.Loc;
}

/// A library may keep the root's half of a rooted collective in a function of its own, which only
/// the root calls.
bool mayBeRootsHalf(const MpiCall &Call) {
  const CallChain *Outermost = Call.Chain;
  while (Outermost && Outermost->Caller)
    Outermost = Outermost->Caller;
  return Call[HandleKind::Comm].Name != Mpi_COMM_WORLD &&
         !(Outermost && Outermost->Callee->isMain());
}

bool namesItself(const Stand &Where) { return (*Where.Call)[Role::Root].constant() == Where.Rank; }

class CollectiveMismatchRule : public Rule {
public:
  using Rule::Rule;

  void fault(const Fault &Found) override {
    if (Found.Is > Fault::DataDiffers || isRace(Found))
      return;
    if (Found.Is == Fault::RootDiffers && namesItself(Found.Here) && namesItself(Found.There) &&
        Found.Here.Loc == Found.There.Loc && !Found.Divergence && mayBeRootsHalf(*Found.Here.Call))
      return;
    Report &Warning = explain(
        warn(placeOf(Found), say("{0}, {1}", withProcesses(Found), describe(Found))), Found);
    // No mistake in a call's arguments explains that another rank does not make it.
    if (Found.Is == Fault::CollectiveSkipped)
      Warning.standsAlone();
  }

  void computed(Evaluator &Flow, const State &Now, const Instruction &Step, const Value &,
                const Value &, const Value &Result) override {
    if (Result.Amount.has(Ranked) && Now.top().Runs->Body[Now.top().Pc + 1].Does == Op::Branch)
      tested(Now, Result.Amount);
  }

  void forked(Evaluator &Flow, const State &Now, Term Condition) override {
    tested(Now, Condition);
  }

  void tested(const State &Now, Term Condition) {
    const Region &Around = Now.top().Runs->Regions[Now.top().current().Region];
    const auto *If = dyn_cast_or_null<IfStmt>(Around.Node);
    if (Condition.has(Ranked))
      Parting.insert(Around.Node);
    // After an early exit the others are elsewhere, and replay has to decide.
    OthersMayJoin |= Condition.marks() == Ranked && (Around.Involves & Leaves) &&
                     (Around.Involves & Collectives) && !(Around.Involves & Exits);
    if (Condition.marks() == Ranked && If && !If->getElse() &&
        !(Around.Involves & (Leaves | Exits)) &&
        If->getCond()->IgnoreParenImpCasts() == Now.top().current().Node &&
        !isUnderRankTest(Now, /*Skip=*/1))
      RankTests[If] = Condition;
  }

  void otherCall(Evaluator &Flow, const State &Now, const CallSite &Site,
                 ArrayRef<Value> Args) override {
    constexpr size_t MaxRemembered = 64;
    if (Flow.Replaying || !(Unit.traitsOf(Site.Callee) & (Unseen | Collectives)) ||
        !isUnderRankTest(Now))
      return;
    OthersMayJoin |= UnseenCalls.size() == MaxRemembered;
    if (!OthersMayJoin)
      UnseenCalls.push_back(Now.Path);
  }

  void mpiCall(Evaluator &Flow, const State &Now, const MpiCall &Call) override {
    if (Flow.Replaying || !Call.Proc->Collective || Call.Proc->find(HandleKind::Comm) == Absent ||
        Call.Proc->is(Action::Free))
      return;
    if (Now.HasMissedCode) {
      OthersMayJoin |= isUnderRankTest(Now);
      return;
    }
    Communicator Comm = Flow.communicatorOf(Now, Call);
    auto HasOthers = [&] {
      return !Comm.MayBeInter &&
             refute(Flow, Now, Comm.Size, [](ArrayRef<int64_t> V) { return V[0] > 1; });
    };
    if (Call[Role::Root].isNumber() && Call[Role::Root].Amount == Comm.Rank &&
        !Comm.Rank.isConstant() && !isUnderRankTest(Now) && !mayBeRootsHalf(Call) &&
        !Flow.holds(Now, Flow.Pool.isZero(Comm.Rank)) && HasOthers())
      warn(Flow, Now, Call.loc(), say("every rank names itself as the root of {0}", quoted(Call)))
          .IsLastResort = true;
    auto [If, Condition] = enclosingRankTest(Now);
    if (!isUnderRankTest(Now))
      return;
    auto [Known, IsNew] = OnSomeRanks.try_emplace(Call.Proc, Lone{Call.Site});
    if (Known->second.Site != Call.Site || !If)
      Known->second = {};
    else if (IsNew && Comm.Rank.atom() && mentions(Condition, Comm.Rank.atom()) &&
             !Comm.MayBeInter) {
      Guards Elsewhere = Now.Path;
      Elsewhere.dropAbout(Ranked);
      Known->second.Test = If->getCond();
      Known->second.Condition = Condition;
      Known->second.Example = findWitness(Elsewhere, Flow.Counts, Condition,
                                          [](ArrayRef<int64_t> V) { return V[0] == 0; });
    }
  }

  void entryDone(Evaluator &Flow) override {
    for (const auto &[Proc, Each] : OnSomeRanks)
      // Only what the ranks that were left out call by themselves can be their half.
      if (Each.Example && !OthersMayJoin &&
          llvm::none_of(UnseenCalls, [&, &Each = Each](const Guards &Path) {
            return Path.decide(Flow.Pool, Each.Condition) == false;
          }))
        warn(Each.Site->Loc,
             say("only some ranks call '{0}': with {1}, rank {2} does not", Proc->Name,
                 counted(std::max<int64_t>(Each.Example->Processes, 2), "process"),
                 Each.Example->Rank))
            .note(Each.Test->getBeginLoc(), "the ranks part ways here")
            .about(Each.Site->Loc.getLocWithOffset(1))
            .IsLastResort = true;
    OnSomeRanks.clear();
    RankTests.clear();
    Parting.clear();
    UnseenCalls.clear();
    OthersMayJoin = false;
  }

private:
  /// Paths may have stayed apart since an earlier test, so a guard alone does not show this.
  bool isUnderRankTest(const State &Now, unsigned Skip = 0) const {
    for (const Frame &Each : llvm::reverse(Now.Frames))
      for (unsigned Index = Each.current().Region; Index != 0;
           Index = Each.Runs->Regions[Index].Parent) {
        const Region &Around = Each.Runs->Regions[Index];
        if (std::exchange(Skip, 0) == 0 && Parting.contains(Around.Node))
          return true;
      }
    return false;
  }

  std::pair<const IfStmt *, Term> enclosingRankTest(const State &Now) const {
    const Code &Runs = *Now.top().Runs;
    for (unsigned Index = Now.top().current().Region; Index != 0;
         Index = Runs.Regions[Index].Parent)
      if (auto Test = RankTests.find(Runs.Regions[Index].Node); Test != RankTests.end())
        return {cast<IfStmt>(Test->first), Test->second};
    return {};
  }

  /// The one call of a procedure that stands under a test of the rank, if there is just one.
  struct Lone {
    const CallSite *Site = nullptr;
    const Expr *Test = nullptr;
    Term Condition;
    std::optional<Witness> Example;
  };
  llvm::MapVector<const Procedure *, Lone> OnSomeRanks;
  llvm::DenseMap<const Stmt *, Term> RankTests; ///< Ifs with no else.
  llvm::DenseSet<const Stmt *> Parting;         ///< Everything that tests a rank.
  std::vector<Guards> UnseenCalls; ///< The paths of those made under a test of the rank.
  bool OthersMayJoin = false;
};

} // namespace

MPILINT_RULE(CollectiveMismatch)

} // namespace mpilint
