//===- Posting.cpp - Beginning and ending MPI calls -----------------------===//
// A call posts operations and waits for them, or leaves them with a request.
// The evaluator applies its local effects; what other ranks sent goes on top.
//===----------------------------------------------------------------------===//
#include "checks/ir/Budgets.h"
#include "checks/ir/Layout.h"
#include "checks/replay/World.h"

namespace mpilint {

Signature World::signatureOf(const State &S, const MpiCall &Call, const Transfer &Side, int Peer) {
  Value Count = Side.Counts != Absent  ? flow().element(S, Call[Side.Counts], Peer,
                                                        flow().pointeeOf(Call, Side.Counts))
                : Side.Count != Absent ? Call[Side.Count]
                                       : Value::number(1);
  Value Type = Side.Types != Absent ? flow().handleAt(S, Call, Side.Types, Peer) : Call[Side.Type];
  Range Copies = flow().rangeOf(S, flow().identity(S, Count));
  return {flow().typeMap(S, Type), Copies.Low == Copies.High ? Copies.Low : -1};
}

Snapshot World::contentsOf(const State &S, const Value &Buffer, const Signature &Data) {
  std::optional<int64_t> Bytes = Data.bytes();
  if (!Bytes || Bytes == 0 || !Data.Type->isDense(flow().Pool) || Data.Type->TrueLower != 0 ||
      !Buffer.isPointer())
    return {};
  Snapshot Taken = flow().snapshot(S, Buffer, *Bytes);
  for (Cell &Each : Taken)
    if (!Each.Holds.isNumber() && Each.Holds.Is != Value::Zeros && Each.Holds.Is != Value::UnknownBytes)
      Each.Holds = unknownBytes(flow().Pool.symbol(mix(S.top().instance(), S.Numbered.Rank.key()), Forgotten));
    else
      Each.Holds = {.Amount = Each.Holds.Amount, .Is = Each.Holds.Is, .Name = Each.Holds.Name};
  return Taken;
}

unsigned World::add(Operation New) {
  New.Time = Processes[New.Process].Time;
  New.Posted = Latest;
  Operations.emplace(NextOperation, std::move(New));
  return NextOperation++;
}

unsigned World::postCollective(int Rank, const MpiCall &Call, const Communicator &Comm) {
  unsigned Id = add({.Is = Operation::Collective,
                     .Process = Rank,
                     .Call = &Call,
                     .Comm = Comm,
                     .Sequence = Processes[Rank].Collectives[Comm.Name]++});
  joinCollective(Id);
  return Id;
}

void World::loseMessages(GapKind Why) {
  // Unseen code has its gap where it is called.
  if (!MessagesLost && Why != GapKind::UnseenCode)
    noteGap(Why);
  MessagesLost = OrderLost = true;
  for (Operation &Each : llvm::make_second_range(Operations))
    if (Each.Is != Operation::Collective && !Each.Matched) {
      Each.Matched = true;
      Each.Side = nullptr;
      Each.Contents.clear();
    }
}

std::optional<OperationIds> World::post(int Rank, const MpiCall &Call) {
  Process &Self = Processes[Rank];
  const Procedure &Proc = *Call.Proc;
  OperationIds Posted;
  if (Proc.is(Action::Mrecv) && Self.Probed) {
    Operation Receive = *std::exchange(Self.Probed, std::nullopt);
    Receive.Is = Operation::Receive;
    Receive.Call = &Call;
    Receive.Side = &Proc.Transfers[0];
    Receive.Data = signatureOf(Self.S, Call, *Receive.Side, 0);
    Receive.Matched = false;
    return OperationIds{add(Receive)};
  }
  if (Proc.is(Action::Cancel, Action::Partitioned, Action::Mrecv) ||
      (Proc.isPointToPoint() && Self.Probed))
    loseMessages(GapKind::UnsupportedCall);
  if (Proc.sends() && !postMessage(Rank, Call, Operation::Send, Posted))
    return std::nullopt;
  if ((Proc.receives() || Proc.is(Action::Probe, Action::Mprobe)) &&
      !postMessage(Rank, Call, Proc.receives() ? Operation::Receive : Operation::Probe, Posted))
    return std::nullopt;
  bool OnWindow = Proc.find(HandleKind::Win) != Absent;
  // Freeing a communicator is collective, but no library makes it wait.
  if (!OnWindow && !Proc.is(Action::Finalize) &&
      (!Proc.Collective || (Proc.is(Action::Free) && Proc.find(HandleKind::Comm) != Absent)))
    return Posted;
  Communicator Comm = flow().communicatorOf(Self.S, Call);
  if (!Comm.Group) {
    OrderLost |= Comm.Size != 1;
    if (Comm.Size != 1)
      noteGap(GapKind::UnknownCommunicator);
    return Posted;
  }
  if (OnWindow)
    postWindowCall(Rank, Call, Comm, Posted);
  if (Proc.Collective || Proc.is(Action::Finalize)) {
    // Finalizing is joined by all whatever came before it, so it has a sequence of its own.
    Comm.Name = Proc.is(Action::Finalize) ? mix(Comm.Name) : Comm.Name;
    Posted.push_back(postCollective(Rank, Call, Comm));
    if (Proc.Persistent) {
      Comm.Name = mix(Comm.Name, Self.Collectives[Comm.Name]);
      Self.PersistentCollectives[&Call] = Comm;
    }
  }
  return Posted;
}

bool World::startRequests(int Rank, const MpiCall &Call) {
  Process &Self = Processes[Rank];
  std::optional<int64_t> Count =
      Call.Proc->find(Role::Length) == Absent ? 1 : Call[Role::Length].constant();
  if (!Count || *Count > budget::Cells)
    loseMessages();
  for (int64_t Index = 0; Index < std::min<int64_t>(Count.value_or(0), budget::Cells); ++Index) {
    const HandleState *Request =
        Self.S.find(flow().handleAt(Self.S, Call, Call.Proc->find(HandleKind::Request), Index));
    if (!Request) {
      loseMessages();
      continue;
    }
    const MpiCall &Made = *Request->Made;
    std::optional<OperationIds> Started = OperationIds();
    if (!Made.Proc->Collective)
      Started = post(Rank, Made);
    else if (auto Comm = Self.PersistentCollectives.find(&Made);
             Comm != Self.PersistentCollectives.end())
      Started->push_back(postCollective(Rank, Made, Comm->second));
    else
      OrderLost = true;
    if (!Started)
      return false;
    Self.Requests[Request->Id] = *Started;
    Self.Starts[&Made] = &Call;
  }
  return true;
}

void World::begin(int Rank, const MpiCall &Call) {
  Process &Self = Processes[Rank];
  State &S = Self.S;
  const Procedure &Proc = *Call.Proc;
  flow().Watcher->mpiCall(flow(), S, Call);
  flow().Steps += 10 + std::ssize(Operations);
  flow().Covered.Begun.insert(Call.loc());
  for (HandleKind Kind : {HandleKind::Comm, HandleKind::Win, HandleKind::File})
    if (int Position = Proc.find(Kind); Position != Absent) {
      Value Handle = flow().handleAt(S, Call, Position);
      const HandleState *Known = S.find(Handle);
      if (Handle.Is == Value::Unset || Handle.constant() || infoOf(Handle.Name).IsNull ||
          (Known && Known->Is == HandleState::Gone))
        return stop(GapKind::FailingCall);
    }
  // It waits for processes that we cannot name, and what it makes stays unknown.
  OrderLost |= Proc.is(Action::Foreign);
  if (S.UnseenCalls && !MessagesLost)
    loseMessages(GapKind::UnseenCode);
  ++Self.Time[Rank];
  if (!Proc.Test)
    Latest = &Shared->History.emplace_back(Event{Latest, Rank, &Call});
  Self.Call = &Call;
  Self.Is = Process::Blocked;
  Self.Awaits.clear();
  if (Proc.is(Action::Start)) {
    if (!startRequests(Rank, Call))
      stop(GapKind::FailingCall);
    return;
  }
  if (Proc.is(Action::RequestFree))
    for (unsigned Id : Self.Requests.lookup(flow().handleAt(S, Call, 0).handleId()))
      if (auto Found = Operations.find(Id); Found != Operations.end())
        Found->second.Abandoned = true;
  std::optional<OperationIds> Posted =
      Proc.Persistent && !Proc.Collective && !Proc.is(Action::Partitioned) ? OperationIds()
                                                                           : post(Rank, Call);
  if (!Posted)
    return stop(GapKind::FailingCall);
  if (!Proc.Nonblocking) {
    Self.Awaits = *Posted;
    return;
  }
  finish(Rank, Call);
  Self.Requests[flow().handleAt(S, Call, Proc.findMade(HandleKind::Request)).handleId()] = *Posted;
}

void World::finish(int Rank, const MpiCall &Call) {
  Process &Self = Processes[Rank];
  State &S = Self.S;
  Self.Is = Process::Running;
  if (!flow().perform(S, Call))
    return aborted(Rank);
  ++S.top().Pc;
  if (!Call.Proc->is(Action::CommCreateGroup))
    return;
  const HandleState *Group = S.find(Call[HandleKind::Group]);
  int Position = Call.Proc->findMade(HandleKind::Comm);
  Value Made = flow().handleAt(S, Call, Position);
  if (!Group || !Group->Comm.Group || !S.find(Made))
    return;
  Key Name = flow().communicatorOf(S, Call).Name;
  for (int Member : *Group->Comm.Group)
    Name = mix(Name, Member);
  OrderLost = true;
  setCommunicator(S, Call, Position,
                  communicatorFor(Rank, mix(Name, Self.Collectives[Name]++), *Group->Comm.Group));
}

void World::deliver(int Rank, unsigned Id, const Value &Status) {
  auto Found = Operations.find(Id);
  if (Found == Operations.end())
    return;
  Process &Self = Processes[Rank];
  State &S = Self.S;
  Operation &Done = Found->second;
  const MpiCall &Call = *Done.Call;
  Self.Polls = 0;
  if (!MessagesLost || Done.Is == Operation::Collective)
    noteMeeting(*Self.Call);
  for (auto [Mine, Theirs] : llvm::zip(Self.Time, Done.Time))
    Mine = std::max(Mine, Theirs);
  if (Done.Is == Operation::Receive && Done.Side && Done.Data.Type &&
      Done.Data.Type->isDense(flow().Pool) && Done.Data.Type->TrueLower == 0)
    flow().restore(S, Call[Done.Side->Buffer], Done.Contents);
  if (Done.Is == Operation::Collective) {
    for (const auto &[Offset, Contents] : Done.Results)
      flow().restore(S, flow().advance(Call[Call.Proc->Transfers.back().Buffer], Offset), Contents);
    if (Done.Creates)
      setCommunicator(S, Call, Call.Proc->find(Parameter::Made), *Done.Creates);
  } else if (Done.Is != Operation::Send && !MessagesLost && Status.isPointer() && Done.Comm.Group) {
    Value Source =
        Done.Peer == AnyProcess
            ? flow().Unit.valueOf(Mpi_PROC_NULL)
            : Value::number(llvm::find(*Done.Comm.Group, Done.Peer) - Done.Comm.Group->begin());
    for (auto [Member, Stored] :
         {std::pair("MPI_SOURCE", Source),
          {"MPI_TAG", Done.Tag ? Value::number(*Done.Tag) : flow().Unit.valueOf(Mpi_ANY_TAG)}})
      if (std::optional<int64_t> Offset = flow().Unit.Mpi.statusOffset(Member))
        flow().store(S, flow().advance(Status, *Offset), IntShape.Bytes, Stored);
    if (Done.Bytes)
      flow().store(S, flow().advance(Status, flow().Unit.Mpi.statusCountOffset()), IntShape.Bytes,
                   Value::number(*Done.Bytes));
  }
  if (Call.Proc->is(Action::Mprobe) && Done.Peer != AnyProcess && !MessagesLost)
    Self.Probed = Done;
  if (Done.Matched)
    Operations.erase(Found);
  else
    Done.Abandoned = true;
}

bool World::resumeCompletion(int Rank, bool Force) {
  Process &Self = Processes[Rank];
  State &S = Self.S;
  const MpiCall &Call = *Self.Call;
  const Procedure &Proc = *Call.Proc;
  int Position = Proc.find(HandleKind::Request);
  std::optional<int64_t> Count = Proc.Params[Position].IsArray ? Call[Role::Length].constant() : 1;
  llvm::SmallVector<std::pair<int64_t, HandleId>> Ready;
  bool IsKnown = Count && *Count <= budget::Cells, AnyPending = false;
  Self.Awaits.clear();
  for (int64_t Index = 0; IsKnown && Index < *Count; ++Index) {
    Value Handle = flow().handleAt(S, Call, Position, Index);
    const HandleState *Request = S.find(Handle);
    IsKnown = Handle.Is == Value::Handle;
    if (!Request || Request->Is == HandleState::Gone ||
        (Request->Made->Proc->Persistent && !Self.Requests.contains(Request->Id)))
      continue;
    size_t Before = Self.Awaits.size();
    llvm::copy_if(
        Self.Requests.lookup(Request->Id), std::back_inserter(Self.Awaits),
        [&](unsigned Id) { return Operations.contains(Id) && !Operations.at(Id).isDone(); });
    if (Self.Awaits.size() == Before)
      Ready.emplace_back(Index, Request->Id);
    AnyPending |= Self.Awaits.size() > Before;
  }
  if (!IsKnown) {
    loseMessages();
    for (HandleState &Each : S.Handles)
      if (Each.Kind == HandleKind::Request)
        flow().escape(S, Value::handle(Each.Id), /*MayWrite=*/true);
    finish(Rank, Call);
    return true;
  }
  bool Succeeds = !AnyPending || (!Proc.is(Action::WaitAll) && !Ready.empty());
  if (!Succeeds && !Force)
    return false;
  Ready.resize(!Succeeds                  ? 0
               : Proc.is(Action::WaitAny) ? std::min<size_t>(Ready.size(), 1)
                                          : Ready.size());
  finish(Rank, Call);
  --S.top().Pc;
  flow().output(S, Call, Proc.find(Role::Flag), Value::number(Succeeds));
  Value Nothing = flow().Unit.valueOf(Mpi_UNDEFINED);
  if (Proc.is(Action::WaitAny) && Ready.empty())
    flow().output(S, Call, Proc.find(Role::Index), Nothing);
  if (Proc.is(Action::WaitSome))
    flow().output(S, Call, Proc.find(Role::Int),
                  Ready.empty() && !AnyPending ? Nothing : Value::number(std::ssize(Ready)));
  int64_t StatusBytes = sizeOf(flow().Unit.Context, flow().Unit.Mpi.type("MPI_Status")).value_or(0);
  for (auto [Nth, Each] : llvm::enumerate(Ready)) {
    auto [Index, Id] = Each;
    HandleState &Request = *S.findHandle(Id);
    const MpiCall *Made = Request.Made;
    flow().complete(S, Request, Call);
    if (!Made->Proc->Persistent)
      flow().output(S, Call, Position, Value::predefined(Mpi_REQUEST_NULL), Index);
    flow().output(S, Call, Proc.find(Role::Index), Value::number(Index), static_cast<int64_t>(Nth));
    const Value &Status = Call[Role::Status];
    for (unsigned Operation : Self.Requests.lookup(Id))
      deliver(Rank, Operation,
              Status.isPointer()
                  ? flow().advance(Status, StatusBytes * (Proc.is(Action::WaitAll)
                                                              ? Index
                                                              : static_cast<int64_t>(Nth)))
                  : Status);
    Self.Requests.erase(Id);
    completeAccesses(Rank, [&](const WindowAccess &Access) {
      return Access.Call == Made &&
             (!Access.IsRemote || !Access.Writes || Made->Proc->Transfers.size() > 1);
    });
  }
  ++S.top().Pc;
  return true;
}

bool World::resume(int Rank, bool Force) {
  Process &Self = Processes[Rank];
  const MpiCall &Call = *Self.Call;
  Current = Rank;
  if (Call.Proc->completes())
    return resumeCompletion(Rank, Force);
  bool Done = llvm::all_of(Self.Awaits, [&](unsigned Id) { return Operations.at(Id).isDone(); });
  if (!Done && !Force)
    return false;
  finish(Rank, Call);
  if (Ended)
    return true;
  --Self.S.top().Pc;
  if (Call.Proc->Test && !MessagesLost && Call.Proc->isPointToPoint())
    flow().output(Self.S, Call, Call.Proc->find(Role::Flag), Value::number(Done));
  for (unsigned Id : Self.Awaits)
    if (Done)
      deliver(Rank, Id, Call[Role::Status]);
    else
      Operations.erase(Id);
  ++Self.S.top().Pc;
  return true;
}

} // namespace mpilint
