#include "checks/rules/lifetimes/StaticOwners.h"
#include "checks/ir/Layout.h"

namespace mpilint {

/// The class of the program's own, with a destructor, that a type is or owns; else null.
static TypeRef classOwnedBy(TypeRef Of) {
  if (!Of || !Of->Members ||
      llvm::is_contained({"weak_ptr", "reference_wrapper", "function"}, Of->standardName()))
    return nullptr;
  if (!Of->Members->IsStandard)
    return ir::destructorOf(Of) ? Of : nullptr;
  const TypeRef First = classOwnedBy(Of->Members->FirstArgument);
  return First ? First : classOwnedBy(Of->Members->LastArgument);
}

/// Classes of different units are told apart by their names.
static bool isSameClass(TypeRef A, TypeRef B) {
  return A && B && A->Plain->Name->Canonical == B->Plain->Name->Canonical;
}

static bool emptiesOwner(FunctionRef Callee, TypeRef Class) {
  const TypeRef Subject = Callee->Class || Callee->Params.empty()
                              ? Callee->Class
                              : ir::withoutReference(Callee->Params[0]->Of);
  if (!Callee->IsLibrary || !isSameClass(classOwnedBy(Subject), Class))
    return false;
  // A smart pointer is also filled by assignment.
  if (Callee->Name == "operator=")
    return !Subject->standardName().ends_with("_ptr") ||
           !ir::withoutReference(Callee->Params[0]->Of)->Members;
  return llvm::is_contained({"clear", "erase", "reset", "release", "swap", "exchange", "resize",
                             "pop", "pop_back", "pop_front", "extract"},
                            Callee->Name);
}

/// The first call that a destructor makes for sure, or unless the handle was freed by hand.
static const CallSite *firstCallOf(Program &Unit, FunctionRef Destructor, bool MayBeFreedByHand) {
  if (!Destructor->isDefined() || Unit.codeOf(Destructor).TooDeep)
    return nullptr;
  const LinkedCode &Runs = Unit.codeOf(Destructor);
  for (const Instruction &Step : Runs.Body) {
    const CallSite *Site = Step.Does == Op::Call ? &Runs.Calls[Step.Imm] : nullptr;
    const Procedure *Proc = Site ? ir::procedureOf(Site->Callee) : nullptr;
    // It may be asking whether MPI still runs.
    if (Site && (Proc ? Proc->Anytime : !Site->Callee || !Site->Callee->IsLibrary))
      return nullptr;
    if (Proc)
      return Step.Region == 0 || (Proc->is(Action::Free) && !MayBeFreedByHand &&
                                  Runs.Regions[Step.Region].Is == Region::If)
                 ? Site
                 : nullptr;
  }
  return nullptr;
}

std::vector<LateCall> callsAfterMain(Program &Unit) {
  const std::vector<FunctionRef> Reachable = Unit.Calls.reachableFrom(Unit.main());
  llvm::SetVector<VariableRef> Owners;
  for (FunctionRef Each : Reachable)
    for (VariableRef Named : Unit.outlineOf(Each).Globals)
      if (!Named->IsForeign && classOwnedBy(Named->Of) &&
          (Named->Kept == ir::Variable::StaticLocal || Named->Of->Members->IsStandard))
        Owners.insert(Unit.resolve(Named));
  std::vector<LateCall> Found;
  for (VariableRef Owner : Owners) {
    const TypeRef Class = classOwnedBy(Owner->Of);
    bool IsMade = false, IsEmptied = false, MayBeFreedByHand = false;
    for (FunctionRef Each : Reachable) {
      const bool IsMember = isSameClass(Each->Class, Class);
      IsMade |= IsMember && Each->Is == ir::Function::Constructor;
      MayBeFreedByHand |=
          IsMember && Each->Is == ir::Function::Method && (Unit.traitsOf(Each) & Releases);
      IsEmptied |= llvm::any_of(Unit.outlineOf(Each).Callees,
                                [&](FunctionRef Callee) { return emptiesOwner(Callee, Class); });
    }
    if (const CallSite *Site =
            IsMade && !IsEmptied
                ? firstCallOf(Unit, Unit.resolve(ir::destructorOf(Class)), MayBeFreedByHand)
                : nullptr)
      Found.push_back({Owner, Site});
  }
  return Found;
}

} // namespace mpilint
