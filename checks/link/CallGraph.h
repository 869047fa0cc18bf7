//===- CallGraph.h - What can a call lead to? -----------------------------===//
// In a program, a virtual call may reach the overriders in the classes that the
// program makes, and a call through a pointer any function whose address it
// takes. In a library, both are simply unseen.
//===----------------------------------------------------------------------===//
#pragma once

#include "checks/ir/Module.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringMap.h"
#include <memory>

namespace mpilint {

class Program;

/// The members and globals that a function and all its callees mention, as Program::resolve
/// gives them, each with whether it may be written.
using Footprint = llvm::DenseMap<VariableRef, bool>;

class CallGraph {
public:
  explicit CallGraph(Program &Unit) : Unit(Unit) {}

  /// Everything that a call may involve; a null function is one called through a pointer.
  Traits traitsOf(FunctionRef Function);
  /// \p Root and the definitions that it can call.
  std::vector<FunctionRef> reachableFrom(FunctionRef Root, bool InOtherUnits = true);
  /// Null if some of the code is unseen, or there is much of it.
  const Footprint *footprintOf(FunctionRef Definition);

private:
  using Functions = llvm::SmallSetVector<FunctionRef, 16>;
  void findIndirectTargets();
  void addClass(RecordRef Class, Functions &Reached);
  void addOverrider(FunctionRef Method, FunctionRef Of);
  void addGlobal(VariableRef Global, Functions &Reached);
  void forEachCallee(FunctionRef Function, llvm::function_ref<void(FunctionRef)> Visit);
  Traits ownTraitsOf(FunctionRef Function);

  Program &Unit;
  bool HasIndirectTargets = false;
  Functions Addressed;
  llvm::StringMap<Functions> Overriders; ///< By the symbol of the method that they override.
  llvm::DenseSet<const void *> Added;    ///< Classes and globals.
  llvm::DenseMap<FunctionRef, Traits> KnownTraits;
  llvm::DenseMap<FunctionRef, std::unique_ptr<Footprint>> Footprints;
};

} // namespace mpilint
