//===- Type.h - Types, as far as MPI cares --------------------------------===//
// A type keeps the name and the qualifiers that it was written with, for the
// messages. Two types are the same but for those if their Plain is the same.
//===----------------------------------------------------------------------===//
#pragma once

#include "checks/ir/Range.h"
#include "checks/ir/Ref.h"
#include "checks/mpi/Constant.h"
#include <optional>
#include <vector>

namespace mpilint {

/// A scalar type, reduced to what evaluation needs. A handle is an Int, whatever mpi.h makes it.
struct Shape {
  enum Kind : uint8_t { None, Int, Bool, Real, Pointer };
  Kind Is = None;
  uint8_t Bytes = 0;
  bool Signed = true;
  bool IsFileSized = false; ///< MPI_Offset, MPI_Count or off_t.
  HandleKind Handle = HandleKind::None;

  Range range() const {
    if (Is == Bool)
      return {0, 1};
    return Is == Int ? Range::ofWidth(Bytes, Signed) : Range{};
  }
};
inline constexpr Shape IntShape{Shape::Int, 4}, LongShape{Shape::Int, 8};

namespace ir {

/// How messages name a type.
struct Spelling {
  std::string Quoted;    ///< 'real_t' (double)
  std::string Canonical; ///< With qualifiers, and no aliases. Baselines store it.
};

struct Type {
  enum Kind : uint8_t {
    Opaque, ///< Also what has errors, or depends on a template's parameters.
    Void,
    Boolean,
    Integer, ///< Also characters and enumerations.
    Real,
    Complex, ///< Two of Element.
    Lanes,   ///< A SIMD vector of Element.
    Pointer,
    Reference,
    OtherScalar, ///< Such as a pointer to a member, or the type of nullptr.
    Array,
    Class, ///< Also a struct or a union.
  };
  /// Names that say what an integer is for. The first that the type has, in this order.
  enum Alias : uint8_t { NoAlias, MpiOffset, MpiAint, MpiCount, MpiFint, AddressSized };

  Kind Is = Opaque;
  Shape AsScalar;
  std::optional<int64_t> Bytes; ///< Nothing if it is incomplete or of variable size.
  TypeRef Pointee;              ///< Of a pointer, a reference or a pointer to a member.
  TypeRef Element;              ///< Of an array, a complex or lanes.
  TypeRef Plain;                ///< Without aliases and qualifiers.
  RecordRef Members;            ///< Of a class; the same for all its spellings.
  Ref<Spelling> Name;
  Alias Called = NoAlias;
  /// What a programmer would write for it, or for its elements.
  Constant Datatype = Constant::None;
  bool IsConst = false; ///< Itself, or all its elements.
  bool IsAlias = false;
  bool IsProjectAlias = false; ///< Its outermost alias is not the system's or MPI's.
  bool IsChar = false;         ///< char, signed or unsigned, as raw storage is declared.
  bool IsPlainChar = false;    ///< Neither signed nor unsigned, and so meant for text.
  /// An enumeration or any kind of character, whose sign is the compiler's choice.
  bool HasImpliedSign = false;
  bool IsScopedEnum = false;
  bool IsMoved = false; ///< A reference that takes its object's contents, as T&& does.
  bool IsTriviallyCopyable = false;

  bool isInteger() const { return Is == Boolean || (Is == Integer && !IsScopedEnum); }
  bool isSignedInteger() const { return Is == Integer && !IsScopedEnum && AsScalar.Signed; }
  bool isArithmetic() const { return isInteger() || Is == Real || Is == Complex; }
  bool isScalar() const {
    return isArithmetic() || Is == Integer || Is == Pointer || Is == OtherScalar;
  }
  bool isVoidPointer() const { return Is == Pointer && Pointee->Is == Void; }
  /// The name of a class of the standard library, such as "vector"; else empty.
  llvm::StringRef standardName() const;
};

struct Record {
  struct Base {
    TypeRef Of;
    int64_t Offset = 0; ///< 0 for a virtual one.
  };

  std::string Name;
  bool IsStandard = false; ///< Of the language's library.
  /// Of a template's instance: its first and last arguments, where they are types.
  TypeRef FirstArgument, LastArgument;
  /// These are known only of a class that is defined, and has no errors.
  std::vector<VariableRef> Fields;
  std::vector<Base> Bases;
  std::vector<FunctionRef> VirtualMethods; ///< Those that it declares itself.
  FunctionRef Destructor;                  ///< Null if there is no work for it.
  FunctionRef CallOperator;
  bool IsValid = false;
  bool IsUnion = false, IsEmpty = false, HasFlexibleArray = false;
  bool IsDynamic = false; ///< It has virtual methods or bases.
};

inline llvm::StringRef Type::standardName() const {
  return Members && Members->IsStandard ? llvm::StringRef(Members->Name) : "";
}

/// The elements of an array of any rank; any other type itself.
inline TypeRef innermostElement(TypeRef Of) {
  while (Of->Is == Type::Array)
    Of = Of->Element;
  return Of;
}

/// What a pointer points to, or the innermost elements of an array; any other type itself.
inline TypeRef pointeeOrElement(TypeRef Of) {
  return Of->Is == Type::Pointer ? Of->Pointee : innermostElement(Of);
}

inline TypeRef withoutReference(TypeRef Of) { return Of->Is == Type::Reference ? Of->Pointee : Of; }

} // namespace ir
} // namespace mpilint
