#include "checks/replay/Posting.h"
#include "checks/replay/Completion.h"
#include "checks/replay/World.h"

namespace mpilint {

/// Nothing if the call cannot succeed.
static std::optional<OperationIds> post(World &Run, int Rank, const MpiCall &Call) {
  const Procedure &Proc = *Call.Proc;
  OperationIds Posted;
  if (!Run.Mail.post(Run, Rank, Call, Posted))
    return std::nullopt;
  bool OnWindow = Proc.find(HandleKind::Win) != Absent;
  // Freeing a communicator is collective, but no library makes it wait.
  if (!OnWindow && !Proc.is(Action::Finalize) &&
      (!Proc.Collective || (Proc.is(Action::Free) && Proc.find(HandleKind::Comm) != Absent)))
    return Posted;
  Communicator Comm = Run.Flow.Comms.communicatorOf(Run[Rank].S, Call);
  if (!Comm.Group) {
    if (Comm.Size != 1) {
      Run.Operations.loseOrder();
      Run.noteGap(GapKind::UnknownCommunicator);
      if (Proc.Collective)
        Run[Rank].StrayCollectives = mix(Run[Rank].StrayCollectives, Call.loc().Number);
    }
    return Posted;
  }
  if (OnWindow)
    Run.OneSided.post(Run, Rank, Call, Comm, Posted);
  if (Proc.Collective || Proc.is(Action::Finalize)) {
    // Finalizing is joined by all whatever came before it, so it has a sequence of its own.
    if (Proc.is(Action::Finalize))
      Comm.Name = mix(Comm.Name);
    Posted.push_back(Run.Meetings.post(Run, Rank, Call, Comm));
    if (Proc.Persistent) {
      Comm.Name = mix(Comm.Name, Run.Meetings.begun(Rank, Comm.Name));
      Run.Requests.setChannel(Call, Comm);
    }
  }
  return Posted;
}

/// False if the call cannot succeed.
static bool startRequests(World &Run, int Rank, const MpiCall &Call) {
  const State &S = Run[Rank].S;
  std::optional<int64_t> Count =
      Call.Proc->find(Role::Length) == Absent ? 1 : Call[Role::Length].constant();
  if (!Count || *Count > budget::Cells)
    Run.loseMessages();
  for (int64_t Index = 0; Index < std::min<int64_t>(Count.value_or(0), budget::Cells); ++Index) {
    const HandleState *Request =
        S.find(Run.Flow.Operands.handleAt(S, Call, Call.Proc->find(HandleKind::Request), Index));
    if (!Request) {
      Run.loseMessages();
      continue;
    }
    const MpiCall &Made = *Request->Made;
    std::optional<OperationIds> Started = OperationIds();
    if (!Made.Proc->Collective)
      Started = post(Run, Rank, Made);
    else if (const Communicator *Channel = Run.Requests.channelOf(Made))
      Started->push_back(Run.Meetings.post(Run, Rank, Made, *Channel));
    else
      Run.Operations.loseOrder();
    if (!Started)
      return false;
    Run.Requests.assign(Rank, Request->Id, *Started);
    Run.Requests.noteStart(Made, Call);
  }
  return true;
}

static bool hasInvalidHandle(Evaluator &Flow, const State &S, const MpiCall &Call) {
  for (HandleKind Kind : {HandleKind::Comm, HandleKind::Win, HandleKind::File})
    if (int Position = Call.Proc->find(Kind); Position != Absent) {
      Value Handle = Flow.Operands.handleAt(S, Call, Position);
      const HandleState *Known = S.find(Handle);
      if (Handle.Is == Value::Unset || Handle.constant() || infoOf(Handle.Name).IsNull ||
          (Known && Known->Is == HandleState::Gone))
        return true;
    }
  return false;
}

void beginCall(World &Run, int Rank, const MpiCall &Call) {
  Evaluator &Flow = Run.Flow;
  Process &Self = Run[Rank];
  const State &S = Self.S;
  const Procedure &Proc = *Call.Proc;
  auto RequestAt = [&](int Position) {
    return Flow.Operands.handleAt(S, Call, Position).handleId();
  };
  Run.Trace.call(Rank, Call);
  Flow.watcher().mpiCall(Query(Flow, S), Call);
  Flow.Work.spend(10 + Run.Operations.size());
  Flow.Covered.Begun.insert(Call.loc());
  if (hasInvalidHandle(Flow, S, Call))
    return Run.stop(GapKind::FailingCall);
  // It waits for processes that we cannot name, and what it makes stays unknown.
  if (Proc.is(Action::Foreign))
    Run.Operations.loseOrder();
  // What runs before MPI_Init cannot communicate, and what calls it unseen seldom leaves a message.
  if (Proc.is(Action::Init))
    Self.S.UnseenCalls = 0;
  else if (Self.Time[Rank] == 0 && S.Mpi == Phase::Unknown && Flow.isWholeProgram())
    Self.UnseenAtStart = S.UnseenCalls;
  if (S.UnseenCalls != Self.UnseenAtStart && !Run.Operations.hasLostMessages())
    Run.loseMessages(GapKind::UnseenCode);
  ++Self.Time[Rank];
  if (!Proc.Test)
    Run.Past.noteCall(Rank, Call);
  Self.Call = &Call;
  Self.Is = Process::Blocked;
  Self.Awaits.clear();
  if (Proc.is(Action::Start)) {
    if (!startRequests(Run, Rank, Call))
      Run.stop(GapKind::FailingCall);
    return;
  }
  if (Proc.is(Action::RequestFree))
    for (unsigned Id : Run.Requests.operationsOf(Rank, RequestAt(0)))
      if (Operation *Freed = Run.Operations.find(Id))
        Freed->Abandoned = true;
  bool WaitsForStart = Proc.Persistent && !Proc.Collective && !Proc.is(Action::Partitioned);
  std::optional<OperationIds> Posted = WaitsForStart ? OperationIds() : post(Run, Rank, Call);
  if (!Posted)
    return Run.stop(GapKind::FailingCall);
  if (!Proc.Nonblocking) {
    Self.Awaits = *Posted;
    return;
  }
  finishCall(Run, Rank);
  Run.Requests.assign(Rank, RequestAt(Proc.findMade(HandleKind::Request)), *Posted);
}

} // namespace mpilint
