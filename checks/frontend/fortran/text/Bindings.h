//===- Bindings.h - mpif.h, mpi and mpi_f08, with no MPI installed --------===//
// They declare only the names that a program mentions, because mpif.h is read
// again in every procedure. Procedures have no interface, so that a wrong call
// keeps its types. Folding erases names, so each handle has a value of its own.
//===----------------------------------------------------------------------===//
#pragma once

#include "checks/mpi/Constant.h"
#include <set>

namespace mpilint::fortran {

inline constexpr int64_t StatusSize = 6;

/// In lower case.
using Names = std::set<std::string>;

/// Adds the words of a text in lower case that may be names of MPI's.
void addMentions(llvm::StringRef Text, Names &Into);

std::string includeFileFor(const Names &Mentioned);
/// The source of the module mpi, or of mpi_f08.
std::string moduleFor(const Names &Mentioned, bool IsModern);

/// The value that the bindings give to a constant.
int64_t valueOf(Constant Name);
/// The constant that alone has this value; else None.
Constant constantWithValue(int64_t Value);
/// Whether the bindings give this value to a handle, be it one that no check knows.
bool isHandleValue(int64_t Value);
/// The kind of handle that is mpi_f08's type of this name, in lower case; else None.
HandleKind handleTypeNamed(llvm::StringRef Name);
/// Every constant that the bindings can declare, in upper case.
std::vector<std::string> constantNames();

} // namespace mpilint::fortran
