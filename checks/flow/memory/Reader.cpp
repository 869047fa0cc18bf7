#include "checks/flow/Evaluator.h"
#include "checks/ir/Layout.h"

namespace mpilint {

Block Reader::outsideBlock(const State &S, ObjectId Id) {
  const Object &Of = object(Id);
  Block Fresh;
  // What main's arguments point to is an input, the same on all ranks whatever is called.
  bool IsInput =
      Flow.isWholeProgram() && Of.Is == Object::Outside && !Of.Address.has(Supplied | Forgotten);
  Fresh.Version = mix(Of.Name, IsInput ? 0 : S.OutsideVersion);
  Marks From = Of.Is == Object::Outside
                   ? Of.Address.marks() & (Supplied | Forgotten | Ranked | Varies | OwnData)
                   : 0;
  Fresh.Bottom = unknownBytes(
      Pool.symbol(mix(Fresh.Version, Salt::Untouched), From | (IsInput ? 0 : Supplied)));
  if (Of.Is == Object::Global || Of.Is == Object::Text)
    Fresh.Extent = ir::sizeOf(Of.Type);
  return Fresh;
}

std::optional<Term> Reader::extentOf(const State &S, ObjectId Id) {
  const Block *Known = S.find(Id);
  return Known ? Known->Extent : outsideBlock(S, Id).Extent;
}

Marks Reader::seenBefore(Key Place, Key Name) {
  return !policy().KnowsRanks && FirstSeen.try_emplace(Place, Name).first->second != Name
             ? Forgotten
             : 0;
}

Value Reader::materialize(const State &S, const Value &At, const Value &Read, Shape Type,
                          VariableRef Place) {
  if (Read.Is == Value::Zeros)
    return Value::number(0);
  if (Read.Is != Value::UnknownBytes)
    return Read;
  bool Lasts = Place && Place->lasts();
  // What a message has put there is another process's.
  const bool MayBeReceived =
      Read.Amount.has(Forgotten) && !Read.Amount.has(Supplied) && object(At.Id).Is > Object::Global;
  if (std::optional<Value> Held = Lasts && Type.Is == Shape::Int && !MayBeReceived
                                      ? heldAt(S, At, Type, Place)
                                      : std::nullopt)
    return *Held;
  Marks From = Read.Amount.marks() & ~(Address | (Type.Is == Shape::Pointer ? Sized : 0));
  auto Route = [&] { return mix(routeTo(At.Id), At.Amount.key()); };
  // What was found out about it before unseen code ran most likely still holds.
  if (Lasts && Place->Of->Is != ir::Type::Reference)
    From |= seenBefore(keyOf(Unit, Place), S.OutsideVersion);
  else if (Type.Is == Shape::Int && object(At.Id).Is == Object::Outside)
    From |= seenBefore(Route(), S.OutsideVersion);
  Value Made = Flow.Objects.unknown(Type, Read.Amount.key(), From);
  if (Type.Is == Shape::Pointer)
    Routes.try_emplace(Made.Amount.key(), Route());
  return Made;
}

Value Reader::peek(const State &S, const Value &Address, Shape Type, VariableRef Place) {
  Value At = asPointer(Address);
  if (!At.isPointer() || std::abs(At.Amount.Constant / 2) > ToTheEnd / 2)
    return Flow.Objects.unknown(Type, S.top().instance(), Forgotten | Supplied);
  const Block *Known = S.find(At.Id);
  return materialize(S, At,
                     Known ? Known->read(Pool, At.Amount, Type.Bytes)
                           : outsideBlock(S, At.Id).read(Pool, At.Amount, Type.Bytes),
                     Type, Place);
}

Value Reader::element(const State &S, const Value &Array, int64_t Index, Shape Type) {
  return peek(S, Flow.Objects.advance(Array, Index * Type.Bytes), Type);
}

Snapshot Reader::snapshot(const State &S, const Value &Address, int64_t Bytes) {
  Value At = asPointer(Address);
  const Block *Known = At.isPointer() ? S.find(At.Id) : nullptr;
  Bytes = std::min(Bytes, ToTheEnd);
  if (At.isPointer() && At.Amount.isConstant() && std::abs(At.Amount.Constant / 2) < ToTheEnd / 2)
    return Known ? Known->snapshot(Pool, At.Amount.Constant, Bytes)
                 : outsideBlock(S, At.Id).snapshot(Pool, At.Amount.Constant, Bytes);
  Snapshot Taken{
      {0, Bytes,
       unknownBytes(Pool.symbol(
           mix(S.top().instance(), At.Amount.key(), Known ? Known->Version : 0), Forgotten))}};
  for (const Cell &Each : Known ? llvm::ArrayRef(Known->Cells) : llvm::ArrayRef<Cell>())
    if (int64_t Inner = Each.Offset.Constant - At.Amount.Constant;
        Each.Offset.Rest == At.Amount.Rest && Inner >= 0 && Inner + Each.Bytes <= Bytes)
      Taken.push_back({Inner, Each.Bytes, Each.Holds});
  return Taken;
}

Key Reader::routeTo(ObjectId Id) const {
  auto Known = Routes.find(object(Id).Name);
  return Known == Routes.end() ? object(Id).Name : Known->second;
}

std::optional<Value> Reader::heldAt(const State &S, const Value &At, Shape Type,
                                    VariableRef Place) {
  if (Type.Handle == HandleKind::None && Type.Bytes != 4)
    return std::nullopt;
  const std::optional<Holding> &Held = Unit.holdingOf(Place);
  if (!Held && Type.Handle != HandleKind::Comm)
    return std::nullopt;
  if (Held && Held->Holds == Holding::Named)
    return Flow.Comms.valueOf(S, *Held);

  Value Comm = Flow.Comms.namedCommunicator(Held ? Held->Of : Place->LongNames->Link);
  // A reference is there to be shared between objects.
  if (Place->Owner && Comm.isNumber() && Place->Of->Is != ir::Type::Reference &&
      Place->Owner->IsValid) {
    Key Instance = mix(routeTo(At.Id), Pool.subtract(At.Amount, Place->Offset).key());
    if (FirstInstances.try_emplace(Place->Owner, Instance).first->second != Instance)
      Comm = Value::number(Pool.symbol(mix(Comm.Amount.key(), Instance), Supplied));
  }
  return Held ? Flow.Comms.processId(S, Comm, Held->Holds) : Comm;
}

} // namespace mpilint
