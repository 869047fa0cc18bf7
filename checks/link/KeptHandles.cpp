#include "checks/link/KeptHandles.h"
#include "checks/ir/EnumNames.h"
#include "checks/link/Order.h"
#include "checks/link/Program.h"

namespace mpilint {

static std::string keyOf(Fate Asked, VariableRef Place) {
  return (FateKey + ir::nameOf(Asked) + " " + Place->LongNames->Link).str();
}

KeptHandles::KeptHandles(Program &Unit) : Unit(Unit) {
  for (FunctionRef Each :
       llvm::concat<const FunctionRef>(Unit.Form.Functions, Unit.Form.Initializers))
    if (Unit.outlineOf(Each).NamesKeptHandle && Each->Changes)
      addFunction(Each);
  // A template with no instance may do anything with what it names.
  for (const ir::Module::GenericCall &Each : Unit.Form.GenericCalls)
    if (Each.In->isDefined() && Unit.outlineOf(Each.In).NamesKeptHandle)
      for (const ir::Effects::HandleUse &Use : Each.In->Changes->HandleUses)
        add(nullptr, {Use.Place});
  for (VariableRef Table : Unit.Form.Globals)
    if (Unit.Machine.HasMpiHeader && Table->Initializer &&
        !ir::innermostElement(Table->Of)->isArithmetic())
      for (const Instruction &Step :
           llvm::drop_begin(Table->Initializer->Body, !Table->Initializer->Body.empty()))
        if (Step.Does == Op::Global &&
            ir::innermostElement(Step.Place->Of)->AsScalar.Handle != HandleKind::None)
          add(nullptr, {Step.Place});
}

void KeptHandles::addFunction(FunctionRef In) {
  const size_t Earlier = Makers.size();
  for (const ir::Effects::HandleUse &Use : In->Changes->HandleUses)
    add(In, Use);
  for (auto [What, Use] : std::exchange(Pending, {})) {
    bool IsPaired = false;
    for (Maker &Made : llvm::drop_begin(Makers, Earlier)) {
      if (Made.Place != Use->Place)
        continue;
      const ir::Code &Runs = *In->Instructions;
      const Instruction *Making = instructionOf(Runs, Made.Call),
                        *Using = instructionOf(Runs, Use->Call);
      Made.IsSeenTo |= !Making || Making < Using;
      // The member may be that of another object.
      IsPaired |=
          Made.Target->Written->Quoted == Use->Call->Arguments[Use->Position]->Written->Quoted &&
          (What == Fate::Committed ? comesBefore(Runs, Making, Using)
                                   : leadsTo(Runs, Using, Making));
    }
    const Fate IfPaired = What == Fate::Committed ? Fate::CommittedAtOnce : Fate::Replaced;
    Known.insert({IsPaired ? IfPaired : What, Use->Place});
  }
}

static bool onlyManagesMemory(Program &Unit, FunctionRef Callee) {
  using Model = LibraryModelKind;
  return Unit.summaryOf(Callee).Frees ||
         (Callee && Callee->IsLibrary &&
          llvm::is_contained({Model::Free, Model::Fill, Model::Reallocate},
                             libraryFunction(Callee->Name).Model));
}

void KeptHandles::addArgument(FunctionRef In, const ir::Effects::HandleUse &Use,
                              const Procedure &Proc, const Parameter &Param) {
  if (Param.Passed == Parameter::Made) {
    // The rest of a template may be waiting for its first user.
    if (!In->IsInstance && !Use.Place->IsForeign)
      Makers.push_back(
          {Use.Place, &Proc, Param.Handle, Use.Call, Use.Call->Arguments[Use.Position], In});
    if (Proc.is(Action::TypeDup))
      Known.insert({Fate::Committed, Use.Place});
  } else if (Proc.is(Action::TypeCommit)) {
    Pending.emplace_back(Fate::Committed, &Use);
  } else if (Param.Passed == Parameter::Freed && Param.Handle < HandleKind::Request) {
    Pending.emplace_back(Fate::Released, &Use);
  } else if (Param.Handle == HandleKind::Datatype &&
             Proc.findMade(HandleKind::Datatype) != Absent) {
    Known.insert({Fate::IsPart, Use.Place});
  } else if (Param.Plays == Role::Type && !Proc.Transfers.empty()) {
    Known.insert({Fate::DescribesData, Use.Place});
  } else if (Param.Passed != Parameter::In || Param.Handle == HandleKind::None ||
             Param.Handle >= HandleKind::Request) {
    Known.insert({Fate::Released, Use.Place});
    // A member that is passed as an array leads on to its neighbours.
    if (Param.IsArray && Use.Place->Owner && Use.Place->Of->AsScalar.Handle != HandleKind::None)
      for (VariableRef Each : Use.Place->Owner->Fields)
        Known.insert({Fate::Released, Each});
  }
}

void KeptHandles::add(FunctionRef In, const ir::Effects::HandleUse &Use) {
  size_t Position = Use.Position;
  if (const std::optional<Wrapper> &Wraps = Unit.summaryOf(Use.Callee).Wraps)
    Position =
        llvm::find(Wraps->Args, Forwarded{Forwarded::Param, Use.Position}) - Wraps->Args.begin();
  const Procedure *Proc = Unit.procedureBehind(Use.Callee);

  if (Proc && !Proc->convertsHandle() && Position < Proc->Params.size())
    return addArgument(In, Use, *Proc, Proc->Params[Position]);
  if (onlyManagesMemory(Unit, Use.Callee) ||
      (!ir::procedureOf(Use.Callee) &&
       Unit.Loans.onlyBorrows(Use.Callee, Use.Position, /*AsksProject=*/false)))
    return;
  Known.insert({Fate::Released, Use.Place});
  Known.insert({Fate::Committed, Use.Place});
}

bool KeptHandles::handsObjectsOut() const {
  return llvm::any_of(Unit.Form.Functions, [&](FunctionRef Each) {
    return llvm::any_of(Unit.outlineOf(Each).Callees,
                        [&](FunctionRef Callee) { return Unit.isMissing(Callee); });
  });
}

bool KeptHandles::happens(Fate Asked, VariableRef Place) const {
  return Known.contains({Asked, Place}) ||
         (Place->isShared() && !Unit.Project.ask(keyOf(Asked, Place)).empty());
}

bool KeptHandles::neverHappens(Fate Asked, VariableRef Place) const {
  if (Known.contains({Asked, Place}) || !Unit.Form.IsWhole)
    return false;
  const bool IsOwn = Unit.Form.locate(Place->Loc).IsInMainFile;
  if (!Place->isShared())
    return IsOwn;
  // Another unit can name a member of this file's class only by defining the class again.
  const bool IsNever = IsOwn && Place->Owner
                           ? !happens(Asked, Place)
                           : !Unit.Project.ask(NeverKey + keyOf(Asked, Place)).empty();
  return IsNever && !(Place->Owner && handsObjectsOut());
}

void KeptHandles::addFacts(Facts &Learned) const {
  for (auto [What, Place] : Known)
    if (Place->isShared())
      Learned[keyOf(What, Place)] = "yes";
}

} // namespace mpilint
