//===- Retype.cpp - Can a variable be given a wider type? -----------------===//
// Only if every use takes its value, and nothing depends on the type of that:
//   int left;  if (left > n) ...        // may widen
//   int left;  printf("%d", left + 1);  // may not
//===----------------------------------------------------------------------===//
#include "checks/frontend/clang/Ast.h"
#include "checks/frontend/clang/fixes/BodyIndex.h"
#include "checks/frontend/clang/fixes/Source.h"
#include "clang/Lex/Lexer.h"

using namespace clang;

namespace mpilint {
namespace {

class Uses {
public:
  Uses(const FunctionDecl &Function, const ParentMap &Parents, StringRef NewType,
       const Expr *Excused)
      : Function(Function), Parents(Parents), NewType(NewType), Excused(Excused) {}

  bool acceptsVariable(const Expr *Use) {
    const Stmt *User = Parents.getParentIgnoreParens(const_cast<Expr *>(Use));
    const auto *Cast = dyn_cast_or_null<ImplicitCastExpr>(User);
    const auto *Unary = dyn_cast_or_null<UnaryOperator>(User);
    const auto *Binary = dyn_cast_or_null<BinaryOperator>(User);
    if (Cast && Cast->getCastKind() == CK_ArrayToPointerDecay) {
      const auto *Element = dyn_cast<ArraySubscriptExpr>(Parents.getParent(Cast));
      return Element ? acceptsVariable(Element) : acceptsAddress(Cast);
    }
    if (Unary && Unary->getOpcode() == UO_AddrOf)
      return acceptsAddress(Unary);
    bool TakesValue = (Cast && Cast->getCastKind() == CK_LValueToRValue) ||
                      (Unary && Unary->isIncrementDecrementOp()) ||
                      (Binary && Binary->isAssignmentOp());
    return TakesValue ? acceptsValue(cast<Expr>(User)) : acceptsAddress(Use);
  }

private:
  /// Only an MPI call that wants the new type anyway.
  bool acceptsAddress(const Expr *Address) {
    const Stmt *User = Parents.getParentIgnoreParenCasts(const_cast<Expr *>(Address));
    std::optional<CallSyntax> Call = User ? CallSyntax::of(User) : std::nullopt;
    if (!Call || !procedureOf(Call->Callee))
      return false;
    for (auto [Param, Arg] : llvm::zip(Call->Callee->parameters(), Call->Args))
      if (Arg->IgnoreParenCasts() == Address->IgnoreParenCasts()) {
        QualType Wanted = Param->getType()->getPointeeType();
        bool IsCast = isa<ExplicitCastExpr>(Arg->IgnoreParenImpCasts());
        return !Wanted.isNull() && (hasTypedef(Wanted, NewType) || (User == Excused && !IsCast));
      }
    return false;
  }

  bool acceptsValue(const Expr *Value) {
    const Stmt *User = Parents.getParent(Value);
    if (const auto *Binary = dyn_cast_or_null<BinaryOperator>(User))
      return Binary->isComparisonOp() || Binary->isLogicalOp() || Binary->isAssignmentOp() ||
             acceptsValue(Binary);
    if (isa_and_nonnull<ParenExpr, ImplicitCastExpr, UnaryOperator, ConditionalOperator, FullExpr>(
            User))
      return acceptsValue(cast<Expr>(User));
    // Overloads and templates choose by type, and a variadic function is told it in other words.
    if (const auto *Call = dyn_cast_or_null<CallExpr>(User)) {
      const FunctionDecl *Callee = Call->getDirectCallee();
      return Callee && (Callee->isExternC() || !Function.getLangOpts().CPlusPlus) &&
             llvm::find(Call->arguments(), Value) - Call->arg_begin() < Callee->getNumParams();
    }
    if (const auto *Declaration = dyn_cast_or_null<DeclStmt>(User))
      return llvm::none_of(Declaration->decls(), [](const Decl *Each) {
        return !isa<VarDecl>(Each) || cast<VarDecl>(Each)->getType()->getContainedAutoType();
      });
    if (isa_and_nonnull<ReturnStmt>(User))
      return !Function.getDeclaredReturnType()->getContainedAutoType();
    return isa_and_nonnull<ExplicitCastExpr, ArraySubscriptExpr, CompoundStmt, IfStmt, ForStmt,
                           WhileStmt, DoStmt, SwitchCase, LabelStmt>(User);
  }

  const FunctionDecl &Function;
  const ParentMap &Parents;
  StringRef NewType;
  const Expr *Excused;
};

} // namespace

Fix Source::retype(const ValueDecl *Variable, StringRef Type, const Expr *Excused) const {
  const auto *Local = dyn_cast_or_null<VarDecl>(Variable);
  const auto *Function =
      Local ? dyn_cast_or_null<FunctionDecl>(Local->getParentFunctionOrMethod()) : nullptr;
  if (!Function || isa<ParmVarDecl>(Local) || !Local->getTypeSourceInfo() ||
      Local->hasExternalStorage() || !Context.getBaseElementType(Local->getType())->isIntegerType())
    return {};
  const BodyIndex &Body = indexOf(*Function);
  const BodyIndex::Variable Mentioned = Body.of(*Local);
  Uses Judge(*Function, Body.Parents, Type, Excused);
  if (!Mentioned.IsDeclaredAlone || Body.hasHiddenMention(*Local) ||
      !llvm::all_of(Mentioned.Uses, [&](const Expr *Use) { return Judge.acceptsVariable(Use); }))
    return {};

  TypeLoc Written = Local->getTypeSourceInfo()->getTypeLoc().getUnqualifiedLoc();
  if (auto Array = Written.getAs<ArrayTypeLoc>())
    Written = Array.getElementLoc().getUnqualifiedLoc();
  // A qualifier or a storage class may stand between the words of the type.
  bool HasOtherWords =
      llvm::any_of(std::array{"const", "volatile", "static", "register"}, [&](StringRef Word) {
        return !findIdentifier(Written.getSourceRange(), Word).empty();
      });
  return HasOtherWords ? Fix() : replace(Written.getSourceRange(), Type);
}

} // namespace mpilint
