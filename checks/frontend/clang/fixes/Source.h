//===- Source.h - Quoting the user's code, and editing it -----------------===//
// An edit is empty where the text cannot be changed alone, as in the body of a
// macro. combine() then makes the whole fix empty.
//===----------------------------------------------------------------------===//
#pragma once

#include "checks/frontend/clang/Locations.h"
#include "checks/rules/support/Finding.h"
#include "clang/ASTMatchers/ASTMatchFinder.h"
#include "clang/Lex/Token.h"

namespace mpilint {

class BodyIndex;

class Source {
public:
  explicit Source(clang::ASTContext &Context) : Context(Context) {}

  std::string text(const clang::Stmt *Node) const;
  /// Empty if the range is not in one piece of a file.
  std::string text(clang::SourceRange Range) const;
  /// 'expression', on one line and shortened.
  std::string quote(const clang::Expr *Node) const;
  static std::string quote(llvm::StringRef Whole);

  /// Visits the text as it is written, with no preprocessing.
  void forEachToken(clang::CharSourceRange Range,
                    llvm::function_ref<void(const clang::Token &)> Visit) const;
  /// Whether the text holds a line of the preprocessor.
  bool hasDirective(clang::CharSourceRange Range) const;
  /// Where a word stands in the text, also in code that is switched off.
  llvm::SmallVector<clang::SourceLocation> findIdentifier(clang::SourceRange Range,
                                                          llvm::StringRef Word) const;
  const BodyIndex &indexOf(const clang::FunctionDecl &Function) const;
  /// A name like \p Wanted that the unit does not use.
  std::string freshName(llvm::StringRef Wanted, clang::SourceLocation InFile) const;
  /// Whether an expression can be repeated, moved or dropped.
  static bool isPure(const clang::Expr *Node);

  static Fix insert(clang::SourceLocation At, const llvm::Twine &Added);
  Fix replace(clang::SourceRange Range, const llvm::Twine &With) const;
  Fix replace(const clang::Stmt *Node, const llvm::Twine &With) const;
  /// Adds parentheses where the operand of a prefix or postfix operator needs them.
  Fix surround(const clang::Expr *Node, llvm::StringRef Before, llvm::StringRef After = "") const;
  Fix castTo(const clang::Expr *Node, llvm::StringRef Type) const;
  /// Widens a local variable that is declared by itself, if none of its uses minds. \p Excused is a
  /// call that is given its address, and that the same fix changes to suit.
  Fix retype(const clang::ValueDecl *Variable, llvm::StringRef Type,
             const clang::Expr *Excused = nullptr) const;
  /// Keeps the prefix of a call through the profiling interface.
  Fix renameCallee(const clang::Expr *Call, const llvm::Twine &Name) const;
  /// Adds lines after the line on which a statement ends, at its indentation.
  Fix insertAfter(const clang::Stmt *Statement, llvm::ArrayRef<std::string> Lines) const;
  static Fix combine(std::initializer_list<Fix> Parts);

  /// False for null.
  template <typename Matcher> bool matches(const Matcher &Pattern, const clang::Expr *Node) const {
    return Node && !clang::ast_matchers::match(Pattern, *Node, Context).empty();
  }
  /// The node bound to \p Name, if \p Node matches.
  template <typename Bound = clang::Expr, typename Matcher>
  const Bound *find(const Matcher &Pattern, const clang::Expr *Node, llvm::StringRef Name) const {
    return Node ? clang::ast_matchers::selectFirst<Bound>(
                      Name, clang::ast_matchers::match(Pattern, *Node, Context))
                : nullptr;
  }

private:
  clang::CharSourceRange editable(clang::SourceRange Range) const;

  clang::ASTContext &Context;
  mutable llvm::DenseMap<const clang::FunctionDecl *, std::shared_ptr<const BodyIndex>> Indices;
};

/// The declaration that this very node names, with nothing around it; else null.
const clang::ValueDecl *namedBy(const clang::Stmt &Node);
bool isEvaluatable(const clang::ASTContext &Context, const clang::Expr *Node);
/// Whether \p Part is \p Whole or lies within it.
bool isWithin(const clang::Stmt *Part, const clang::Stmt *Whole);

} // namespace mpilint
