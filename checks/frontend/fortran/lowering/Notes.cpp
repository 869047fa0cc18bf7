#include "checks/frontend/fortran/lowering/Notes.h"
#include "checks/ir/Outlines.h"

using namespace llvm;

namespace mpilint::fortran {

static bool lasts(const Entity *Named) {
  return Named && is_contained({Entity::Saved, Entity::Global, Entity::Common, Entity::Component},
                               Named->Kept);
}

static bool isIntegerPlace(const Expr &Designator) {
  return (Designator.Is == Expr::Name || Designator.Is == Expr::Component) &&
         lasts(Designator.Named) && Designator.Rank == 0 && Designator.Of.Is == Type::Integer;
}

const Expr *Notes::wholeOf(const Expr *Designator) {
  while (Designator->Is == Expr::Element || Designator->Is == Expr::Substring)
    Designator = Designator->Operands.front();
  return Designator;
}

void Notes::mention(const Expr &Whole) {
  const Entity &Named = *Whole.Named;
  const bool IsHandle = Owner.Usage.of(Named).HandleKinds || Named.Of.Handle != HandleKind::None;
  Into.Mentions.NamesMpiTypes |= IsHandle;
  if (Named.Kept == Entity::Dummy && !Handed.contains(&Whole))
    UsedOtherwise.insert(Owner.variable(Named));
  if (!lasts(&Named))
    return;
  Places.try_emplace(Owner.variable(Named));
  if (Named.Kept == Entity::Common)
    Places.try_emplace(Owner.block(*Named.Within));
  Into.Mentions.NamesKeptHandle |= IsHandle;
  if (IsHandle && !Handed.contains(&Whole) && !Harmless.contains(&Whole))
    Into.Changes.HandleUses.push_back({Owner.variable(Named)});
}

void Notes::writeMembers(const Derived &Layout) {
  if (!WrittenWhole.insert(&Layout).second)
    return;
  for (const Entity *Each : Layout.Components) {
    Places[Owner.variable(*Each)] = true;
    if (Each->Of.Of)
      writeMembers(*Each->Of.Of);
  }
}

void Notes::write(const Expr &Designator, bool WithDescriptor) {
  const Entity *Named = lastEntityOf(&Designator);
  if (!Named || Named->Kept == Entity::Untracked)
    return;
  if (Named->Of.Of)
    writeMembers(*Named->Of.Of);
  // Another procedure may lay the block out in another way.
  if (Named->Kept == Entity::Common &&
      !is_contained(Owner.block(*Named->Within)->Of->Members->Fields, Owner.variable(*Named)))
    writeMembers(*Named->Within);
  if (lasts(Named) && (WithDescriptor || !Named->isIndirect()))
    Places[Owner.variable(*Named)] = true;
  else if (!lasts(Named) &&
           (WithDescriptor || Named->Kept != Entity::Dummy || isPassedByValue(*Named)))
    Reassigned.insert(Owner.variable(*Named));
}

void Notes::argument(const Expr &Given, FunctionRef Callee, unsigned Position, NodeRef Call) {
  const Entity *Named = lastEntityOf(&Given);
  if (!Named)
    return;
  if (lasts(Named) && Named->Of.Is == Type::Integer) {
    Handed.insert(wholeOf(&Given));
    // Another unit may know it for a handle.
    if (!Callee || !Callee->Proc || Owner.Usage.of(*Named).HandleKinds) {
      Into.Mentions.NamesKeptHandle = true;
      Into.Changes.HandleUses.push_back({Owner.variable(*Named), Callee, Position, Call});
    }
  } else if (Given.Is == Expr::Name && Named->Kept == Entity::Dummy) {
    Handed.insert(&Given);
    Into.Uses.Handovers.push_back({Owner.variable(*Named), Callee, Position});
  }
}

void Notes::assignment(const Expr &Target, const Expr &Source) {
  harmless(Target);
  const Entity *Named = Target.Named;
  const bool Accumulates = Named && Source.Is == Expr::Binary && Source.Computes == Operator::Add &&
                           Source.Operands[0]->Named == Named && !Source.Operands[1]->IsConstant;
  if (Accumulates && Named->Kept == Entity::Local)
    RunningTotals.insert(Owner.variable(*Named));
  if (!isIntegerPlace(Target) || Source.IsConstant)
    return;
  AssignedPlaces.insert(Owner.variable(*Named));
  if (Source.Named && Source.Named->Kept != Entity::Untracked)
    Into.Uses.Copies.push_back({Owner.variable(*Source.Named), Owner.variable(*Named)});
}

void Notes::comparison(const Expr &Whole) {
  for (const Expr *Each : Whole.Operands)
    harmless(*Each);
  if (isIntegerPlace(*Whole.Operands.front()))
    Tested.insert(Owner.variable(*Whole.Operands.front()->Named));
}

void Notes::outline() {
  ir::Outline &Body = Into.Mentions;
  ir::outlineCalls(Into.Instructions, Body);
  Body.AssignedPlaces = {AssignedPlaces.begin(), AssignedPlaces.end()};
  for (VariableRef Each : Tested)
    Body.Tested.push_back({.Place = Each});
}

void Notes::finish(const Routine &Definition) {
  outline();
  forEachStatement(Definition.Body, [&](const Stmt &Statement) {
    Into.Mentions.Size += Statement.Is != Stmt::Nothing && Statement.Is != Stmt::Block;
  });
  forEachExpression(Definition,
                    [&](const Expr &Part) { Into.Mentions.Size += !Part.Operands.empty(); });
  for (auto [Named, IsWritten] : Places) {
    Into.Changes.Mentioned.push_back(Named);
    if (IsWritten)
      Into.Changes.Written.push_back(Named);
    if (Named->isStatic())
      Into.Mentions.Globals.push_back(Named);
  }
  ir::Usage &Uses = Into.Uses;
  Uses.UsedOtherwise = {UsedOtherwise.begin(), UsedOtherwise.end()};
  Uses.Reassigned = {Reassigned.begin(), Reassigned.end()};
  Uses.RunningTotals = {RunningTotals.begin(), RunningTotals.end()};
  Uses.IsOneStatement = Definition.Body.size() == 1;
  const auto Last = find_if(reverse(Definition.Body), [](const Stmt &Each) {
    return Each.Is != Stmt::Return && Each.Is != Stmt::Nothing;
  });
  if (Last != Definition.Body.rend() && (Last->Is == Stmt::Call || Last->Is == Stmt::Stop) &&
      !Into.Instructions.Calls.empty())
    Uses.FinalCallees = Into.Mentions.Callees;
}

} // namespace mpilint::fortran
