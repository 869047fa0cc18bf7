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

/// Whether this is a function of the library that works on an owner of a class.
static bool handlesOwner(FunctionRef Callee, TypeRef Class) {
  const TypeRef Subject = Callee->Class || Callee->Params.empty()
                              ? Callee->Class
                              : ir::withoutReference(Callee->Params[0]->Of);
  return Callee->IsLibrary && Subject && !Subject->standardName().empty() &&
         isSameClass(classOwnedBy(Subject), Class);
}

static bool mayEmpty(FunctionRef Callee, bool IsFilling) {
  if (llvm::is_contained({"clear", "erase", "release", "reset", "swap", "exchange", "resize", "pop",
                          "pop_back", "pop_front", "extract"},
                         Callee->Name))
    return true;
  // A second argument is a deleter.
  const bool IsPointer = Callee->Class && Callee->Class->standardName().ends_with("_ptr");
  const bool IsNull = Callee->Params.empty() ? Callee->Is == ir::Function::Constructor
                                             : Callee->Params[0]->Of->Is == ir::Type::OtherScalar;
  return (IsPointer && (Callee->Params.size() > 1 || IsNull)) ||
         (!IsFilling && llvm::is_contained({"operator=", "move"}, Callee->Name));
}

/// The first call that a destructor makes for sure, or unless the handle was freed by hand.
static const CallSite *firstCallOf(Program &Unit, FunctionRef Destructor, bool MayBeFreedByHand) {
  if (!Destructor->isDefined() || Unit.codeOf(Destructor).TooDeep)
    return nullptr;
  const LinkedCode &Runs = Unit.codeOf(Destructor);
  for (const Instruction &Step : Runs.Body) {
    const CallSite *Site = Step.Does == Op::Call ? &Runs.Calls[Step.Imm] : nullptr;
    const Procedure *Proc = Site ? ir::procedureOf(Site->Callee) : nullptr;
    // It may leave early, or ask whether MPI still runs.
    if (Step.Does == Op::Return)
      return nullptr;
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

std::vector<LateCall> callsAfterMain(Program &Unit, const Coverage &Seen) {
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
    bool IsFilled = false, IsEmptied = false, MayBeFreedByHand = false;
    for (FunctionRef Each : Reachable) {
      const ir::Outline &Body = Unit.outlineOf(Each);
      const bool Fills =
          llvm::any_of(Body.Globals,
                       [&](VariableRef Named) { return Unit.resolve(Named) == Owner; }) &&
          llvm::any_of(Body.Callees, [&](FunctionRef Callee) {
            return Callee->Is == ir::Function::Constructor && isSameClass(Callee->Class, Class);
          });
      IsFilled |= Fills;
      MayBeFreedByHand |= Each->Is == ir::Function::Method && isSameClass(Each->Class, Class) &&
                          (Unit.traitsOf(Each) & Releases);
      IsEmptied |= llvm::any_of(Body.Callees, [&](FunctionRef Callee) {
        return handlesOwner(Callee, Class) && mayEmpty(Callee, Fills);
      });
    }
    IsEmptied |= llvm::any_of(
        llvm::concat<const FunctionRef>(Seen.Entered, Seen.Skipped), [&](FunctionRef Each) {
          return Each->Is == ir::Function::Destructor && isSameClass(Each->Class, Class);
        });
    if (const CallSite *Site =
            IsFilled && !IsEmptied
                ? firstCallOf(Unit, Unit.resolve(ir::destructorOf(Class)), MayBeFreedByHand)
                : nullptr)
      Found.push_back({Owner, Site});
  }
  return Found;
}

} // namespace mpilint
