#include "checks/link/CallGraph.h"
#include "checks/ir/Budgets.h"
#include "checks/link/Program.h"

namespace mpilint {

void CallGraph::addOverrider(FunctionRef Method, FunctionRef Of) {
  for (FunctionRef Base : Of->Overrides) {
    Overriders[ir::symbolOf(Base)].insert(Method);
    addOverrider(Method, Base);
  }
}

void CallGraph::addClass(RecordRef Class, Functions &Reached) {
  if (!Class || !Class->IsDynamic || Class->IsStandard || !Added.insert(Class.slot()).second)
    return;
  for (FunctionRef Method : Class->VirtualMethods) {
    addOverrider(Method, Method);
    Reached.insert(Method);
  }
  for (const ir::Record::Base &Each : Class->Bases)
    addClass(Each.Of->Members, Reached);
}

/// Tables of functions are filled by initialisers.
void CallGraph::addGlobal(VariableRef Global, Functions &Reached) {
  Global = Unit.resolve(Global);
  if (Global->Of->isArithmetic() || !Global->Initializer || !Added.insert(Global.slot()).second)
    return;
  for (const Literal &Each : Global->Initializer->Constants)
    if (Each.Callee && Addressed.insert(Each.Callee))
      Reached.insert(Each.Callee);
  for (const CallSite &Each : Global->Initializer->Calls)
    if (Each.Callee)
      Reached.insert(Each.Callee);
  for (const Instruction &Step : Global->Initializer->Body)
    if (Step.Does == Op::Global)
      addGlobal(Step.Place, Reached);
}

void CallGraph::findIndirectTargets() {
  if (std::exchange(HasIndirectTargets, true) || !Unit.main())
    return;
  Functions Reached;
  Reached.insert(Unit.main());
  for (VariableRef Each : Unit.startupGlobals())
    addGlobal(Each, Reached);
  for (size_t Next = 0; Next < Reached.size(); ++Next) {
    FunctionRef Definition = Unit.resolve(Reached[Next]);
    if (Definition->Is == ir::Function::Constructor)
      addClass(Definition->Class->Members, Reached);
    if (!Definition->isDefined())
      continue;
    const ir::Outline &Body = Unit.outlineOf(Definition);
    Reached.insert_range(Body.Callees);
    Addressed.insert_range(Body.Addressed);
    for (VariableRef Each : Body.Globals)
      addGlobal(Each, Reached);
  }
}

void CallGraph::forEachCallee(FunctionRef Function, llvm::function_ref<void(FunctionRef)> Visit) {
  if (!Function || Function->IsVirtual)
    findIndirectTargets();
  if (!Function) {
    llvm::for_each(Addressed, Visit);
    return;
  }
  if (Function->IsVirtual && !Overriders.empty())
    llvm::for_each(Overriders.lookup(ir::symbolOf(Function)), Visit);
  if (FunctionRef Definition = Unit.resolve(Function); Definition->isDefined()) {
    llvm::for_each(Unit.outlineOf(Definition).Callees, Visit);
    if (Unit.outlineOf(Definition).Own & Unseen)
      Visit(nullptr);
  }
}

Traits CallGraph::ownTraitsOf(FunctionRef Function) {
  if (!Function)
    return Unseen;
  FunctionRef Definition = Unit.resolve(Function);
  return Definition->isDefined() ? Unit.outlineOf(Definition).Own : Unit.declaredTraits(Function);
}

Traits CallGraph::traitsOf(FunctionRef Function) {
  if (auto Known = KnownTraits.find(Function); Known != KnownTraits.end())
    return Known->second;
  // All that is new is settled at once, so that recursion needs no special case.
  llvm::SmallVector<FunctionRef> New{Function};
  llvm::DenseMap<FunctionRef, llvm::SmallVector<FunctionRef, 2>> Callers;
  KnownTraits[Function] = ownTraitsOf(Function);
  for (size_t Next = 0; Next < New.size(); ++Next)
    forEachCallee(New[Next], [&, Caller = New[Next]](FunctionRef Callee) {
      if (!KnownTraits.contains(Callee)) {
        KnownTraits[Callee] = ownTraitsOf(Callee);
        New.push_back(Callee);
      }
      Callers[Callee].push_back(Caller);
    });
  for (auto Changed = llvm::to_vector(llvm::make_first_range(Callers)); !Changed.empty();) {
    const FunctionRef Callee = Changed.pop_back_val();
    const Traits Involves = KnownTraits[Callee];
    for (FunctionRef Caller : Callers[Callee])
      if (Traits &Known = KnownTraits[Caller]; Involves & ~Known) {
        Known |= Involves;
        Changed.push_back(Caller);
      }
  }
  return KnownTraits[Function];
}

std::vector<FunctionRef> CallGraph::reachableFrom(FunctionRef Root, bool InOtherUnits) {
  Functions Named, Found;
  Named.insert(Root);
  for (size_t Next = 0; Next < Named.size(); ++Next) {
    const FunctionRef Definition = InOtherUnits ? Unit.resolve(Named[Next]) : Named[Next];
    if (ir::isDefined(Definition))
      Found.insert(Definition);
    if (InOtherUnits)
      forEachCallee(Named[Next], [&](FunctionRef Callee) { Named.insert(Callee); });
    else if (Definition->isDefined())
      Named.insert_range(Unit.outlineOf(Definition).Callees);
  }
  return {Found.begin(), Found.end()};
}

const Footprint *CallGraph::footprintOf(FunctionRef Definition) {
  if (auto [Known, IsNew] = Footprints.try_emplace(Definition);
      !IsNew || (traitsOf(Definition) & Unseen))
    return Known->second.get();
  Footprint Found;
  Functions Reached;
  Reached.insert(Definition);
  for (size_t Next = 0, Bodies = 0; Next < Reached.size(); ++Next) {
    const FunctionRef Each = Unit.resolve(Reached[Next]);
    if (Each->IsVirtual && !Each->IsLibrary && Next > 0 && !Unit.main())
      return nullptr;
    forEachCallee(Reached[Next], [&](FunctionRef Callee) { Reached.insert(Callee); });
    if (!Each->isDefined())
      continue;
    if (!Each->Changes || ++Bodies > budget::FootprintFunctions)
      return nullptr;
    for (VariableRef Place : Each->Changes->Mentioned)
      Found.try_emplace(Unit.resolve(Place));
    for (VariableRef Place : Each->Changes->Written)
      Found[Unit.resolve(Place)] = true;
  }
  return (Footprints[Definition] = std::make_unique<Footprint>(std::move(Found))).get();
}

} // namespace mpilint
