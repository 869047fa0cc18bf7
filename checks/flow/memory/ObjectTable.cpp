#include "checks/flow/Evaluator.h"

namespace mpilint {

ObjectId ObjectTable::intern(Object Made) {
  auto [Entry, IsNew] = ObjectIds.try_emplace(mix(Made.Name, Made.Is), Objects.size());
  if (IsNew) {
    if (Made.Is != Object::Outside)
      Made.Address = Pool.symbol(mix(Made.Name, Made.Is, Salt::AddressOf), Address | Wide,
                                 {int64_t{1} << 12, Range::Max});
    Objects.push_back(Made);
  }
  return Entry->second;
}

/// Handles and functions compare as numbers that no real value is likely to have.
static constexpr int64_t FirstHandleNumber = int64_t{1} << 40,
                         FirstFunctionNumber = int64_t{1} << 41;
static constexpr int64_t PredefinedHandles = 256;

bool ObjectTable::isAddress(Term Number) const {
  return ObjectIds.contains(mix(Number.key(), Object::Outside));
}

Value ObjectTable::addressOf(FunctionRef Function) {
  uint32_t Number = Unit.numberFor(Function);
  Functions[Number] = Function;
  return {.Id = Number, .Is = Value::Function};
}

FunctionRef ObjectTable::functionAt(const Value &Address) const {
  assert(Address.Is == Value::Function);
  return Functions.lookup(Address.Id);
}

Value ObjectTable::unknown(Shape Type, Key Name, Marks From) {
  bool IsNumber = Type.Is == Shape::Int && Type.Handle == HandleKind::None;
  if (const std::optional<int64_t> Chosen = Inputs.valueOf(mix(Name, Type.Bytes)))
    return Value::number(*Chosen);
  From &= ~(Counted | (Type.Bytes == 8 && IsNumber ? 0 : Wide));
  if (IsNumber && Type.Bytes == 8 && !(From & (Forgotten | Measured)))
    From |= Wide | (Type.IsFileSized ? FileSized : 0);
  return Value::number(Pool.symbol(mix(Name, Type.Bytes), From,
                                   Type.Handle == HandleKind::None ? Type.range() : Range{}));
}

Term ObjectTable::identity(const State &S, const Value &Of) {
  Key Name = mix(S.top().instance(), Of.Id);
  switch (Of.Is) {
  case Value::Number:
    return Of.Amount;
  case Value::Pointer:
    if (Of.MayBeNull)
      return Pool.symbol(mix(object(Of.Id).Name, Salt::Nullable), Forgotten);
    return Pool.add(object(Of.Id).Address, Of.Amount);
  case Value::Handle: {
    const HandleState *Known = S.find(Of);
    bool IsSure =
        Of.Id == 0 || (Known && !Of.MayBeNull && !Known->DoneIf && !Known->Somewhere &&
                       (Known->Is != HandleState::Unknown || Known->Kind != HandleKind::Request));
    if (IsSure)
      return FirstHandleNumber +
             (Of.Id ? PredefinedHandles + Of.Id : static_cast<int64_t>(Of.Name));
    return Pool.symbol(Known && Known->Kind != HandleKind::Request ? mix(Of.Id, Salt::HandleValue)
                                                                   : Name,
                       Forgotten);
  }
  case Value::Function:
    return FirstFunctionNumber + Of.Id;
  default:
    return Pool.symbol(Name, Forgotten);
  }
}

Value ObjectTable::asPointer(Value Address) {
  if (!Address.isNumber() || Address.Amount.isConstant())
    return Address;
  Address.Id = intern({.Address = Address.Amount, .Name = Address.Amount.key()});
  Address.Is = Value::Pointer;
  Address.Amount = 0;
  return Address;
}

Value ObjectTable::advance(const Value &Address, Term Bytes) {
  Value Base = asPointer(Address);
  if (!Base.isPointer() && Bytes == 0)
    return Base;
  if (!Base.isPointer())
    return Value::number(Base.isNumber() && Bytes.isConstant()
                             ? Pool.add(Base.Amount, Bytes)
                             : Pool.symbol(mix(Bytes.key(), Salt::AddressOf), Forgotten));
  Value Moved = Value::pointer(Base.Id, Pool.add(Base.Amount, Bytes));
  Moved.MayBeNull = Base.MayBeNull;
  return Moved;
}

} // namespace mpilint
