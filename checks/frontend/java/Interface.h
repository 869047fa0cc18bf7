//===- Interface.h - The classes of MPJ Express, in terms of MPI's table --===//
#pragma once

#include "checks/frontend/java/Program.h"
#include "checks/mpi/Constant.h"

namespace mpilint::java {

/// The layout of a Status, and of what Shift returns. Its length lies where the target says.
inline constexpr int64_t StatusBytes = 24, TagOffset = 4, IndexOffset = 8;

bool isMpjClass(llvm::StringRef Name);
/// None for an array, and for any other class.
HandleKind handleKindOf(const Type &Of);
/// The class that holds such a handle.
Type classOf(HandleKind Kind);
/// The offset of a public field, such as a status's source.
std::optional<int64_t> offsetOf(const Type &Of, llvm::StringRef Field);

/// Null for a method that has no row, or that measures in other units than MPI.
const Procedure *procedureOf(const Type &Of, llvm::StringRef Method, size_t Arguments);
/// Whether a method without a row leaves messages and handles alone.
bool isQuery(llvm::StringRef Method);
/// Whether a method is named as in Open MPI's Java interface.
bool isOfOpenMpi(const Type &Of, llvm::StringRef Method);

/// What a field of the class MPI stands for; None if no check knows it.
Constant constantOf(llvm::StringRef Field);
/// Of a constant that is a number.
int64_t valueOf(Constant Name);
/// The datatype for the elements of an array.
Constant datatypeOf(const Type &Element);
/// What a program writes for one of MPI's procedures or constants; empty if it has no name.
std::string spellingOf(llvm::StringRef StandardName);

} // namespace mpilint::java
