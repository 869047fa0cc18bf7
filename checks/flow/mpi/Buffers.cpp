#include "checks/flow/Evaluator.h"

namespace mpilint {

bool BufferModel::overlap(const State &S, const ByteRange &A, const ByteRange &B) {
  if (!A.Object || A.Object != B.Object || A.Bytes == Term(0) || B.Bytes == Term(0))
    return false;
  // A buffer whose length is unknown is not empty on every run.
  if (A.Start != B.Start)
    return false;
  if (A.Begin == B.Begin)
    return true;
  auto StartsIn = [&](const ByteRange &Inner, const ByteRange &Outer) {
    return Outer.Bytes && !Outer.HasGaps && holds(S, Pool.atMost(Outer.Begin, Inner.Begin)) &&
           holds(S, Pool.less(Inner.Begin, Pool.add(Outer.Begin, *Outer.Bytes)));
  };
  return StartsIn(A, B) || StartsIn(B, A);
}

Term BufferModel::usesBuffer(const State &S, const MpiCall &Call, const Transfer &Side) {
  const Value &Root = Call[Role::Root];
  if (Call[Side.Buffer].Name == Mpi_IN_PLACE || Root.Name == Mpi_PROC_NULL ||
      (Call[HandleKind::Op].Name == Mpi_NO_OP && !Side.Writes))
    return 0;
  Communicator Comm = Flow.Comms.communicatorOf(S, Call);
  if (Root.Name == Mpi_ROOT)
    return Side.RootOnly || Call.Proc->is(Action::Bcast);
  if (Call.Proc->is(Action::Exscan) && Side.Writes)
    return Pool.isTrue(Comm.Rank);
  // Across an intercommunicator, the root's arguments are not those of the process named.
  if (Root.Is != Value::Unset && !Call.Proc->is(Action::Bcast) && Comm.MayBeInter &&
      (Side.RootOnly || Root.Amount.has(Opaque)))
    return Pool.symbol(mix(Call.Instance, Side.Buffer), Forgotten, {0, 1});
  return Side.RootOnly ? Pool.equal(Comm.Rank, identity(S, Root)) : Term(1);
}

std::optional<Term> BufferModel::elementsOf(const State &S, const MpiCall &Call,
                                            const Transfer &Side) {
  Communicator Comm = Flow.Comms.communicatorOf(S, Call);
  if (Side.Bytes != Absent || Side.Types != Absent)
    return std::nullopt;
  if (Call.Proc->is(Action::Neighbor)) {
    const HandleState *Grid = S.find(originalOf(S, Call[HandleKind::Comm]));
    if (Side.Count == Absent || !Grid || !Grid->Made->Proc->is(Action::CartCreate))
      return std::nullopt;
    const Term Neighbors = Pool.multiply(2, identity(S, (*Grid->Made)[Role::Length]));
    return Pool.multiply(identity(S, Call[Side.Count]), Side.PerNeighbor ? Neighbors : 1);
  }
  const bool HoldsAll = holdsEveryShare(Call, Side);
  if (Side.Counts == Absent) {
    Term Count = Side.Count == Absent ? Term(1) : identity(S, Call[Side.Count]);
    if (Call.Proc->is(Action::Partitioned))
      return Pool.multiply(Count, identity(S, Call[Role::Length]));
    if (HoldsAll && Comm.MayBeInter)
      return std::nullopt;
    return HoldsAll ? Pool.multiply(Count, Comm.Size) : Count;
  }
  auto Counts = Flow.Operands.constants(S, Call, Side.Counts, Comm.Size.constant());
  auto Displs = Side.Displs == Absent
                    ? Counts
                    : Flow.Operands.constants(S, Call, Side.Displs, Comm.Size.constant());
  if (!Counts || !Displs || Comm.MayBeInter || !Comm.Rank.isConstant())
    return std::nullopt;
  if (!HoldsAll)
    return (*Counts)[Comm.Rank.Constant];
  Term End = 0;
  for (auto [Count, Displacement] : llvm::zip(*Counts, *Displs))
    if (Count > 0)
      End = Side.Displs == Absent ? Pool.add(End, Count)
                                  : Pool.apply(Atom::Max, End, Pool.add(Displacement, Count));
  return End;
}

ByteRange BufferModel::bytesOf(const State &S, const MpiCall &Call, const Transfer &Side) {
  Value Buffer = asPointer(Call[Side.Buffer]);
  if (!Buffer.isPointer())
    return {};
  ByteRange Used{Buffer.Id, Buffer.Amount};
  if (Side.Bytes != Absent)
    return {Buffer.Id, Buffer.Amount, identity(S, Call[Side.Bytes]), /*HasGaps=*/true};
  const TypeMap *Type = Flow.Datatypes.typeMap(S, Call[Side.Type]);
  std::optional<Term> Count = elementsOf(S, Call, Side);
  // Nothing says where a datatype that we do not know, or a table of displacements, begins.
  if (!Type || Side.Displs != Absent) {
    bool IsOurs = Call[Side.Type].handleId() != 0;
    if (Side.Displs != Absent || IsOurs)
      Used.Start = Pool.symbol(mix(Call.Instance, Side.Buffer), Forgotten);
    else
      Used.Start = Pool.symbol(mix(identity(S, Call[Side.Type]).key(), Salt::FirstByte), Forgotten);
  }
  if (Count == Term(0) || (Type && Type->Size == 0))
    Used.Bytes = 0;
  if (!Type || !Count || Used.Bytes)
    return Used;
  Used.Begin = Pool.add(Used.Begin, Type->TrueLower);
  Used.Bytes = Pool.add(Pool.multiply(Pool.add(*Count, -1), Type->extent(Pool)),
                        Pool.subtract(Type->TrueUpper, Type->TrueLower));
  Used.HasGaps = Side.Displs != Absent || !Type->isDense(Pool);
  if (Side.Displs != Absent &&
      Flow.Reads.element(S, Call[Side.Displs], 0, Flow.Operands.pointeeOf(Call, Side.Displs))
          .isNull() &&
      Flow.Reads.element(S, Call[Side.Counts], 0, Flow.Operands.pointeeOf(Call, Side.Counts))
              .constant() > 0)
    Used.Start = 0;
  return Used;
}

std::optional<Term> BufferModel::positionAfter(const State &S, const MpiCall &Call) {
  // The external format has sizes of its own.
  if (!Call.Proc->is(Action::Pack) || Call.Proc->find(HandleKind::Comm) == Absent)
    return std::nullopt;
  const TypeMap *Type = Flow.Datatypes.typeMap(S, Call[Role::Type]);
  const int Position = Call.Proc->find(Role::Int);
  const Value Before = Flow.Reads.peek(S, Call[Position], Flow.Operands.pointeeOf(Call, Position));
  if (!Type || !Before.isNumber() || Before.Amount.has(Forgotten))
    return std::nullopt;
  return Pool.add(Before.Amount, Pool.multiply(identity(S, Call[Role::Count]), Type->Size));
}

/// What a broadcast leaves in its buffer, if that is one number that we need not forget.
Value BufferModel::receivedByRoot(State &S, const MpiCall &Call) {
  const Transfer &Side = Call.Proc->Transfers[0];
  const TypeMap *Type = Flow.Datatypes.typeMap(S, Call[Side.Type]);
  if (!Type || Call[Side.Count].constant() != 1 || !Type->Size.isConstant() ||
      !llvm::is_contained({4, 8}, Type->Size.Constant))
    return {};
  Value Old = Flow.Reads.peek(S, Call[Side.Buffer],
                              {Shape::Int, static_cast<uint8_t>(Type->Size.Constant)});
  if (!Old.isNumber() || !Old.Amount.has(FileSized))
    return {};
  Range Bounds = rangeOf(S, Old.Amount);
  return Value::number(Pool.symbol(mix(Call.Instance, Bounds.High),
                                   Old.Amount.marks() & (FileSized | Wide),
                                   {Range::Min, Bounds.High}));
}

static Marks originOfReceived(const MpiCall &Call, const Transfer &Side) {
  if (Call.Proc->is(Action::Scatter) && Call[Side.Count].constant() != 1)
    return OwnData;
  // Unless they are part of a field of reals, messages may add up to a reduction or a broadcast.
  const NodeRef Buffer = ir::withoutCasts(Call.node(Side.Buffer)), Scalar = ir::addressedBy(Buffer);
  const bool IsField =
      Buffer && ir::pointeeOrElement(Buffer->Of)->Is == ir::Type::Real && !ir::variableOf(Scalar);
  return Call.Proc->isPointToPoint() && !IsField ? Passed : 0;
}

void BufferModel::transferData(State &S, const MpiCall &Call, HandleId Lender) {
  const Procedure &Proc = *Call.Proc;
  for (const Transfer &Side : Proc.Transfers) {
    if (hasNoPeer(Call, Side))
      continue;
    std::optional<bool> Used = S.Path.decide(Pool, usesBuffer(S, Call, Side));
    ByteRange Bytes = bytesOf(S, Call, Side);
    if (Used == false || !Bytes.Object)
      continue;
    std::optional<bool> IsRoot =
        Proc.is(Action::Bcast)
            ? S.Path.decide(Pool, Pool.equal(Flow.Comms.communicatorOf(S, Call).Rank,
                                             identity(S, Call[Role::Root])))
            : false;
    bool Writes = Side.Writes && IsRoot != true;
    // A handle that is sent may come back, or be freed, from wherever it arrives.
    if (Side.Reads && !S.Handles.empty() && Bytes.Bytes && Bytes.Bytes->constant() > 0)
      for (const Cell &Each :
           Flow.Reads.snapshot(S, Value::pointer(Bytes.Object, Bytes.Begin), Bytes.Bytes->Constant))
        if (HandleState *Sent = S.find(Each.Holds))
          Flow.Owners.giveUp(S, *Sent);
    if (Lender && Used == true && !Proc.is(Action::Partitioned))
      S.Loans.push_back({Lender, Bytes, &Call, Side.Buffer, Writes && IsRoot.has_value()});
    // Until it completes, a collective may also read the arrays that describe the buffer.
    for (int Position : {Side.Counts, Side.Displs, Side.Types})
      if (const Value Array = asPointer(Call[Position]);
          Lender && Used == true && Array.isPointer())
        S.Loans.push_back({Lender, {Array.Id, Array.Amount}, &Call, Position});
    if (!Writes)
      continue;
    Value Kept = Proc.is(Action::Bcast) ? receivedByRoot(S, Call) : Value();
    // These give every process the same.
    Key Receiver =
        Proc.is(Action::Bcast, Action::Allreduce, Action::Allgather) ? 0 : S.Numbered.Rank.key();
    Flow.Writes.forget(
        S, Value::pointer(Bytes.Object, Bytes.Begin), Bytes.Bytes,
        Pool.symbol(mix(Call.Instance, Side.Buffer, Receiver, policy().KnowsRanks),
                    Forgotten | originOfReceived(Call, Side) |
                        (Flow.Walk.oneRankTestedSize() && !policy().KnowsRanks ? Sized : 0)));
    if (Kept.isNumber() && Bytes.Bytes)
      Flow.Writes.store(S, Call[Side.Buffer], Bytes.Bytes->Constant, Kept);
  }
}

} // namespace mpilint
