//===- MpiHeader.h - Recognising MPI in whichever mpi.h a unit includes ---===//
// Calls are known by name, constants by the macro or enumerator that spells
// them, and handles by their typedef: in MPICH every handle is a plain int.
//===----------------------------------------------------------------------===//
#pragma once

#include "checks/ir/Module.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Expr.h"
#include <array>

namespace mpilint {

/// A call, or what is left of one that the compiler rejected.
struct CallSyntax {
  const clang::Expr *Node = nullptr;
  const clang::FunctionDecl *Callee = nullptr;
  llvm::SmallVector<const clang::Expr *, 8> Args;

  static std::optional<CallSyntax> of(const clang::Stmt *Node);
};

/// Null unless \p Function is one of MPI's C procedures.
const Procedure *procedureOf(const clang::FunctionDecl *Function);

/// Whether \p Type is, through any number of typedefs, the one called \p Name.
bool hasTypedef(clang::QualType Type, llvm::StringRef Name);

class MpiHeader {
public:
  explicit MpiHeader(clang::ASTContext &Context);

  bool isIncluded() const { return !Folder.empty(); }
  /// The constant that the whole of \p Expression spells, if any.
  Constant constantOf(const clang::Expr *Expression);
  HandleKind handleKindOf(clang::QualType Type) const;
  ir::Target target() const;

  const clang::FunctionDecl *function(llvm::StringRef Name) const;
  clang::QualType type(llvm::StringRef Name) const;

  /// Whether \p Loc is in a system header or in one of MPI's own.
  bool isForeign(clang::SourceLocation Loc);

private:
  template <typename Kind> const Kind *lookUp(llvm::StringRef Name) const;
  /// Where \p Member lies in MPI_Status.
  std::optional<int64_t> statusOffset(llvm::StringRef Member) const;
  std::pair<Constant, clang::SourceLocation> expansionAround(clang::SourceLocation Loc);

  clang::ASTContext &Context;
  llvm::StringRef Folder; ///< Of mpi.h.
  std::array<clang::QualType, HandleKinds> HandleTypes;
  llvm::DenseMap<clang::FileID, bool> ForeignFiles;
  llvm::DenseMap<clang::FileID, Constant> Expansions;
};

} // namespace mpilint
