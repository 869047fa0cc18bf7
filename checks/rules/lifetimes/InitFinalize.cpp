//===- InitFinalize.cpp - Calls outside MPI's lifetime --------------------===//
// Only main is known to start without MPI. A non-zero exit is taken as giving up,
// like an abort, and needs no MPI_Finalize.
//===----------------------------------------------------------------------===//
#include "checks/rules/support/Rule.h"

using namespace clang;

namespace mpilint {
namespace {

class InitFinalizeRule : public Rule {
public:
  using Rule::Rule;

  void mpiCall(Evaluator &Flow, const State &Now, const MpiCall &Call) override {
    bool Starts = Call.Proc->is(Action::Init);
    SomePathFinalizes |= Call.Proc->is(Action::Finalize);
    if (Now.Mpi == Phase::Unknown || Now.HasMissedCode || (Call.Proc->Anytime && !Starts) ||
        (Now.Mpi == (Starts ? Phase::NotStarted : Phase::Running)))
      return;
    // What belongs to a session lives as long as that does.
    Constant Comm = Call[HandleKind::Comm].Name;
    if (Now.HasSession && !Starts && !Call.Proc->is(Action::Finalize) && Comm != Mpi_COMM_WORLD &&
        Comm != Mpi_COMM_SELF)
      return;
    StringRef When = Now.Mpi == Phase::NotStarted ? "before MPI_Init"
                     : Now.Mpi == Phase::Running  ? "when MPI is already initialized"
                                                  : "after MPI_Finalize";
    Report &Found = warn(Flow, Now, Call, Absent, say("{0} is called {1}", quoted(Call), When))
                        .because(Now.Mpi == Phase::NotStarted ? "too early" : "too late")
                        .about(Now.PhaseChange ? Now.PhaseChange->loc() : Flow.Entry.getLocation());
    if (Call.Chain && Call.Chain->Caller && isa<CXXDestructorDecl>(Call.Chain->Callee))
      Found.note(Call.Chain->Site->Loc, "the destructor runs here");
    if (Now.PhaseChange)
      Found.note(Now.PhaseChange->loc(), Now.Mpi == Phase::Running
                                             ? "MPI is initialized here; ask MPI_Initialized first"
                                             : "MPI ends here");
  }

  void finished(Evaluator &Flow, const State &Now, const Stmt *Node) override {
    const Value &Status = Now.Frames.front()[ResultReg];
    SomePathFinalizes |=
        !isa_and_nonnull<CallExpr>(Node) && (Now.Mpi == Phase::Unknown || Now.MayFinalizeElsewhere);
    bool Succeeds = isa_and_nonnull<CallExpr>(Node) || Status.Is == Value::Unset ||
                    Status.isNull() || Node == Flow.Entry.getBody();
    if (!Flow.isWholeProgram() || Now.Mpi != Phase::Running || Now.MayFinalizeElsewhere ||
        Now.HasMissedCode || !Node || !Succeeds)
      return;
    Report &Found =
        warn(Flow, Now, isa<CompoundStmt>(Node) ? Node->getEndLoc() : Node->getBeginLoc(),
             "the program ends here without calling MPI_Finalize")
            .note(Now.PhaseChange->loc(), "MPI is initialized here");
    SmallVector<const Stmt *> Way{Node};
    for (const CallChain *Each = Now.top().Chain; Each && Each->Caller; Each = Each->Caller)
      Way.push_back(Each->Site->Node);
    bool ByAllRanks = llvm::none_of(RankTests, [&](const Stmt *Test) {
      return llvm::any_of(Way, [&](const Stmt *Each) { return isWithin(Each, Test); });
    });
    const auto *Body = dyn_cast<CompoundStmt>(Flow.Entry.getBody());
    bool IsLast = !Body || Node == Body || Way.back() == Body->body_back();
    Exits.push_back({Found, !IsLast, ByAllRanks});
    Found.IsVoid = true;
  }

  void forked(Evaluator &Flow, const State &Now, Term Condition) override {
    if (Flow.isWholeProgram() && Condition.has(Ranked))
      RankTests.insert(Now.top().Runs->Regions[Now.top().current().Region].Node);
  }

  void entryDone(Evaluator &Flow) override {
    // Where no path finalizes, every exit is the program's ordinary end.

    for (Exit &Each : Exits)
      warn(Each.Found.Loc, "") =
          Each.Found.pedanticIf(pedantic::exit(Each.IsEarly && SomePathFinalizes, Each.ByAllRanks));
    Exits.clear();
    RankTests.clear();
    SomePathFinalizes = false;
  }

private:
  struct Exit {
    Report Found;
    bool IsEarly, ByAllRanks;
  };
  std::vector<Exit> Exits;
  llvm::SetVector<const Stmt *> RankTests;
  bool SomePathFinalizes = false;
};

} // namespace

MPILINT_RULE(InitFinalize)

} // namespace mpilint
