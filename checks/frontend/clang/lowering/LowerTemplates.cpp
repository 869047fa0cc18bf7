//===- LowerTemplates.cpp - A template as it is written -------------------===//
// Whatever depends on a template's parameters is a call of unseen code, which is
// given the parts that do not:
//   T::fill(&comm, n);   // may do anything with 'comm' and 'n'
//===----------------------------------------------------------------------===//
#include "checks/frontend/clang/lowering/Lowering.h"

using namespace clang;

namespace mpilint {

/// A lambda in a template has no list of captures yet.
void Lowering::forEachNameIn(const LambdaExpr &Lambda,
                             llvm::function_ref<void(const DeclRefExpr &)> Visit) {
  forEachStatement(Lambda.getBody(), [&](const Stmt &Node) {
    if (const auto *Name = dyn_cast<DeclRefExpr>(&Node))
      Visit(*Name);
    else if (const auto *Inner = dyn_cast<LambdaExpr>(&Node))
      forEachNameIn(*Inner, Visit);
  });
}

/// Whether a number that stands directly in \p Whole is only read, whatever the other parts are.
static bool onlyReadsNumbers(const Expr *Whole) {
  std::optional<BinaryOperatorKind> Kind;
  if (const auto *Binary = dyn_cast_or_null<BinaryOperator>(Whole))
    Kind = Binary->getOpcode();
  else if (const auto *Call = dyn_cast_or_null<CXXOperatorCallExpr>(Whole);
           Call && Call->isInfixBinaryOp())
    Kind = BinaryOperator::getOverloadedOpcode(Call->getOperator());
  // Streams and archives fill their right operand.
  return Kind ? !BinaryOperator::isAssignmentOp(*Kind) &&
                    !llvm::is_contained({BO_Shr, BO_And, BO_Comma}, *Kind)
              : isa_and_nonnull<ArraySubscriptExpr>(Whole);
}

static bool neverReturns(const Expr &Node) {
  const std::optional<CallSyntax> Call = CallSyntax::of(&Node);
  return isa<CXXThrowExpr>(Node) || (Call && Call->Callee && Call->Callee->isNoReturn());
}

void Lowering::perhaps(const Stmt *Node) {
  const Label Done = newLabel();
  beginRegion({.Is = Region::Choice}, nullptr);
  emit({.Does = Op::Branch, .A = compute({.Does = Op::Unknown, .Type = IntShape}), .Imm = Done});
  if (const auto *Expression = dyn_cast_or_null<Expr>(Node))
    callDependent(*Expression);
  bind(Done);
  endRegion();
}

void Lowering::addOperands(const Expr &Node, const Expr *Whole, CallSite &Site) {
  Deeper Guard(*this);
  if (Out.TooDeep || isa<UnaryExprOrTypeTraitExpr, CXXNoexceptExpr, CXXTypeidExpr>(Node))
    return;
  const QualType Type = Node.getType();
  const auto *Binary = dyn_cast<BinaryOperator>(&Node);
  if (!Node.isInstantiationDependent() && !Type.isNull() && !Type->isPlaceholderType() &&
      !isa<InitListExpr, ParenListExpr, DesignatedInitExpr>(Node)) {
    if (Type->isArithmeticType() && onlyReadsNumbers(Whole))
      discard(&Node);
    else
      Site.Args.push_back(value(&Node));
  } else if (isCallOfMpi(Node)) {
    call(Node);
  } else if (const auto *Lambda = dyn_cast<LambdaExpr>(&Node)) {
    forEachNameIn(*Lambda, [&](const DeclRefExpr &Name) {
      if (Variables.contains(Name.getDecl()))
        Site.Args.push_back(variable(Name.getDecl(), &Name).Where);
    });
    for (const Expr *Init : Lambda->capture_inits())
      if (Init)
        addOperands(*Init, &Node, Site);
  } else if (isa<AbstractConditionalOperator>(Node) || (Binary && Binary->isLogicalOp())) {
    addOperands(*llvm::cast<Expr>(*Node.child_begin()), &Node, Site);
    for (const Stmt *Arm : llvm::drop_begin(Node.children()))
      perhaps(Arm);
  } else {
    for (const Stmt *Part : Node.children())
      if (const auto *Operand = dyn_cast_or_null<Expr>(Part))
        addOperands(*Operand, &Node, Site);
      else
        statement(Part);
    if (neverReturns(Node))
      emit({.Does = Op::Halt});
  }
}

bool Lowering::isCallOfMpi(const Expr &Node) {
  const std::optional<CallSyntax> Call = CallSyntax::of(&Node);
  return Call && isa<CallExpr>(Node) && procedureOf(Call->Callee);
}

Reg Lowering::callDependent(const Expr &Node, Reg Changed) {
  if (isCallOfMpi(Node))
    return call(Node);
  CallSite Site{.Loc = locationOf(Node.getBeginLoc()), .Returns = Unit.type(Context.VoidTy)};
  if (Changed != NoReg)
    Site.Args.push_back(Changed);
  addOperands(Node, nullptr, Site);
  Site.ArgNodes.resize(Site.Args.size());
  emitCall(std::move(Site), {});
  return compute({.Does = Op::Unknown, .Type = Unit.shapeOf(Context.VoidPtrTy)});
}

} // namespace mpilint
