//===- OneSided.cpp - Accesses to window memory, and what orders them -----===//
// Two accesses race unless one is complete, and known to be so, when the other
// starts. Locks exclude, but do not order. Post, start, complete and wait are
// replayed as empty messages on the window.
//===----------------------------------------------------------------------===//
#include "checks/replay/World.h"

namespace mpilint {

void World::exposeWindow(int Rank, const MpiCall &Call, Key Window) {
  const State &S = Processes[Rank].S;
  WindowMemory &Memory = Windows[{Window, Rank}];
  Memory.Unit = Call[Role::Unit].constant();
  if (Call[Role::Size].isNumber())
    Memory.Bytes.Bytes = Call[Role::Size].Amount;
  for (const Loan &Each : S.Loans)
    if (Each.Call == &Call)
      Memory.Bytes = Each.Of;
}

void World::record(const WindowAccess &New) {
  if (OrderLost)
    return;
  const Clock &Now = Processes[New.Origin].Time;
  flow().Steps += std::ssize(Accesses) / 16;
  for (WindowAccess &Old : llvm::reverse(Accesses)) {
    if (Old.Window != New.Window || Old.Target != New.Target)
      continue;
    if (!New.Call && !Old.Call && Old.Loc == New.Loc && Old.DoneAt == New.DoneAt &&
        Old.Writes == New.Writes && Old.Begin <= New.Begin && New.End <= Old.End)
      return;
    bool Ordered = Old.DoneAt && (Old.Origin == New.Origin || Now[Old.Origin] >= *Old.DoneAt);
    bool Excluded = Old.Origin != New.Origin && Old.Lock && New.Lock && (*Old.Lock || *New.Lock);
    bool Atomic = Old.IsAtomic && New.IsAtomic;
    if (Old.Begin >= New.End || New.Begin >= Old.End || Ordered || Excluded || Atomic ||
        (!Old.Writes && !New.Writes) || (!Old.IsRemote && !New.IsRemote))
      continue;
    auto StandOf = [](const WindowAccess &Each) {
      return Stand{.Rank = Each.Origin,
                   .Call = Each.Call,
                   .Loc = Each.Loc,
                   .WaitsFor = Each.Target,
                   .IsSending = Each.Writes};
    };
    return report({.Is = Fault::Conflict, .Here = StandOf(New), .There = StandOf(Old)});
  }
  if (Accesses.size() < budget::WindowAccesses)
    Accesses.push_back(New);
  else
    noteGap(GapKind::WindowAccesses);
}

static std::optional<bool> lockOn(const Process &Holder, Key Window, int Target) {
  auto Held = Holder.Locks.find({Window, Target});
  return Held == Holder.Locks.end() ? std::nullopt : std::optional(Held->second);
}

void World::accessOwnMemory(int Rank, ByteRange Bytes, bool Writes, const MpiCall *Call,
                            clang::SourceLocation Loc) {
  if (!Bytes.Bytes || !Bytes.Bytes->isConstant() || Bytes.HasGaps ||
      Bytes.Bytes->Constant > ToTheEnd)
    return;
  flow().Steps += std::ssize(Windows) / 8;
  for (const auto &[Where, Memory] : Windows) {
    if (Where.second != Rank || Memory.Bytes.Object != Bytes.Object || Ended)
      continue;

    std::optional<int64_t> Begin = flow().Pool.subtract(Bytes.Begin, Memory.Bytes.Begin).constant();
    if (Begin && std::abs(*Begin / 2) < ToTheEnd / 2)
      record({.Window = Where.first,
              .Origin = Rank,
              .Target = Rank,
              .Begin = *Begin,
              .End = *Begin + Bytes.Bytes->Constant,
              .Writes = Writes,
              .Lock = lockOn(Processes[Rank], Where.first, Rank),
              .Call = Call,
              .Loc = Loc,
              .DoneAt = Call ? std::nullopt : std::optional(Processes[Rank].Time[Rank] + 1)});
  }
}

void World::noteLocalAccess(const State &S, const Access &Made) {
  // An access that only unknown data leads to, such as a report of a bad value, may never happen.
  if (Windows.empty() || (S.Path.difference(Inputs) & Forgotten))
    return;
  // The unified memory model lets a process poll its own window for an update.
  if (!Made.Writes && Shared->Plan.PollsWindows && !S.top().Trips.empty() &&
      !Processes[Current].Locks.empty())
    return;
  ByteRange Bytes = Made.Of;
  // A loop over consecutive elements touches all of them, unless it tests its counter again.
  if (Bytes.Begin.marks() == Counted && Bytes.Begin.parts().size() == 1 &&
      Bytes.Bytes == Term(Bytes.Begin.parts()[0].Factor) &&
      llvm::count_if(S.Path.all(), [&](const Guard &Each) {
        return mentions({0, Each.Of}, Bytes.Begin.parts()[0].Of);
      }) == 1)
    if (Range Reach = flow().rangeOf(S, Bytes.Begin); Reach.Low >= 0 && Reach.High < ToTheEnd)
      Bytes = {Bytes.Object, Reach.Low, Reach.High - Reach.Low + Bytes.Bytes->Constant};
  accessOwnMemory(Current, Bytes, Made.Writes, nullptr, Made.Node->getBeginLoc());
}

void World::accessTarget(int Rank, const MpiCall &Call, const Communicator &Window, int Target) {
  const State &S = Processes[Rank].S;
  const Procedure &Proc = *Call.Proc;
  for (const Transfer &Side : Proc.Transfers)
    if (flow().usesBuffer(S, Call, Side) == 1)
      accessOwnMemory(Rank, flow().bytesOf(S, Call, Side), Side.Writes, &Call, Call.loc());
  auto Memory = Windows.find({Window.Name, Target});
  const TypeMap *Type = flow().typeMap(
      S, Call[Proc.find(Role::TargetType) == Absent ? Role::Type : Role::TargetType]);
  std::optional<int64_t> Count =
      Proc.find(Role::TargetCount) == Absent ? 1 : Call[Role::TargetCount].constant();
  if (Ended || Memory == Windows.end() || !Memory->second.Unit || !Type || Count.value_or(0) <= 0 ||
      Type->Size == 0)
    return;
  TermPool &Pool = flow().Pool;
  Term Start = Pool.multiply(flow().identity(S, Call[Role::TargetDisp]), *Memory->second.Unit);
  std::optional<int64_t> Begin = Pool.add(Start, Type->TrueLower).constant();
  std::optional<int64_t> End =
      Pool.add(Pool.add(Start, Type->TrueUpper), Type->extent(Pool), *Count - 1).constant();
  if (!Begin || !End)
    return;
  if (std::optional<int64_t> Bytes = Memory->second.Bytes.Bytes.value_or(Start).constant();
      Memory->second.Bytes.Bytes && Bytes && *End > *Bytes)
    return report({.Is = Fault::OutsideWindow,
                   .Here = {.Rank = Rank, .Call = &Call, .Loc = Call.loc(), .WaitsFor = Target},
                   .Reach = *End,
                   .WindowBytes = *Bytes});
  if (Type->isDense(Pool))
    record({.Window = Window.Name,
            .Origin = Rank,
            .Target = Target,
            .Begin = *Begin,
            .End = *End,
            .Writes = !Proc.is(Action::Get) && Call[HandleKind::Op].Name != Mpi_NO_OP,
            .IsAtomic = Proc.is(Action::Accumulate),
            .Lock = lockOn(Processes[Rank], Window.Name, Target),
            .Call = &Call,
            .Loc = Call.loc(),
            .IsRemote = true});
}

void World::completeAccesses(int Rank, llvm::function_ref<bool(const WindowAccess &)> Which) {
  for (WindowAccess &Each : Accesses)
    if (Each.Origin == Rank && !Each.DoneAt && Which(Each))
      Each.DoneAt = Processes[Rank].Time[Rank];
}

void World::postWindowCall(int Rank, const MpiCall &Call, const Communicator &Window,
                           OperationIds &Into) {
  Process &Self = Processes[Rank];
  const Procedure &Proc = *Call.Proc;
  Members Targets = *Window.Group;
  noteMeeting(Call);
  if (const Value &Target = Call[Role::Target]; Target.Is != Value::Unset) {
    std::optional<int64_t> Named = Target.plainConstant();
    OrderLost |= !Target.constant();
    if (!Named || *Named < 0 || *Named >= std::ssize(Targets))
      return;
    Targets = {Targets[*Named]};
  }
  auto Signal = [&](Operation::Kind Is, const Members &Peers, int64_t Tag) {
    for (int Peer : MessagesLost ? Members() : Peers)
      Into.push_back(add({.Is = Is,
                          .Process = Rank,
                          .Call = &Call,
                          .Comm = Window,
                          .Peer = Peer,
                          .Tag = Tag,
                          .Buffered = Is == Operation::Send}));
  };
  if (Proc.isOneSided())
    return accessTarget(Rank, Call, Window, Targets.front());
  if (Proc.is(Action::Fence, Action::Unlock, Action::Flush, Action::FlushLocal, Action::WinComplete,
              Action::Free))
    completeAccesses(Rank, [&](const WindowAccess &Each) {
      std::optional<int64_t> Target = (*Each.Call)[Role::Target].constant();
      bool IsOurs = flow().communicatorOf(Self.S, *Each.Call).Name == Window.Name && Target >= 0 &&
                    *Target < std::ssize(*Window.Group);
      bool Fetches = Each.Call->Proc->Transfers.back().Writes;
      return IsOurs && llvm::is_contained(Targets, (*Window.Group)[*Target]) &&
             (!Proc.is(Action::FlushLocal) || !Each.IsRemote || Fetches);
    });
  for (int Target : Targets)
    if (Proc.is(Action::Lock))
      Self.Locks[{Window.Name, Target}] =
          Proc.find(Role::LockType) != Absent && Call[Role::LockType].Name != Mpi_LOCK_SHARED;
    else if (Proc.is(Action::Unlock))
      Self.Locks.erase({Window.Name, Target});
  if (Proc.is(Action::Free))
    Windows[{Window.Name, Rank}].Bytes.Object = 0;
  if (Proc.is(Action::WinPost, Action::WinStart)) {
    const HandleState *Group = Self.S.find(Call[HandleKind::Group]);
    if (!Group || !Group->Comm.Group)
      return loseMessages();
    bool Posts = Proc.is(Action::WinPost);
    Signal(Posts ? Operation::Send : Operation::Receive,
           (Posts ? Self.Origins : Self.Targets)[Window.Name] = *Group->Comm.Group, 0);
  } else if (Proc.is(Action::WinComplete)) {
    Signal(Operation::Send, Self.Targets[Window.Name], 1);
  } else if (Proc.is(Action::WinWait) && Proc.Test) {
    loseMessages();
  } else if (Proc.is(Action::WinWait)) {
    Signal(Operation::Receive, Self.Origins[Window.Name], 1);
  }
}

} // namespace mpilint
