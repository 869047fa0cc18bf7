#include "checks/replay/Diagnosis.h"
#include "checks/replay/Hangs.h"
#include "checks/replay/World.h"

namespace mpilint {

static bool isOfCollective(const Fault &Found) { return Found.Is <= Fault::DataDiffers; }
/// Whether it is one rank's own doing, whatever the others do.
static bool isLocal(const Fault &Found) { return Found.Is == Fault::OutsideWindow; }

static bool hasUnseenCalls(const World &Run) {
  return llvm::any_of(Run.processes(), [](const Process &Each) { return Each.S.UnseenCalls; });
}

void Diagnosis::noteInStep(World &Run) {
  InStep.clear();
  for (Process &Each : Run.processes()) {
    InStep.push_back(Each.S.UnseenCalls);
    Each.S.SourcelessCalls = Each.StrayCollectives = 0;
    Each.Thrown = {};
  }
}

/// A function with no source may be in a file that was left out, and make the call that is missed.
static bool mayBeSourceless(const World &Run, const Fault &Found) {
  const Key Absent = Run[Found.There.Rank].S.SourcelessCalls;
  return llvm::is_contained({Fault::CollectiveSkipped, Fault::NoPartner, Fault::NeverReceived},
                            Found.Is) &&
         Absent && Absent != Run[Found.Here.Rank].S.SourcelessCalls;
}

bool Diagnosis::mayBeUnseenCode(const World &Run, const Fault &Found) const {
  if (const Process &Receiver = Run[Found.Here.Rank];
      Found.Is == Fault::Truncated || Found.Is == Fault::TypeDiffers)
    return Receiver.S.UnseenCalls != Receiver.UnseenAtStart ||
           Run[Found.There.Rank].S.UnseenCalls != Receiver.UnseenAtStart;
  if (!isOfCollective(Found))
    return !isLocal(Found) && hasUnseenCalls(Run);
  // A communicator that one rank has lost track of may be the one that the other knows.
  if (Run[Found.Here.Rank].StrayCollectives != Run[Found.There.Rank].StrayCollectives)
    return true;
  // Ranks that have made the same unseen calls have made the same collectives in them.
  auto Unseen = [&](const Stand &Where) { return Run[Where.Rank].S.UnseenCalls; };
  auto HasNew = [&](const Stand &Where) {
    return Unseen(Where) != (InStep.empty() ? 0 : InStep[Where.Rank]);
  };
  return Unseen(Found.Here) != Unseen(Found.There) && (HasNew(Found.Here) || HasNew(Found.There));
}

static bool mayBeGuess(const World &Run, const Fault &Found) {
  if (isLocal(Found))
    return Run.Branches.hasGuessed();
  if (isOfCollective(Found))
    return Run.Branches.isDoubtful(Run, Collectives);
  const auto IsInCollective = [](const Stand &Each) {
    return Each.Posted && Each.Posted->Proc->Collective;
  };
  const bool HasCollective =
      Found.Is == Fault::Cycle &&
      (IsInCollective(Found.There) || llvm::any_of(Found.Others, IsInCollective));
  return Run.Branches.isDoubtful(Run, Messages) ||
         (HasCollective && Run.Branches.isDoubtful(Run, Collectives));
}

std::optional<Fault> Diagnosis::describe(const World &Run, Fault Found) const {
  if (mayBeUnseenCode(Run, Found) || mayBeSourceless(Run, Found) || mayBeGuess(Run, Found))
    return std::nullopt;
  for (Stand *Each : {&Found.Here, &Found.There})
    Each->Thrown =
        Each == &Found.Here || Each->Rank != Found.Here.Rank ? Run[Each->Rank].Thrown : Location();
  Found.Processes = Run.size();
  Found.Wildcard = Run.Mail.wildcard();
  if (const Choice *Parting = Run.Branches.divergence(Found.Here.Rank, Found.There.Rank)) {
    Found.Divergence = Parting->Node;
    Found.DivergenceIn = Parting->In;
  }
  Found.Ranks = Run.Past.timeline(Found);
  return Found;
}

void Diagnosis::report(World &Run, Fault Found) {
  if (Run.hasEnded())
    return;
  for (const Stand *Each : {&Found.Here, &Found.There})
    if (Each->Call)
      Run.noteMeeting(*Each->Call);
  Run.Trace.fault(Found);
  if (std::optional<Fault> Sure = describe(Run, std::move(Found))) {
    Run.Shared.Faults.push_back(std::move(*Sure));
    WithoutBuffering.reset();
    Run.stop("at that fault");
  } else if (hasUnseenCalls(Run)) {
    Run.stop("unseen code or a guess may explain that fault");
  } else {
    Run.stop(GapKind::UnknownCondition);
  }
}

void Diagnosis::aborted(World &Run, int Rank) {
  const State &S = Run[Rank].S;
  Run.Trace.step(Rank, S, "aborts");
  Run.Branches.noteAbort(Run);
  if (NodeRef Node = S.top().current().Node; Run.Mail.wildcard() && Node)
    report(Run, {.Is = Fault::OwnCheckFails, .Here = {.Rank = Rank, .Loc = Node->begin()}});
  Run.stop("a rank has aborted");
}

void Diagnosis::checkLeftovers(World &Run) {
  for (const Operation &Each : Run.Operations.all()) {
    if (Each.Matched || Each.Call->Proc->is(Action::Finalize))
      continue;
    Members Awaited = awaitedBy(Run, Each);
    if (Each.Is == Operation::Collective && !Awaited.empty())
      return report(Run, {.Is = Fault::CollectiveSkipped,
                          .Here = standOf(Run, Each),
                          .There = standOf(Run, Awaited.front())});
    if (Each.Is == Operation::Send && Each.Side && Run.Flow.isWholeProgram())
      return report(Run, {.Is = Fault::NeverReceived,
                          .Here = standOf(Run, Each),
                          .There = standOf(Run, Each.Peer)});
  }
  Run.Shared.SomeRunSucceeds = true;
  Run.Shared.HasGap |= hasUnseenCalls(Run);
  if (Run.Flow.isWholeProgram() && Run.isCertain() && !hasUnseenCalls(Run))
    llvm::append_range(Run.Shared.ShareFaults,
                       Run.Shares.faults(Run.Flow.Objects.Inputs, Run.size()));
}

/// Whether a library function lacks the other half of a message that it waits for.
static bool mayBeCallers(const World &Run, const Fault &Hang) {
  if (Run.Flow.isWholeProgram() || Hang.Is == Fault::CollectiveSkipped ||
      Hang.Is == Fault::CollectiveDiffers)
    return false;
  const Operation *Waiting = blockerOf(Run, Hang.Here.Rank);
  // On an intercommunicator, a process's own rank names one of the other group.
  if (Hang.Is == Fault::Cycle && !Hang.There.Loc.isValid() &&
      (*Waiting->Call)[HandleKind::Comm].isNumber())
    return true;
  if (Hang.Is != Fault::Cycle || !Waiting->Call->Proc->isPointToPoint())
    return Hang.Is != Fault::Cycle;
  return Waiting->Is == Operation::Send ? !Run.Shared.Plan.Receives : !Run.Shared.Plan.Sends;
}

/// False if no standard send was waiting.
static bool bufferSends(World &Run) {
  bool Any = false;
  for (Operation &Each : Run.Operations.all())
    if (Each.Is == Operation::Send && !Each.isDone() && !Each.Call->Proc->is(Action::Ssend))
      Any = Each.Buffered = true;
  return Any;
}

/// The last message from the right rank that a receive or probe has not taken, or null.
static const MpiCall *nearMissOf(World &Run, const Operation *Waiting) {
  const MpiCall *Found = nullptr;
  if (Waiting && Waiting->awaitsMessage())
    for (const Operation &Each : Run.Operations.all())
      if (Each.isUnmatchedSend() && Each.Peer == Waiting->Process && Each.Side &&
          (Waiting->Peer == AnyProcess || Waiting->Peer == Each.Process))
        Found = Each.Call;
  return Found;
}

void Diagnosis::diagnose(World &Run) {
  if (llvm::all_of(Run.processes(), std::mem_fn(&Process::isOver))) {
    checkLeftovers(Run);
    return Run.stop("all ranks have finished");
  }
  // The partner may be in the code that started MPI, but the collectives can still be followed.
  if (hasUnseenCalls(Run) && !Run.Operations.hasLostMessages())
    return Run.loseMessages(GapKind::UnseenCode);
  std::optional<Fault> Hang = explainHang(Run);
  const bool Polls = llvm::any_of(Run.processes(), std::mem_fn(&Process::isPolling));
  const Operation *Stuck = Hang ? blockerOf(Run, Hang->Here.Rank) : nullptr;
  const bool IsCallers = Hang && mayBeCallers(Run, *Hang);
  if (bufferSends(Run)) {
    Run.Trace.step("no rank can go on, so the waiting sends are buffered");
    if (Hang && Hang->Is == Fault::Cycle && !WithoutBuffering && !Polls && !IsCallers) {
      Hang->HiddenByBuffering = true;
      WithoutBuffering = describe(Run, *Hang);
      if (!Run.Flow.isWholeProgram() && Stuck->Is == Operation::Send)
        Unreceived = Stuck->Posted;
    }
    return;
  }
  if (!Hang || Polls)
    return Run.stop(GapKind::UnknownCondition);
  Run.turnTo(Hang->Here.Rank);
  if (IsCallers)
    return Run.loseMessages(GapKind::OtherHalf);
  Hang->NearMiss = nearMissOf(Run, Stuck);
  report(Run, std::move(*Hang));
}

void Diagnosis::conclude(World &Run) const {
  if (!WithoutBuffering || Unreceived)
    return;
  Run.Trace.fault(*WithoutBuffering);
  Run.Shared.Faults.push_back(*WithoutBuffering);
}

} // namespace mpilint
