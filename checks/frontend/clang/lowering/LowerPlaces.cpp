//===- LowerPlaces.cpp - Where values live; reading and writing them ------===//
#include "checks/frontend/clang/lowering/Lowering.h"

using namespace clang;

namespace mpilint {

/// Evaluates the lengths of variable-length arrays, which are fixed where they are declared.
void Lowering::measure(QualType Type) {
  while (Type->isVariablyModifiedType()) {
    const ArrayType *Array = Context.getAsArrayType(Type);
    if (const auto *Variable = dyn_cast_or_null<VariableArrayType>(Array))
      if (const Expr *Length = Variable->getSizeExpr()) {
        Reg Fixed = compute({.Does = Op::Move, .A = value(Length)});
        Bound[Length] = Fixed;
      }
    Type = Array ? Array->getElementType() : Type->getPointeeType();
    if (Type.isNull())
      return;
  }
}

Reg Lowering::sizeInBytes(QualType Type, const Expr *Node) {
  if (std::optional<int64_t> Size = sizeOf(Context, Type))
    return number(*Size);
  const VariableArrayType *Array = Context.getAsVariableArrayType(Type);
  if (!Array || !Array->getSizeExpr())
    return compute({.Does = Op::Unknown, .Type = LongShape, .Node = node(Node)});
  auto Known = Bound.find(Array->getSizeExpr());
  Reg Length = Known != Bound.end() && Known->second < NextRegister ? Known->second
                                                                    : value(Array->getSizeExpr());
  return compute(Operator::Multiply, LongShape, Length, sizeInBytes(Array->getElementType(), Node));
}

Reg Lowering::self() {
  if (InitializedObject != NoReg)
    return InitializedObject;
  if (!CapturedThis)
    return Out.This != NoReg
               ? Out.This
               : compute({.Does = Op::Unknown, .Type = Unit.shapeOf(Context.VoidPtrTy)});
  Reg Field = offset(Out.This, offsetOf(CapturedThis));
  return CapturedThis->getType()->isPointerType()
             ? compute({.Does = Op::Load,
                        .Type = Unit.shapeOf(CapturedThis->getType()),
                        .A = Field,
                        .Place = Unit.variable(CapturedThis)})
             : Field;
}

Lowering::Place Lowering::member(Reg Object, const FieldDecl *Field, const Expr *Node) {
  Reg Where = offset(Object, offsetOf(Field));
  if (Field->isBitField())
    return {
        compute({.Does = Op::Unknown, .Type = Unit.shapeOf(Field->getType()), .Node = node(Node)}),
        false};
  if (Field->getType()->isReferenceType())
    Where = compute({.Does = Op::Load,
                     .Type = Unit.shapeOf(Field->getType()),
                     .A = Where,
                     .Place = Unit.variable(Field)});
  return {Where, true, Field};
}

Lowering::Place Lowering::variable(const ValueDecl *Named, const Expr *Node) {
  if (auto Known = Variables.find(Named);
      Known != Variables.end() && Known->second.Where < NextRegister)
    return Known->second;
  if (const FieldDecl *Field = Captures.lookup(Named))
    return {member(Out.This, Field, Node).Where};
  if (const auto *Binding = dyn_cast<BindingDecl>(Named); Binding && Binding->getBinding())
    return place(Binding->getBinding());
  if (const auto *Callee = dyn_cast<FunctionDecl>(Named))
    return {constant({.Is = Literal::Function, .Callee = Unit.function(Callee)})};
  const auto *Variable = dyn_cast<VarDecl>(Named);
  if (!Variable || !Variable->hasGlobalStorage() || Variable->getType()->isReferenceType())
    return {unknown(Node)};
  return {compute({.Does = Op::Global, .Place = Unit.variable(Variable)}), true, Variable};
}

Reg Lowering::element(Reg Base, Reg Index, QualType Type, int64_t Sign, const Expr *Node) {
  std::optional<int64_t> Size = Type->isVoidType() ? 1 : sizeOf(Context, Type);
  if (!Size)
    Index = compute(Operator::Multiply, LongShape, Index, sizeInBytes(Type, Node));
  return compute({.Does = Op::Offset,
                  .A = Base,
                  .B = Index,
                  .Imm = Sign * Size.value_or(1),
                  .Node = node(Node)});
}

Lowering::Place Lowering::place(const Expr *Node) {
  Deeper Guard(*this);
  if (Out.TooDeep)
    return {unknown(Node)};
  if (isDependent(Node))
    return {callDependent(*Node)};
  if (const Expr *Inner = transparentOperand(Node))
    return place(Inner);
  if (isCorrectedTypo(Context, *Node)) {
    missCode(GapKind::CompileError, Node);
    return {unknown(Node)};
  }
  if (isa<CoroutineSuspendExpr>(Node))
    return {scalar(Node)};
  if (const auto *Reference = dyn_cast<DeclRefExpr>(Node))
    return variable(Reference->getDecl(), Node);
  if (const auto *Member = dyn_cast<MemberExpr>(Node)) {
    const auto *Field = dyn_cast<FieldDecl>(Member->getMemberDecl());
    return Field ? member(value(Member->getBase()), Field, Node)
                 : variable(Member->getMemberDecl(), Node);
  }
  if (const auto *Subscript = dyn_cast<ArraySubscriptExpr>(Node)) {
    Reg Base = value(Subscript->getBase());
    return {element(Base, value(Subscript->getIdx()), Node->getType(), 1, Node)};
  }
  if (const auto *Unary = dyn_cast<UnaryOperator>(Node)) {
    if (Unary->getOpcode() == UO_Deref)
      return {value(Unary->getSubExpr())};
    if (Unary->isIncrementDecrementOp())
      return step(*Unary, nullptr);
  } else if (const auto *Binary = dyn_cast<BinaryOperator>(Node)) {
    if (Binary->isAssignmentOp())
      return assign(*Binary);
    if (Binary->isCommaOp()) {
      discard(Binary->getLHS());
      return place(Binary->getRHS());
    }
  } else if (const auto *Cast = dyn_cast<CastExpr>(Node)) {
    if (Cast->getCastKind() == CK_NoOp)
      return place(Cast->getSubExpr());
    return {toBase(value(Cast->getSubExpr()), *Cast)};
  } else if (const auto *Choice = dyn_cast<ConditionalOperator>(Node)) {
    return {choose(Node, Choice->getCond(), [&](bool Holds) {
      return value(Holds ? Choice->getTrueExpr() : Choice->getFalseExpr());
    })};
  } else if (const auto *Full = dyn_cast<ExprWithCleanups>(Node)) {
    return place(Full->getSubExpr());
  } else if (const auto *Temporary = dyn_cast<MaterializeTemporaryExpr>(Node)) {
    return {temporary(Temporary->getSubExpr(), /*Destroys=*/true)};
  } else if (const auto *Compound = dyn_cast<CompoundLiteralExpr>(Node)) {
    Reg Object =
        compute({.Does = Op::Declare, .A = sizeInBytes(Node->getType(), Node), .Node = node(Node)});
    initialize(Object, Node->getType(), Compound->getInitializer());
    return {Object};
  } else if (isa<StringLiteral>(Node)) {
    return {compute({.Does = Op::Literal, .Node = node(Node)})};
  } else if (isa<CallExpr, RecoveryExpr>(Node)) {
    return {call(*Node)};
  }
  auto Known = Bound.find(Node);
  return {Known != Bound.end() ? Known->second : unknown(Node)};
}

Reg Lowering::address(const Expr *Node) {
  if (isDependent(Node))
    return callDependent(*Node);
  if (!Node->isGLValue())
    return isAggregate(Node->getType()) ? value(Node) : temporary(Node, /*Destroys=*/false);
  Place Found = place(Node);
  if (Found.InMemory)
    return Found.Where;
  if (auto Home = Mirrored.find(Found.Decl); Home != Mirrored.end()) {
    store(Home->second, Found.Where, Node->getType(), nullptr);
    return Home->second.Where;
  }
  Reg Copy =
      compute({.Does = Op::Declare, .A = sizeInBytes(Node->getType(), Node), .Node = node(Node)});
  store({Copy}, Found.Where, Node->getType(), nullptr);
  return Copy;
}

Reg Lowering::load(Place From, const Expr *Node) {
  if (!From.InMemory)
    return compute({.Does = Op::Move, .A = From.Where, .Node = node(Node)});
  if (isAggregate(Node->getType()))
    return From.Where;
  return compute({.Does = Op::Load,
                  .Type = Unit.shapeOf(Node->getType()),
                  .A = From.Where,
                  .Node = node(Node),
                  .Place = Unit.variable(From.Decl)});
}

void Lowering::store(Place To, Reg Stored, QualType Type, const Stmt *Node) {
  if (!To.InMemory)
    emit({.Does = Op::Move, .Dst = To.Where, .A = Stored, .Place = Unit.variable(To.Decl)});
  else if (isAggregate(Type))
    emit({.Does = Op::Copy,
          .A = To.Where,
          .B = Stored,
          .Imm = sizeOf(Context, Type).value_or(0),
          .Node = node(Node)});
  else
    emit({.Does = Op::Store,
          .Type = Unit.shapeOf(Type),
          .A = To.Where,
          .B = Stored,
          .Node = node(Node),
          .Place = Unit.variable(To.Decl)});
}

Lowering::Place Lowering::assign(const BinaryOperator &Assignment) {
  const Expr *Target = Assignment.getLHS();
  Reg Stored = value(Assignment.getRHS());
  Place To = place(Target);
  if (const auto *Compound = dyn_cast<CompoundAssignOperator>(&Assignment);
      Compound && !Compound->getComputationLHSType().isNull()) {
    QualType Working = Compound->getComputationLHSType();
    Reg Old = convert(load(To, Target), Target->getType(), Working, Target);
    Stored = arithmetic(BinaryOperator::getOpForCompoundAssignment(Assignment.getOpcode()), Old,
                        Working, Stored, Assignment.getRHS()->getType(), &Assignment);
    Stored = convert(Stored, Working, Target->getType(), &Assignment);
  }
  store(To, Stored, Target->getType(), Target);
  return Assignment.isGLValue() ? To : Place{Stored, isAggregate(Target->getType())};
}

Lowering::Place Lowering::step(const UnaryOperator &Step, Reg *Before) {
  const Expr *Target = Step.getSubExpr();
  Place To = place(Target);
  Reg Old = load(To, Target);
  Reg New = arithmetic(Step.isIncrementOp() ? BO_Add : BO_Sub, Old, Target->getType(), number(1),
                       Context.IntTy, &Step);
  store(To, New, Target->getType(), Target);
  if (Before)
    *Before = Step.isPostfix() ? Old : New;
  return To;
}

} // namespace mpilint
