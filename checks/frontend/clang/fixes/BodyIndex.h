//===- BodyIndex.h - Where does a function mention a name? ----------------===//
// Made once for a function, so that its fixes do not each walk the whole of it.
//===----------------------------------------------------------------------===//
#pragma once

#include "clang/AST/Expr.h"
#include "clang/AST/ParentMap.h"
#include "llvm/ADT/StringMap.h"

namespace mpilint {

class Source;

class BodyIndex {
public:
  BodyIndex(const clang::FunctionDecl &Function, const Source &Text);

  struct Variable {
    bool IsDeclaredAlone = false;
    llvm::SmallVector<const clang::Expr *, 2> Uses, AssignedValues;
  };
  Variable of(const clang::VarDecl &Local) const { return Variables.lookup(&Local); }
  /// Whether its name also stands later in sizeof, in a pragma, in a lambda or in code that is
  /// switched off.
  bool hasHiddenMention(const clang::VarDecl &Local) const;

  const clang::ParentMap Parents;

private:
  llvm::DenseMap<const clang::Decl *, Variable> Variables;
  llvm::StringMap<clang::SourceLocation> LastHiddenMention;
};

} // namespace mpilint
