//===- Argument.h - Where, and how, did the user write an argument? -------===//
//   void send(double *data, int n) { MPI_Send(data, n, ...); }
//   send(field, 8);   // the count of that MPI_Send is this 8
//===----------------------------------------------------------------------===//
#pragma once

#include "checks/flow/domain/State.h"
#include "checks/rules/support/Findings.h"

namespace mpilint {

/// An argument where the user wrote it, which for a wrapper's parameter is in its caller.
struct Argument {
  NodeRef Node;
  const CallSite *Site = nullptr;

  Location loc() const { return Node ? Node->begin() : Site->Loc; }
};
Argument argumentAt(const MpiCall &Call, int Position);

std::string quote(const MpiCall &Call, int Position);
/// Whether an argument is one of MPI's constants by its own name.
bool isSpelledOut(const MpiCall &Call, int Position);

/// The name of the variable behind an object, or else of the argument.
std::string nameOf(const Object &Of, const MpiCall &Call, int Position);
/// Whether the compiler has made an object for an argument, to last as long as its call.
inline bool isTemporary(const Object &Of) { return Of.Made && Of.Made->IsTemporary; }
/// Where an object is declared or allocated; nowhere if we have not seen that.
Location originOf(const Object &Of);
void noteOrigin(Report &Into, const Object &Of, llvm::StringRef Advice = "");

// These take null.

/// The operand of `&`, or else the whole.
inline NodeRef withoutAddress(NodeRef Whole) {
  NodeRef Addressed = ir::addressedBy(Whole);
  return Addressed ? Addressed : Whole;
}
/// Whether an expression is the name of a variable, a member, a function or an enumerator.
bool isName(NodeRef Whole);
/// Whether an expression is an element of an array, or may be one of a container.
inline bool isSubscript(NodeRef Any) {
  return isA(Any, ir::Node::Element) || isA(Any, ir::Node::Operator);
}
/// The declaration of what an expression names; nowhere if it names nothing.
Location declarationPlace(NodeRef Whole);
inline bool isConstant(NodeRef Whole) { return Whole && Whole->Written->IsConstant; }
/// Whether an expression names a local variable that sums up amounts that are not constant.
bool isRunningTotal(NodeRef Whole);
/// The variable whose address is a call's last argument, as results are; else null.
inline VariableRef lastAddressed(NodeRef Call) {
  return Call && !Call->Arguments.empty() ? variableOf(addressedBy(Call->Arguments.back()))
                                          : nullptr;
}
inline bool isLocal(VariableRef Any) {
  return Any && (Any->Kept == ir::Variable::Local || Any->Kept == ir::Variable::StaticLocal);
}
/// Whether a variable is a parameter, and so a copy of what the caller has passed.
inline bool isPassedByValue(VariableRef Any) {
  return Any && Any->Kept == ir::Variable::Parameter && Any->Of->Is != ir::Type::Reference;
}

} // namespace mpilint
