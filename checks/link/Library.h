//===- Library.h - What do the system's libraries do? ---------------------===//
// The functions of C, POSIX, OpenMP, CUDA, HIP and the C++ library that matter
// beyond what their declarations say. They are known by their whole name.
//===----------------------------------------------------------------------===//
#pragma once

#include "checks/ir/Function.h"

namespace mpilint {

enum class LibraryKind : uint8_t {
  Unlisted,
  Plain, ///< Listed only because old programs call it without a declaration.
  Allocates,
  Prints,
  Parses,   ///< Gives all ranks the same results from the same text.
  Compares, ///< Its result is as much an input as its arguments are.
  Opens,
  TellsTime,
  TellsFileSize,
  TellsLength,
  Locks,
  Joins,
};

/// How the evaluator follows a call.
enum class LibraryModelKind : uint8_t {
  None,
  Allocate,      ///< Returns as many bytes as its last argument says.
  AllocateZeros, ///< Returns the product of its arguments.
  AllocateInto,  ///< Stores the bytes' address through its first argument.
  Reallocate,
  Free,
  Copy,
  Fill,
  Identity, ///< Returns its first argument.
  Exit,
  Compute,
  Least,
  Greatest,
  Pack,   ///< Of the address, bytes, gap and rows of a section: its address, or that of a copy.
  Unpack, ///< Ends what Pack gave for an address, and copies it back if the last argument says so.
  Refit,  ///< Gives its first argument if that has as many bytes as the second, or else new ones.
  Keep,   ///< Its argument goes where it is not followed.
  Length, ///< Of an array whose elements have as many bytes as the second argument says.
  // Those of CUDA and HIP come last. They succeed, and may take more arguments than are needed.
  GpuAllocate, ///< Stores the address of as many bytes as its second argument says.
  GpuFree,
  GpuCopy,
  GpuFill,
};

struct LibraryFunction {
  LibraryKind Kind = LibraryKind::Unlisted;
  LibraryModelKind Model = LibraryModelKind::None;
  unsigned Arguments = 0; ///< That the model needs.
  /// For Compute, from its first and last arguments. Grids and hypercubes are sized by these.
  double (*Computes)(double, double) = nullptr;
  bool ReadsInput = false;

  bool isOfGpu() const { return Model >= LibraryModelKind::GpuAllocate; }
};

/// Also takes the names of builtins, and of the checked forms that _FORTIFY_SOURCE selects.
const LibraryFunction &libraryFunction(llvm::StringRef Name);
inline LibraryKind libraryKindOf(llvm::StringRef Name) { return libraryFunction(Name).Kind; }
/// Unlisted for null and for the project's own functions, whatever they are called.
LibraryKind libraryKindOf(FunctionRef Function);

} // namespace mpilint
