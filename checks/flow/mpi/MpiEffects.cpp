#include "checks/flow/Evaluator.h"

namespace mpilint {

HandleState &MpiEffects::makeHandle(State &S, const MpiCall &Call, int Position) {
  HandleKind Kind = Call.Proc->Params[Position].Handle;
  HandleId Id = Flow.Owners.idFor(mix(Call.Instance, Position));
  if (S.Handles.size() >= budget::Handles) {
    noteGap(GapKind::Handles, S);
    for (HandleState &Oldest : llvm::MutableArrayRef(S.Handles).take_front(budget::Handles / 2))
      if (Oldest.Kind == HandleKind::Request || !policy().HasPartners)
        Flow.Owners.giveUp(S, Oldest);
  }
  constexpr size_t MaxRemembered = 48;
  llvm::erase_if(
      S.Handles, [&, IsCrowded = S.Handles.size() > MaxRemembered](const HandleState &Each) {
        return Each.Id == Id || (IsCrowded && Each.Is >= HandleState::Gone &&
                                 (Each.Kind == HandleKind::Request ||
                                  Each.Is == HandleState::Gone || !policy().HasPartners));
      });
  HandleState Made{.Id = Id,
                   .Kind = Kind,
                   .Is = Kind == HandleKind::Request && !Call.Proc->Persistent ? HandleState::Active
                                                                               : HandleState::Live,
                   .Made = &Call};
  if (Kind == HandleKind::Win || Kind == HandleKind::File ||
      Call.Proc->is(Action::CommDup, Action::CommGroup))
    Made.Comm = Flow.Comms.communicatorOf(S, Call);
  Value Handle = Value::handle(Id);
  Handle.Source = Call.Site->Node;
  // These give the null communicator to the processes that they leave out.
  Handle.MayBeNull = Kind == HandleKind::Comm && !Call.Proc->is(Action::CommDup, Action::CartSub) &&
                     !(Call.Proc->is(Action::CommSplit, Action::CommSplitType) &&
                       !Call[Role::Color].Amount.has(Forgotten | Supplied));
  if (Value Home = asPointer(Call[Position]); Home.isPointer() && Kind == HandleKind::Request)
    Flow.Owners.noteRequestIn(Home.Id, Call);
  Made.Maybe = Handle.MayBeNull;
  Flow.Operands.output(S, Call, Position, Handle);
  // A callback that copies an attribute can make the call fail.
  bool MayBeVetoed =
      S.ErrorsReturn && S.Callbacks && Call.Proc->is(Action::CommDup, Action::TypeDup);
  // The empty group is predefined, so it need not be freed.
  bool IsEmptyGroup = Call.Proc->is(Action::GroupIncl) && Call[Role::Length].isNull();
  if (!asPointer(Call[Position]).isPointer() || !Call.node(Position) || IsEmptyGroup || MayBeVetoed)
    Made.Is = HandleState::Unknown;
  return S.Handles.emplace_back(Made);
}

void MpiEffects::applyParameters(State &S, const MpiCall &Call) {
  for (auto [Index, Param] : llvm::enumerate(Call.Proc->Params)) {
    int Position = static_cast<int>(Index);
    Key Name = mix(Call.Instance, Position, S.Numbered.Rank.key());
    if ((Param.Handle == HandleKind::Request && Param.Passed != Parameter::Out) ||
        Param.Passed == Parameter::In || Param.Passed == Parameter::Made)
      continue;
    if (Param.Passed == Parameter::Freed) {
      Value Old = Flow.Operands.handleAt(S, Call, Position);
      if (HandleState *Freed = S.find(Old)) {
        // The call fails, and the program has asked to go on with the window as it is.
        if (S.ErrorsReturn && Freed->Epoch.isOpen())
          continue;
        Flow.Owners.noteRelease(*Freed);
        S.settle(*Freed, HandleState::Gone);
        Freed->Changed = &Call;
      } else if (Old.Is != Value::Handle && Call[Position].isPointer()) {
        Flow.Owners.giveUpHandlesIn(S, Call[Position].Id);
      }
      Flow.Operands.output(S, Call, Position,
                           Value::predefined(nullOf(Param.Handle), Call.Site->Node));
    } else if (Param.Plays == Role::Status) {
      if (Param.Passed == Parameter::Out)
        Flow.Writes.forget(S, Call[Position],
                           Param.IsArray ? std::nullopt : Unit.Machine.StatusBytes,
                           Pool.symbol(Name, Forgotten));
    } else if (llvm::is_contained({Role::Other, Role::Cookie}, Param.Plays) &&
               Param.Passed == Parameter::InOut) {
      Flow.Outside.escape(S, Call[Position], /*MayWrite=*/true);
    } else if (Param.IsArray) {
      if (!Call.Proc->is(Action::DimsCreate))
        Flow.Writes.forget(S, Call[Position], std::nullopt, Pool.symbol(Name, Forgotten));
    } else if (Param.Passed == Parameter::Out || Param.Handle == HandleKind::None) {
      Shape Type = Param.Plays == Role::Flag ? Shape{Shape::Bool, 4}
                                             : Flow.Operands.pointeeOf(Call, Position);
      Flow.Operands.output(
          S, Call, Position,
          Flow.Objects.unknown(Type, Name,
                               Call.Proc->is(Action::FileQuery) ? FileSized : Forgotten));
    }
  }
}

/// MPI runs a key's callbacks when an object is copied or freed, and when it ends.
void MpiEffects::noteCallbacks(State &S, const MpiCall &Call) {
  const Procedure &Proc = *Call.Proc;
  if (Proc.find(Role::Cookie) != Absent)
    for (const Value &Arg : Call.Args)
      if (Arg.Is == Value::Function && !Flow.Objects.functionAt(Arg)->IsLibrary)
        S.Callbacks = S.Callbacks.value_or(0) | Unit.traitsOf(Flow.Objects.functionAt(Arg));
  if (!S.Callbacks || !Proc.is(Action::Free, Action::CommDup, Action::Finalize, Action::Other))
    return;
  Flow.Outside.forgetOutside(S, /*Statics=*/true);
  if (S.callbacksUseMpi())
    Flow.Outside.noteUnseenCall(S, 0);
}

Value MpiEffects::performAction(State &S, const MpiCall &Call, FunctionRef Callee) {
  const Procedure &Proc = *Call.Proc;
  Value Result = Value::number(0);
  int Last = static_cast<int>(Proc.Params.size()) - 1;
  switch (Proc.Does) {
  case Action::Init:
  case Action::Finalize:
    S.Mpi = Proc.is(Action::Init) ? Phase::Running : Phase::Finalized;
    S.PhaseChange = &Call;
    break;
  case Action::SessionInit:
    S.HasSession = true;
    break;
  case Action::Remote:
    Flow.Comms.noteIntercommunicator(identity(S, Call[HandleKind::Comm]).key());
    break;
  case Action::Initialized:
  case Action::Finalized:
    if (S.Mpi != Phase::Unknown &&
        !(Proc.is(Action::Finalized) && S.Mpi == Phase::Running && S.MayFinalizeElsewhere))
      Flow.Operands.output(
          S, Call, Last,
          Value::number(S.Mpi == Phase::Finalized ||
                        (Proc.is(Action::Initialized) && S.Mpi == Phase::Running)));
    break;
  case Action::Rank:
  case Action::Size: {
    Communicator Comm = Flow.Comms.communicatorOf(S, Call);
    S.Path.assume(Pool, Pool.less(Comm.Rank, Comm.Size));
    Value Id{.Amount = Proc.is(Action::Rank) ? Comm.Rank : Comm.Size,
             .Source = Call.Site->Node,
             .Is = Value::Number,
             .IsProcessId = true};
    if (const std::optional<Wrapper> &Via = Unit.summaryOf(Callee).Wraps;
        Via && Via->Args.back().From == Forwarded::Result)
      Result = Id;
    else
      Flow.Operands.output(S, Call, Last, Id);
    break;
  }
  case Action::TestInter:
    if (!Flow.Comms.communicatorOf(S, Call).MayBeInter &&
        (policy().KnowsRanks || Flow.isWholeProgram()))
      Flow.Operands.output(S, Call, Last, Value::number(0));
    break;
  case Action::SetErrhandler:
    S.ErrorsReturn |= Call.last().Name != Mpi_ERRORS_ARE_FATAL;
    break;
  case Action::Clock:
    Result = Value::number(Pool.symbol(mix(Call.Instance, S.Numbered.Rank.key()), Varies));
    break;
  case Action::AllocMem:
    Flow.Operands.output(
        S, Call, Last,
        Flow.Writes.allocate(S, Call.Site->Node, identity(S, Call[0]), /*Zeroed=*/false));
    break;
  case Action::FreeMem:
    if (Call[0].isPointer())
      Flow.Writes.endObject(S, Call[0].Id, Ending::Freed, Call.loc());
    break;
  case Action::GetAddress:
    // Data may now travel from MPI_BOTTOM without our seeing the object named.
    if (Call[0].isPointer())
      Flow.Writes.edit(S, Call[0].Id).IsAddressed = true;
    Flow.Operands.output(S, Call, Last, Value::number(identity(S, asPointer(Call[0]))));
    break;
  case Action::AddressSum:
  case Action::AddressDifference:
    Result = Value::number(
        Pool.add(identity(S, Call[0]), identity(S, Call[1]), Proc.is(Action::AddressSum) ? 1 : -1));
    break;
  default:
    if (Proc.Params.empty() || !Call.Site->Returns || !Call.Site->Returns->isInteger())
      Result = Flow.Objects.unknown(S.top().current().Type, Call.Instance, Forgotten);
  }
  return Result;
}

bool MpiEffects::perform(State &S, const MpiCall &Call) {
  Flow.Work.chargeFor(S);
  const Procedure &Proc = *Call.Proc;
  FunctionRef Callee = Flow.Calls.calleeOf(S, *Call.Site);
  if (Proc.is(Action::Abort) || Unit.summaryOf(Callee).NeverReturns)
    return false;
  if (!ir::procedureOf(Callee)) {
    // Whatever a wrapper does not pass on, it may use in ways of its own.
    for (Reg Given : Call.Site->Args)
      if (Value Arg = S.top()[Given];
          (Arg.isPointer() || Arg.handleId()) && !llvm::is_contained(Call.Args, Arg))
        Flow.Outside.escape(S, Arg, /*MayWrite=*/true);
    if (!Unit.summaryOf(Callee).Wraps) {
      if (!Flow.Skipping.passChecks(S, Callee, {}))
        return false;
      Value Result = Flow.Skipping.callUnseen(S, *Call.Site, Callee, {});
      S.top().set(S.top().current().Dst, Result);
      return true;
    }
  }
  Flow.Windows.adoptWindow(S, Call);
  const std::optional<Term> Packed = Flow.Buffers.positionAfter(S, Call);
  applyParameters(S, Call);
  noteCallbacks(S, Call);
  if (Packed)
    Flow.Operands.output(S, Call, Proc.find(Role::Int), Value::number(*Packed));
  HandleId MadeId = 0, Lender = 0;
  for (auto [Position, Param] : llvm::enumerate(Proc.Params))
    if (Param.Passed == Parameter::Made &&
        !(Param.Handle == HandleKind::Comm && Call[Role::Color].Name == Mpi_UNDEFINED))
      (Param.Handle == HandleKind::Request ? Lender : MadeId) =
          makeHandle(S, Call, static_cast<int>(Position)).Id;
    else if (Param.Passed == Parameter::Made)
      Flow.Operands.output(S, Call, static_cast<int>(Position),
                           Value::predefined(Mpi_COMM_NULL, Call.Site->Node));
  if (Proc.isOneSided() && !Lender)
    Lender = Call[HandleKind::Win].handleId();
  if (Proc.Begins)
    Lender = Call[HandleKind::File].handleId();
  // The file may be known under another name.
  if (Proc.Ends)
    llvm::erase_if(S.Loans, [](const Loan &Each) { return Each.Call->Proc->Begins; });
  if (!Proc.Persistent)
    Flow.Buffers.transferData(S, Call, Lender);
  const Value Result = performAction(S, Call, Callee);
  if (llvm::any_of(Proc.Transfers, [&](const Transfer &Side) {
        return Side.Writes && (Call[Side.Buffer].Name == Mpi_BOTTOM ||
                               !Flow.Datatypes.typeMap(S, Call[Side.Type]));
      }))
    for (ObjectId Id : llvm::to_vector(llvm::make_first_range(S.Blocks)))
      if (S.find(Id)->IsAddressed)
        Flow.Outside.escape(S, Value::pointer(Id), /*MayWrite=*/true);
  Flow.Requests.performOnRequests(S, Call);
  Flow.Datatypes.performOnDatatypes(S, Call, S.findHandle(MadeId));
  Flow.Groups.performOnGroups(S, Call, S.findHandle(MadeId));
  Flow.Windows.performOnWindow(S, Call);
  S.top().set(S.top().current().Dst, Result);
  return true;
}

} // namespace mpilint
