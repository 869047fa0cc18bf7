//===- Lowering.cpp - How a procedure starts and ends ---------------------===//
#include "checks/frontend/fortran/lowering/Lowering.h"
#include "checks/frontend/fortran/text/Bindings.h"

using namespace llvm;

namespace mpilint::fortran {

/// The defaults of more elements than this are not followed.
static constexpr int64_t FewElements = 8;

static bool hasFirstValue(const Entity &Named) {
  return Named.HasInitializer || Named.Laid == Entity::Allocatable ||
         (!Named.isIndirect() && Named.Of.Of &&
          any_of(Named.Of.Of->Components, [](const Entity *Each) { return hasFirstValue(*Each); }));
}

Reg Lowering::unknown(Shape Type, NodeRef Node, Reg A) {
  return compute({.Does = Op::Unknown, .Type = Type, .A = A, .Node = Node});
}

void Lowering::initializeElements(Type Of, Reg Address, std::optional<int64_t> Count) {
  if (!Of.Of || none_of(Of.Of->Components, [](const Entity *Each) { return hasFirstValue(*Each); }))
    return;
  if (!Count || *Count > FewElements || Of.Bytes == 0) {
    emit({.Does = Op::Forget, .A = Address});
    return;
  }
  for (int64_t Index = 0; Index < *Count; ++Index)
    for (const Entity *Each : Of.Of->Components)
      if (hasFirstValue(*Each))
        initialize(*Each, offset(Address, Index * Of.Bytes + Each->Offset));
}

void Lowering::initialize(const Entity &Named, Reg Address) {
  const std::optional<int64_t> Count = elementsOf(Named);
  if (Named.isIndirect()) {
    emit({.Does = Op::Zero, .A = Address, .Imm = descriptorBytes(Named)});
  } else if (!Named.HasInitializer) {
    initializeElements(Named.Of, Address, Count);
  } else if (Count && !Named.Values.empty() && *Count <= 4 * FewElements) {
    const Shape Type = Owner.elementType(Named)->AsScalar;
    for (int64_t Index = 0; Index < *Count; ++Index) {
      const int64_t Value = Named.Values[Index % Named.Values.size()];
      emit({.Does = Op::Store,
            .Type = Type,
            .A = offset(Address, Index * Type.Bytes),
            .B = literal(Owner.keep({.Is = Expr::Integer,
                                     .Text = Named.Name,
                                     .Of = Named.Of,
                                     .Value = Value,
                                     .Spells = constantWithValue(Value),
                                     .IsConstant = true}))});
    }
  } else if (Count && Named.Of.Bytes) {
    callLibrary("memset", {Address, unknown(IntShape), number(*Count * Named.Of.Bytes)});
  } else {
    emit({.Does = Op::Forget, .A = Address});
  }
}

void Lowering::lowerInitializer(const Entity &Named) {
  if (hasFirstValue(Named) && (Named.isIndirect() || Named.Of.Of || !Named.Values.empty()))
    initialize(Named, compute({.Does = Op::Global, .Place = Owner.variable(Named)}));
  finish();
}

/// Bounds are fixed when the procedure starts, whatever becomes of their variables.
Lowering::Dimensions Lowering::declaredShape(const Entity &Named) {
  Dimensions Found;
  for (const auto &[Lower, Upper] : Named.Dimensions) {
    const Reg First = Lower ? value(*Lower) : number(1);
    const Reg Extent =
        Upper ? exact(Operator::Add, exact(Operator::Subtract, value(*Upper), First), number(1))
              : unknown(IntShape);
    Found.push_back({First, Extent});
  }
  return Found;
}

void Lowering::bindParameters() {
  for (size_t Count = Out.Of->Params.size(); Count > 0; --Count)
    Out.Params.push_back(newRegister());
  if (isReturnedInPlace(Current->Result))
    Out.Into = newRegister();
  const Reg *Next = Out.Params.begin();
  for (const Entity *Each : Current->Dummies)
    (isPassedByValue(*Each) ? Homes[Each].Value : Homes[Each].Address) = *Next++;
  for (const Entity *Each : Current->Dummies)
    for (size_t Count = Each->Laid == Entity::AssumedShape ? Each->Dimensions.size() : 0; Count > 0;
         --Count)
      Homes[Each].Shape.push_back({NoReg, *Next++});
  for (const Entity *Each : Owner.Usage.capturesOf(*Current)) {
    Homes[Each].Address = *Next++;
    for (size_t Count = hasLooseBounds(*Each) ? Each->Dimensions.size() : 0; Count > 0;
         --Count, Next += 2)
      Homes[Each].Shape.push_back({Next[0], Next[1]});
  }
}

void Lowering::bindDummy(const Entity &Dummy) {
  const Habit Used = Owner.Usage.of(Dummy);
  const Shape Type = Owner.elementType(Dummy)->AsScalar;
  Place Home = Homes[&Dummy];
  if (isPassedByValue(Dummy) && Used.IsAddressed) {
    // The caller's variable lasts beyond the call, and may be an element of something larger.
    Home.Address = compute({.Does = Op::Declare,
                            .A = Dummy.IsValue ? number(Type.Bytes) : constant({}),
                            .Place = Owner.variable(Dummy)});
    emit({.Does = Op::Store, .Type = Type, .A = Home.Address, .B = Home.Value});
    Home.Value = Used.IsChanged && !Dummy.IsIn ? NoReg : Home.Value;
  } else if (Dummy.Laid == Entity::Allocatable && Dummy.IsOut && !Dummy.IsOptional) {
    initialize(Dummy, Home.Address);
  } else if (Home.Value == NoReg && Dummy.isScalar() && Dummy.Of.isSimple() &&
             !Dummy.isIndirect() && !Dummy.IsOptional && !Dummy.IsAliased &&
             (Dummy.IsIn || !Used.IsChanged)) {
    // Nothing else may change it while the procedure runs.
    Home.Value = compute({.Does = Op::Load, .Type = Type, .A = Home.Address});
  }
  Homes[&Dummy] = Home;
}

void Lowering::declare(const Entity &Local) {
  const VariableRef Named = Owner.variable(Local);
  Place Home;
  if (&Local == Current->Result && Out.Into != NoReg) {
    Home.Address = Out.Into;
  } else if (Local.isScalar() && Local.Of.isSimple() && !Local.isIndirect() && !Local.IsAliased &&
             !Local.HasInitializer && !Owner.Usage.of(Local).IsAddressed) {
    Homes[&Local].Value = constant({});
    return;
  } else {
    if (hasLooseBounds(Local))
      Home.Shape = declaredShape(Local);
    Home.Address = newRegister();
    const Reg Free = NextRegister;
    emit({.Does = Op::Declare,
          .Dst = Home.Address,
          .A = Named->Of->Bytes ? number(*Named->Of->Bytes) : bytesIn(Home, Local.Of),
          .Place = Named});
    NextRegister = Free;
  }
  Homes[&Local] = Home;
  const Reg Free = NextRegister;
  if (hasFirstValue(Local))
    initialize(Local, Home.Address);
  NextRegister = Free;
}

void Lowering::endVariable(const Entity &Local, NodeRef Node) {
  const Place Home = Homes.lookup(&Local);
  if (Home.Address == NoReg) {
    if (Owner.Usage.handleKindOf(Local) != HandleKind::None)
      emit({.Does = Op::Drop, .A = Home.Value, .Node = Node});
    return;
  }
  const Reg Free = NextRegister;
  // The variables of a main program are neither finalised nor deallocated.
  if (const Routine *Final = Local.Of.Of ? Local.Of.Of->Finalizer : nullptr;
      Final && !Current->IsMain && Local.isScalar() && !Local.isIndirect()) {
    Call Made{{.Loc = Node->exit(), .Callee = Owner.function(*Final)}};
    add(Made, Home.Address, nullptr);
    Out.Calls.push_back(std::move(Made.Site));
    compute({.Does = Op::Call, .Imm = std::ssize(Out.Calls) - 1});
  }
  if (Local.Laid == Entity::Allocatable && !Current->IsMain &&
      !(Local.Of.Of && Local.Of.Of->Finalizer))
    emit({.Does = Op::Release,
          .A = compute({.Does = Op::Load, .Type = Owner.Form.Machine.pointer(), .A = Home.Address}),
          .Node = Node});
  emit({.Does = Op::Expire, .A = Home.Address, .Node = Node});
  NextRegister = Free;
}

void Lowering::leave(NodeRef Node) {
  const Entity *Result = Current->Result;
  bool KeepsResult = false;
  if (Result && Homes.contains(Result)) {
    const Place Home = Homes[Result];
    const Shape Type = Out.Of->Result->AsScalar;
    KeepsResult = !Result->isScalar() || Result->isIndirect() || !Result->Of.isSimple();
    Reg Returned = Home.Value != NoReg ? Home.Value : Home.Address;
    if (Home.Value == NoReg && !KeepsResult)
      Returned = compute({.Does = Op::Load, .Type = Type, .A = Home.Address});
    emit({.Does = Op::Move, .Dst = ResultReg, .A = Returned});
  } else if (Result) {
    emit({.Does = Op::Move, .Dst = ResultReg, .A = unknown(Out.Of->Result->AsScalar)});
  }
  for (const Entity *Each : reverse(Current->Locals))
    if (Each != Result || !KeepsResult)
      endVariable(*Each, Node);
  emit({.Does = Op::Return, .Node = Node});
}

void Lowering::lowerRoutine(const Routine &Definition) {
  Current = &Definition;
  Out.Of = Owner.function(Definition);
  bindParameters();
  for (const Entity *Each : Definition.Dummies)
    bindDummy(*Each);
  for (const Entity *Each : Definition.Dummies) {
    if (!hasLooseBounds(*Each))
      continue;
    Dimensions Declared = declaredShape(*Each);
    for (auto [Own, Passed] : zip(Declared, Homes[Each].Shape))
      Own.Extent = Passed.Extent;
    Homes[Each].Shape = Declared;
  }
  for (const Entity *Each : Definition.Locals)
    declare(*Each);
  block(Definition.Body);
  leave(Out.Of->Body);
  finish();
  Seen.finish(Definition);
}

} // namespace mpilint::fortran
