//===- Constant.h - MPI's constants, known by name ------------------------===//
// Their values differ between implementations: -1 is MPI_ANY_SOURCE in Open MPI
// and MPI_PROC_NULL in MPICH. So a constant is its name, and the name flows.
//===----------------------------------------------------------------------===//
#pragma once

#include "checks/mpi/Procedure.h"
#include "llvm/ADT/ArrayRef.h"

namespace mpilint {

/// Enumerators are the standard's names with "Mpi" for "MPI", so that mpi.h cannot expand them.
enum class Constant : uint8_t {
  None,
#define CONSTANT(Name) Name,
#include "checks/mpi/ConstantNames.def"
};
#define CONSTANT(Name) inline constexpr Constant Name = Constant::Name;
#include "checks/mpi/ConstantNames.def"

/// The groups of datatypes in the standard's table of reduction operations.
enum class TypeClass : uint8_t {
  None,
  Signed,
  Unsigned,
  Character,
  Real,
  Complex,
  Logical,
  Raw,
  Pair
};

struct ConstantInfo {
  /// Sizes that depend on the target.
  enum : int8_t { Long = -1, LongDouble = -2, WChar = -3 };

  llvm::StringLiteral Name;
  HandleKind Handle = HandleKind::None;
  Role Plays = Role::Other; ///< For a number, the kind of argument that it is meant for.
  TypeClass Class = TypeClass::None;
  int8_t Bytes = 0;
  Constant First = Constant::None, Second = Constant::None;
  bool IsFortran = false, IsNull = false, IsSpecialPointer = false;
};

llvm::ArrayRef<ConstantInfo> allConstants();
inline const ConstantInfo &infoOf(Constant Name) {
  return allConstants()[static_cast<size_t>(Name)];
}

/// Synonyms, such as MPI_LONG_LONG_INT and MPI_LONG_LONG, give one constant.
Constant findConstant(llvm::StringRef Name);
Constant nullOf(HandleKind Kind);

/// Whether the standard defines a predefined reduction on a predefined datatype.
bool isDefinedOn(Constant Op, Constant Datatype);

} // namespace mpilint
