//===- Notes.h - The facts about a whole body, gathered while it is lowered ===//
#pragma once

#include "checks/frontend/fortran/Unit.h"
#include "llvm/ADT/MapVector.h"

namespace mpilint::fortran {

class Notes {
public:
  Notes(Unit &Owner, Lowered &Into) : Owner(Owner), Into(Into) {}

  /// Of a variable or a component by itself, whatever is done with it.
  void mention(const Expr &Whole);
  /// \p WithDescriptor says that an allocatable or a pointer may get another target.
  void write(const Expr &Designator, bool WithDescriptor = false);
  /// Before a designator is lowered only to be compared or replaced.
  void harmless(const Expr &Designator) { Harmless.insert(wholeOf(&Designator)); }
  /// Before the argument is lowered.
  void argument(const Expr &Given, FunctionRef Callee, unsigned Position, NodeRef Call);
  void assignment(const Expr &Target, const Expr &Source);
  void comparison(const Expr &Whole);
  void finish(const Routine &Definition);

private:
  static const Expr *wholeOf(const Expr *Designator);
  void writeMembers(const Derived &Layout);
  void outline();

  Unit &Owner;
  Lowered &Into;
  llvm::MapVector<VariableRef, bool> Places; ///< With whether it is written.
  llvm::SetVector<VariableRef> UsedOtherwise, Reassigned, RunningTotals, AssignedPlaces, Tested;
  llvm::DenseSet<const Expr *> Harmless, Handed;
  llvm::DenseSet<const Derived *> WrittenWhole;
};

} // namespace mpilint::fortran
