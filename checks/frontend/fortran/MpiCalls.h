//===- MpiCalls.h - Which argument of a Fortran call is which? ------------===//
// The table of procedures has C's parameters. Fortran's lack argc and argv, end
// in ierror, and may be given by keyword.
//===----------------------------------------------------------------------===//
#pragma once

#include "checks/frontend/fortran/Habits.h"

namespace mpilint::fortran {

struct MpiArguments {
  const Procedure *Proc = nullptr; ///< Null if the call is not one of MPI's.
  /// One for each of the table's parameters, or none if they cannot be told. Null where Fortran has
  /// no such parameter.
  std::vector<const Expr *> Given;
  const Expr *Error = nullptr;
  size_t Due = 0; ///< How many the procedure takes, with ierror.
  bool TakesError = false;
  bool Fit = false;
};

/// A call with one argument too few is taken to lack its ierror.
MpiArguments mpiArgumentsOf(const Expr &Call);

/// Whether a call has one argument too few, and yet ends in an error code.
bool lacksOtherArgument(const Expr &Call, const MpiArguments &Arguments, const Habits &Usage);

bool writesTo(const Procedure &Proc, size_t Position);
/// Whether MPI reads the argument at once, as a single number or handle.
bool isByValue(const Parameter &Param, const Expr &Given);
/// The kind of handle that a parameter takes, one or many.
HandleKind handleKindOf(const Parameter &Param);

} // namespace mpilint::fortran
