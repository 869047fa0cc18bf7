//===- Buffers.cpp - Which bytes does a call use? -------------------------===//
#include "checks/flow/Evaluator.h"

namespace mpilint {

Term Evaluator::usesBuffer(const State &S, const MpiCall &Call, const Transfer &Side) {
  const Value &Root = Call[Role::Root];
  if (Call[Side.Buffer].Name == Mpi_IN_PLACE || Root.Name == Mpi_PROC_NULL ||
      (Call[HandleKind::Op].Name == Mpi_NO_OP && !Side.Writes))
    return 0;
  Communicator Comm = communicatorOf(S, Call);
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

std::optional<Term> Evaluator::elementsOf(const State &S, const MpiCall &Call,
                                          const Transfer &Side) {
  Communicator Comm = communicatorOf(S, Call);
  if (Side.Bytes != Absent || Side.Types != Absent || Call.Proc->is(Action::Neighbor))
    return std::nullopt;
  if (Side.Counts == Absent) {
    Term Count = Side.Count == Absent ? Term(1) : identity(S, Call[Side.Count]);
    if (Call.Proc->is(Action::Partitioned))
      return Pool.multiply(Count, identity(S, Call[Role::Length]));
    if (Side.PerProcess && Comm.MayBeInter)
      return std::nullopt;
    return Side.PerProcess ? Pool.multiply(Count, Comm.Size) : Count;
  }
  auto Counts = constants(S, Call, Side.Counts, Comm.Size.constant());
  auto Displs =
      Side.Displs == Absent ? Counts : constants(S, Call, Side.Displs, Comm.Size.constant());
  if (!Counts || !Displs || Comm.MayBeInter || !Comm.Rank.isConstant())
    return std::nullopt;
  if (!Side.PerProcess)
    return (*Counts)[Comm.Rank.Constant];
  Term End = 0;
  for (auto [Count, Displacement] : llvm::zip(*Counts, *Displs))
    if (Count > 0)
      End = Side.Displs == Absent ? Pool.add(End, Count)
                                  : Pool.apply(Atom::Max, End, Pool.add(Displacement, Count));
  return End;
}

ByteRange Evaluator::bytesOf(const State &S, const MpiCall &Call, const Transfer &Side) {
  Value Buffer = asPointer(Call[Side.Buffer]);
  if (!Buffer.isPointer())
    return {};
  ByteRange Used{Buffer.Id, Buffer.Amount};
  if (Side.Bytes != Absent)
    return {Buffer.Id, Buffer.Amount, identity(S, Call[Side.Bytes]), /*HasGaps=*/true};
  const TypeMap *Type = typeMap(S, Call[Side.Type]);
  std::optional<Term> Count = elementsOf(S, Call, Side);
  // Nothing says where a datatype that we do not know, or a table of displacements, begins.
  if (!Type || Side.Displs != Absent) {
    bool IsOurs = Call[Side.Type].handleId() != 0;
    if (Side.Displs != Absent || IsOurs)
      Used.Start = Pool.symbol(mix(Call.Instance, Side.Buffer), Forgotten);
    else
      Used.Start = Pool.symbol(mix(identity(S, Call[Side.Type]).key(), 0x73), Forgotten);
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
      element(S, Call[Side.Displs], 0, pointeeOf(Call, Side.Displs)).isNull() &&
      element(S, Call[Side.Counts], 0, pointeeOf(Call, Side.Counts)).constant() > 0)
    Used.Start = 0;
  return Used;
}

} // namespace mpilint
