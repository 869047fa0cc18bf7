//===- RmaEpoch.cpp - The rules of epochs and windows ---------------------===//
// A window has a known state once we have seen it being made, or opening an epoch.
//===----------------------------------------------------------------------===//
#include "checks/rules/support/Faults.h"

using namespace llvm;

namespace mpilint {
namespace {

/// Tells apart the windows that one helper makes for different callers.
Location outermostCall(const MpiCall &Call) {
  Location At = Call.loc();
  for (const CallChain *Each = Call.Chain; Each && Each->Caller; Each = Each->Caller)
    At = Each->Site->Loc;
  return At;
}

enum class Problem : uint8_t {
  None,
  RequestWithoutLock,
  TargetNotLocked,
  TargetNotStarted,
  OutsideEpoch,
  FalseNoPrecede,
  FenceAroundLock,
  FenceInOtherEpoch,
  InsideFenceEpoch,
  AlreadyOpen,
  UnlockWithoutLock,
  FlushWithoutLock,
  CompleteWithoutStart,
  PostedTwice,
  WaitWithoutPost,
  FreedInEpoch,
};

Problem problemIf(bool Arises, Problem Kind) { return Arises ? Kind : Problem::None; }

/// Completes "... is called".
StringRef describe(Problem Kind) {
  switch (Kind) {
  case Problem::None:
    break;
  case Problem::RequestWithoutLock:
    return "without a lock, but request-based calls need a passive-target epoch";
  case Problem::TargetNotLocked:
    return "on a rank that is not locked";
  case Problem::TargetNotStarted:
    return "on a rank that is not in the group of MPI_Win_start";
  case Problem::OutsideEpoch:
    return "outside any epoch: no fence, lock or start comes before it";
  case Problem::FalseNoPrecede:
    return "with MPI_MODE_NOPRECEDE, but it has an access to complete";
  case Problem::FenceAroundLock:
    return "so that it closes a fence epoch with a lock inside it";
  case Problem::FenceInOtherEpoch:
    return "while another kind of epoch is open";
  case Problem::InsideFenceEpoch:
    return "in the middle of a fence epoch";
  case Problem::AlreadyOpen:
    return "while an epoch on the same target is still open";
  case Problem::UnlockWithoutLock:
    return "without the matching lock";
  case Problem::FlushWithoutLock:
    return "without a lock on its target";
  case Problem::CompleteWithoutStart:
    return "without MPI_Win_start";
  case Problem::PostedTwice:
    return "again before MPI_Win_wait";
  case Problem::WaitWithoutPost:
    return "without MPI_Win_post";
  case Problem::FreedInEpoch:
    return "while an epoch is still open";
  }
  llvm_unreachable("only a problem is described");
}

class RmaEpochRule : public Rule {
public:
  using Rule::Rule;

  void mpiCall(const Query &Flow, const MpiCall &Call) override {
    int Position = Call.Proc->find(HandleKind::Win);
    const HandleState *Window =
        Position == Absent ? nullptr : Flow.Now.find(Flow.handleAt(Call, Position));
    if (!Window || Window->Is != HandleState::Live || Window->Lent || Flow.Now.HasMissedCode ||
        Call[Role::Target].Name == Mpi_PROC_NULL)
      return;
    const Epochs &Open = Window->Epoch;
    Problem Wrong = problemWith(Flow, Call, Open);
    // The caller may hold locks on other ranks, or have posted the window.
    bool MayBeCallers = Call.Proc->is(Action::WinWait) ||
                        (Call[Role::Target].isNumber() && !Call.Proc->is(Action::Lock) &&
                         Open.Opened && (*Open.Opened)[Role::Target].isNumber() &&
                         (*Open.Opened)[Role::Target].Amount != Call[Role::Target].Amount);
    if (Wrong == Problem::None || (Window->IsAdopted && (MayBeCallers || Window->Maybe)))
      return;
    // Once the epochs are out of step, every later call on the window looks wrong too.
    Report &Found =
        warn(Flow, Call, Absent, say("{0} is called {1}", quoted(Call), describe(Wrong)))
            .about(outermostCall(*Window->Made));
    Found.pedanticIf(Wrong == Problem::FenceAroundLock && pedantic::LockBetweenFences);
    if (const MpiCall *Earlier = Open.Unfenced ? Open.Unfenced : Open.Opened)
      Found.about(Earlier->loc()).note(Earlier->loc(), say("{0} is called here", quoted(*Earlier)));
    else
      Found.note(Window->Made->loc(), "the window is made here");
  }

  void objectEnds(const Query &Flow, ObjectId Id, Ending How, Location At) override {
    if (Flow.Now.HasMissedCode || leavesMain(Flow, How) != MainExit::None)
      return;
    for (const Loan &Each : Flow.Now.Loans)
      if (Each.isWindowMemory() && Each.Of.Object == Id && Each.Of.Bytes != Term(0) &&
          !Flow.Now.findHandle(Each.Owner)->Maybe)
        warn(Flow, At,
             say("{0} is released while a window still exposes it",
                 nameOf(Flow.object(Id), *Each.Call, Each.Position)))
            .about(Each.Call->loc())
            .note(Each.Call->loc(), "the window is made here; free it first");
  }

  void fault(const Fault &Found) override {
    if (Found.Is == Fault::OutsideWindow)
      explain(warn(Found.Here.Loc, headline(Found)), Found);
  }

private:
  static bool isOutsideGroup(const Query &Flow, const MpiCall &Call, const MpiCall &Start) {
    const HandleState *Group = Flow.Now.find(Start[HandleKind::Group]);
    const Members *All = Flow.communicatorOf(Call).Group;
    const int64_t Target = Call[Role::Target].plainConstant().value_or(-1);
    return Start.Proc->is(Action::WinStart) && Group && Group->Comm.Group && All && Target >= 0 &&
           Target < std::ssize(*All) && !is_contained(*Group->Comm.Group, (*All)[Target]);
  }

  static Problem problemWith(const Query &Flow, const MpiCall &Call, const Epochs &Open) {
    const Procedure &Proc = *Call.Proc;
    bool OnAll = Proc.find(Role::Target) == Absent, AnyLock = Open.LockedAll || !Open.Locks.empty();
    Term Target = OnAll ? Term(0) : Flow.identity(Call[Role::Target]);
    bool Holds = !OnAll && llvm::is_contained(Open.Locks, Target);
    bool MayHold = llvm::any_of(Open.Locks, [&](Term Each) {
      return OnAll || Flow.decide(Flow.terms().equal(Each, Target)) != false;
    });
    bool Accesses = AnyLock || Open.Started;
    bool MayBeLocked = Open.LockedAll || MayHold;
    if (Proc.isOneSided() && Proc.Nonblocking && !AnyLock)
      return Problem::RequestWithoutLock;
    if (Proc.isOneSided() && Open.Started && isOutsideGroup(Flow, Call, *Open.Opened))
      return Problem::TargetNotStarted;
    if (Proc.isOneSided())
      return problemIf(!MayBeLocked && !Open.Started && (!Open.Fenced || AnyLock),
                       AnyLock ? Problem::TargetNotLocked : Problem::OutsideEpoch);
    switch (Proc.Does) {
    case Action::Fence:
      if (Open.Unfenced &&
          Flow.unit().hasFlag(Call[Role::Assert].constant(), Mpi_MODE_NOPRECEDE) == true)
        return Problem::FalseNoPrecede;
      if (Open.LockedSinceFence && Call[Role::Assert].isNull())
        return Problem::FenceAroundLock;
      return problemIf(Accesses || Open.Posted, Problem::FenceInOtherEpoch);
    case Action::Lock:
    case Action::WinStart:
      if (Open.Unfenced)
        return Problem::InsideFenceEpoch;
      return problemIf(Open.LockedAll || Open.Started || Holds ||
                           (AnyLock && (OnAll || Proc.is(Action::WinStart))),
                       Problem::AlreadyOpen);
    case Action::Unlock:
      return problemIf(OnAll ? !Open.LockedAll : !MayHold, Problem::UnlockWithoutLock);
    case Action::Flush:
    case Action::FlushLocal:
      return problemIf(!MayBeLocked, Problem::FlushWithoutLock);
    case Action::WinComplete:
      return problemIf(!Open.Started, Problem::CompleteWithoutStart);
    case Action::WinPost:
      return problemIf(Open.Posted, Problem::PostedTwice);
    case Action::WinWait:
      return problemIf(!Open.Posted, Problem::WaitWithoutPost);
    case Action::Free:
      return problemIf(Open.isOpen(), Problem::FreedInEpoch);
    default:
      return Problem::None;
    }
  }
};

} // namespace

MPILINT_RULE(RmaEpoch)

} // namespace mpilint
