//===- MpiEffects.cpp - What an MPI call does to its own process ----------===//
// The table says which arguments are written, made, freed or lent; this file
// applies that, and then what is particular to the call. Calls succeed. What
// comes from other processes is unknown here, and is filled in by replay.
//===----------------------------------------------------------------------===//
#include "checks/ir/Budgets.h"
#include "checks/flow/Evaluator.h"
#include "checks/ir/Layout.h"
#include "llvm/Support/xxhash.h"

using namespace clang;

namespace mpilint {

Value Evaluator::namedCommunicator(StringRef Name) {
  if (Constant Predefined = findConstant(Name); Predefined != Constant::None)
    return Value::predefined(Predefined);
  Term Named = Pool.symbol(mix(llvm::xxh3_64bits(Name)), Supplied);
  CommunicatorNames.try_emplace(Named.key(), Name);
  return Value::number(Named);
}

Value Evaluator::valueOf(const State &S, const Holding &Held) {
  if (Held.Holds == Holding::Named)
    return Value::predefined(findConstant(Held.Of));
  return processId(S, namedCommunicator(Held.Of), Held.Holds);
}

Value Evaluator::processId(const State &S, const Value &Handle, Holding::Kind Which) {
  Communicator Comm = communicator(S, Handle);
  return {.Amount = Which == Holding::Rank ? Comm.Rank : Comm.Size,
          .Is = Value::Number,
          .IsProcessId = true};
}

Communicator Evaluator::communicator(const State &S, const Value &Handle) {
  if (Handle.Name == Mpi_COMM_SELF)
    return {.Name = mix(1, Mpi_COMM_SELF), .Rank = 0, .Size = 1};
  if (const HandleState *Known = S.find(Handle); Known && Known->Comm.Name)
    return Known->Comm;
  bool IsWorld = Handle.Name == Mpi_COMM_WORLD;
  Term Identity = identity(S, Handle);
  Key Name = Identity.key();
  if (IsWorld)
    CommunicatorNames.try_emplace(Name, infoOf(Mpi_COMM_WORLD).Name);
  bool IsInter = !IsWorld && Intercommunicators.contains(Name);
  if (Name == S.Numbered.Name && !IsInter)
    return S.Numbered;
  // Only a communicator that the caller chose can have any size that the user asks about.
  if (!Replaying && !IsInter &&
      (IsWorld ||
       (Handle.isNumber() && Identity.has(Supplied) && !Identity.has(Forgotten) && !isWholeProgram())))
    return {Name, Pool.rank(Name), Pool.size(Name)};
  return {Name,
          Pool.symbol(mix(Name, Atom::Rank, S.Numbered.Rank.key()), Ranked | Supplied,
                      {0, ProcessCounts::Limit - 1}),
          Pool.symbol(mix(Name, Atom::Size, 1), Sized | Supplied, {1, ProcessCounts::Limit}),
          /*MayBeInter=*/true};
}

Value Evaluator::handleAt(const State &S, const MpiCall &Call, int Position, int64_t Index) {
  const Parameter &Param = Call.Proc->Params[Position];
  if (Param.Passed == Parameter::In && !Param.IsArray && Param.Plays != Role::Types)
    return Call[Position];
  Shape Type = pointeeOf(Call, Position);
  return peek(S, advance(Call[Position], Index * Type.Bytes), Type,
              declarationOf(addressedBy(Call.node(Position))));
}

Communicator Evaluator::communicatorOf(const State &S, const MpiCall &Call) {
  for (HandleKind Kind : {HandleKind::Comm, HandleKind::Win, HandleKind::File})
    if (int Position = Call.Proc->find(Kind); Position != Absent) {
      Value Handle = handleAt(S, Call, Position);
      return communicator(
          S, Kind == HandleKind::Comm || Handle.handleId()
                 ? Handle
                 : Value::number(Pool.symbol(mix(identity(S, Handle).key(), Kind), Forgotten)));
    }
  return communicator(S, Value::predefined(Mpi_COMM_WORLD));
}

void Evaluator::output(State &S, const MpiCall &Call, int Position, const Value &Result,
                       int64_t Index) {
  if (Position == Absent)
    return;
  Shape Type = pointeeOf(Call, Position);
  if (const ValueDecl *Place = declarationOf(addressedBy(Call.node(Position)));
      Place && (Result.IsProcessId || !Result.Amount.has(Forgotten)))
    Watcher->stored(*this, S, *Place, Result);
  store(S, advance(Call[Position], Index * Type.Bytes), Type.Bytes, Result);
}

HandleState &Evaluator::makeHandle(State &S, const MpiCall &Call, int Position) {
  HandleKind Kind = Call.Proc->Params[Position].Handle;
  HandleId Id =
      HandleIds.try_emplace(mix(Call.Instance, Position), HandleIds.size() + 1).first->second;
  if (S.Handles.size() >= budget::Handles)
    noteGap(GapKind::Handles, S);
  if (S.Handles.size() >= budget::Handles)
    for (HandleState &Oldest : llvm::MutableArrayRef(S.Handles).take_front(budget::Handles / 2))
      if (Oldest.Kind == HandleKind::Request || !Replaying)
        giveUp(S, Oldest);
  constexpr size_t MaxRemembered = 48;
  llvm::erase_if(
      S.Handles, [&, IsCrowded = S.Handles.size() > MaxRemembered](const HandleState &Each) {
        return Each.Id == Id ||
               (IsCrowded && Each.Is >= HandleState::Gone &&
                (Each.Kind == HandleKind::Request || Each.Is == HandleState::Gone || !Replaying));
      });
  HandleState Made{.Id = Id,
                   .Kind = Kind,
                   .Is = Kind == HandleKind::Request && !Call.Proc->Persistent ? HandleState::Active
                                                                               : HandleState::Live,
                   .Made = &Call};
  if (Kind == HandleKind::Win || Kind == HandleKind::File ||
      Call.Proc->is(Action::CommDup, Action::CommGroup))
    Made.Comm = communicatorOf(S, Call);
  Value Handle = Value::handle(Id);
  Handle.Source = Call.Site->Node;
  // These give the null communicator to the processes that they leave out.
  Handle.MayBeNull = Kind == HandleKind::Comm && !Call.Proc->is(Action::CommDup, Action::CartSub) &&
                     !(Call.Proc->is(Action::CommSplit, Action::CommSplitType) &&
                       !Call[Role::Color].Amount.has(Forgotten | Supplied));
  if (Value Home = asPointer(Call[Position]); Home.isPointer() && Kind == HandleKind::Request)
    RequestsIn[Home.Id].insert(Call.Site);
  Made.Maybe = Handle.MayBeNull;
  output(S, Call, Position, Handle);
  // A callback that copies an attribute can make the call fail.
  bool MayBeVetoed =
      S.ErrorsReturn && S.Callbacks && Call.Proc->is(Action::CommDup, Action::TypeDup);
  // The empty group is predefined, so it need not be freed.
  bool IsEmptyGroup = Call.Proc->is(Action::GroupIncl) && Call[Role::Length].isNull();
  if (!asPointer(Call[Position]).isPointer() || !Call.node(Position) || IsEmptyGroup || MayBeVetoed)
    Made.Is = HandleState::Unknown;
  return S.Handles.emplace_back(Made);
}

void Evaluator::applyParameters(State &S, const MpiCall &Call) {
  for (auto [Index, Param] : llvm::enumerate(Call.Proc->Params)) {
    int Position = static_cast<int>(Index);
    Key Name = mix(Call.Instance, Position, S.Numbered.Rank.key());
    if ((Param.Handle == HandleKind::Request && Param.Passed != Parameter::Out) ||
        Param.Passed == Parameter::In || Param.Passed == Parameter::Made)
      continue;
    if (Param.Passed == Parameter::Freed) {
      Value Old = handleAt(S, Call, Position);
      if (HandleState *Freed = S.find(Old)) {
        Released.insert(Freed->Made->Site);
        S.settle(*Freed, HandleState::Gone);
        Freed->Changed = &Call;
      } else if (Old.Is != Value::Handle && Call[Position].isPointer()) {
        giveUpHandlesIn(S, Call[Position].Id);
      }
      output(S, Call, Position, Value::predefined(nullOf(Param.Handle), Call.Site->Node));
    } else if (Param.Plays == Role::Status) {
      if (Param.Passed == Parameter::Out)
        forget(S, Call[Position],
               Param.IsArray ? std::nullopt : sizeOf(Unit.Context, Unit.Mpi.type("MPI_Status")),
               Pool.symbol(Name, Forgotten));
    } else if (llvm::is_contained({Role::Other, Role::Cookie}, Param.Plays) &&
               Param.Passed == Parameter::InOut) {
      escape(S, Call[Position], /*MayWrite=*/true);
    } else if (Param.IsArray) {
      if (!Call.Proc->is(Action::DimsCreate))
        forget(S, Call[Position], std::nullopt, Pool.symbol(Name, Forgotten));
    } else if (Param.Passed == Parameter::Out || Param.Handle == HandleKind::None) {
      Shape Type = Param.Plays == Role::Flag ? Shape{Shape::Bool, 4} : pointeeOf(Call, Position);
      output(S, Call, Position,
             unknown(Type, Name, Call.Proc->is(Action::FileQuery) ? FileSized : Forgotten));
    }
  }
}

/// What a broadcast leaves in its buffer, if that is one number that we need not forget.
Value Evaluator::receivedByRoot(State &S, const MpiCall &Call) {
  const Transfer &Side = Call.Proc->Transfers[0];
  const TypeMap *Type = typeMap(S, Call[Side.Type]);
  if (!Type || Call[Side.Count].constant() != 1 || !Type->Size.isConstant() ||
      !llvm::is_contained({4, 8}, Type->Size.Constant))
    return {};
  Value Old = peek(S, Call[Side.Buffer], {Shape::Int, static_cast<uint8_t>(Type->Size.Constant)});
  if (!Old.isNumber() || !Old.Amount.has(FileSized))
    return {};
  Range Bounds = rangeOf(S, Old.Amount);
  return Value::number(Pool.symbol(mix(Call.Instance, Bounds.High),
                                   Old.Amount.marks() & (FileSized | Wide),
                                   {Range::Min, Bounds.High}));
}

void Evaluator::transferData(State &S, const MpiCall &Call, HandleId Lender) {
  const Procedure &Proc = *Call.Proc;
  for (const Transfer &Side : Proc.Transfers) {
    if (hasNoPeer(Call, Side))
      continue;
    std::optional<bool> Used = S.Path.decide(Pool, usesBuffer(S, Call, Side));
    ByteRange Bytes = bytesOf(S, Call, Side);
    if (Used == false || !Bytes.Object)
      continue;
    std::optional<bool> IsRoot =
        Proc.is(Action::Bcast) ? S.Path.decide(Pool, Pool.equal(communicatorOf(S, Call).Rank,
                                                                identity(S, Call[Role::Root])))
                               : false;
    bool Writes = Side.Writes && IsRoot != true;
    // A handle that is sent may come back, or be freed, from wherever it arrives.
    if (Side.Reads && !S.Handles.empty() && Bytes.Bytes && Bytes.Bytes->constant() > 0)
      for (const Cell &Each :
           snapshot(S, Value::pointer(Bytes.Object, Bytes.Begin), Bytes.Bytes->Constant))
        if (HandleState *Sent = S.find(Each.Holds))
          giveUp(S, *Sent);
    if (Lender && Used == true && !Proc.is(Action::Partitioned))
      S.Loans.push_back({Lender, Bytes, &Call, Side.Buffer, Writes && IsRoot.has_value()});
    if (!Writes)
      continue;
    Value Kept = Proc.is(Action::Bcast) ? receivedByRoot(S, Call) : Value();
    // These give every process the same.
    Key Receiver =
        Proc.is(Action::Bcast, Action::Allreduce, Action::Allgather) ? 0 : S.Numbered.Rank.key();
    forget(S, Value::pointer(Bytes.Object, Bytes.Begin), Bytes.Bytes,
           Pool.symbol(mix(Call.Instance, Side.Buffer, Receiver, Replaying),
                       Forgotten | (OneRankTestedSize && !Replaying ? Sized : 0)));
    if (Kept.isNumber() && Bytes.Bytes)
      store(S, Call[Side.Buffer], Bytes.Bytes->Constant, Kept);
  }
}

/// MPI runs a key's callbacks when an object is copied or freed, and when it ends.
void Evaluator::noteCallbacks(State &S, const MpiCall &Call) {
  const Procedure &Proc = *Call.Proc;
  if (Proc.find(Role::Cookie) != Absent)
    for (const Value &Arg : Call.Args)
      if (Arg.Is == Value::Function && !Unit.isLibrary(Unit.functionAt(Arg)))
        S.Callbacks = S.Callbacks.value_or(0) | Unit.traitsOf(Unit.functionAt(Arg));
  if (!S.Callbacks || !Proc.is(Action::Free, Action::CommDup, Action::Finalize, Action::Other))
    return;
  forgetOutside(S, /*Statics=*/true);
  if (S.callbacksUseMpi())
    noteUnseenCall(S, 0);
}

bool Evaluator::perform(State &S, const MpiCall &Call) {
  chargeFor(S);
  const Procedure &Proc = *Call.Proc;
  const FunctionDecl *Callee = calleeOf(S, *Call.Site);
  if (Proc.is(Action::Abort) || (Callee && Unit.summaryOf(Callee).NeverReturns))
    return false;
  Value Result = Value::number(0);
  if (!procedureOf(Callee)) {
    // Whatever a wrapper does not pass on, it may use in ways of its own.
    for (Reg Given : Call.Site->Args)
      if (Value Arg = S.top()[Given];
          (Arg.isPointer() || Arg.handleId()) && !is_contained(Call.Args, Arg))
        escape(S, Arg, /*MayWrite=*/true);
    if (!Unit.summaryOf(Callee).Wraps) {
      if (!passChecks(S, Callee, {}))
        return false;
      Result = callUnseen(S, *Call.Site, Callee, {});
      S.top().set(S.top().current().Dst, Result);
      return true;
    }
  }
  adoptWindow(S, Call);
  applyParameters(S, Call);
  noteCallbacks(S, Call);
  HandleId MadeId = 0, Lender = 0;
  for (auto [Position, Param] : llvm::enumerate(Proc.Params))
    if (Param.Passed == Parameter::Made &&
        !(Param.Handle == HandleKind::Comm && Call[Role::Color].Name == Mpi_UNDEFINED))
      (Param.Handle == HandleKind::Request ? Lender : MadeId) =
          makeHandle(S, Call, static_cast<int>(Position)).Id;
    else if (Param.Passed == Parameter::Made)
      output(S, Call, static_cast<int>(Position),
             Value::predefined(Mpi_COMM_NULL, Call.Site->Node));
  if (Proc.isOneSided() && !Lender)
    Lender = Call[HandleKind::Win].handleId();
  if (!Proc.Persistent)
    transferData(S, Call, Lender);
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
    Intercommunicators.insert(identity(S, Call[HandleKind::Comm]).key());
    break;
  case Action::Initialized:
  case Action::Finalized:
    if (S.Mpi != Phase::Unknown &&
        !(Proc.is(Action::Finalized) && S.Mpi == Phase::Running && S.MayFinalizeElsewhere))
      output(S, Call, Last,
             Value::number(S.Mpi == Phase::Finalized ||
                           (Proc.is(Action::Initialized) && S.Mpi == Phase::Running)));
    break;
  case Action::Rank:
  case Action::Size: {
    Communicator Comm = communicatorOf(S, Call);
    S.Path.assume(Pool, Pool.less(Comm.Rank, Comm.Size));
    Value Id{.Amount = Proc.is(Action::Rank) ? Comm.Rank : Comm.Size,
             .Source = Call.Site->Node,
             .Is = Value::Number,
             .IsProcessId = true};
    if (const std::optional<Wrapper> &Via = Unit.summaryOf(Callee).Wraps;
        Via && Via->Args.back().From == Forwarded::Result)
      Result = Id;
    else
      output(S, Call, Last, Id);
    break;
  }
  case Action::TestInter:
    if (!communicatorOf(S, Call).MayBeInter && (Replaying || isWholeProgram()))
      output(S, Call, Last, Value::number(0));
    break;
  case Action::SetErrhandler:
    S.ErrorsReturn |= Call.last().Name != Mpi_ERRORS_ARE_FATAL;
    break;
  case Action::Clock:
    Result = Value::number(Pool.symbol(mix(Call.Instance, S.Numbered.Rank.key()), Varies));
    break;
  case Action::AllocMem:
    output(S, Call, Last, allocate(S, Call.Site->Node, identity(S, Call[0]), /*Zeroed=*/false));
    break;
  case Action::FreeMem:
    if (Call[0].isPointer())
      endObject(S, Call[0].Id, Ending::Freed, Call.loc());
    break;
  case Action::GetAddress:
    // Data may now travel from MPI_BOTTOM without our seeing the object named.
    if (Call[0].isPointer())
      edit(S, Call[0].Id).IsAddressed = true;
    output(S, Call, Last, Value::number(identity(S, asPointer(Call[0]))));
    break;
  case Action::AddressSum:
  case Action::AddressDifference:
    Result = Value::number(
        Pool.add(identity(S, Call[0]), identity(S, Call[1]), Proc.is(Action::AddressSum) ? 1 : -1));
    break;
  default:
    if (Proc.Params.empty() || !Call.Site->Returns->isIntegerType())
      Result = unknown(S.top().current().Type, Call.Instance, Forgotten);
  }
  if (llvm::any_of(Proc.Transfers, [&](const Transfer &Side) {
        return Side.Writes &&
               (Call[Side.Buffer].Name == Mpi_BOTTOM || !typeMap(S, Call[Side.Type]));
      }))
    for (ObjectId Id : llvm::to_vector(llvm::make_first_range(S.Blocks)))
      if (S.find(Id)->IsAddressed)
        escape(S, Value::pointer(Id), /*MayWrite=*/true);
  performOnRequests(S, Call);
  performOnDatatypes(S, Call, S.findHandle(MadeId));
  performOnGroups(S, Call, S.findHandle(MadeId));
  performOnWindow(S, Call);
  S.top().set(S.top().current().Dst, Result);
  return true;
}

} // namespace mpilint
