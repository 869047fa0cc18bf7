//===- Members.cpp - Ranks and communicators in members and globals -------===//
// What is known of a member, such as "it holds the rank in that member", is known
// of one object of its class: the first that the entry function reads. Any other
// object has a communicator of its own.
//===----------------------------------------------------------------------===//
#include "checks/flow/Evaluator.h"
#include "checks/ir/Layout.h"

using namespace clang;

namespace mpilint {

Key Evaluator::routeTo(ObjectId Id) const {
  auto Known = Routes.find(object(Id).Name);
  return Known == Routes.end() ? object(Id).Name : Known->second;
}

std::optional<Value> Evaluator::heldAt(const State &S, const Value &At, Shape Type,
                                       const ValueDecl &Place) {
  if (Type.Handle == HandleKind::None && Type.Bytes != 4)
    return std::nullopt;
  const std::optional<Holding> &Held = Unit.holdingOf(&Place);
  if (!Held && Type.Handle != HandleKind::Comm)
    return std::nullopt;
  if (Held && Held->Holds == Holding::Named)
    return valueOf(S, *Held);

  Value Comm = namedCommunicator(Held ? Held->Of : Unit.nameOf(&Place));
  const auto *Field = dyn_cast<FieldDecl>(&Place);
  // A reference is there to be shared between objects.
  if (Field && Comm.isNumber() && !Field->getType()->isReferenceType() &&
      !Field->getParent()->isInvalidDecl()) {
    auto Offset = static_cast<int64_t>(Unit.Context.getFieldOffset(Field) / 8);
    Key Instance = mix(routeTo(At.Id), Pool.subtract(At.Amount, Offset).key());
    if (FirstInstances.try_emplace(Field->getParent(), Instance).first->second != Instance)
      Comm = Value::number(Pool.symbol(mix(Comm.Amount.key(), Instance), Supplied));
  }
  return Held ? processId(S, Comm, Held->Holds) : Comm;
}

/// A callee that is handed an object may change the rank or size in it, unless the project's source
/// shows that nothing does.
void Evaluator::doubtProcessIds(State &S, const Value &At, QualType Record,
                                const FunctionDecl *Callee) {
  const Block *Contents = At.isPointer() && At.Amount.isConstant() ? S.find(At.Id) : nullptr;
  if (!Contents)
    return;
  for (Cell Each : llvm::to_vector(Contents->Cells)) {
    if (!Each.Holds.IsProcessId || Each.Holds.Amount.has(Forgotten) || !Each.Offset.isConstant())
      continue;
    const FieldDecl *Member =
        leafAt(Unit.Context, Record, Each.Offset.Constant - At.Amount.Constant).Member;
    if (!Member || (Unit.hasSource(Callee) && Unit.holdingOf(Member)))
      continue;
    Each.Holds.Amount =
        Pool.symbol(mix(S.top().instance(), Each.Holds.Amount.key()),
                    Forgotten | Supplied | (Each.Holds.Amount.marks() & (Ranked | Sized)));
    write(S, At.Id, Each);
  }
}

} // namespace mpilint
