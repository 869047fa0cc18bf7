#include "checks/flow/Evaluator.h"
#include "checks/ir/Layout.h"

namespace mpilint {

void Escapes::escape(State &S, const Value &Given, bool MayWrite) {
  if (HandleState *Handle = S.find(Given))
    return Flow.Owners.giveUp(S, *Handle);
  Value At = Given.isNumber() && !Flow.Objects.isAddress(Given.Amount) ? Given : asPointer(Given);
  if (!At.isPointer() || object(At.Id).Is == Object::Text)
    return;
  const Block *Known = S.find(At.Id);
  if (Known && Known->Escaped && Known->Cells.empty() && !MayWrite)
    return;
  Flow.Owners.giveUpHandlesIn(S, At.Id);
  Block &Contents = Flow.Writes.edit(S, At.Id);
  bool WasOut = std::exchange(Contents.Escaped, true);
  llvm::SmallVector<Cell, 1> Old = Contents.Cells;
  VariableRef Variable = object(At.Id).Variable;
  if (MayWrite && !(Variable && Variable->IsImmutable)) {
    bool IsScalar = Variable && Variable->Of->isScalar();
    const Marks Origins = holdsReals(At.Id) ? Computed : 0;
    llvm::erase_if(Contents.Cells, [&](const Cell &Each) {
      return !Each.Holds.IsProcessId || (IsScalar && !WasOut);
    });
    Contents.Version = mix(Contents.Version, S.top().instance());
    bool WasUnset = Old.empty() && Contents.Bottom.Is == Value::Unset;
    Contents.Bottom = unknownBytes(
        Pool.symbol(Contents.Version, Supplied | Origins | (WasUnset ? 0 : Forgotten)));
  } else if (WasOut) {
    return;
  }
  for (const Cell &Each : Old)
    if (Each.Holds.isPointer() && Each.Holds.Id != At.Id)
      escape(S, Each.Holds, MayWrite || object(Each.Holds.Id).Is != Object::Elements);
}

bool Escapes::holdsReals(ObjectId Id) const {
  return object(Id).Type && ir::innermostElement(object(Id).Type)->Is == ir::Type::Real;
}

Marks Escapes::originsOf(const State &S, llvm::ArrayRef<Value> Given) const {
  Marks From = 0;
  for (const Value &Each : Given)
    if (const Block *Contents = Each.isPointer() && holdsReals(Each.Id) ? S.find(Each.Id) : nullptr)
      From |= Contents->dataOrigins();
  return From & OwnData;
}

bool Escapes::writeMember(State &S, const Value &At, TypeRef Pointee, Term Name) {
  const bool IsPart = Pointee && (Pointee->isArithmetic() || !Pointee->standardName().empty());
  if (!IsPart || !At.isPointer() || !At.Amount.isConstant() || object(At.Id).Is == Object::Outside)
    return false;
  const std::optional<int64_t> Bytes = ir::restOfMember(object(At.Id).Type, At.Amount.Constant);
  // Any object can be passed as its bytes.
  const TypeRef There = ir::leafAt(object(At.Id).Type, At.Amount.Constant).Of;
  if (!Bytes || (Pointee->IsChar && !(There && There->IsChar)))
    return false;
  for (const Cell &Each : Flow.Reads.snapshot(S, At, *Bytes))
    if (Each.Holds.isPointer() || Each.Holds.handleId())
      escape(S, Each.Holds, /*MayWrite=*/true);
  Flow.Writes.forget(S, At, *Bytes, Name);
  return true;
}

void Escapes::forgetOutside(State &S, bool Statics) {
  Flow.Work.chargeFor(S);
  S.OutsideVersion = mix(S.OutsideVersion, S.top().instance());
  llvm::SmallVector<ObjectId> Exposed;
  for (const auto &[Id, Contents] : S.Blocks) {
    const Object &Of = object(Id);
    bool IsOpen = Of.Is == Object::Outside ||
                  (Of.Is == Object::Global &&
                   (Statics || Of.Variable->IsExternal || Of.Variable.isImported()));
    if (IsOpen || ((Contents->Escaped || Contents->IsLent) && !Contents->Cells.empty()))
      Exposed.push_back(Id);
  }
  for (ObjectId Id : Exposed) {
    Flow.Writes.edit(S, Id).Escaped = true;
    escape(S, Value::pointer(Id), /*MayWrite=*/true);
  }
  dropUnknownBlocks(S);
}

void Escapes::dropUnknownBlocks(State &S) {
  llvm::erase_if(S.Blocks, [&](const auto &Each) {
    const Block &Contents = *Each.second;
    return Contents.Escaped && Contents.Cells.empty() &&
           (object(Each.first).Is <= Object::Global ||
            (object(Each.first).Is != Object::Local && !Contents.Dead && !Contents.IsExposed &&
             Contents.Extent.value_or(Contents.Bottom.Amount).has(Forgotten)));
  });
}

void Escapes::noteUnseenCall(State &S, Key Code) {
  if (!policy().HasPartners)
    return;
  if (!S.UnseenCalls)
    noteGap(GapKind::UnseenCode, S);
  S.UnseenCalls = mix(S.UnseenCalls, Code);
}

void Escapes::doubtProcessIds(State &S, const Value &At, TypeRef Record, FunctionRef Callee) {
  const Block *Contents = At.isPointer() && At.Amount.isConstant() ? S.find(At.Id) : nullptr;
  if (!Contents)
    return;
  for (Cell Each : llvm::to_vector(Contents->Cells)) {
    if (!Each.Holds.IsProcessId || Each.Holds.Amount.has(Forgotten) || !Each.Offset.isConstant())
      continue;
    VariableRef Member = ir::leafAt(Record, Each.Offset.Constant - At.Amount.Constant).Member;
    if (!Member || (Unit.hasSource(Callee) && Unit.holdingOf(Member)))
      continue;
    Each.Holds.Amount =
        Pool.symbol(mix(S.top().instance(), Each.Holds.Amount.key()),
                    Forgotten | Supplied | (Each.Holds.Amount.marks() & (Ranked | Sized)));
    Flow.Writes.write(S, At.Id, Each);
  }
}

} // namespace mpilint
