#include "checks/replay/WindowAccesses.h"
#include "checks/replay/World.h"

namespace mpilint {

void WindowAccesses::expose(World &Run, int Rank, const MpiCall &Call, Key Window) {
  const State &S = Run[Rank].S;
  WindowMemory &Memory = Exposed[{Window, Rank}];
  Memory.Unit = Call[Role::Unit].constant();
  if (Call[Role::Size].isNumber())
    Memory.Bytes.Bytes = Call[Role::Size].Amount;
  for (const Loan &Each : S.Loans)
    if (Each.Call == &Call)
      Memory.Bytes = Each.Of;
}

void WindowAccesses::record(World &Run, const WindowAccess &New) {
  if (Run.Operations.hasLostOrder())
    return;
  const Clock &Now = Run[New.Origin].Time;
  Run.Flow.Work.spend(std::ssize(Accesses) / 16);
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
    return Run.Verdict.report(Run,
                              {.Is = Fault::Conflict, .Here = StandOf(New), .There = StandOf(Old)});
  }
  if (Accesses.size() < budget::WindowAccesses)
    Accesses.push_back(New);
  else
    Run.noteGap(GapKind::WindowAccesses);
}

void WindowAccesses::accessOwnMemory(World &Run, int Rank, ByteRange Bytes, bool Writes,
                                     const MpiCall *Call, Location Loc) {
  if (!Bytes.Bytes || !Bytes.Bytes->isConstant() || Bytes.HasGaps ||
      Bytes.Bytes->Constant > ToTheEnd)
    return;
  Run.Flow.Work.spend(std::ssize(Exposed) / 8);
  for (const auto &[Where, Memory] : Exposed) {
    if (Where.second != Rank || Memory.Bytes.Object != Bytes.Object || Run.hasEnded())
      continue;
    std::optional<int64_t> Begin =
        Run.Flow.Pool.subtract(Bytes.Begin, Memory.Bytes.Begin).constant();
    if (Begin && std::abs(*Begin / 2) < ToTheEnd / 2)
      record(Run, {.Window = Where.first,
                   .Origin = Rank,
                   .Target = Rank,
                   .Begin = *Begin,
                   .End = *Begin + Bytes.Bytes->Constant,
                   .Writes = Writes,
                   .Lock = Run.OneSided.lockOn(Rank, Where.first, Rank),
                   .Call = Call,
                   .Loc = Loc,
                   .DoneAt = Call ? std::nullopt : std::optional(Run[Rank].Time[Rank] + 1)});
  }
}

void WindowAccesses::noteLocalAccess(World &Run, const State &S, const Access &Made) {
  // An access that only unknown data leads to, such as a report of a bad value, may never happen.
  if (Exposed.empty() || (S.Path.difference(Run.Inputs) & Forgotten))
    return;
  // The unified memory model lets a process poll its own window for an update.
  if (!Made.Writes && Run.Shared.Plan.PollsWindows && !S.top().Trips.empty() &&
      Run.OneSided.holdsAnyLock(Run.current()))
    return;
  ByteRange Bytes = Made.Of;
  // A loop over consecutive elements touches all of them, unless it tests its counter again.
  if (Bytes.Begin.marks() == Counted && Bytes.Begin.parts().size() == 1 &&
      Bytes.Bytes == Term(Bytes.Begin.parts()[0].Factor) &&
      llvm::count_if(S.Path.all(), [&](const Guard &Each) {
        return mentions({0, Each.Of}, Bytes.Begin.parts()[0].Of);
      }) == 1)
    if (Range Reach = S.Path.rangeOf(Run.Flow.Pool, Bytes.Begin);
        Reach.Low >= 0 && Reach.High < ToTheEnd)
      Bytes = {Bytes.Object, Reach.Low, Reach.High - Reach.Low + Bytes.Bytes->Constant};
  accessOwnMemory(Run, Run.current(), Bytes, Made.Writes, nullptr, Made.Node->begin());
}

void WindowAccesses::accessTarget(World &Run, int Rank, const MpiCall &Call,
                                  const Communicator &Window, int Target) {
  const State &S = Run[Rank].S;
  const Procedure &Proc = *Call.Proc;
  for (const Transfer &Side : Proc.Transfers)
    if (Run.Flow.Buffers.usesBuffer(S, Call, Side) == 1)
      accessOwnMemory(Run, Rank, Run.Flow.Buffers.bytesOf(S, Call, Side), Side.Writes, &Call,
                      Call.loc());
  auto Memory = Exposed.find({Window.Name, Target});
  const TypeMap *Type = Run.Flow.Datatypes.typeMap(
      S, Call[Proc.find(Role::TargetType) == Absent ? Role::Type : Role::TargetType]);
  std::optional<int64_t> Count =
      Proc.find(Role::TargetCount) == Absent ? 1 : Call[Role::TargetCount].constant();
  if (Run.hasEnded() || Memory == Exposed.end() || !Memory->second.Unit || !Type ||
      Count.value_or(0) <= 0 || Type->Size == 0)
    return;
  TermPool &Pool = Run.Flow.Pool;
  Term Start =
      Pool.multiply(Run.Flow.Objects.identity(S, Call[Role::TargetDisp]), *Memory->second.Unit);
  std::optional<int64_t> Begin = Pool.add(Start, Type->TrueLower).constant();
  std::optional<int64_t> End =
      Pool.add(Pool.add(Start, Type->TrueUpper), Type->extent(Pool), *Count - 1).constant();
  if (!Begin || !End)
    return;
  if (std::optional<int64_t> Bytes = Memory->second.Bytes.Bytes.value_or(Start).constant();
      Memory->second.Bytes.Bytes && Bytes && *End > *Bytes)
    return Run.Verdict.report(
        Run, {.Is = Fault::OutsideWindow,
              .Here = {.Rank = Rank, .Call = &Call, .Loc = Call.loc(), .WaitsFor = Target},
              .Reach = *End,
              .WindowBytes = *Bytes});
  if (Type->isDense(Pool))
    record(Run, {.Window = Window.Name,
                 .Origin = Rank,
                 .Target = Target,
                 .Begin = *Begin,
                 .End = *End,
                 .Writes = !Proc.is(Action::Get) && Call[HandleKind::Op].Name != Mpi_NO_OP,
                 .IsAtomic = Proc.is(Action::Accumulate),
                 .Lock = Run.OneSided.lockOn(Rank, Window.Name, Target),
                 .Call = &Call,
                 .Loc = Call.loc(),
                 .IsRemote = true});
}

void WindowAccesses::complete(World &Run, int Rank,
                              llvm::function_ref<bool(const WindowAccess &)> Which) {
  for (WindowAccess &Each : Accesses)
    if (Each.Origin == Rank && !Each.DoneAt && Which(Each))
      Each.DoneAt = Run[Rank].Time[Rank];
}

} // namespace mpilint
