//===- Nodes.cpp - Describing statements and expressions ------------------===//
#include "checks/frontend/clang/Ast.h"
#include "checks/frontend/clang/Unit.h"
#include "clang/AST/ExprCXX.h"
#include "llvm/ADT/PointerIntPair.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace clang;

namespace mpilint {

/// A statement or, with the flag, the implied address of an expression.
using NodeOrigin = llvm::PointerIntPair<const Stmt *, 1, bool>;

NodeRef ClangUnit::node(const Stmt *Statement) { return Form.refer<ir::Node>(Statement); }

const Stmt *statementOf(NodeRef Node) {
  if (!Node)
    return nullptr;
  NodeOrigin Origin = NodeOrigin::getFromOpaqueValue(Node.slot()->Origin);
  // Reading an implied address makes its statement.
  return Origin.getInt() ? static_cast<const Stmt *>(Node->Written.slot()->Origin)
                         : Origin.getPointer();
}

const Expr *expressionOf(NodeRef Node) { return dyn_cast_or_null<Expr>(statementOf(Node)); }

static const Expr *makeImpliedAddress(const ASTContext &Context, const Expr *Referent) {
  return UnaryOperator::Create(Context, const_cast<Expr *>(Referent->IgnoreImpCasts()), UO_AddrOf,
                               Context.getPointerType(Referent->getType()), VK_PRValue, OK_Ordinary,
                               Referent->getBeginLoc(), /*CanOverflow=*/false, {});
}

static ir::Node::Kind kindOf(const Expr &Expression) {
  if (Expression.IgnoreParenImpCasts() != &Expression)
    return ir::Node::Implicit;
  if (const auto *Unary = dyn_cast<UnaryOperator>(&Expression)) {
    if (Unary->getOpcode() == UO_AddrOf)
      return ir::Node::AddressOf;
    return Unary->getOpcode() == UO_Deref ? ir::Node::Dereference : ir::Node::Unary;
  }
  return llvm::TypeSwitch<const Expr *, ir::Node::Kind>(&Expression)
      .Case<CastExpr>([](auto) { return ir::Node::Cast; })
      .Case<IntegerLiteral>([](auto) { return ir::Node::Integer; })
      .Case<CXXNullPtrLiteralExpr, GNUNullExpr>([](auto) { return ir::Node::Null; })
      .Case<StringLiteral>([](auto) { return ir::Node::Text; })
      .Case<DeclRefExpr>([](auto) { return ir::Node::Name; })
      .Case<MemberExpr>([](auto) { return ir::Node::Member; })
      .Case<ArraySubscriptExpr>([](auto) { return ir::Node::Element; })
      .Case<BinaryOperator>([](auto) { return ir::Node::Binary; })
      .Case<CXXOperatorCallExpr>([](auto) { return ir::Node::Operator; })
      .Case<CallExpr>([](auto) { return ir::Node::Call; })
      .Case<RecoveryExpr>([](auto) { return ir::Node::Rejected; })
      .Case<CXXNewExpr>([](auto) { return ir::Node::New; })
      .Default(ir::Node::Expression);
}

/// Fills in the nodes and declarations that an expression is made of.
static void describeParts(ClangUnit &Unit, const Expr &Whole, ir::Node &Into) {
  if (Into.Is == ir::Node::Implicit) {
    Into.Operand = Unit.node(Whole.IgnoreParenImpCasts());
    Into.IsImplicitConversion = Whole.IgnoreParens() == &Whole;
  } else if (const auto *Cast = dyn_cast<CastExpr>(&Whole)) {
    Into.Operand = Unit.node(Cast->getSubExpr());
  } else if (const auto *Text = dyn_cast<StringLiteral>(&Whole)) {
    Into.Length = Text->getLength();
  } else if (const auto *Name = dyn_cast<DeclRefExpr>(&Whole)) {
    Into.Named = Unit.variable(Name->getDecl());
  } else if (const auto *Member = dyn_cast<MemberExpr>(&Whole)) {
    Into.Named = Unit.variable(Member->getMemberDecl());
    Into.Operand = Unit.node(Member->getBase());
  } else if (const auto *Element = dyn_cast<ArraySubscriptExpr>(&Whole)) {
    Into.Operand = Unit.node(Element->getBase());
    Into.Index = Unit.node(Element->getIdx());
  } else if (const auto *Unary = dyn_cast<UnaryOperator>(&Whole)) {
    Into.Operand =
        Unit.node(Into.Is == ir::Node::AddressOf ? addressedBy(Unary) : Unary->getSubExpr());
  } else if (const auto *Binary = dyn_cast<BinaryOperator>(&Whole)) {
    Into.Operand = Unit.node(Binary->getLHS());
    Into.Index = Unit.node(Binary->getRHS());
  } else if (const auto *Choice = dyn_cast<ConditionalOperator>(&Whole)) {
    for (const Stmt *Part : Choice->children())
      Into.Arguments.push_back(Unit.node(Part));
  } else if (const auto *Throw = dyn_cast<CXXThrowExpr>(&Whole)) {
    Into.Operand = Unit.node(Throw->getSubExpr());
  } else if (std::optional<CallSyntax> Call = CallSyntax::of(&Whole)) {
    Into.Callee = Unit.function(Call->Callee);
    for (const Expr *Argument : Call->Args)
      Into.Arguments.push_back(Unit.node(Argument));
    if (const auto *OfMethod = dyn_cast<CXXMemberCallExpr>(&Whole))
      Into.Operand = Unit.node(OfMethod->getImplicitObjectArgument());
  }
}

static void describeStatement(ClangUnit &Unit, const Stmt &Statement, ir::Node &Into) {
  if (const auto *Return = dyn_cast<ReturnStmt>(&Statement)) {
    Into.Is = ir::Node::Return;
    Into.Operand = Unit.node(Return->getRetValue());
  } else if (const auto *If = dyn_cast<IfStmt>(&Statement)) {
    Into.Is = ir::Node::If;
    Into.Operand = Unit.node(If->getCond());
    if (If->getElse())
      Into.Arguments = {Unit.node(If->getThen()), Unit.node(If->getElse())};
  } else {
    Into.Is = isa<CompoundStmt>(Statement) ? ir::Node::Block : ir::Node::Statement;
  }
}

void ClangUnit::describe(const void *Origin, ir::Node &Into) {
  NodeOrigin Tagged = NodeOrigin::getFromOpaqueValue(Origin);
  const Stmt *Statement = Tagged.getPointer();
  if (Tagged.getInt())
    Statement = makeImpliedAddress(Context, cast<Expr>(Statement));
  Into.Extent = spanOf(Statement->getSourceRange());
  Into.Written = Form.refer<ir::Syntax>(Statement);
  const auto *Expression = dyn_cast<Expr>(Statement);
  if (!Expression) {
    Into.Caret = Into.Extent.Begin;
    return describeStatement(*this, *Statement, Into);
  }
  Into.Is = kindOf(*Expression);
  Into.Caret = locationOf(Expression->getExprLoc());
  Into.Of = type(Expression->getType().isNull() ? Context.DependentTy : Expression->getType());
  Into.IsLValue = Expression->isLValue();
  // A reference can be bound to nothing else.
  if (Expression->isGLValue())
    Into.ImpliedAddress = Form.refer<ir::Node>(NodeOrigin(Expression, true).getOpaqueValue());
  describeParts(*this, *Expression, Into);
}

} // namespace mpilint
