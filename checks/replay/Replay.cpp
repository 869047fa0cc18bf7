//===- Replay.cpp - Whose turn is it, and which run comes next? -----------===//
#include "checks/replay/Replay.h"
#include "checks/flow/Audience.h"
#include "checks/replay/Completion.h"
#include "checks/replay/Stepping.h"
#include "checks/replay/World.h"

namespace mpilint {
namespace {

/// Shows what the ranks do to the world that is running.
struct RunWatcher : Observer {
  void access(const Query &Flow, const Access &Made) override {
    Running->Windows.noteLocalAccess(*Running, Flow.Now, Made);
    if (std::optional<ShareFault> Found = Running->Shares.checkAccess(Flow, Made);
        Found && Running->isCertain())
      Running->Shared.ShareFaults.push_back(*Found);
  }
  void mpiCall(const Query &Flow, const MpiCall &Call) override {
    if (!Flow.totals().Splits.empty())
      Running->Shares.noteCall(Flow, Call);
  }
  void otherCall(const Query &Flow, const CallSite &Site, llvm::ArrayRef<Value> Args) override {
    Running->Shares.noteOtherCall(Flow, Site, Args);
  }
  void usedShare(const Query &Flow, const Value &Left, const Value &Right,
                 Lineage Result) override {
    Running->Shares.noteStep(Flow, Left, Right, Result);
  }
  void loopBegins(const Query &Flow, const LoopBounds &Bounds) override {
    if (Flow.isWholeProgram())
      Running->Shares.noteLoop(Flow, Bounds);
  }
  World *Running = nullptr;
};

} // namespace

static constexpr Policy OneStatePerRank{.KnowsRanks = true,
                                        .CoversAllCode = false,
                                        .HasPartners = true,
                                        .CallDepth = budget::ReplayCallDepth,
                                        .ExactTrips = budget::ReplayUnrolledTrips};

/// False if nothing can happen any more.
static bool progress(World &Run) {
  bool Moved = false;
  for (int Rank = 0; Rank < Run.size() && !Run.hasEnded(); ++Rank)
    while (!Run.hasEnded() && (Run[Rank].Is == Process::Running ||
                               (Run[Rank].Is == Process::Blocked && resumeCall(Run, Rank)))) {
      advanceRank(Run, Rank);
      Run.Mail.matchNamedSenders(Run);
      Moved = true;
    }
  if (Run.hasEnded() || Moved || Run.Mail.matchNamedSenders(Run) || Run.Mail.matchWildcard(Run) ||
      Run.Loops.releaseParked(Run))
    return true;
  // Tests fail only when nothing else can happen, and a rank that just keeps testing is waiting.
  constexpr unsigned MaxPolls = 4;
  for (int Rank = 0; Rank < Run.size(); ++Rank)
    if (Run[Rank].isPolling() && Run[Rank].Polls++ < MaxPolls)
      Moved |= resumeCall(Run, Rank, /*Force=*/true);
  return Moved;
}

static void runToEnd(World &Run) {
  for (; !Run.hasEnded() && !Run.Flow.Work.exhausted(); Run.Flow.Work.spend(Run.size()))
    if (!progress(Run))
      Run.Verdict.diagnose(Run);
  if (!Run.hasEnded())
    Run.stopAtBudget();
  Run.Verdict.conclude(Run);
}

/// If every match goes wrong, the choice of match is not the cause.
static void clearWildcards(std::vector<Fault> &Faults) {
  llvm::erase_if(Faults, [](const Fault &Each) { return Each.Is == Fault::OwnCheckFails; });
  for (Fault &Each : Faults)
    Each.Wildcard.reset();
}

/// A collective that some ranks skip also leaves them waiting elsewhere, in runs that go on longer.
static void dropConsequences(std::vector<Fault> &Faults) {
  llvm::DenseSet<Location> Skipped;
  for (const Fault &Each : Faults)
    if (Each.Is == Fault::CollectiveSkipped)
      Skipped.insert(Each.Here.Loc);
  llvm::erase_if(Faults, [&](const Fault &Each) {
    return Each.Is == Fault::Cycle &&
           (Skipped.contains(Each.Here.Loc) || Skipped.contains(Each.There.Loc));
  });
}

ReplayResult replay(Evaluator &Flow, const ReplayPlan &Plan, int Processes, int64_t Steps,
                    llvm::raw_ostream *Trace) {
  RunWatcher Current;
  Audience Watchers;
  Watchers.add(Flow.watcher(), Audience::Effects, [&] { return Current.Running->isCertain(); });
  Watchers.add(Current);
  Flow.Objects.Inputs.Splits.clear();
  auto Watching = Flow.watchedBy(Watchers);
  Flow.follow(OneStatePerRank);
  if (Processes > budget::FewRanks)
    Steps *= Processes / (budget::FewRanks / 4);
  // What a library computes between its calls comes from unknown inputs anyway.
  Flow.Work.renew(Steps, Steps / (Flow.isWholeProgram() ? 10 : 40));

  if (Trace)
    *Trace << "replay of '" << Flow.Entry->Name << "' at "
           << placeOf(Flow.Unit.Form, Flow.Entry->Loc) << " with " << Processes
           << (Processes == 1 ? " process:\n" : " processes:\n");
  Exploration Shared{Flow, Plan};
  Shared.Pending.emplace_back(Shared, Plan.communicator(Flow), Processes, Trace);
  for (unsigned Number = 1; !Shared.Pending.empty() && !Flow.Work.exhausted(); ++Number) {
    // The earliest choices are those about the arguments, whose defaults give the most known
    // values.
    World Next = std::move(Shared.Pending.front());
    Shared.Pending.pop_front();
    Current.Running = &Next;
    Next.Trace.begin(Number, Next.Branches.isDetour());
    runToEnd(Next);
  }
  if (!Shared.SomeRunSucceeds)
    clearWildcards(Shared.Faults);
  dropConsequences(Shared.Faults);
  if (Trace) {
    if (!Shared.Pending.empty())
      *Trace << "  runs left out for the budget: " << Shared.Pending.size() << '\n';
    *Trace << "  faults passed to the checks: " << Shared.Faults.size() << '\n';
  }
  return {std::move(Shared.Faults), std::move(Shared.ShareFaults), Flow.Work.exhausted(),
          Shared.SomeRunSucceeds && !Shared.HasGap};
}

} // namespace mpilint
