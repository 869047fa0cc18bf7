//===- RmaEpoch.cpp - The rules of epochs and windows ---------------------===//
// A window has a known state once we have seen it being made, or opening an epoch.
//===----------------------------------------------------------------------===//
#include "checks/rules/support/Faults.h"

using namespace clang;

namespace mpilint {
namespace {

/// Tells apart the windows that one helper makes for different callers.
SourceLocation outermostCall(const MpiCall &Call) {
  SourceLocation At = Call.loc();
  for (const CallChain *Each = Call.Chain; Each && Each->Caller; Each = Each->Caller)
    At = Each->Site->Loc;
  return At;
}

constexpr llvm::StringLiteral FenceAroundLock =
    "so that it closes a fence epoch with a lock inside it";

class RmaEpochRule : public Rule {
public:
  using Rule::Rule;

  void mpiCall(Evaluator &Flow, const State &Now, const MpiCall &Call) override {
    int Position = Call.Proc->find(HandleKind::Win);
    const HandleState *Window =
        Position == Absent ? nullptr : Now.find(Flow.handleAt(Now, Call, Position));
    if (!Window || Window->Is != HandleState::Live || Window->Lent || Now.HasMissedCode ||
        Call[Role::Target].Name == Mpi_PROC_NULL)
      return;
    const Epochs &Open = Window->Epoch;
    StringRef Problem = problemWith(Flow, Now, Call, Open);
    // The caller may hold locks on other ranks, or have posted the window.
    bool MayBeCallers = Call.Proc->is(Action::WinWait) ||
                        (Call[Role::Target].isNumber() && !Call.Proc->is(Action::Lock) &&
                         Open.Opened && (*Open.Opened)[Role::Target].isNumber() &&
                         (*Open.Opened)[Role::Target].Amount != Call[Role::Target].Amount);
    if (Problem.empty() || (Window->IsAdopted && (MayBeCallers || Window->Maybe)))
      return;
    // Once the epochs are out of step, every later call on the window looks wrong too.
    Report &Found = warn(Flow, Now, Call, Absent, say("{0} is called {1}", quoted(Call), Problem))
                        .about(outermostCall(*Window->Made));
    Found.pedanticIf(Problem == FenceAroundLock && pedantic::LockBetweenFences);
    if (const MpiCall *Earlier = Open.Unfenced ? Open.Unfenced : Open.Opened)
      Found.about(Earlier->loc()).note(Earlier->loc(), say("{0} is called here", quoted(*Earlier)));
    else
      Found.note(Window->Made->loc(), "the window is made here");
  }

  void objectEnds(Evaluator &Flow, const State &Now, ObjectId Id, Ending How,
                  SourceLocation At) override {
    if (Now.HasMissedCode || (How == Ending::Scope && Now.Frames.size() <= 2 && Flow.isWholeProgram()))
      return;
    for (const Loan &Each : Now.Loans)
      if (Each.isWindowMemory() && Each.Of.Object == Id && Each.Of.Bytes != Term(0) &&
          !Now.findHandle(Each.Owner)->Maybe)
        warn(Flow, Now, At,
             say("{0} is released while a window still exposes it",
                 nameOf(Flow.object(Id), *Each.Call, Each.Position)))
            .about(Each.Call->loc())
            .note(Each.Call->loc(), "the window is made here; free it first");
  }

  void fault(const Fault &Found) override {
    if (Found.Is == Fault::OutsideWindow)
      explain(warn(Found.Here.Loc, say("{0}, {1}", withProcesses(Found), describe(Found))), Found);
  }

private:
  static StringRef problemWith(Evaluator &Flow, const State &Now, const MpiCall &Call,
                               const Epochs &Open) {
    const Procedure &Proc = *Call.Proc;
    bool OnAll = Proc.find(Role::Target) == Absent, AnyLock = Open.LockedAll || !Open.Locks.empty();
    Term Target = OnAll ? Term(0) : Flow.identity(Now, Call[Role::Target]);
    bool Holds = !OnAll && llvm::is_contained(Open.Locks, Target);
    bool MayHold = llvm::any_of(Open.Locks, [&](Term Each) {
      return OnAll || Now.Path.decide(Flow.Pool, Flow.Pool.equal(Each, Target)) != false;
    });
    bool Accesses = AnyLock || Open.Started;
    if (Proc.isOneSided() && Proc.Nonblocking && !AnyLock)
      return "without a lock, but request-based calls need a passive-target epoch";
    if (Proc.isOneSided())
      return Open.LockedAll || MayHold || Open.Started || (Open.Fenced && !AnyLock) ? ""
             : AnyLock ? "on a rank that is not locked"
                       : "outside any epoch: no fence, lock or start comes before it";
    switch (Proc.Does) {
    case Action::Fence:
      if (Open.Unfenced && Flow.Unit.hasFlag(Call[Role::Assert], Mpi_MODE_NOPRECEDE) == true)
        return "with MPI_MODE_NOPRECEDE, but it has an access to complete";
      if (Open.LockedSinceFence && Call[Role::Assert].isNull())
        return FenceAroundLock;
      return Accesses || Open.Posted ? "while another kind of epoch is open" : "";
    case Action::Lock:
    case Action::WinStart:
      if (Open.Unfenced)
        return "in the middle of a fence epoch";
      return Open.LockedAll || Open.Started || Holds ||
                     (AnyLock && (OnAll || Proc.is(Action::WinStart)))
                 ? "while an epoch on the same target is still open"
                 : "";
    case Action::Unlock:
      return (OnAll ? Open.LockedAll : MayHold) ? "" : "without the matching lock";
    case Action::Flush:
    case Action::FlushLocal:
      return Open.LockedAll || MayHold ? "" : "without a lock on its target";
    case Action::WinComplete:
      return Open.Started ? "" : "without MPI_Win_start";
    case Action::WinPost:
      return Open.Posted ? "again before MPI_Win_wait" : "";
    case Action::WinWait:
      return Open.Posted ? "" : "without MPI_Win_post";
    case Action::Free:
      return Accesses || Open.Posted || Open.Unfenced ? "while an epoch is still open" : "";
    default:
      return "";
    }
  }
};

} // namespace

MPILINT_RULE(RmaEpoch)

} // namespace mpilint
