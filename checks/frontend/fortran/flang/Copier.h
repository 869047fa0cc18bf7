//===- Copier.h - From Flang's parse tree and symbols to our tree ---------===//
// Flang's errors decide nothing here: a designator is typed by its symbols, and
// any other expression that has no type becomes Rejected. The members are
// grouped by their files.
//===----------------------------------------------------------------------===//
#pragma once

#include "checks/frontend/fortran/Tree.h"
#include "checks/frontend/fortran/flang/Precompiled.h"

namespace mpilint::fortran {

namespace parser = Fortran::parser;
namespace semantics = Fortran::semantics;
namespace evaluate = Fortran::evaluate;
using Fortran::common::Indirection;
using Fortran::common::visitors;
using semantics::Symbol;

inline llvm::StringRef textOf(parser::CharBlock Block) { return {Block.begin(), Block.size()}; }
inline llvm::StringRef fromTo(llvm::StringRef First, llvm::StringRef Last) {
  return {First.begin(), static_cast<size_t>(std::max(Last.end(), First.end()) - First.begin())};
}

class Copier {
public:
  /// \p IsFaulty says whether the statement around a name has an error.
  Copier(semantics::SemanticsContext &Context, Tree &Out, llvm::StringRef MainText,
         std::function<bool(llvm::StringRef)> IsFaulty)
      : Context(Context), Out(Out), MainText(MainText), IsFaulty(std::move(IsFaulty)) {}

  // Units.cpp
  void copy(const parser::Program &Whole);

  // Expressions.cpp
  Expr *expression(const parser::Expr &Whole);
  Expr *expression(const parser::Variable &Whole);
  Expr *name(const parser::Name &Written);

private:
  using Block = std::vector<Stmt>;
  struct Definition {
    Routine *Into;
    const parser::Block *Body;
    std::optional<Label> LastLabel;
  };

  // Units.cpp
  template <typename Unit> void define(const Unit &Written);
  void noteDeclarations(const parser::SpecificationPart &Part);

  // Symbols.cpp
  Type typeOf(const semantics::DeclTypeSpec *Declared);
  Type typeOf(const semantics::SomeExpr &Typed);
  Type typeOf(const semantics::DerivedTypeSpec &Declared);
  std::vector<int64_t> valuesOf(const semantics::SomeExpr &Typed);
  void addDimensions(const Symbol &Named, Entity &Into);
  void addStorage(const Symbol &Named, Entity &Into);
  const Derived *layoutOf(const Symbol &Common);
  Entity *entity(const Symbol &Named);
  Routine *ownerOf(const semantics::Scope &Inner);
  Routine *routine(const Symbol &Named);
  void addInterface(const Symbol &Named, Routine &Into);
  const Symbol *targetOf(const Symbol &Binding, const Symbol *Object);

  // Expressions.cpp
  Expr *make(Expr::Kind Is, llvm::StringRef Text, Type Of = {},
             std::vector<const Expr *> Operands = {});
  Expr *integer(int64_t Value, llvm::StringRef Text, Type Of = {Type::Integer, 4});
  Expr *binary(Operator Computes, const Expr *Left, const Expr *Right);
  /// Of whatever wraps an expression.
  template <typename Wrapper> Expr *operand(const Wrapper &Written) {
    return expression(*parser::Unwrap<parser::Expr>(Written));
  }
  template <typename Wrapper> Expr *operand(const std::optional<Wrapper> &Written) {
    return Written ? operand(*Written) : nullptr;
  }
  Expr *folded(const semantics::SomeExpr &Typed, llvm::StringRef Text);
  Expr *component(const parser::StructureComponent &Written);
  Expr *element(const parser::ArrayElement &Written);
  Expr *reference(const parser::DataRef &Written);
  Expr *designator(const parser::Designator &Written);
  Expr *argument(const parser::ActualArgSpec &Written);
  Expr *call(const parser::Call &Written, llvm::StringRef Text);
  Expr *callOf(const evaluate::ProcedureRef &Resolved, llvm::StringRef Text,
               std::vector<const Expr *> Operands);
  Expr *constructor(const parser::ArrayConstructor &Written, llvm::StringRef Text);
  Expr *operation(const parser::Expr &Whole, const semantics::SomeExpr *Typed);

  // Statements.cpp
  Block block(const parser::Block &Written);
  void construct(const parser::ExecutableConstruct &Written, Block &Into);
  Stmt ifConstruct(const parser::IfConstruct &Written);
  Stmt doConstruct(const parser::DoConstruct &Written);
  Stmt caseConstruct(const parser::CaseConstruct &Written);
  void associate(const parser::Name &Name, const parser::Selector &Selector, Stmt &Into);
  Block associated(const Stmt &Construct, const parser::Block &Written);
  template <typename Construct> Stmt guardedConstruct(const Construct &Written);
  Stmt directive(const parser::OpenMPConstruct &Written);
  Stmt directive(const parser::OmpDirectiveSpecification &Begin, Block Body, bool Waits);

  // Actions.cpp
  Stmt jumpIf(const Expr *Condition, Label Target, llvm::StringRef Text);

  Stmt masked(const parser::ExecutableConstruct &Written);
  template <typename Node> void transfer(const Node &Written, llvm::StringRef Text, Block &Into);
  template <typename Object> Expr *object(const Object &Written);
  void allocate(const parser::AllocateStmt &Written, llvm::StringRef Text, Block &Into);
  void succeed(const parser::StatOrErrmsg &Written, llvm::StringRef Text, Block &Into);
  void action(const parser::ActionStmt &Written, llvm::StringRef Text, Block &Into);

  semantics::SemanticsContext &Context;
  Tree &Out;
  const llvm::StringRef MainText;
  const std::function<bool(llvm::StringRef)> IsFaulty;
  std::vector<Definition> Definitions;
  std::map<const Symbol *, const parser::ArraySpec *> Shapes;
  std::map<const Symbol *, const parser::DataStmtConstant *> DataValues;
  std::map<const Symbol *, const parser::Expr *> Aliases; ///< Constants made of MPI's, and how.
  std::map<const Symbol *, Entity *> Entities;
  std::map<const semantics::Scope *, Derived *> Types;
  std::map<const semantics::Scope *, Routine *> Owners;
  std::map<std::string, Routine *> Routines; ///< By link name.
  std::map<std::string, Derived *> Commons;
  std::vector<const Entity *> Associates; ///< Those in scope, the innermost last.
};

} // namespace mpilint::fortran
