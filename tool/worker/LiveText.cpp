//===- LiveText.cpp - Which text of the project gives code that acts? -----===//

#include "tool/worker/LiveText.h"
#include "clang/AST/RecursiveASTVisitor.h"
#include "clang/Basic/Builtins.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace mpilint {
namespace {

bool doesNothing(const Stmt *Statement, const ASTContext &Context) {
  if (const auto *Value = dyn_cast_or_null<Expr>(Statement)) {
    const auto *Call = dyn_cast<CallExpr>(Value->IgnoreParens());
    if (Call && Call->getBuiltinCallee() == Builtin::BI__builtin_assume)
      return true;
    // In a template, a name of unknown type counts as having effects.
    const Expr *Operand = Value->IgnoreParenCasts();
    return isa<DeclRefExpr, UnaryExprOrTypeTraitExpr>(Operand) || !Value->HasSideEffects(Context);
  }
  return !Statement || (isa<NullStmt, CompoundStmt, DoStmt, WhileStmt, IfStmt>(Statement) &&
                        llvm::all_of(Statement->children(),
                                     [&](const Stmt *Part) { return doesNothing(Part, Context); }));
}

// NOLINTBEGIN(bugprone-derived-method-shadowing-base-method): that is how a visitor is written.
class Marker : public RecursiveASTVisitor<Marker> {
public:
  explicit Marker(const ASTContext &Context)
      : Context(Context), Sources(Context.getSourceManager()) {}

  bool TraverseDecl(Decl *Declared) {
    if (!Declared || Sources.isInSystemHeader(Declared->getLocation()))
      return true;
    if (const auto *Function = dyn_cast<FunctionDecl>(Declared);
        Function && !isa<CXXConstructorDecl>(Function) && doesNothing(Function->getBody(), Context))
      return true;
    return RecursiveASTVisitor::TraverseDecl(Declared);
  }

  bool dataTraverseStmtPre(Stmt *Statement) {
    const auto *Value = dyn_cast<Expr>(Statement);
    return (Value && (Value->getType().isNull() || !Value->getType()->isVoidType())) ||
           !doesNothing(Statement, Context);
  }

  bool VisitStmt(Stmt *Statement) { return mark(Statement->getBeginLoc()); }
  bool VisitTypeLoc(TypeLoc Type) { return mark(Type.getBeginLoc()); }

  llvm::DenseMap<FileID, std::set<unsigned>> Marked;

private:
  /// A token comes from its own place, from each macro around it, and from each #include.
  bool mark(SourceLocation At) {
    while (At.isValid()) {
      const auto [File, Offset] = Sources.getDecomposedSpellingLoc(At);
      const bool IsNewFile = Marked[File].empty();
      Marked[File].insert(Offset);
      if (IsNewFile)
        mark(Sources.getIncludeLoc(File));
      At = At.isMacroID() ? Sources.getImmediateMacroCallerLoc(At) : SourceLocation();
    }
    return true;
  }

  const ASTContext &Context;
  const SourceManager &Sources;
};
// NOLINTEND(bugprone-derived-method-shadowing-base-method)

} // namespace

LiveText::LiveText(ASTContext &Context) {
  Marker Walk(Context);
  Walk.TraverseAST(Context);
  for (auto &[File, Offsets] : Walk.Marked)
    if (const FileEntry *Entry = Context.getSourceManager().getFileEntryForID(File))
      ByPath[Entry->tryGetRealPathName().str()].merge(Offsets);
}

bool LiveText::isAnyBetween(const std::string &Path, unsigned Begin, unsigned End) const {
  const auto InFile = ByPath.find(Path);
  return InFile != ByPath.end() &&
         InFile->second.lower_bound(Begin) != InFile->second.lower_bound(End);
}

} // namespace mpilint
