//===- Lowering.cpp - Instructions, regions and whole functions -----------===//
#include "checks/frontend/clang/lowering/Lowering.h"

using namespace clang;

namespace mpilint {

Lowering::Lowering(ClangUnit &Unit, ir::Code &Out)
    : Builder(Unit.Form, Out), Unit(Unit), Context(Unit.Context) {}

/// An array inside a larger object has bounds of its own.
void Lowering::amend(Instruction &Step) const {
  if (Out.Body.empty() || Out.Body.back().Does != Op::Offset || Out.Body.back().Dst != Step.A)
    return;
  const auto *Element = dyn_cast_or_null<ArraySubscriptExpr>(statementOf(Out.Body.back().Node));
  const Expr *Base = Element ? Element->getBase()->IgnoreParenImpCasts() : nullptr;
  if (!isa_and_nonnull<MemberExpr>(Base))
    return;
  // A trailing array of one element is the old way to write a flexible one.
  const ConstantArrayType *Array = Context.getAsConstantArrayType(Base->getType());
  if (!Array || Array->getSExtSize() <= 1 || !llvm::isUInt<32>(Array->getZExtSize()))
    return;
  Step.Subscript = Out.Body.back().B;
  Step.Elements = Array->getZExtSize();
}

Reg Lowering::unknown(const Expr *Node, Reg A, Reg B) {
  bool ByAddress = Node->isGLValue() || isAggregate(Node->getType());
  Shape Type = Unit.shapeOf(ByAddress ? QualType(Context.VoidPtrTy) : Node->getType());
  return compute({.Does = Op::Unknown, .Type = Type, .A = A, .B = B, .Node = node(Node)});
}

void Lowering::missCode(GapKind Why, const Stmt *Node) {
  emit({.Does = Op::MissCode, .Imm = static_cast<int64_t>(Why), .Node = node(Node)});
}

/// A variable stays in a register if it is only ever read, assigned and stepped.
void Lowering::findAddressTaken() {
  llvm::DenseSet<const Stmt *> Harmless, Lent;
  forEachStatement(*Function, [&](const Stmt &Node) {
    const auto *Call = dyn_cast<CallExpr>(&Node);
    if (const Procedure *Proc = Call ? procedureOf(Call->getDirectCallee()) : nullptr;
        Proc && Call->getNumArgs() == Proc->Params.size() &&
        Proc->findMade(HandleKind::Request) == Absent && !Proc->isOneSided() &&
        !Proc->is(Action::FileAccess))
      for (const Transfer &Side : Proc->Transfers) {
        const Expr *Buffer = addressedBy(Call->getArg(Side.Buffer));
        Lent.insert(Buffer);
        if (Side.Writes)
          ReceivedInto.insert(Buffer);
      }
    const Expr *Operand = nullptr;
    if (const auto *Cast = dyn_cast<CastExpr>(&Node))
      Operand = llvm::is_contained({CK_LValueToRValue, CK_ToVoid}, Cast->getCastKind())
                    ? Cast->getSubExpr()
                    : nullptr;
    else if (const auto *Binary = dyn_cast<BinaryOperator>(&Node))
      Operand = Binary->isAssignmentOp() ? Binary->getLHS() : nullptr;
    else if (const auto *Unary = dyn_cast<UnaryOperator>(&Node))
      Operand = Unary->isIncrementDecrementOp() ? Unary->getSubExpr() : nullptr;
    else if (const auto *Reference = dyn_cast<DeclRefExpr>(&Node);
             Reference && !Harmless.erase(&Node)) {
      AddressTaken.insert(Reference->getDecl());
      if (!Lent.contains(Reference))
        Aliased.insert(Reference->getDecl());
    }
    if (const auto *Lambda = dyn_cast<LambdaExpr>(&Node); Lambda && IsTemplate)
      forEachNameIn(*Lambda, [&](const DeclRefExpr &Name) {
        AddressTaken.insert(Name.getDecl());
        Aliased.insert(Name.getDecl());
      });
    if (Operand && isa<DeclRefExpr>(Operand->IgnoreParens()) &&
        !isDependent(llvm::cast<Expr>(&Node)))
      Harmless.insert(Operand->IgnoreParens());
    if (const auto *Block = dyn_cast<CompoundStmt>(&Node))
      for (const Stmt *Child : Block->body())
        for (; isa<LabelStmt>(Child); Child = llvm::cast<LabelStmt>(Child)->getSubStmt())
          LabelScopes[Child] = Block;
  });
}

void Lowering::bindParameters() {
  for (size_t Count = 0; Count < Function->getNumParams(); ++Count)
    Out.Params.push_back(newRegister());
  if (const auto *Method = dyn_cast<CXXMethodDecl>(Function); Method && Method->isInstance()) {
    Out.This = newRegister();
    if (Method->getParent()->isLambda())
      Method->getParent()->getCaptureFields(Captures, CapturedThis);
  }
  if (isAggregate(Function->getReturnType()))
    Out.Into = newRegister();
}

void Lowering::lowerFunction(const FunctionDecl &Definition) {
  Function = &Definition;
  Out.Of = Unit.function(Function);
  IsTemplate = Function->isDependentContext();
  findAddressTaken();
  bindParameters();
  for (auto [Param, Incoming] : llvm::zip(Function->parameters(), Out.Params)) {
    QualType Type = Param->getType();
    if (IsTemplate && Type->isDependentType())
      continue;
    Place Home{Incoming, Type->isReferenceType() || isAggregate(Type)};
    if (!Home.InMemory && AddressTaken.contains(Param)) {
      Home = {compute(
          {.Does = Op::Declare, .A = sizeInBytes(Type, nullptr), .Place = Unit.variable(Param)})};
      store(Home, Incoming, Type, nullptr);
      Cleanups.push_back({Home, Type});
    }
    Variables[Param] = Home;
    measure(Param->getOriginalType());
  }
  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(Function); Constructor && IsTemplate) {
    for (const CXXCtorInitializer *Each : Constructor->inits())
      callDependent(*Each->getInit());
  } else if (Constructor) {
    initializeMembers(*Constructor);
  }
  statement(Function->getBody());
  returnStatement(Function->getBody(), nullptr);
  finish();
}

void Lowering::lowerInitializer(const VarDecl &Variable) {
  const Expr *Init = Variable.getAnyInitializer();
  QualType Type = Variable.getMostRecentDecl()->getType();
  if (Variable.isStaticLocal() && Init && !Init->isEvaluatable(Context) &&
      (Unit.shapeOf(Type).Handle == HandleKind::None || Init->HasSideEffects(Context)))
    return;
  std::optional<int64_t> Bytes = sizeOf(Context, Type);
  assert(Bytes && "only a variable of known size has an initialiser");
  Reg Object = compute({.Does = Op::Global, .Place = Unit.variable(&Variable)});
  emit({.Does = Op::Zero, .A = Object, .Imm = *Bytes});
  if (Init)
    initialize(Object, Type, Init);
  popCleanups(0, Init);
  finish();
}

} // namespace mpilint
