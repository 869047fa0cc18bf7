#include "checks/flow/Evaluator.h"
#include "llvm/Support/xxhash.h"

namespace mpilint {

Value CommunicatorModel::namedCommunicator(llvm::StringRef Name) {
  if (Constant Predefined = findConstant(Name); Predefined != Constant::None)
    return Value::predefined(Predefined);
  Term Named = Pool.symbol(mix(llvm::xxh3_64bits(Name)), Supplied);
  Names.try_emplace(Named.key(), Name);
  return Value::number(Named);
}

Value CommunicatorModel::processId(const State &S, const Value &Handle, Holding::Kind Which) {
  Communicator Comm = communicator(S, Handle);
  return {.Amount = Which == Holding::Rank ? Comm.Rank : Comm.Size,
          .Is = Value::Number,
          .IsProcessId = true};
}

Communicator CommunicatorModel::communicator(const State &S, const Value &Handle) {
  if (Handle.Name == Mpi_COMM_SELF)
    return {.Name = mix(Key{0}, Salt::OnlySelf), .Rank = 0, .Size = 1};
  if (const HandleState *Known = S.find(Handle); Known && Known->Comm.Name)
    return Known->Comm;
  bool IsWorld = Handle.Name == Mpi_COMM_WORLD;
  Term Identity = identity(S, Handle);
  Key Name = Identity.key();
  if (IsWorld)
    Names.try_emplace(Name, infoOf(Mpi_COMM_WORLD).Name);
  bool IsInter = !IsWorld && Intercommunicators.contains(Name);
  if (Name == S.Numbered.Name && !IsInter)
    return S.Numbered;
  // Only a communicator that the caller chose can have any size that the user asks about.
  if (!policy().KnowsRanks && !IsInter &&
      (IsWorld || (Handle.isNumber() && Identity.has(Supplied) && !Identity.has(Forgotten) &&
                   !Flow.isWholeProgram())))
    return {Name, Pool.rank(Name), Pool.size(Name)};
  return {Name,
          Pool.symbol(mix(Name, Atom::Rank, S.Numbered.Rank.key()), Ranked | Supplied,
                      {0, ProcessCounts::Limit - 1}),
          Pool.symbol(mix(Name, Atom::Size, Salt::UnknownSize), Sized | Supplied,
                      {1, ProcessCounts::Limit}),
          /*MayBeInter=*/true};
}

Communicator CommunicatorModel::communicatorOf(const State &S, const MpiCall &Call) {
  for (HandleKind Kind : {HandleKind::Comm, HandleKind::Win, HandleKind::File})
    if (int Position = Call.Proc->find(Kind); Position != Absent) {
      Value Handle = Flow.Operands.handleAt(S, Call, Position);
      return communicator(
          S, Kind == HandleKind::Comm || Handle.handleId()
                 ? Handle
                 : Value::number(Pool.symbol(mix(identity(S, Handle).key(), Kind), Forgotten)));
    }
  return communicator(S, Value::predefined(Mpi_COMM_WORLD));
}

Value CommunicatorModel::valueOf(const State &S, const Holding &Held) {
  if (Held.Holds == Holding::Named)
    return Value::predefined(findConstant(Held.Of));
  return processId(S, namedCommunicator(Held.Of), Held.Holds);
}

} // namespace mpilint
