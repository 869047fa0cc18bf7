//===- Conditionals.h - Which text do #if and its kin switch? -------------===//
// Read from the text alone, since no front end keeps the preprocessor's record.
//===----------------------------------------------------------------------===//
#pragma once

#include "checks/frontend/clang/fixes/Source.h"

namespace mpilint {

class Conditionals {
public:
  explicit Conditionals(clang::ASTContext &Context) : Context(Context) {}

  /// The innermost group of lines around a place in a file; invalid if there is none but the
  /// file's include guard.
  clang::SourceRange around(clang::SourceLocation Place);

private:
  std::vector<clang::SourceRange> findGroups(clang::FileID File) const;

  clang::ASTContext &Context;
  llvm::DenseMap<clang::FileID, std::vector<clang::SourceRange>> Groups; ///< Inner ones first.
};

} // namespace mpilint
