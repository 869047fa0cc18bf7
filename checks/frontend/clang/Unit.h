//===- Unit.h - A parsed C or C++ unit, as a module -----------------------===//
// Leads from the AST to the module's entries, and back. It never needs the body
// of a function in a system header.
//===----------------------------------------------------------------------===//
#pragma once

#include "checks/frontend/clang/Locations.h"
#include "checks/frontend/clang/MpiHeader.h"
#include "checks/ir/Module.h"

namespace mpilint {

// The way back. These take null for null.
const clang::Stmt *statementOf(NodeRef Node);
/// Null also for a statement.
const clang::Expr *expressionOf(NodeRef Node);
const clang::ValueDecl *declarationOf(VariableRef Variable);
/// Its definition, if it has one.
const clang::FunctionDecl *declarationOf(FunctionRef Function);
clang::QualType typeOf(TypeRef Type);

class ClangUnit : public ir::FrontEnd {
public:
  /// With \p MainFileOnly, the module lists only functions of the main file, as an editor needs.
  ClangUnit(clang::ASTContext &Context, bool MainFileOnly);

  // These take null for null.
  NodeRef node(const clang::Stmt *Statement);
  TypeRef type(clang::QualType Type);
  FunctionRef function(const clang::FunctionDecl *Function);
  /// Null for what is no variable, parameter or member.
  VariableRef variable(const clang::ValueDecl *Named);

  /// Null if there is none that we would enter.
  const clang::FunctionDecl *definitionOf(const clang::FunctionDecl *Function);
  /// Whether a function belongs to the language's or the system's libraries.
  bool isLibrary(const clang::FunctionDecl *Function);
  Shape shapeOf(clang::QualType Type);

#define MPILINT_DECLARE(Entry) void describe(const void *Origin, ir::Entry &Into) override;
  MPILINT_IR_ENTRIES(MPILINT_DECLARE)
#undef MPILINT_DECLARE
  Position locate(Location Loc) override;
  std::string pathOf(llvm::StringRef File) override;
  std::string quote(Span Imported) override;
  /// Loads the file of a place in another unit, so that it can be shown like any other.
  Location adopt(Location Loc);

  /// What a call of make_unique, make_shared or a vector's emplace_back makes, as a new-expression.
  /// Null for any other statement, and where we cannot tell which constructor runs.
  const clang::CXXNewExpr *allocationBy(const clang::Stmt &Node);
  /// Whether this is a handle, or any array, container or pointer that leads only to handles.
  bool holdsHandles(clang::QualType Type);

  clang::ASTContext &Context;
  MpiHeader Mpi;
  ir::Module Form{this};
  /// The only templates that count as definitions.
  llvm::DenseSet<const clang::FunctionDecl *> UnusedTemplates;

private:
  RecordRef record(const clang::RecordDecl *Class);
  void describeClass(const clang::CXXRecordDecl &Class, ir::Record &Into);

  llvm::DenseMap<const clang::Type *, Shape> Shapes;
  llvm::DenseMap<const clang::Stmt *, const clang::CXXNewExpr *> Allocations;
  llvm::StringMap<clang::FileID> AdoptedFiles;
};

} // namespace mpilint
