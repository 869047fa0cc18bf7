//===- Value.h - What a variable or a piece of memory holds ---------------===//
#pragma once

#include "checks/flow/domain/Term.h"
#include "checks/ir/Type.h"

namespace mpilint {

using ObjectId = uint32_t; ///< 0 is no object.
using HandleId = uint32_t; ///< 0 is no handle.

/// A step at which C's arithmetic may have parted from the true value. It is no fault by itself:
/// that depends on the guards and on where the value goes.
struct Hazard {
  enum Kind : uint8_t { Narrowed, Overflows, Negated, Subtracted, NumberAsPointer };
  Kind Is = Narrowed;
  NodeRef At;
  Term Exact;
  Shape In;
  const Hazard *Earlier = nullptr;
};

/// What a number was computed from. Kept only in replay, where the number itself does not tell.
struct Lineage {
  static constexpr size_t MaxSplits = 63;
  bool FromProcessId : 1 = false;
  bool FromRest : 1 = false; ///< The remainder of a total by the process count.
  uint8_t Split : 6 = 0;     ///< The number of a quotient among Totals::Splits, from 1.
};

struct Value {
  enum Kind : uint8_t {
    Unset,
    Number,       ///< Also a null pointer, and a real, which is then always opaque.
    Pointer,      ///< Amount is the offset in bytes into the object Id.
    Handle,       ///< Made by the program (Id) or predefined (Name).
    Function,     ///< Id is its number in the Program.
    Zeros,        ///< In memory only: a run of zero bytes.
    UnknownBytes, ///< In memory only: a run of unknown bytes, named by Amount.
  };

  Term Amount;
  /// The expression that made a constant or a handle; for a pointer, the last one that had a type.
  NodeRef Source;
  const Hazard *Risk = nullptr;
  uint32_t Id = 0;
  Kind Is = Unset;
  Constant Name = Constant::None;
  bool MayBeNull : 1 = false;   ///< A pointer or handle that another merged path did not set.
  bool IsProcessId : 1 = false; ///< A rank or size as MPI gave it; unseen code leaves those alone.
  Lineage From;

  static Value number(Term Amount) { return {.Amount = Amount, .Is = Number}; }
  static Value pointer(ObjectId Object, Term Offset = 0) {
    return {.Amount = Offset, .Id = Object, .Is = Pointer};
  }
  static Value handle(HandleId Made) { return {.Id = Made, .Is = Handle}; }
  static Value predefined(Constant Name, NodeRef Source = nullptr) {
    return {.Source = Source, .Is = Handle, .Name = Name};
  }

  bool isNumber() const { return Is == Number; }
  bool isPointer() const { return Is == Pointer; }
  bool isNull() const { return Is == Number && Amount == 0 && Name == Constant::None; }
  bool comesFromProcessId() const { return IsProcessId || From.FromProcessId; }
  HandleId handleId() const { return Is == Handle ? Id : 0; }
  std::optional<int64_t> constant() const {
    return Is == Number ? Amount.constant() : std::nullopt;
  }
  /// A number that is not one of MPI's named constants.
  std::optional<int64_t> plainConstant() const {
    return Name == Constant::None ? constant() : std::nullopt;
  }

  /// Values are the same whatever their history.
  bool operator==(const Value &Other) const {
    return Is == Other.Is && Id == Other.Id && Amount == Other.Amount && Name == Other.Name &&
           MayBeNull == Other.MayBeNull;
  }
};

} // namespace mpilint
