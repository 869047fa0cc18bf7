#include "checks/replay/OneSided.h"
#include "checks/replay/World.h"

namespace mpilint {

/// The tags of the empty messages.
static constexpr int64_t HasPosted = 0, HasCompleted = 1;

std::optional<bool> WindowCalls::lockOn(int Rank, Key Window, int Target) const {
  auto Held = Locks.find({Rank, Window, Target});
  return Held == Locks.end() ? std::nullopt : std::optional(Held->second);
}

bool WindowCalls::holdsAnyLock(int Rank) const {
  auto First = Locks.lower_bound({Rank, 0, 0});
  return First != Locks.end() && std::get<0>(First->first) == Rank;
}

static void completeAccesses(World &Run, int Rank, const Procedure &By, const Communicator &Window,
                             const Members &Concerned) {
  Run.Windows.complete(Run, Rank, [&](const WindowAccess &Each) {
    std::optional<int64_t> Target = (*Each.Call)[Role::Target].constant();
    bool IsOurs = Run.Flow.Comms.communicatorOf(Run[Rank].S, *Each.Call).Name == Window.Name &&
                  Target >= 0 && *Target < std::ssize(*Window.Group);
    bool Fetches = Each.Call->Proc->Transfers.back().Writes;
    return IsOurs && llvm::is_contained(Concerned, (*Window.Group)[*Target]) &&
           (!By.is(Action::FlushLocal) || !Each.IsRemote || Fetches);
  });
}

void WindowCalls::signal(World &Run, int Rank, const MpiCall &Call, const Communicator &Window,
                         OperationIds &Into) {
  const Procedure &Proc = *Call.Proc;
  const std::pair Own(Rank, Window.Name);
  auto Post = [&](Operation::Kind Is, const Members &Peers, int64_t Tag) {
    if (Run.Operations.hasLostMessages())
      return;
    for (int Peer : Peers)
      Into.push_back(Run.post({.Is = Is,
                               .Process = Rank,
                               .Call = &Call,
                               .Comm = Window,
                               .Peer = Peer,
                               .Tag = Tag,
                               .Buffered = Is == Operation::Send}));
  };
  if (Proc.is(Action::WinPost, Action::WinStart)) {
    const HandleState *Group = Run[Rank].S.find(Call[HandleKind::Group]);
    if (!Group || !Group->Comm.Group)
      return Run.loseMessages();
    bool Posts = Proc.is(Action::WinPost);
    (Posts ? Origins : Targets)[Own] = *Group->Comm.Group;
    Post(Posts ? Operation::Send : Operation::Receive, *Group->Comm.Group, HasPosted);
  } else if (Proc.is(Action::WinComplete)) {
    Post(Operation::Send, Targets[Own], HasCompleted);
  } else if (Proc.is(Action::WinWait) && Proc.Test) {
    Run.loseMessages();
  } else if (Proc.is(Action::WinWait)) {
    Post(Operation::Receive, Origins[Own], HasCompleted);
  }
}

void WindowCalls::post(World &Run, int Rank, const MpiCall &Call, const Communicator &Window,
                       OperationIds &Into) {
  const Procedure &Proc = *Call.Proc;
  Members Concerned = *Window.Group;
  Run.noteMeeting(Call);
  if (const Value &Target = Call[Role::Target]; Target.Is != Value::Unset) {
    std::optional<int64_t> Named = Target.plainConstant();
    if (!Target.constant())
      Run.Operations.loseOrder();
    if (!Named || *Named < 0 || *Named >= std::ssize(Concerned))
      return;
    Concerned = {Concerned[*Named]};
  }
  if (Proc.isOneSided())
    return Run.Windows.accessTarget(Run, Rank, Call, Window, Concerned.front());
  if (Proc.is(Action::Fence, Action::Unlock, Action::Flush, Action::FlushLocal, Action::WinComplete,
              Action::Free))
    completeAccesses(Run, Rank, Proc, Window, Concerned);
  for (int Target : Concerned)
    if (Proc.is(Action::Lock))
      Locks[{Rank, Window.Name, Target}] =
          Proc.find(Role::LockType) != Absent && Call[Role::LockType].Name != Mpi_LOCK_SHARED;
    else if (Proc.is(Action::Unlock))
      Locks.erase({Rank, Window.Name, Target});
  if (Proc.is(Action::Free))
    Run.Windows.withdraw(Rank, Window.Name);
  signal(Run, Rank, Call, Window, Into);
}

} // namespace mpilint
