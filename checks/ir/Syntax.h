//===- Syntax.h - How is a node written? ----------------------------------===//
// What decides whether a check warns, and does not show in a value.
//===----------------------------------------------------------------------===//
#pragma once

#include "checks/ir/Node.h"

namespace mpilint::ir {

struct Syntax {
  /// The outermost operation of a number, through casts.
  enum Form : uint8_t { Other, Size, TimesSize, Product };

  // Of an expression.
  std::string Quoted;               ///< 'expression', on one line and shortened.
  Constant Spells = Constant::None; ///< It is nothing but the name of this constant of MPI.
  Form Computes = Other;            ///< A size is that of a type or an object, in bytes.
  Location Declared;                ///< Of a name: the declaration that is visible there.
  bool IsConstant = false;          ///< The compiler can evaluate it.
  bool IsOne = false;               ///< It is nothing but the digit.
  bool IsNullPointer = false;       ///< The language takes it for one.
  bool IsAddressable = false;       ///< Its address can be taken.
  bool IsInMacro = false;           ///< Its operator or name is.
  bool MentionsSize = false;        ///< Some part of it is a size.
  bool MentionsMacroType = false;   ///< It names a variable that a macro gives its type.

  // Of an expression or a statement.
  bool Complains = false; ///< Some part of it writes to the standard error stream.
};

} // namespace mpilint::ir
