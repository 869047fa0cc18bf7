//===- Escapes.h - What may code that we cannot see do to memory? ---------===//
#pragma once

#include "checks/flow/Component.h"
#include "checks/link/CallGraph.h"
#include "llvm/Support/SaveAndRestore.h"

namespace mpilint {

class Escapes : Component {
public:
  using Component::Component;

  /// Hands a value to such code.
  void escape(State &S, const Value &Given, bool MayWrite);
  /// Such code writes through a pointer to \p Pointee. False, and nothing is done, unless that
  /// leads
  /// into a member of a larger object, which alone is then forgotten.
  bool writeMember(State &S, const Value &At, TypeRef Pointee, Term Name);
  /// Such code runs, and may change all that it can reach.
  void forgetOutside(State &S, bool Statics);
  /// Code runs that is given \p Objects, and touches no member or global but those of \p Touched.
  void applyFootprint(State &S, llvm::ArrayRef<Value> Objects, const Footprint &Touched);
  /// Such code runs, and may communicate.
  void noteUnseenCall(State &S, Key Code);
  /// A callee that is handed an object may change the rank or size in it, unless the project's
  /// source shows that nothing does.
  void doubtProcessIds(State &S, const Value &At, TypeRef Record, FunctionRef Callee);

  /// While the result lives, the reals that such code writes have these origins.
  [[nodiscard]] llvm::SaveAndRestore<Marks> computingFrom(Marks Origins) {
    return {Computed, Origins};
  }
  /// Those of the reals that these values are or point to.
  Marks originsOf(const State &S, llvm::ArrayRef<Value> Given) const;

private:
  /// Keeps the state small, where an absent block says as much.
  void dropUnknownBlocks(State &S);

  bool holdsReals(ObjectId Id) const;

  Marks Computed = 0;
};

} // namespace mpilint
