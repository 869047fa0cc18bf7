#include "checks/replay/World.h"
#include "checks/replay/Communicators.h"
#include <numeric>

namespace mpilint {

World::World(Exploration &Shared, Key Communicator, int Count, llvm::raw_ostream *TraceTo)
    : Shared(Shared), Flow(Shared.Flow), Past(Shared.Events), Trace(Flow.Unit.Form, TraceTo) {
  assert(Count >= 1 && Count <= budget::Ranks && "a ProcessSet has to hold every rank");
  Members Everyone(Count);
  std::iota(Everyone.begin(), Everyone.end(), 0);
  for (int Rank : Everyone) {
    Process &Each = Processes.emplace_back();
    Each.S = Flow.initialState();
    Each.S.Numbered = communicatorFor(Flow, Rank, Communicator, Everyone);
    Each.Time.resize(Count);
  }
}

World &World::fork() {
  World &Copy = Shared.Pending.emplace_back(*this);
  Copy.Trace.branchOff();
  return Copy;
}

unsigned World::post(Operation New) {
  New.Time = Processes[New.Process].Time;
  New.Posted = Past.latest();
  return Operations.add(std::move(New));
}

void World::loseMessages(GapKind Why) {
  if (!Operations.hasLostMessages()) {
    // Unseen code has its gap where it is called.
    if (Why != GapKind::UnseenCode)
      recordGap(Why);
    Trace.step(Current, Processes[Current].S,
               "messages are no longer followed: " + infoOf(Why).Reason);
  }
  Operations.loseMessages();
}

void World::recordGap(GapKind Why) const {
  if (Branches.isDetour())
    return;
  Flow.Covered.noteGap(Why, Processes[Current].S.top().loc());
  Shared.HasGap = true;
}

void World::noteGap(GapKind Why) {
  recordGap(Why);
  Trace.step(Current, Processes[Current].S, "gap: " + infoOf(Why).Reason);
}

void World::noteMeeting(const MpiCall &Call) const {
  if (size() > 1)
    Flow.Covered.Met.insert(Call.loc());
}

void World::stop(const llvm::Twine &Why) {
  if (!std::exchange(Ended, true))
    Trace.note("stops: " + Why);
}

void World::stop(GapKind Why) {
  recordGap(Why);
  if (!std::exchange(Ended, true))
    Trace.stopAtGap(Current, Processes[Current].S, Why);
}

} // namespace mpilint
