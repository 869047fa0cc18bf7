//===- CollectiveMismatch.cpp - Ranks that disagree on a collective -------===//
// Replay finds these in general. Two plain forms are also judged on one rank, so
// that they are found in code that replay cannot get through.
//===----------------------------------------------------------------------===//
#include "checks/rules/ranks/LoneCollectives.h"
#include "checks/rules/support/Faults.h"
#include "llvm/ADT/MapVector.h"

using namespace llvm;

namespace mpilint {
namespace {

/// A helper that only some ranks call is misused by its caller.
Location placeOf(const Fault &Found) {
  Location At = Found.Here.Loc;
  const CallChain *Each =
      Found.Is == Fault::CollectiveSkipped && Found.Divergence ? Found.Here.Call->Chain : nullptr;
  for (; Each; At = Each->Site->Loc, Each = Each->Caller)
    if (Each->Callee == Found.DivergenceIn)
      return At;
  return Found.Here.Loc;
}

bool namesItself(const Stand &Where) { return (*Where.Call)[Role::Root].constant() == Where.Rank; }

class CollectiveMismatchRule : public Rule {
public:
  using Rule::Rule;

  void fault(const Fault &Found) override {
    if (Found.Is > Fault::DataDiffers || isRace(Found))
      return;
    if (Found.Is == Fault::RootDiffers && namesItself(Found.Here) && namesItself(Found.There) &&
        Found.Here.Loc == Found.There.Loc && !Found.Divergence &&
        mayBeRootsHalf(Unit, *Found.Here.Call))
      return;
    Report &Warning = explain(warn(placeOf(Found), headline(Found)), Found);
    // No mistake in a call's arguments explains that another rank does not make it.
    if (Found.Is == Fault::CollectiveSkipped)
      Warning.standsAlone();
  }

  void computed(const Query &Flow, const Instruction &Step, const Value &, const Value &,
                const Value &Result) override {
    if (Result.Amount.has(Ranked) && Step.Use == ResultUse::Tested && Step.IsUsedAtOnce)
      tested(Flow.Now, Result.Amount);
  }

  void forked(const Query &Flow, Term Condition) override { tested(Flow.Now, Condition); }

  void tested(const State &Now, Term Condition) {
    const Region &Around = Now.top().region();

    if (Condition.has(Ranked))
      Parting.insert(Around.Node);
    // After an early exit the others are elsewhere, and replay has to decide.
    OthersMayJoin |= Condition.marks() == Ranked && (Around.Involves & Leaves) &&
                     (Around.Involves & Collectives) && !(Around.Involves & Exits);
    if (Condition.marks() == Ranked && Around.Is == Region::If && isA(Around.Node, ir::Node::If) &&
        !(Around.Involves & (Leaves | Exits)) &&
        withoutImplicit(Around.Node->Operand) == Now.top().current().Node &&
        !isUnderRankTest(Now, /*Skip=*/1))
      RankTests[Around.Node] = Condition;
  }

  void otherCall(const Query &Flow, const CallSite &Site, ArrayRef<Value> Args) override {
    if (!Flow.knowsRanks() && (Unit.traitsOf(Site.Callee) & (Unseen | Sourceless | Collectives)) &&
        isUnderRankTest(Flow.Now))
      UnseenCalls.try_emplace(ranksOn(Flow.Now.Path), Flow.Now.Path);
  }

  void mpiCall(const Query &Flow, const MpiCall &Call) override {
    if (Flow.knowsRanks() || !Call.Proc->Collective ||
        Call.Proc->find(HandleKind::Comm) == Absent || Call.Proc->is(Action::Free))
      return;
    if (const NodeRef Test = loneTestOfRank(Flow, Call))
      warn(Flow, Call.loc(),
           say("only the rank for which {0} holds calls {1}", quoted(Test), quoted(Call)))
          .note(Test->begin(), "the ranks part ways here")
          .about(Call.loc(), Subject::OwnMistake)
          .IsLastResort = true;
    if (Flow.Now.HasMissedCode) {
      OthersMayJoin |= isUnderRankTest(Flow.Now);
      return;
    }
    Communicator Comm = Flow.communicatorOf(Call);
    auto HasOthers = [&] {
      return !Comm.MayBeInter &&
             Flow.refute(Comm.Size, [](ArrayRef<int64_t> V) { return V[0] > 1; });
    };
    if (Call[Role::Root].isNumber() && Call[Role::Root].Amount == Comm.Rank &&
        !Comm.Rank.isConstant() && !isUnderRankTest(Flow.Now) && !mayBeRootsHalf(Unit, Call) &&
        !Flow.holds(Flow.terms().isZero(Comm.Rank)) && HasOthers())
      warn(Flow, Call.loc(), say("every rank names itself as the root of {0}", quoted(Call)))
          .IsLastResort = true;
    auto [If, Condition] = enclosingRankTest(Flow.Now);
    if (!isUnderRankTest(Flow.Now))
      return;
    auto [Known, IsNew] =
        OnSomeRanks.try_emplace({Call.Site, ranksOn(Flow.Now.Path)}, Lone{&Call, Flow.Now.Path});
    if (IsNew && If && Comm.Rank.atom() && mentions(Condition, Comm.Rank.atom()) &&
        !Comm.MayBeInter) {
      Guards Elsewhere = Flow.Now.Path;
      Elsewhere.dropAbout(Ranked);
      Known->second.Test = If->Operand;
      Known->second.Condition = Condition;
      Known->second.Example = findWitness(Elsewhere, Flow.counts(), Condition,
                                          [](ArrayRef<int64_t> V) { return V[0] == 0; });
    }
  }

  void entryDone(const Evaluation &Flow) override {
    for (const Lone &Each : make_second_range(OnSomeRanks))
      if (Each.Example && !OthersMayJoin && !hasOtherHalf(Flow.terms(), Each))
        warn(Each.Call->loc(),
             say("only some ranks call '{0}': with {1}, rank {2} does not", Each.Call->Proc->Name,
                 counted(std::max<int64_t>(Each.Example->Processes, 2), "process"),
                 Each.Example->Rank))
            .note(Each.Test->begin(), "the ranks part ways here")
            .about(Each.Call->loc(), Subject::OwnMistake)
            .about(Each.Test->begin())
            .IsLastResort = true;
    OnSomeRanks.clear();
    RankTests.clear();
    Parting.clear();
    UnseenCalls.clear();
    OthersMayJoin = false;
  }

private:
  /// A collective under a test of the rank.
  struct Lone {
    const MpiCall *Call = nullptr;
    Guards Path;
    NodeRef Test;
    Term Condition;
    std::optional<Witness> Example; ///< A rank that is left out.
  };

  /// The same for paths that the same ranks take.
  static Key ranksOn(const Guards &Path) {
    Key Name = 0;
    for (const Guard &Each : Path.all())
      if (Each.Of->From & Ranked)
        Name = mix(Name, Term{0, Each.Of}.key(), Each.Holds, Each.Tested.Low, Each.Tested.High);
    return Name;
  }

  /// Only what the ranks that were left out call by themselves can be their half.
  bool hasOtherHalf(TermPool &Pool, const Lone &Half) const {
    return any_of(make_second_range(UnseenCalls),
                  [&](const Guards &Path) { return Path.decide(Pool, Half.Condition) == false; }) ||
           any_of(make_second_range(OnSomeRanks), [&](const Lone &Other) {
             return Other.Call->Proc == Half.Call->Proc && &Other != &Half &&
                    Other.Path.decide(Pool, Half.Condition) != true;
           });
  }

  /// Paths may have stayed apart since an earlier test, so a guard alone does not show this.
  bool isUnderRankTest(const State &Now, unsigned Skip = 0) const {
    return any_of(reverse(Now.Frames), [&](const Frame &Each) {
      return anyRegionFrom(*Each.Runs, Each.current().Region, [&](const Region &Around) {
        return std::exchange(Skip, 0) == 0 && Parting.contains(Around.Node);
      });
    });
  }

  std::pair<NodeRef, Term> enclosingRankTest(const State &Now) const {
    NodeRef If;
    if (!anyRegionFrom(*Now.top().Runs, Now.top().current().Region,
                       [&](const Region &Around) { return RankTests.contains(If = Around.Node); }))
      return {};
    return {If, RankTests.at(If)};
  }

  llvm::MapVector<std::pair<const CallSite *, Key>, Lone> OnSomeRanks;
  llvm::DenseMap<NodeRef, Term> RankTests; ///< Ifs with no else.
  llvm::DenseSet<NodeRef> Parting;         ///< Everything that tests a rank.
  llvm::DenseMap<Key, Guards> UnseenCalls; ///< The paths of those made under a test of the rank.
  bool OthersMayJoin = false;
};

} // namespace

MPILINT_RULE(CollectiveMismatch)

} // namespace mpilint
