#include "checks/frontend/fortran/Habits.h"
#include "checks/frontend/fortran/MpiCalls.h"

using namespace llvm;

namespace mpilint::fortran {

static uint16_t bitOf(HandleKind Kind) {
  return Kind == HandleKind::None ? 0 : 1U << static_cast<unsigned>(Kind);
}

bool isPassedByValue(const Entity &Dummy) {
  return Dummy.Kept == Entity::Dummy && Dummy.isScalar() && Dummy.Of.isSimple() &&
         !Dummy.isIndirect() && !Dummy.IsOptional &&
         (Dummy.IsValue ||
          (Dummy.IsIn && !Dummy.IsAliased && Dummy.Owner && Dummy.Owner->IsContained));
}

Habits::Habits(const Tree &Program) {
  for (const Routine &Each : Program.Routines) {
    const auto Visit = [&](const Expr &Part) { visit(Each, Part); };
    forEachStatement(Each.Body, [&](const Stmt &Statement) { visit(Statement); });
    forEachExpression(Each, Visit);
    for (const Entity *Named : concat<const Entity *const>(Each.Dummies, Each.Locals))
      for (const auto &[Lower, Upper] : Named->Dimensions) {
        forEachPart(Lower, Visit);
        forEachPart(Upper, Visit);
      }
    for (const Entity *Dummy : Each.Dummies)
      Known[Dummy].IsChanged |= !Each.HasBody || Dummy->IsAliased || Dummy->IsOut;
  }
  propagate();
}

void Habits::change(const Expr *Target, bool IsAssigned) {
  if (const Entity *Named = firstEntityOf(Target)) {
    Known[Named].IsChanged = true;
    Known[Named].IsAssigned |= IsAssigned;
  }
}

void Habits::countWith(const Expr *Number) {
  if (const Entity *Named = lastEntityOf(Number))
    Known[Named].IsNumber = true;
}

void Habits::relate(const Expr *First, const Expr *Second) {
  for (auto [One, Other] : {std::pair(First, Second), {Second, First}})
    if (const Entity *Named = lastEntityOf(One); Named && Other)
      Known[Named].HandleKinds |= bitOf(infoOf(Other->Spells).Handle);
  if (lastEntityOf(First) && lastEntityOf(Second))
    Alike.emplace_back(lastEntityOf(First), lastEntityOf(Second));
}

void Habits::visit(const Stmt &Statement) {
  const bool IsPlain = is_contained({Stmt::Assign, Stmt::Count}, Statement.Is);
  for (const Expr *Target :
       Statement.Is == Stmt::Directive ? ArrayRef<const Expr *>() : ArrayRef(Statement.Sets)) {
    change(Target, /*IsAssigned=*/true);
    if (const Entity *Named = firstEntityOf(Target))
      Known[Named].IsAddressed |= !IsPlain;
  }
  if (Statement.Is == Stmt::Assign)
    relate(Statement.Sets.front(), Statement.Uses.front());
  if (Statement.Is == Stmt::Assign && Statement.Uses.front()->Is == Expr::Binary)
    countWith(Statement.Sets.front());
  if (Statement.Is == Stmt::Count)
    for (const Expr *Each : concat<const Expr *const>(Statement.Sets, Statement.Uses))
      countWith(Each);
  if (Statement.Is == Stmt::Block || Statement.Is == Stmt::Point)
    for (const Expr *Selected : Statement.Uses)
      if (const Entity *Named = firstEntityOf(Selected))
        Known[Named].IsAddressed = Known[Named].IsChanged = true;
}

void Habits::visitMpiCall(const Expr &Call) {
  const MpiArguments Arguments = mpiArgumentsOf(Call);
  if (!Arguments.Fit)
    return visitCall(Call);
  for (auto [Position, Param, Given] : enumerate(Arguments.Proc->Params, Arguments.Given)) {
    const Entity *Last = lastEntityOf(Given), *First = firstEntityOf(Given);
    if (Last)
      Known[Last].HandleKinds |= bitOf(fortran::handleKindOf(Param));
    if (fortran::handleKindOf(Param) == HandleKind::None && Param.Plays != Role::Buffer &&
        Param.Plays != Role::Cookie)
      countWith(Given);
    if (!First || isByValue(Param, *Given))
      continue;
    Known[First].IsAddressed = true;
    if (writesTo(*Arguments.Proc, Position))
      change(Given, /*IsAssigned=*/true);
  }
  change(Arguments.Error, /*IsAssigned=*/true);
  if (const Entity *Last = lastEntityOf(Arguments.Error))
    Known[Last].IsErrorCode = true;
}

void Habits::visitCall(const Expr &Call) {
  const bool HasDummies = Call.Callee && Call.Callee->HasInterface;
  for (auto [Position, Given] : enumerate(Call.Operands)) {
    const Entity *Dummy = HasDummies ? Call.Callee->Dummies[Position] : nullptr;
    if (Dummy && Given)
      Known[Dummy].HandleKinds |= bitOf(infoOf(Given->Spells).Handle);
    if (Dummy && lastEntityOf(Given))
      Alike.emplace_back(lastEntityOf(Given), Dummy);
    const Entity *First = firstEntityOf(Given);
    if (!First || Given->IsByValue || (Dummy && isPassedByValue(*Dummy)))
      continue;
    Known[First].IsAddressed = true;
    Known[First].IsHandedOn |= !Dummy || !Dummy->IsIn;
    if (!Dummy)
      change(Given, /*IsAssigned=*/false);
    else if (!Dummy->IsIn)
      Passed.emplace_back(First, Dummy);
  }
}

void Habits::visit(const Routine &Within, const Expr &Part) {
  const Entity *Named = Part.Is == Expr::Name ? Part.Named : nullptr;
  if (Named && Within.Host && Named->Owner == Within.Host &&
      is_contained({Entity::Local, Entity::Dummy}, Named->Kept)) {
    Captures[&Within].insert(Named);
    Known[Named].IsAddressed = Known[Named].IsCaptured = true;
  }
  if (Part.Callee && Within.Host && Part.Callee->Host == Within.Host)
    SiblingCalls.emplace_back(&Within, Part.Callee);
  // The other intrinsic functions only read their arguments.
  const bool IsIntrinsicCall = Part.Is == Expr::Intrinsic &&
                               (Part.IsStatement || Part.Called == "loc" || Part.Called == "c_loc");
  if (Part.Is == Expr::Call)
    visitMpiCall(Part);
  else if (IsIntrinsicCall)
    visitCall(Part);
  else if (Part.Computes == Operator::Equal || Part.Computes == Operator::NotEqual)
    relate(Part.Operands[0], Part.Operands[1]);
  else if (is_contained({Expr::Binary, Expr::Negate, Expr::Triplet, Expr::Element}, Part.Is))
    for (const Expr *Each : drop_begin(Part.Operands, Part.Is == Expr::Element))
      countWith(Each);
}

void Habits::propagate() {
  for (bool Grows = true; std::exchange(Grows, false);) {
    for (auto [First, Second] : Alike) {
      // A dummy that takes any data says nothing of its actuals.
      if (First->Of.Is != Type::Integer || Second->Of.Is != Type::Integer ||
          Known[First].IsNumber || Known[Second].IsNumber)
        continue;
      const uint16_t Both = Known[First].HandleKinds | Known[Second].HandleKinds;
      for (const Entity *Each : {First, Second})
        Grows |= std::exchange(Known[Each].HandleKinds, Both) != Both;
    }
    for (auto [Actual, Dummy] : Passed)
      if (Known[Dummy].IsChanged)
        Grows |= !std::exchange(Known[Actual].IsChanged, true);
    for (auto [Caller, Callee] : SiblingCalls)
      for (const Entity *Each : Captures.lookup(Callee))
        Grows |= Captures[Caller].insert(Each);
  }
}

HandleKind Habits::handleKindOf(const Entity &Named) const {
  const uint16_t Kinds = of(Named).HandleKinds;
  if (Named.Of.Handle != HandleKind::None || Named.Of.Is != Type::Integer ||
      !has_single_bit(Kinds) || of(Named).IsNumber)
    return Named.Of.Handle;
  return static_cast<HandleKind>(countr_zero(Kinds));
}

ArrayRef<const Entity *> Habits::capturesOf(const Routine &Internal) const {
  const auto Found = Captures.find(&Internal);
  return Found == Captures.end() ? ArrayRef<const Entity *>() : Found->second.getArrayRef();
}

} // namespace mpilint::fortran
