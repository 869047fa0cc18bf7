//===- LowerArrays.cpp - Assignment, association and allocation -----------===//
#include "checks/frontend/fortran/lowering/Lowering.h"

using namespace llvm;

namespace mpilint::fortran {

static constexpr int64_t LongestFollowedList = 64;

/// A whole allocatable or pointer; else null.
static const Entity *descriptorOf(const Expr &Designator) {
  const Entity *Named =
      Designator.Is == Expr::Name || Designator.Is == Expr::Component ? Designator.Named : nullptr;
  return Named && Named->isIndirect() && Named->Kept != Entity::Untracked ? Named : nullptr;
}

/// Whether a designator of rank 1 is contiguous, whatever its bounds are.
static bool isRun(const Expr &Designator) {
  if (Designator.Is == Expr::Component)
    return Designator.Operands.front()->Rank == 0;
  if (Designator.Is != Expr::Element)
    return Designator.Is == Expr::Name;
  const Expr &First = *Designator.Operands[1];
  return isRun(*Designator.Operands[0]) && First.Is == Expr::Triplet && !First.Operands[2];
}

bool isElementwise(const Expr &Array) {
  if (!Array.Of.isSimple() || Array.Rank > 1)
    return false;
  if (Array.Rank == 0) {
    bool Calls = false;
    forEachPart(&Array, [&](const Expr &Part) { Calls |= Part.Is == Expr::Call; });
    return !Calls;
  }
  if (Array.isVariable())
    return isRun(Array);
  if (Array.Is == Expr::Series)
    return Array.Operands[1]->Is == Expr::Name &&
           all_of(Array.Operands, [](const Expr *Each) { return isElementwise(*Each); });
  return (is_contained({Expr::Binary, Expr::Negate, Expr::Not, Expr::Parentheses}, Array.Is) ||
          (Array.Is == Expr::Intrinsic &&
           is_contained({"min", "max", "mod", "int", "merge"}, Array.Called))) &&
         all_of(Array.Operands, [](const Expr *Each) { return isElementwise(*Each); });
}

/// Whether an element of the target may be set before the source has been read there.
static bool mayOverlap(const Expr &Target, const Expr &Source) {
  if (Source.isVariable())
    return lastEntityOf(&Source) == lastEntityOf(&Target) && Source.Text != Target.Text;
  return any_of(Source.Operands,
                [&](const Expr *Each) { return Each && mayOverlap(Target, *Each); });
}

void Lowering::forEachElement(Reg Count, NodeRef Node, function_ref<void(Reg Index)> Visit) {
  const Reg Index = number(0), Free = NextRegister;
  const Label Exit = newLabel();
  OpenLoop Made = openLoop(Node);
  Made.Counter = Index;
  Made.Step = 1;
  Made.Comparison = Out.end();
  emit({.Does = Op::Branch,
        .A = compute(Operator::Less, IntShape, Index, Count),
        .Imm = Exit,
        .Node = Node});
  Made.Body = Out.end();
  Visit(Index);
  emit({.Does = Op::Move, .Dst = Index, .A = exact(Operator::Add, Index, number(1))});
  endLoop(Made, Exit);
  NextRegister = Free;
}

Reg Lowering::valueAt(const Expr &Array, Reg Index, Type As) {
  const SaveAndRestore Within(AtElement, Index);
  return valueAs(Array, As);
}

void Lowering::overwrite(const Place &Target, const Expr &Designator) {
  if (Target.Address == NoReg)
    return;
  const bool HasLength = Target.Gap == NoReg && Designator.Of.Bytes;
  callLibrary("memset",
              {Target.Address, unknown(IntShape),
               HasLength ? bytesIn(Target, Designator.Of) : unknown(IntShape)},
              Owner.node(Designator));
}

void Lowering::assignArray(const Place &To, const Expr &Target, const Expr &Source) {
  const Shape Element = Owner.shapeOf(Target);
  const NodeRef Node = Owner.node(Target);
  const auto Store = [&](Reg Index, Reg Stored) {
    emit({.Does = Op::Store,
          .Type = Element,
          .A = compute({.Does = Op::Offset, .A = To.Address, .B = Index, .Imm = Element.Bytes}),
          .B = Stored,
          .Node = Node});
  };
  const std::optional<int64_t> Count = Target.Named ? elementsOf(*Target.Named) : std::nullopt;
  const bool IsFollowed = (Target.Of.Is == Type::Integer || Target.Of.Is == Type::Logical) &&
                          To.Gap == NoReg && Count.value_or(0) <= LongestFollowedList;
  if (IsFollowed && Source.Is == Expr::List && std::ssize(Source.Operands) <= LongestFollowedList) {
    SmallVector<Reg> Items;
    for (const Expr *Each : Source.Operands)
      Items.push_back(valueAs(*Each, Target.Of));
    for (auto [Index, Item] : enumerate(Items))
      Store(number(Index), Item);
  } else if (IsFollowed && Source.Rank == 0) {
    const Reg Each = valueAs(Source, Target.Of);
    forEachElement(elementsIn(To), Node, [&](Reg Index) { Store(Index, Each); });
  } else if (IsFollowed && isElementwise(Source) && !mayOverlap(Target, Source)) {
    forEachElement(elementsIn(To), Node,
                   [&](Reg Index) { Store(Index, valueAt(Source, Index, Target.Of)); });
  } else if (const Place From = Source.isVariable() && Source.Rank > 0 ? place(Source) : Place();
             From.Address != NoReg && From.Gap == NoReg && To.Gap == NoReg &&
             Source.Of.Is == Target.Of.Is && Source.Of.Bytes == Target.Of.Bytes &&
             Target.Of.isSimple()) {
    callLibrary("memmove", {To.Address, From.Address, bytesIn(To, Target.Of)}, Node);
  } else {
    handOver(Source);
    overwrite(To, Target);
  }
}

/// Evaluates what is copied to where we do not follow it, so that its handles are not missed.
void Lowering::handOver(const Expr &Source) {
  if (Source.Is == Expr::List || Source.Is == Expr::Structure) {
    for (const Expr *Each : Source.Operands)
      handOver(*Each);
    return;
  }
  const bool MayHoldHandles = Source.Of.Is == Type::Structure || Source.Of.Is == Type::Unknown ||
                              Owner.shapeOf(Source).Handle != HandleKind::None;
  if (!MayHoldHandles) {
    value(Source);
    return;
  }
  const bool IsInMemory = Source.isVariable() && (Source.Rank > 0 || !Source.Of.isSimple());
  callLibrary("value.keep", {IsInMemory ? place(Source).Address : value(Source)});
}

/// Assignment copies their contents, which we do not.
void Lowering::forgetAllocatables(Reg Address, const Derived &Layout) {
  for (const Entity *Each : Layout.Components)
    if (Each->Laid == Entity::Allocatable)
      writeDescriptor(offset(Address, Each->Offset), *Each, {unknownAddress()});
    else if (Each->Of.Of && !Each->isIndirect() && Each->isScalar())
      forgetAllocatables(offset(Address, Each->Offset), *Each->Of.Of);
}

void Lowering::assignStructure(const Place &To, const Expr &Target, const Expr &Source) {
  const bool IsAtHand =
      Source.Of.Of == Target.Of.Of && Target.Of.Bytes &&
      (Source.isVariable() || (Source.Callee && isReturnedInPlace(Source.Callee->Result)));
  if (!IsAtHand) {
    handOver(Source);
    return overwrite(To, Target);
  }
  const Reg From = Source.isVariable() ? place(Source).Address : call(Source);
  emit({.Does = Op::Copy,
        .A = To.Address,
        .B = From,
        .Imm = Target.Of.Bytes,
        .Node = Owner.node(Target)});
  if (Source.isVariable())
    forgetAllocatables(To.Address, *Target.Of.Of);
  else
    emit({.Does = Op::Expire, .A = From, .Node = Owner.node(Source)});
}

/// Gives an allocatable the shape of what is assigned to it. No address if that is not known.
Lowering::Place Lowering::reallocate(const Expr &Target, const Expr &Source) {
  const Entity &Named = *Target.Named;
  const Reg Descriptor = storage(Target).Address;
  const Place Old = readDescriptor(Descriptor, Named);
  const std::optional<Dimensions> Wanted = Target.Of.Bytes ? shapeOf(Source) : std::nullopt;
  Seen.write(Target, /*WithDescriptor=*/true);
  if (!Wanted || Wanted->size() != Old.Shape.size() || mayOverlap(Target, Source)) {
    handOver(Source);
    callLibrary("value.keep", {Old.Address});
    writeDescriptor(Descriptor, Named, {unknownAddress()});
    return {};
  }
  Place New{.Shape = *Wanted};
  New.Address = callLibrary("array.refit", {Old.Address, bytesIn(New, Target.Of)},
                            Owner.node(Target), Owner.Form.Machine.pointer());
  const Reg IsKept = compute(Operator::Equal, IntShape, New.Address, Old.Address);
  for (auto [Now, Before] : zip(New.Shape, Old.Shape))
    Now.Lower = exact(
        Operator::Add, Now.Lower,
        exact(Operator::Multiply, IsKept, exact(Operator::Subtract, Before.Lower, Now.Lower)));
  writeDescriptor(Descriptor, Named, New);
  return New;
}

void Lowering::assign(const Expr &Target, const Expr &Source) {
  Seen.assignment(Target, Source);
  const Entity *Whole = descriptorOf(Target);
  const bool Allocates =
      Whole && Whole->Laid == Entity::Allocatable && (Source.Rank > 0 || Target.Rank == 0);
  if (!Allocates && Target.Rank == 0 && Target.Of.isSimple()) {
    const Reg Stored = valueAs(Source, Target.Of);
    return store(place(Target), Target, Stored);
  }
  const Place To = Allocates ? reallocate(Target, Source) : place(Target);
  Seen.write(Target);
  if (To.Address == NoReg)
    return;
  if (Target.Rank > 0)
    assignArray(To, Target, Source);
  else if (Target.Of.isSimple())
    store(To, Target, valueAs(Source, Target.Of));
  else if (Target.Of.Is == Type::Structure)
    assignStructure(To, Target, Source);
  else {
    handOver(Source);
    overwrite(To, Target);
  }
}

void Lowering::point(const Stmt &Statement) {
  const Expr &Pointer = *Statement.Sets.front(), &Target = *Statement.Uses.front();
  const Entity *Named = descriptorOf(Pointer);
  Place Data = Target.isVariable() ? place(Target) : Place{value(Target)};
  Seen.write(Target);
  if (Data.Address == NoReg)
    Data.Address = unknownAddress();
  const bool IsNull = Target.Is == Expr::Intrinsic && Target.Called == "null";
  if (!Named || Data.Gap != NoReg || Statement.Uses.size() > 1 ||
      !(Target.isVariable() || IsNull)) {
    callLibrary("value.keep", {Data.Address});
    Data = {unknownAddress()};
  }
  if (!Named)
    return;
  Seen.write(Pointer, /*WithDescriptor=*/true);
  writeDescriptor(storage(Pointer).Address, *Named, Data);
}

void Lowering::allocate(const Expr &Object, const Expr *Source) {
  const Expr &Whole = Object.Is == Expr::Element ? *Object.Operands.front() : Object;
  const Entity *Named = descriptorOf(Whole);
  if (!Named)
    return;
  Place Data;
  for (const Expr *Bounds :
       drop_begin(Object.Operands, Object.Is == Expr::Element ? 1 : Object.Operands.size())) {
    const Reg Lower = Bounds->Operands[0] ? value(*Bounds->Operands[0]) : number(1);
    const Reg Upper = value(*Bounds->Operands[1]);
    Data.Shape.push_back(
        {Lower, exact(Operator::Add, exact(Operator::Subtract, Upper, Lower), number(1))});
  }
  if (Data.Shape.empty() && Source && Source->Rank > 0)
    Data.Shape = shapeOf(*Source).value_or(Dimensions());
  while (Data.Shape.size() < Named->Dimensions.size())
    Data.Shape.push_back({unknown(IntShape), unknown(IntShape)});
  Data.Address = compute(
      {.Does = Op::Allocate, .A = bytesIn(Data, Whole.Of), .Node = Owner.addressNode(Whole)});
  Seen.harmless(Whole);
  Seen.write(Whole, /*WithDescriptor=*/true);
  if (!Source)
    initializeElements(Whole.Of, Data.Address, Named->isScalar() ? std::optional(1) : std::nullopt);
  else if (Whole.Rank > 0 && Source->Rank == 0)
    assignArray(Data, Whole, *Source);
  else {
    handOver(*Source);
    emit({.Does = Op::Forget, .A = Data.Address});
  }
  writeDescriptor(storage(Whole).Address, *Named, Data);
}

void Lowering::deallocate(const Expr &Object, NodeRef Node) {
  const Entity *Named = descriptorOf(Object);
  if (!Named)
    return;
  Seen.harmless(Object);
  Seen.write(Object, /*WithDescriptor=*/true);
  const Reg Descriptor = storage(Object).Address, Data = readDescriptor(Descriptor, *Named).Address;
  // A final procedure may free the handles in it.
  if (Named->Of.Of && (Named->Of.Of->Finalizer || !Named->Of.Bytes))
    callLibrary("value.keep", {Data});
  emit({.Does = Op::Release, .A = Data, .Node = Node});
  initialize(*Named, Descriptor);
}

void Lowering::moveAllocation(const Expr &From, const Expr &To, NodeRef Node) {
  const Entity *Source = descriptorOf(From), *Target = descriptorOf(To);
  const Place Data = Source ? place(From) : Place{unknownAddress()};
  deallocate(To, Node);
  if (Target)
    writeDescriptor(storage(To).Address, *Target, Data);
  if (!Source)
    return;
  Seen.write(From, /*WithDescriptor=*/true);
  const Reg Descriptor = storage(From).Address;
  initialize(*Source, Descriptor);
  emit({.Does = Op::Store,
        .Type = Owner.Form.Machine.pointer(),
        .A = Descriptor,
        .B = constant({.Is = Literal::Number, .Source = Node})});
}

void Lowering::pointAtAddress(const Expr &Address, const Expr &Pointer, const Expr *Extents) {
  const Entity *Named = descriptorOf(Pointer);
  Place Data{value(Address)};
  if (!Named)
    return;
  for (size_t Index = 0; Index < Named->Dimensions.size(); ++Index) {
    const bool IsListed = Extents && Extents->Is == Expr::List && Index < Extents->Operands.size();
    Data.Shape.push_back(
        {number(1), IsListed ? value(*Extents->Operands[Index]) : unknown(IntShape)});
  }
  Seen.write(Pointer, /*WithDescriptor=*/true);
  writeDescriptor(storage(Pointer).Address, *Named, Data);
}

} // namespace mpilint::fortran
