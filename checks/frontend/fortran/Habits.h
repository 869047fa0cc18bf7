//===- Habits.h - What does the code do with each variable? ---------------===//
// Fortran declares less than C. That an integer is a communicator, or that a
// dummy argument is only read, shows in how it is used.
//===----------------------------------------------------------------------===//
#pragma once

#include "checks/frontend/fortran/Tree.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SetVector.h"

namespace mpilint::fortran {

struct Habit {
  uint16_t HandleKinds = 0; ///< A bit for each kind that it is used as.
  bool IsNumber = false;    ///< It is computed with, so not all that it holds are handles.
  bool IsAddressed = false; ///< Something other than an assignment or a loop needs its address.
  bool IsChanged = false;   ///< Or may be.
  bool IsAssigned = false;  ///< By a statement, or as a result of MPI's.
  bool IsHandedOn = false;  ///< To a procedure other than MPI's, which may set it.
  bool IsCaptured = false;  ///< By an internal procedure.
  bool IsErrorCode = false; ///< It is the ierror of some call.
};

class Habits {
public:
  explicit Habits(const Tree &Program);

  Habit of(const Entity &Named) const { return Known.lookup(&Named); }
  /// None unless it is used as handles of just one kind.
  HandleKind handleKindOf(const Entity &Named) const;
  /// The variables of its host that an internal procedure needs, for itself or its callees.
  llvm::ArrayRef<const Entity *> capturesOf(const Routine &Internal) const;

private:
  void visit(const Stmt &Statement);
  void visit(const Routine &Within, const Expr &Part);
  void visitMpiCall(const Expr &Call);
  void visitCall(const Expr &Call);
  void change(const Expr *Target, bool IsAssigned);
  void countWith(const Expr *Number);
  void relate(const Expr *First, const Expr *Second);
  void propagate();

  llvm::DenseMap<const Entity *, Habit> Known;
  llvm::DenseMap<const Routine *, llvm::SmallSetVector<const Entity *, 4>> Captures;
  std::vector<std::pair<const Entity *, const Entity *>> Alike;  ///< They hold the same values.
  std::vector<std::pair<const Entity *, const Entity *>> Passed; ///< An actual, and its dummy.
  std::vector<std::pair<const Routine *, const Routine *>> SiblingCalls;
};

/// Whether callers pass the value of a dummy argument. All that can see it agree on that.
bool isPassedByValue(const Entity &Dummy);

} // namespace mpilint::fortran
