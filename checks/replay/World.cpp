#include "checks/replay/World.h"
#include "checks/ir/Budgets.h"
#include "llvm/Support/SaveAndRestore.h"
#include <numeric>

namespace mpilint {
namespace {

/// Shows the ranks' steps to the checks, and their memory accesses to the running world too.
class Relay : public Observer {
public:
  explicit Relay(Observer &Checks) : Checks(Checks) {}
  void mpiCall(Evaluator &Flow, const State &Now, const MpiCall &Call) override {
    if (Running->isTrustworthy())
      Checks.mpiCall(Flow, Now, Call);
  }
  void access(Evaluator &Flow, const State &Now, const Access &Made) override {
    if (Running->isTrustworthy())
      Checks.access(Flow, Now, Made);
    Running->noteLocalAccess(Now, Made);
  }
  void objectEnds(Evaluator &Flow, const State &Now, ObjectId Id, Ending How,
                  clang::SourceLocation At) override {
    if (Running->isTrustworthy())
      Checks.objectEnds(Flow, Now, Id, How, At);
  }
  void handleLost(Evaluator &Flow, const State &Now, const HandleState &Handle, Ending How,
                  clang::SourceLocation At) override {
    if (Running->isTrustworthy())
      Checks.handleLost(Flow, Now, Handle, How, At);
  }
  size_t checkpoint() override { return Checks.checkpoint(); }
  void rollBack(size_t Checkpoint) override { Checks.rollBack(Checkpoint); }

  World *Running = nullptr;

private:
  Observer &Checks;
};

} // namespace

World::World(Exploration &Shared, Key Communicator, int Count) : Shared(&Shared) {
  Members Everyone(Count);
  std::iota(Everyone.begin(), Everyone.end(), 0);
  for (int Rank : Everyone) {
    Process &Each = Processes.emplace_back();
    Each.S = flow().initialState();
    Each.S.Numbered = communicatorFor(Rank, Communicator, Everyone);
    Each.Time.resize(Count);
  }
}

void World::noteGap(GapKind Why) const {
  if (!IsDetour)
    flow().noteGap(Why, Processes[Current].S);
}

void World::stop(GapKind Why) {
  noteGap(Why);
  stop();
}

void World::noteMeeting(const MpiCall &Call) const {
  if (size() > 1)
    flow().Covered.Met.insert(Call.loc());
}

void World::aborted(int Rank) {
  Shared->AbortingSides.insert(LastGuess);
  const Frame &Top = Processes[Rank].S.top();
  if (const clang::Stmt *Node = Top.current().Node; Wildcard && Node)
    report({.Is = Fault::OwnCheckFails, .Here = {.Rank = Rank, .Loc = Node->getBeginLoc()}});
  stop();
}

/// Ranks that have all done a few trips of an equally long loop, and have nothing under way, would
/// only repeat themselves. They go on with the last trips.
bool World::releaseParked() {
  std::optional<int64_t> Common;
  bool Any = false;
  bool CanSkip = llvm::all_of(Operations, [&](const auto &Each) {
    return Each.second.Matched || isOver(Each.second.Process);
  });
  for (int Rank = 0; Rank < size(); ++Rank) {
    const State &S = Processes[Rank].S;
    if (Processes[Rank].Is != Process::Parked) {
      CanSkip &= isOver(Rank);
      continue;
    }
    std::optional<int64_t> Left =
        flow().tripsLeft(S, S.top().Runs->Loops[S.top().Trips.back().Loop]);
    CanSkip &= Left && (!Any || Left == Common);
    Common = Left;
    Any = true;
  }
  for (Process &Each : Processes)
    if (Each.Is == Process::Parked) {
      Each.Is = Process::Running;
      if (CanSkip)
        skipTrips(Each, (*Common - 2) & ~int64_t{1});
    }
  return Any;
}

bool World::progress() {
  bool Moved = false;
  for (int Rank = 0; Rank < size() && !Ended; ++Rank)
    while (!Ended && (Processes[Rank].Is == Process::Running ||
                      (Processes[Rank].Is == Process::Blocked && resume(Rank)))) {
      advance(Rank);
      matchMessages();
      Moved = true;
    }
  if (Ended || Moved || matchMessages() || matchWildcard() || releaseParked())
    return true;
  // Tests fail only when nothing else can happen, and a rank that just keeps testing is waiting.
  constexpr unsigned MaxPolls = 4;
  for (int Rank = 0; Rank < size(); ++Rank)
    if (Process &Each = Processes[Rank];
        Each.Is == Process::Blocked && Each.Call->Proc->Test && Each.Polls++ < MaxPolls)
      Moved |= resume(Rank, /*Force=*/true);
  return Moved;
}

void World::run() {
  for (; !Ended && !flow().exhausted(); flow().Steps += size())
    if (!progress())
      diagnose();
  if (WithoutBuffering && !Unreceived)
    Shared->Faults.push_back(*WithoutBuffering);
}

ReplayResult replay(Evaluator &Flow, const ReplayPlan &Plan, int Processes, int64_t Steps) {
  if (Processes > budget::FewRanks)
    Steps *= Processes / (budget::FewRanks / 4);
  Relay Watcher(*Flow.Watcher);
  llvm::SaveAndRestore<Observer *> Relayed(Flow.Watcher, &Watcher);
  Flow.Replaying = true;
  Flow.StepLimit = Flow.Steps + Steps;
  // What a library computes between its calls comes from unknown inputs anyway.
  Flow.LeisureLimit = Flow.Steps + Steps / (Flow.isWholeProgram() ? 10 : 40);
  Exploration Shared{Flow, Plan};
  Shared.Pending.emplace_back(Shared, Plan.communicator(Flow), Processes);
  while (!Shared.Pending.empty() && !Flow.exhausted()) {
    World Next = std::move(Shared.Pending.back());
    Shared.Pending.pop_back();
    Watcher.Running = &Next;
    Next.run();
  }
  // If every match goes wrong, the choice of match is not the cause.
  if (!Shared.SomeRunSucceeds) {
    llvm::erase_if(Shared.Faults,
                   [](const Fault &Each) { return Each.Is == Fault::OwnCheckFails; });
    for (Fault &Each : Shared.Faults)
      Each.Wildcard.reset();
  }
  return {std::move(Shared.Faults), Flow.exhausted()};
}

} // namespace mpilint
