#include "checks/replay/Completion.h"
#include "checks/replay/Communicators.h"
#include "checks/replay/Payload.h"
#include "checks/replay/World.h"

namespace mpilint {
namespace {

/// How things stand with the requests that a wait or a test is given.
struct RequestSurvey {
  struct Entry {
    int64_t Index;
    HandleId Id;
  };
  llvm::SmallVector<Entry> Ready;
  bool AnyPending = false;
};

} // namespace

void finishCall(World &Run, int Rank) {
  Process &Self = Run[Rank];
  assert(Self.Is == Process::Blocked && "the rank is in no call");
  Self.Is = Process::Running;
  if (!Run.Flow.Mpi.perform(Self.S, *Self.Call))
    return Run.Verdict.aborted(Run, Rank);
  ++Self.S.top().Pc;
  if (Self.Call->Proc->is(Action::CommCreateGroup))
    makeCommunicatorOfGroup(Run, Rank, *Self.Call);
}

static void fillStatus(Evaluator &Flow, State &S, const Value &Status, const Operation &Done) {
  const ir::Target &Machine = Flow.Unit.Machine;
  auto Fill = [&](std::optional<int64_t> Offset, const Value &Stored) {
    if (Offset)
      Flow.Writes.store(S, Flow.Objects.advance(Status, *Offset), IntShape.Bytes, Stored);
  };
  const Members &Group = *Done.Comm.Group;
  Fill(Machine.SourceOffset, Done.Peer == AnyProcess
                                 ? Flow.Operands.namedNumber(Mpi_PROC_NULL)
                                 : Value::number(llvm::find(Group, Done.Peer) - Group.begin()));
  Fill(Machine.TagOffset,
       Done.Tag ? Value::number(*Done.Tag) : Flow.Operands.namedNumber(Mpi_ANY_TAG));
  if (Done.Bytes)
    Fill(Machine.countOffset(), Value::number(*Done.Bytes));
}

/// Gives a rank the results of one of its operations.
static void deliver(World &Run, int Rank, unsigned Id, const Value &Status) {
  Operation *Done = Run.Operations.find(Id);
  if (!Done)
    return;
  Evaluator &Flow = Run.Flow;
  Process &Self = Run[Rank];
  State &S = Self.S;
  const MpiCall &Call = *Done->Call;
  const bool FollowsMessages = !Run.Operations.hasLostMessages();
  Self.Polls = 0;
  if (FollowsMessages || Done->Is == Operation::Collective)
    Run.noteMeeting(*Self.Call);
  catchUp(Self.Time, Done->Time);
  if (Done->Is == Operation::Receive && Done->Side && isContiguous(Flow, Done->Data))
    Flow.Writes.restore(S, Call[Done->Side->Buffer], Done->Contents);
  if (Done->Is == Operation::Collective) {
    for (const auto &[Offset, Contents] : Done->Results)
      Flow.Writes.restore(S, Flow.Objects.advance(Call[Call.Proc->Transfers.back().Buffer], Offset),
                          Contents);
    if (Done->Creates)
      setCommunicator(Run, Rank, Call, Call.Proc->find(Parameter::Made), *Done->Creates);
  } else if (Done->Is != Operation::Send && FollowsMessages && Status.isPointer() &&
             Done->Comm.Group) {
    fillStatus(Flow, S, Status, *Done);
  }
  if (Call.Proc->is(Action::Mprobe) && Done->Peer != AnyProcess && FollowsMessages)
    Run.Mail.reserve(*Done);
  if (Done->Matched)
    Run.Operations.erase(Id);
  else
    Done->Abandoned = true;
}

/// Also notes what the rank awaits. Nothing if some request is not known.
static std::optional<RequestSurvey> surveyRequests(World &Run, int Rank) {
  Process &Self = Run[Rank];
  const MpiCall &Call = *Self.Call;
  int Position = Call.Proc->find(HandleKind::Request);
  std::optional<int64_t> Count =
      Call.Proc->Params[Position].IsArray ? Call[Role::Length].constant() : 1;
  Self.Awaits.clear();
  if (!Count || *Count > budget::Cells)
    return std::nullopt;
  RequestSurvey Found;
  for (int64_t Index = 0; Index < *Count; ++Index) {
    Value Handle = Run.Flow.Operands.handleAt(Self.S, Call, Position, Index);
    if (Handle.Is != Value::Handle)
      return std::nullopt;
    const HandleState *Request = Self.S.find(Handle);
    if (!Request || Request->Is == HandleState::Gone ||
        (Request->Made->Proc->Persistent && !Run.Requests.isActive(Rank, Request->Id)))
      continue;
    size_t Before = Self.Awaits.size();
    llvm::copy_if(Run.Requests.operationsOf(Rank, Request->Id), std::back_inserter(Self.Awaits),
                  [&](unsigned Id) { return Run.Operations.isPending(Id); });
    if (Self.Awaits.size() == Before)
      Found.Ready.push_back({Index, Request->Id});
  }
  Found.AnyPending = !Self.Awaits.empty();
  return Found;
}

/// Completes the \p Nth of the requests that the rank's call completes.
static void completeRequest(World &Run, int Rank, RequestSurvey::Entry Ready, int64_t Nth) {
  Evaluator &Flow = Run.Flow;
  State &S = Run[Rank].S;
  const MpiCall &Call = *Run[Rank].Call;
  const Procedure &Proc = *Call.Proc;
  HandleState &Request = *S.findHandle(Ready.Id);
  const MpiCall *Made = Request.Made;
  Flow.Requests.complete(S, Request, Call);
  if (!Made->Proc->Persistent)
    Flow.Operands.output(S, Call, Proc.find(HandleKind::Request),
                         Value::predefined(Mpi_REQUEST_NULL), Ready.Index);
  Flow.Operands.output(
      S, Call, Proc.find(Role::Index),
      Value::number(Ready.Index + (Call.Site->Callee && Call.Site->Callee->CountsFromOne)), Nth);
  const Value &Statuses = Call[Role::Status];
  int64_t Offset =
      Flow.Unit.Machine.StatusBytes.value_or(0) * (Proc.is(Action::WaitAll) ? Ready.Index : Nth);
  for (unsigned Id : Run.Requests.operationsOf(Rank, Ready.Id))
    deliver(Run, Rank, Id,
            Statuses.isPointer() ? Flow.Objects.advance(Statuses, Offset) : Statuses);
  Run.Requests.complete(Rank, Ready.Id);
  Run.Windows.complete(Run, Rank, [&](const WindowAccess &Each) {
    return Each.Call == Made &&
           (!Each.IsRemote || !Each.Writes || Made->Proc->Transfers.size() > 1);
  });
}

static bool resumeWaitOrTest(World &Run, int Rank, bool Force) {
  Evaluator &Flow = Run.Flow;
  State &S = Run[Rank].S;
  const MpiCall &Call = *Run[Rank].Call;
  const Procedure &Proc = *Call.Proc;
  std::optional<RequestSurvey> Survey = surveyRequests(Run, Rank);
  if (!Survey) {
    Run.loseMessages();
    for (HandleState &Each : S.Handles)
      if (Each.Kind == HandleKind::Request)
        Flow.Outside.escape(S, Value::handle(Each.Id), /*MayWrite=*/true);
    finishCall(Run, Rank);
    return true;
  }
  auto &[Ready, AnyPending] = *Survey;
  bool Succeeds = !AnyPending || (!Proc.is(Action::WaitAll) && !Ready.empty());
  if (!Succeeds && !Force)
    return false;
  if (!Succeeds) {
    Run.Trace.step(Rank, S, "the test fails");
    Ready.clear();
  } else if (Proc.is(Action::WaitAny) && !Ready.empty()) {
    Ready.truncate(1);
  }
  finishCall(Run, Rank);
  // The results are stored at the call, not after it.
  --S.top().Pc;
  Flow.Operands.output(S, Call, Proc.find(Role::Flag), Value::number(Succeeds));
  Value Nothing = Flow.Operands.namedNumber(Mpi_UNDEFINED);
  if (Proc.is(Action::WaitAny) && Ready.empty())
    Flow.Operands.output(S, Call, Proc.find(Role::Index), Nothing);
  if (Proc.is(Action::WaitSome))
    Flow.Operands.output(S, Call, Proc.find(Role::Int),
                         Ready.empty() && !AnyPending ? Nothing : Value::number(std::ssize(Ready)));
  for (auto [Nth, Each] : llvm::enumerate(Ready))
    completeRequest(Run, Rank, Each, static_cast<int64_t>(Nth));
  ++S.top().Pc;
  return true;
}

bool resumeCall(World &Run, int Rank, bool Force) {
  Process &Self = Run[Rank];
  const MpiCall &Call = *Self.Call;
  Run.turnTo(Rank);
  if (Call.Proc->completes())
    return resumeWaitOrTest(Run, Rank, Force);
  bool Done = llvm::all_of(Self.Awaits, [&](unsigned Id) { return Run.Operations[Id].isDone(); });
  if (!Done && !Force)
    return false;
  if (!Done)
    Run.Trace.step(Rank, Self.S, "the test fails");
  finishCall(Run, Rank);
  if (Run.hasEnded())
    return true;
  --Self.S.top().Pc;
  if (Call.Proc->Test && !Run.Operations.hasLostMessages() && Call.Proc->isPointToPoint())
    Run.Flow.Operands.output(Self.S, Call, Call.Proc->find(Role::Flag), Value::number(Done));
  for (unsigned Id : Self.Awaits)
    if (Done)
      deliver(Run, Rank, Id, Call[Role::Status]);
    else
      Run.Operations.erase(Id);
  ++Self.S.top().Pc;
  return true;
}

} // namespace mpilint
