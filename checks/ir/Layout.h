//===- Layout.h - Which scalar lies at this offset of an object? ----------===//
// Types are compared as flattened scalars: a complex is two reals, a std::array
// is its elements. Unions, bit-fields and opaque classes are Unknown.
//===----------------------------------------------------------------------===//
#pragma once

#include "checks/ir/Module.h"

namespace mpilint::ir {

/// Nothing for null, and for types that are incomplete or of variable size.
inline std::optional<int64_t> sizeOf(TypeRef Of) { return Of ? Of->Bytes : std::nullopt; }

/// The destructor to run for an object or array, if there is work for it.
inline FunctionRef destructorOf(TypeRef Of) {
  RecordRef Class = innermostElement(Of)->Members;
  return Class ? Class->Destructor : nullptr;
}

struct Leaf {
  enum Kind : uint8_t { Unknown, Padding, Inside, Scalar };
  Kind Is = Unknown;
  TypeRef Of;         ///< For Scalar and Inside.
  VariableRef Member; ///< The innermost one.
};

/// Offsets past the end fall into the next element of an array of \p Whole.
Leaf leafAt(TypeRef Whole, int64_t Offset);

/// How many bytes from \p Offset on belong to the innermost member of a class that is itself no
/// class of the program's. Nothing if there is none.
std::optional<int64_t> restOfMember(TypeRef Whole, int64_t Offset);

/// How many bytes from \p Offset on belong to the same member and to the adjacent members of its
/// type. Nothing if that run reaches the end of \p Whole.
std::optional<int64_t> runFrom(TypeRef Whole, int64_t Offset);

/// Whether values of a scalar type can travel as a basic datatype.
bool sameRepresentation(const Target &Machine, TypeRef Scalar, Constant Datatype);

} // namespace mpilint::ir
