//===- InitFinalize.cpp - Calls outside MPI's lifetime --------------------===//
// Only main is known to start without MPI. A non-zero exit is taken as giving up,
// like an abort, and needs no MPI_Finalize.
//===----------------------------------------------------------------------===//
#include "checks/rules/lifetimes/StaticOwners.h"
#include "checks/rules/support/Rule.h"

using namespace llvm;

namespace mpilint {
namespace {

StringRef describe(Phase Wrong) {
  if (Wrong == Phase::NotStarted)
    return "before MPI_Init";
  return Wrong == Phase::Running ? "when MPI is already initialized" : "after MPI_Finalize";
}

class InitFinalizeRule : public Rule {
public:
  using Rule::Rule;

  void mpiCall(const Query &Flow, const MpiCall &Call) override {
    bool Starts = Call.Proc->is(Action::Init);
    SomePathFinalizes |= Call.Proc->is(Action::Finalize);
    if (Flow.Now.Mpi == Phase::Unknown || Flow.Now.HasMissedCode ||
        (Call.Proc->Anytime && !Starts) ||
        (Flow.Now.Mpi == (Starts ? Phase::NotStarted : Phase::Running)))
      return;
    if (Starts && Flow.Now.Mpi == Phase::Finalized && Language.restartsMpi())
      return;
    // What belongs to a session lives as long as that does.
    Constant Comm = Call[HandleKind::Comm].Name;
    if (Flow.Now.HasSession && !Starts && !Call.Proc->is(Action::Finalize) &&
        Comm != Mpi_COMM_WORLD && Comm != Mpi_COMM_SELF)
      return;
    Report &Found =
        warn(Flow, Call, Absent, say("{0} is called {1}", quoted(Call), describe(Flow.Now.Mpi)))
            .because(Flow.Now.Mpi == Phase::NotStarted ? "too early" : "too late")
            .pedanticIf(pedantic::loss(
                {.IsOnlyOnError = Flow.Now.Frames.size() > 2 && complains(Flow.Now.top())}));
    if (Flow.Now.PhaseChange)
      Found.about(Flow.Now.PhaseChange->loc());
    else
      Found.about(Flow.entry()->Loc, Subject::MpiStart);
    if (Call.Chain && Call.Chain->Caller && Call.Chain->Callee->Is == ir::Function::Destructor)
      Found.note(Call.Chain->Site->Loc, "the destructor runs here");
    if (Flow.Now.PhaseChange)
      Found.note(Flow.Now.PhaseChange->loc(),
                 Flow.Now.Mpi == Phase::Running
                     ? "MPI is initialized here; ask MPI_Initialized first"
                     : "MPI ends here");
  }

  void finished(const Query &Flow, const Instruction *Leaving) override {
    const State &Now = Flow.Now;
    const Value &Status = Now.Frames.front()[ResultReg];
    NodeRef Node = Leaving ? Leaving->Node : nullptr, Body = Flow.entry()->Body;
    bool CallsExit = Leaving && Leaving->Does == Op::Call;
    if (Flow.isWholeProgram() && Now.Mpi == Phase::Finalized && !Now.HasMissedCode &&
        isMadeByMain(*Now.PhaseChange))
      End = Now.PhaseChange->loc();
    SomePathFinalizes |= !CallsExit && (Now.Mpi == Phase::Unknown || Now.MayFinalizeElsewhere);
    bool Succeeds = CallsExit || Status.Is == Value::Unset || Status.isNull() || Node == Body;
    if (!Flow.isWholeProgram() || Now.Mpi != Phase::Running || Now.MayFinalizeElsewhere ||
        Now.HasMissedCode || !Node || !Succeeds)
      return;
    Report &Found = warn(Flow, Node->exit(), "the program ends here without calling MPI_Finalize")
                        .note(Now.PhaseChange->loc(), "MPI is initialized here");
    NodeRef InMain = Node;
    for (const CallChain *Each = Now.top().Chain; Each && Each->Caller; Each = Each->Caller)
      InMain = Each->Site->Node;
    bool IsLast =
        Body->Is != ir::Node::Block || Node == Body || InMain == Flow.entry()->LastStatement;
    Exits.push_back(
        {Found, !IsLast && !endsIteration(Flow, *Leaving), !isUnderRankTest(Flow, *Leaving)});
    Found.IsVoid = true;
  }

  void forked(const Query &Flow, Term Condition) override {
    if (Flow.isWholeProgram() && Condition.has(Ranked))
      RankTests.insert(Flow.Now.top().region().Node);
  }

  void entryDone(const Evaluation &Flow) override {
    if (const Location Finalized = std::exchange(End, {}); Finalized.isValid())
      for (const LateCall &Each : callsAfterMain(Unit, Flow.coverage()))
        warn(Each.Site->Loc, say("'{0}' is called after MPI_Finalize", Each.Site->Callee->Name))
            .because("too late")
            .about(Finalized)
            .note(Each.Owner->Loc,
                  say("'{0}' is destroyed only after main has returned", Each.Owner->Name))
            .note(Finalized, "MPI ends here");
    // Where no path finalizes, every exit is the program's ordinary end.
    for (Exit &Each : Exits)
      Shared.Found.add(Each.Found.pedanticIf(
          pedantic::exit(Each.IsEarly && SomePathFinalizes, Each.ByAllRanks)));
    Exits.clear();
    RankTests.clear();
    SomePathFinalizes = false;
  }

private:
  /// Rather than by the destructor of a global.
  static bool isMadeByMain(const MpiCall &Call) {
    const CallChain *Outermost = Call.Chain;
    while (Outermost && Outermost->Caller)
      Outermost = Outermost->Caller;
    return Outermost && Outermost->Callee->IsMain;
  }

  /// Whether main stops on a real number in a loop that communicates, as it does on convergence.
  bool endsIteration(const Query &Flow, const Instruction &Leaving) const {
    const LinkedCode &Main = Unit.codeOf(Flow.entry());
    if (Leaving.Does == Op::Call && Flow.Now.top().Runs->Of != Flow.entry())
      return false;
    const Region &Around = Main.Regions[Leaving.Region];
    const NodeRef Test = Around.Is == Region::If && !Around.Node.isImported()
                             ? withoutImplicit(Around.Node->Operand)
                             : nullptr;
    return isA(Test, ir::Node::Binary) && Test->Operand->Of->Is == ir::Type::Real &&
           !Around.Node->Written->Complains &&
           anyRegionFrom(Main, Leaving.Region, [](const Region &Each) {
             return Each.Is == Region::Loop && (Each.Involves & Collectives);
           });
  }

  bool isUnderRankTest(const Query &Flow, const Instruction &Leaving) const {
    auto TestsRank = [&](const Region &Around) { return RankTests.contains(Around.Node); };
    // After a return, main's frame is gone.
    if (Leaving.Does == Op::Return)
      return anyRegionFrom(Unit.codeOf(Flow.entry()), Leaving.Region, TestsRank);
    return any_of(Flow.Now.Frames, [&](const Frame &Each) {
      return anyRegionFrom(*Each.Runs, Each.current().Region, TestsRank);
    });
  }

  struct Exit {
    Report Found;
    bool IsEarly, ByAllRanks;
  };
  std::vector<Exit> Exits;
  DenseSet<NodeRef> RankTests;
  Location End; ///< A call of MPI_Finalize by which main ends MPI.
  bool SomePathFinalizes = false;
};

} // namespace

MPILINT_RULE(InitFinalize)

} // namespace mpilint
