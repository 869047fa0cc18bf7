//===- Node.h - A piece of the source that an instruction comes from ------===//
// Nodes are for blame and for wording. What a program does is in its Code.
//===----------------------------------------------------------------------===//
#pragma once

#include "checks/ir/Location.h"
#include "checks/ir/Type.h"

namespace mpilint::ir {

struct Node {
  enum Kind : uint8_t {
    Expression,  ///< Of no kind below; of `?:`, Arguments are its three parts.
    Implicit,    ///< Parentheses and implicit conversions, with Operand inside them all.
    Cast,        ///< Explicit, of Operand.
    Integer,     ///< A literal.
    Null,        ///< The keyword for a null pointer.
    Text,        ///< A string literal of Length characters.
    Name,        ///< Of Named.
    Member,      ///< Named, of the object Operand or of the one that it points to.
    Element,     ///< Of the array or pointer Operand, at Index.
    AddressOf,   ///< Operand has no parentheses.
    Dereference, ///< Of Operand.
    Unary,       ///< Any other, of Operand.
    Binary,      ///< Of Operand and Index; also an assignment.
    Call,     ///< Of Callee, if it is direct, with Arguments; of a method, on the object Operand.
    Operator, ///< A call that is written as an operator, such as v[i] of a container.
    Rejected, ///< What is left of code with a compile error; of a call, like Call.
    New,      ///< An allocation; Of points to what it makes.
    // The statements.
    Statement, ///< Of no kind below.
    Block,
    Return, ///< Of Operand, if there is one.
    If,     ///< Operand is its condition. Of an if with an else, Arguments are its arms.
  };

  Kind Is = Expression;
  Span Extent;
  Location Caret; ///< Its operator or name.
  TypeRef Of;     ///< Null for a statement; never a reference.
  NodeRef Operand, Index;
  VariableRef Named; ///< Null for the name of a function or an enumerator.
  FunctionRef Callee;
  std::vector<NodeRef> Arguments;
  int64_t Length = 0;
  bool IsLValue = false;
  /// It is passed by address, but what that leads to is a copy that lasts only for the call.
  bool IsTemporary = false;
  bool IsImplicitConversion = false; ///< Of Implicit: its outermost layer is no parenthesis.
  /// Of a call's argument: its address, for a wrapper that takes by reference what MPI takes by
  /// address. That `&` has no text of its own.
  NodeRef ImpliedAddress;
  Ref<Syntax> Written; ///< Facts that take a search to find.

  bool isExpression() const { return Is < Statement; }
  Location begin() const { return Extent.Begin; }
  Location end() const { return Extent.End; }
  /// Where control is when it leaves through this node: a block's closing brace, or else its start.
  Location exit() const { return Is == Block ? Extent.End : Extent.Begin; }
};

// These take null for null.

inline NodeRef withoutImplicit(NodeRef Whole) {
  return Whole && Whole->Is == Node::Implicit ? Whole->Operand : Whole;
}

inline NodeRef withoutCasts(NodeRef Whole) {
  while (Whole && (Whole->Is == Node::Implicit || Whole->Is == Node::Cast))
    Whole = Whole->Operand;
  return Whole;
}

/// The variable or member that an expression names, through parentheses and implicit conversions.
inline VariableRef variableOf(NodeRef Whole) {
  return Whole ? withoutImplicit(Whole)->Named : nullptr;
}

/// The operand of `&`, through casts; else null.
inline NodeRef addressedBy(NodeRef Whole) {
  Whole = withoutCasts(Whole);
  return Whole && Whole->Is == Node::AddressOf ? Whole->Operand : nullptr;
}

inline bool isA(NodeRef Any, Node::Kind Kind) { return Any && Any->Is == Kind; }

} // namespace mpilint::ir
