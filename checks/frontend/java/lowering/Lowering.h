//===- Lowering.h - A method as instructions ------------------------------===//
// Types are found on the way. Locals live in registers, except requests, which
// MPI's procedures take by address.
//===----------------------------------------------------------------------===//
#pragma once

#include "checks/frontend/java/Unit.h"
#include "checks/ir/Builder.h"

namespace mpilint::java {

class Lowering : ir::Builder {
public:
  Lowering(Unit &Owner, ir::Code &Out, const Method &Current)
      : Builder(Owner.Form, Out), Owner(Owner), Source(Owner.Source), Current(Current),
        Within(Current.Owner) {}

  void lowerMethod();

private:
  /// A value, a place that holds one, or else the class that a name stands for.
  struct Operand {
    Type Of;
    Reg Value = NoReg, Address = NoReg;
    NodeRef Node;

    bool isClass() const { return Value == NoReg && Address == NoReg; }
  };
  /// What a jump has to undo when it leaves a scope, or may leave to.
  struct Scoped {
    VariableRef Local;
    Operand Home;
    Syntax Finally;
    Syntax Construct; ///< A loop, a switch or a labelled statement.
    Label Exit = 0, Next = 0;
    bool IsAlias = false; ///< The local stands for a place that outlasts it.
  };
  using Operands = llvm::ArrayRef<Operand>;

  // LowerNames.cpp
  NodeRef node(Syntax Written, const Type &Of, ir::Node Made = {}, bool IsConstant = false);
  Operand unknown(Syntax Written, const Type &Of, Reg A = NoReg, Reg B = NoReg);
  /// The current object, or the outer one of this class; nothing in static code.
  Operand enclosing(const Class *Wanted);
  Operand name(Syntax Written);
  Operand field(Syntax Written, const Field &Declared, const Operand &Object);
  Operand mpiField(Syntax Written, llvm::StringRef Name);
  Operand member(Syntax Written);
  Operand element(const Operand &Array, Reg Index, Syntax Written, NodeRef IndexNode);
  Operand length(Syntax Written, const Operand &Array);
  Operand load(Operand From);
  void store(const Operand &To, Reg Value, NodeRef Node);
  Operand declare(Syntax Name, const Type &Of, VariableRef Local = nullptr);

  // LowerExpressions.cpp
  /// With \p Wanted, a list in braces and a lone null know their type.
  Operand expression(Syntax Written, const Type &Wanted = {});
  Operand value(Syntax Written, const Type &Wanted = {});
  Operand convert(Operand From, const Type &To, Syntax Cast = {});
  Operand literal(Syntax Written);
  Operand unary(Syntax Written);
  Operand binary(Syntax Written, llvm::StringRef Sign, Operand Left, Operand Right);
  Operand choice(Syntax Written, Syntax Condition, const Type &Wanted);
  void assign(const Operand &To, Syntax From, NodeRef Node);
  Operand assignment(Syntax Written);
  Operand allocate(Syntax Written, const Type &Of, Reg Bytes);
  Operand newArray(Syntax Written, const Type &Of, Reg Length);
  Operand arrayCreation(Syntax Written, Type Of);
  void branch(Syntax Condition, Label Else, bool Wanted = true);

  // LowerCalls.cpp
  Operand emitCall(Syntax Written, CallSite Site, Operands Args, const Type &Result);
  Operand callLibrary(Syntax Written, llvm::StringRef Name, Operands Args, const Type &Result = {});
  Operand plain(Reg Value, const Type &Of = {Type::Int});
  void letGo(const Operand &Given);
  const Method *choose(const Class *Of, llvm::StringRef Name, Operands Args) const;
  Operand callOwn(Syntax Written, const Method *Callee, const Operand &Object, Operands Args);
  std::optional<Operand> callKnown(Syntax Written, const Operand &Object, Operands Args);
  Operand callForeign(Syntax Written, const Operand &Object, Operands Args);
  llvm::SmallVector<Operand> arguments(Syntax Call);
  /// A request that the call makes goes straight to \p Into, if that is given.
  Operand invocation(Syntax Written, const Operand *Into = nullptr);
  Operand creation(Syntax Written);
  Operand closure(Syntax Written);

  // LowerMpi.cpp
  Operand buffer(const Operand &Array, const Operand &Offset);
  Operand addressOf(const Operand &Given);
  std::optional<Operand> callMpi(Syntax Written, const Procedure &Proc, const Operand &Object,
                                 Operands Args, const Operand *Into);

  // LowerStatements.cpp
  void initialize(const Class &Of, bool Statics);
  void construct();
  void leaveScopes(size_t Kept, NodeRef Node);
  void ifStatement(Syntax If);
  void noteCounter(Loop &Made, Syntax Written, unsigned Update);
  void loop(Syntax Written);
  Operand switchOn(Syntax Switch, const Type &Wanted);
  void tryStatement(Syntax Try);
  void leaveConstruct(Syntax Jump);
  void returnStatement(Syntax Value, NodeRef Node);
  void statement(Syntax Written);
  /// Ends the locals that it declares.
  void scoped(Syntax Written);
  bool isExhausted();

  Unit &Owner;
  const Program &Source;
  const Method &Current;
  const Class *Within; ///< Whose names are visible; another class while its initialisers run.
  std::vector<Scoped> Scope;
  llvm::SmallVector<const Field *> Folding;
};

} // namespace mpilint::java
