//===- Ast.h - Small questions about Clang's nodes and types --------------===//
#pragma once

#include "checks/frontend/clang/MpiHeader.h"

namespace mpilint {

/// Calls \p Visit on a statement and all that it runs, but not on the bodies of its lambdas.
void forEachStatement(const clang::Stmt *Root, llvm::function_ref<void(const clang::Stmt &)> Visit);
/// Also visits a constructor's initialisers.
void forEachStatement(const clang::FunctionDecl &Definition,
                      llvm::function_ref<void(const clang::Stmt &)> Visit);

/// The variable or member that an expression names, through parentheses and implicit casts.
const clang::ValueDecl *declarationOf(const clang::Expr *Expression);
/// Whether this is a member or a global. False for null.
bool outlastsFunction(const clang::ValueDecl *Named);
/// The integer member or global that an expression names: a value there outlasts the function.
const clang::ValueDecl *integerPlace(const clang::Expr *Expression);
/// The operand of `&`, through casts; else null.
const clang::Expr *addressedBy(const clang::Expr *Expression);
/// Whether this is the `&` behind Node::ImpliedAddress, which has no text.
bool isImpliedAddress(const clang::Stmt *Node);
/// Whether the compiler has put this name in place of an undeclared one.
bool isCorrectedTypo(const clang::ASTContext &Context, const clang::Stmt &Node);
/// The function that calling an object of this class runs, if there is one.
const clang::FunctionDecl *callOperatorOf(const clang::CXXRecordDecl &Class);
/// The destructor to run for an object or array, if there is work for it.
const clang::CXXDestructorDecl *destructorOf(clang::QualType Type);
/// Of a std::unique_ptr that simply deletes one object with a destructor: its class. Else null.
clang::QualType objectOwnedBy(clang::QualType Pointer);
/// The name by which other units know a declaration.
std::string linkNameOf(const clang::ValueDecl *Named);

/// Nothing for types that are incomplete, dependent, invalid or of variable size.
std::optional<int64_t> sizeOf(const clang::ASTContext &Context, clang::QualType Type);
/// The name of a class of the standard library, such as "vector"; else empty.
llvm::StringRef standardClassName(clang::QualType Type);
llvm::StringRef standardClassName(const clang::CXXRecordDecl *Record);
/// The first template argument of a class, if it is a type.
clang::QualType firstTypeArgument(const clang::CXXRecordDecl *Record);
/// Where a member or a base lies in its class; 0 if that has errors.
int64_t offsetOf(const clang::FieldDecl *Field);
int64_t offsetOf(const clang::CXXRecordDecl *Class, clang::QualType Base);

} // namespace mpilint
