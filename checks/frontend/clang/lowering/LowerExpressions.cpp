//===- LowerExpressions.cpp - Constants, casts and operators --------------===//
#include "checks/frontend/clang/lowering/Lowering.h"
#include "clang/Basic/Builtins.h"

using namespace clang;

namespace mpilint {

const Expr *Lowering::transparentOperand(const Expr *Node) {
  if (const auto *Paren = dyn_cast<ParenExpr>(Node))
    return Paren->getSubExpr();
  if (const auto *Folded = dyn_cast<ConstantExpr>(Node))
    return Folded->getSubExpr();
  if (const auto *Substituted = dyn_cast<SubstNonTypeTemplateParmExpr>(Node))
    return Substituted->getReplacement();
  if (const auto *Default = dyn_cast<CXXDefaultArgExpr>(Node))
    return Default->getExpr();
  if (const auto *Default = dyn_cast<CXXDefaultInitExpr>(Node))
    return Default->getExpr();
  if (const auto *Rewritten = dyn_cast<CXXRewrittenBinaryOperator>(Node))
    return Rewritten->getSemanticForm();
  if (const auto *List = dyn_cast<InitListExpr>(Node);
      List && List->getNumInits() == 1 && (List->isGLValue() || !isAggregate(List->getType())))
    return List->getInit(0);
  const Expr *Bare = Node->IgnoreParens(); // Also __extension__ and _Generic.
  return Bare == Node ? nullptr : Bare;
}

Reg Lowering::convert(Reg Operand, QualType From, QualType To, const Expr *Node) {
  Shape Old = Unit.shapeOf(From), New = Unit.shapeOf(To);
  if (Old.Is == New.Is &&
      (Old.Is != Shape::Int || (Old.Bytes == New.Bytes && Old.Signed == New.Signed)))
    return Operand;
  return compute({.Does = Op::Convert, .Type = New, .From = Old, .A = Operand, .Node = node(Node)});
}

Reg Lowering::toBase(Reg Object, const CastExpr &Cast) {
  bool Down = Cast.getCastKind() == CK_BaseToDerived;
  if (Cast.getCastKind() == CK_Dynamic)
    return unknown(&Cast);
  if (!Down && Cast.getCastKind() != CK_DerivedToBase &&
      Cast.getCastKind() != CK_UncheckedDerivedToBase)
    return Object;
  QualType Derived = Down ? Cast.getType() : Cast.getSubExpr()->getType();
  const CXXRecordDecl *Class =
      (Derived->isPointerType() ? Derived->getPointeeType() : Derived)->getAsCXXRecordDecl();
  int64_t Total = 0;
  for (const CXXBaseSpecifier *Base : Cast.path()) {
    Total += offsetOf(Class, Base->getType());
    Class = Base->getType()->getAsCXXRecordDecl();
  }
  return offset(Object, Down ? -Total : Total);
}

Reg Lowering::cast(const CastExpr &Cast) {
  const Expr *Operand = Cast.getSubExpr();
  switch (Cast.getCastKind()) {
  case CK_LValueToRValue: {
    const auto *Variable = dyn_cast_or_null<VarDecl>(
        isa<DeclRefExpr, MemberExpr>(Operand->IgnoreParens()) ? declarationOf(Operand) : nullptr);
    // A constant may be used where it is not in scope, as in a lambda that does not capture it.
    if (Variable && !Variables.contains(Variable) && !isa<ParmVarDecl>(Variable) &&
        Variable->getType().isConstQualified() &&
        Variable->getType()->isIntegralOrEnumerationType() && Variable->getAnyInitializer() &&
        !Variable->getAnyInitializer()->isValueDependent() &&
        Variable->getAnyInitializer()->isEvaluatable(Context))
      return value(Variable->getAnyInitializer());
    if (const auto *Choice = dyn_cast<ConditionalOperator>(Operand->IgnoreParens()))
      return choose(&Cast, Choice->getCond(), [&](bool Holds) {
        const Expr *Arm = Holds ? Choice->getTrueExpr() : Choice->getFalseExpr();
        return Arm->isGLValue() ? load(place(Arm), Arm) : value(Arm);
      });
    return load(place(Operand), Operand);
  }
  case CK_ToVoid:
    discard(Operand);
    return number(0);
  case CK_NullToPointer:
    return value(Operand);
  case CK_BitCast: {
    Reg Pointer = value(Operand);
    if (!Cast.getType()->isPointerType() || !Operand->getType()->isPointerType())
      return unknown(&Cast, Pointer);
    bool GainsType = Operand->getType()->isVoidPointerType();
    if (Cast.getType()->isVoidPointerType() && GainsType)
      return Pointer;
    return compute({.Does = Op::View,
                    .A = Pointer,
                    .Imm = GainsType,
                    .Node = node(GainsType ? &Cast : Operand)});
  }
  case CK_ArrayToPointerDecay:
  case CK_FunctionToPointerDecay:
  case CK_BuiltinFnToFnPtr:
  case CK_NoOp:
  case CK_UserDefinedConversion:
  case CK_DerivedToBase:
  case CK_UncheckedDerivedToBase:
  case CK_BaseToDerived:
  case CK_Dynamic:
    return toBase(value(Operand), Cast);
  default:
    if (Operand->isGLValue() || isAggregate(Operand->getType()))
      return unknown(&Cast, value(Operand));
    return convert(value(Operand), Operand->getType(), Cast.getType(), &Cast);
  }
}

static Operator operatorOf(BinaryOperatorKind Kind) {
  static constexpr std::pair<BinaryOperatorKind, Operator> Known[] = {
      {BO_Add, Operator::Add},        {BO_Sub, Operator::Subtract},
      {BO_Mul, Operator::Multiply},   {BO_Div, Operator::Divide},
      {BO_Rem, Operator::Remainder},  {BO_And, Operator::And},
      {BO_Or, Operator::Or},          {BO_Xor, Operator::Xor},
      {BO_Shl, Operator::ShiftLeft},  {BO_Shr, Operator::ShiftRight},
      {BO_LT, Operator::Less},        {BO_GT, Operator::Greater},
      {BO_LE, Operator::LessOrEqual}, {BO_GE, Operator::GreaterOrEqual},
      {BO_EQ, Operator::Equal},       {BO_NE, Operator::NotEqual}};
  for (auto [Written, Computes] : Known)
    if (Written == Kind)
      return Computes;
  llvm_unreachable("the other operators are lowered by themselves");
}

Reg Lowering::arithmetic(BinaryOperatorKind Kind, Reg Left, QualType LeftType, Reg Right,
                         QualType RightType, const Expr *Node) {
  bool LeftPoints = LeftType->isPointerType(), RightPoints = RightType->isPointerType();
  if (BinaryOperator::isAdditiveOp(Kind) && LeftPoints && !RightPoints)
    return element(Left, Right, LeftType->getPointeeType(), Kind == BO_Add ? 1 : -1, Node);
  if (BinaryOperator::isAdditiveOp(Kind) && RightPoints && !LeftPoints)
    return element(Right, Left, RightType->getPointeeType(), 1, Node);
  bool Compares = BinaryOperator::isComparisonOp(Kind);
  Shape Operands = Unit.shapeOf(LeftType);
  Shape Computed = LeftPoints ? LongShape : Operands;
  Reg Result = compute({.Does = Op::Binary,
                        .Computes = operatorOf(Kind),
                        .Type = Compares ? IntShape : Computed,
                        .From = Operands,
                        .A = Left,
                        .B = Right,
                        .Node = node(Node)});
  if (Compares || !LeftPoints)
    return Result;
  return compute(Operator::Divide, LongShape, Result,
                 number(sizeOf(Context, LeftType->getPointeeType()).value_or(1)));
}

Reg Lowering::unary(const UnaryOperator &Unary) {
  const Expr *Operand = Unary.getSubExpr();
  Shape Type = Unit.shapeOf(Unary.getType());
  Reg Result = NoReg;
  switch (Unary.getOpcode()) {
  case UO_AddrOf:
    return address(Operand);
  case UO_Plus:
  case UO_Deref:
    return value(Operand);
  case UO_Minus:
    return compute({.Does = Op::Negate, .Type = Type, .A = value(Operand), .Node = node(&Unary)});
  case UO_Not:
    Result = value(Operand);
    return compute(Operator::Xor, Type, Result, number(-1));
  case UO_LNot:
    Result = value(Operand);
    return arithmetic(BO_EQ, Result, Operand->getType(), number(0), Operand->getType(), nullptr);
  default:
    if (!Unary.isIncrementDecrementOp())
      return unknown(&Unary, value(Operand));
    step(Unary, &Result);
    return Result;
  }
}

Reg Lowering::choose(const Expr *Node, const Expr *Condition, llvm::function_ref<Reg(bool)> Arm) {
  Reg Result = newRegister();
  Label Else = newLabel(), Done = newLabel();
  // Temporaries of an arm that is not taken must not be destroyed, so none of them are.
  size_t Kept = Cleanups.size();
  beginRegion({.Is = Region::Choice}, Node);
  branch(Condition, Else);
  emit({.Does = Op::Move, .Dst = Result, .A = Arm(true)});
  jump(Done);
  bind(Else);
  emit({.Does = Op::Move, .Dst = Result, .A = Arm(false)});
  bind(Done);
  endRegion();
  Cleanups.resize(Kept);
  return Result;
}

Reg Lowering::binary(const BinaryOperator &Binary) {
  if (Binary.isAssignmentOp())
    return assign(Binary).Where;
  if (Binary.isLogicalOp())
    return choose(&Binary, &Binary, [&](bool Holds) { return number(Holds); });
  if (Binary.isCommaOp()) {
    discard(Binary.getLHS());
    return value(Binary.getRHS());
  }
  Reg Left = value(Binary.getLHS()), Right = value(Binary.getRHS());
  if (Binary.isPtrMemOp() || Binary.getOpcode() == BO_Cmp)
    return unknown(&Binary, Left, Right);
  return arithmetic(Binary.getOpcode(), Left, Binary.getLHS()->getType(), Right,
                    Binary.getRHS()->getType(), &Binary);
}

Reg Lowering::scalar(const Expr *Node) {
  if (isCorrectedTypo(Context, *Node))
    return place(Node).Where;
  Constant Name = Unit.Mpi.constantOf(Node);
  const ConstantInfo &Named = infoOf(Name);
  if (Named.Handle != HandleKind::None || Named.IsSpecialPointer)
    return constant({.Is = Literal::Named, .Name = Name, .Source = node(Node)});
  const auto *Trait = dyn_cast<UnaryExprOrTypeTraitExpr>(Node);
  if (Trait && Trait->getKind() == UETT_SizeOf && Trait->getTypeOfArgument()->isVariableArrayType())
    return sizeInBytes(Trait->getTypeOfArgument(), Node);
  const auto *Call = dyn_cast<CallExpr>(Node);
  const bool IsLength = Call && Call->getBuiltinCallee() == Builtin::BIstrlen;
  if (Expr::EvalResult Folded;
      (Name != Constant::None || IsLength ||
       isa<IntegerLiteral, CharacterLiteral, CXXBoolLiteralExpr, UnaryExprOrTypeTraitExpr,
           OffsetOfExpr, DeclRefExpr, MemberExpr, TypeTraitExpr, SizeOfPackExpr, CXXNoexceptExpr>(
           Node)) &&
      !Node->isValueDependent() && Node->EvaluateAsInt(Folded, Context) &&
      Folded.Val.getInt().getBitWidth() <= 64)
    return constant({.Is = Literal::Number,
                     .Amount = Folded.Val.getInt().extOrTrunc(64).getSExtValue(),
                     .Name = Name,
                     .Source = node(Node)});
  if (const Expr *Inner = transparentOperand(Node))
    return value(Inner);
  if (const auto *Cast = dyn_cast<CastExpr>(Node))
    return cast(*Cast);
  if (const auto *Binary = dyn_cast<BinaryOperator>(Node))
    return binary(*Binary);
  if (const auto *Unary = dyn_cast<UnaryOperator>(Node))
    return unary(*Unary);
  if (isa<CallExpr, RecoveryExpr>(Node))
    return call(*Node);
  if (const auto *Choice = dyn_cast<AbstractConditionalOperator>(Node)) {
    if (const auto *Elvis = dyn_cast<BinaryConditionalOperator>(Node)) {
      Reg Common = value(Elvis->getCommon());
      Bound[Elvis->getOpaqueValue()] = Common;
    }
    return choose(Node, Choice->getCond(), [&](bool Holds) {
      return value(Holds ? Choice->getTrueExpr() : Choice->getFalseExpr());
    });
  }
  if (const auto *Full = dyn_cast<ExprWithCleanups>(Node)) {
    size_t Kept = Cleanups.size();
    Reg Result = value(Full->getSubExpr());
    popCleanups(Kept, Node);
    return Result;
  }
  if (const auto *Real = dyn_cast<FloatingLiteral>(Node))
    return compute({.Does = Op::Unknown,
                    .Type = Unit.shapeOf(Node->getType()),
                    .A = number(llvm::bit_cast<int64_t>(Real->getValueAsApproximateDouble()))});
  if (isa<CXXNullPtrLiteralExpr, GNUNullExpr, CXXScalarValueInitExpr, ImplicitValueInitExpr,
          InitListExpr>(Node))
    return constant({.Is = Literal::Number, .Source = node(Node)});
  if (isa<CXXThisExpr>(Node))
    return self();
  if (const auto *New = dyn_cast<CXXNewExpr>(Node))
    return allocate(*New);
  if (const auto *Reference = dyn_cast<DeclRefExpr>(Node);
      Reference && isa<FunctionDecl>(Reference->getDecl()))
    return place(Node).Where;
  if (const auto *Member = dyn_cast<MemberExpr>(Node);
      Member && isa<FieldDecl>(Member->getMemberDecl()))
    return load(place(Node), Node);
  if (const auto *Block = dyn_cast<StmtExpr>(Node))
    statement(Block->getSubStmt());
  else if (const auto *Delete = dyn_cast<CXXDeleteExpr>(Node))
    release(*Delete);
  else if (const auto *Suspension = dyn_cast<CoroutineSuspendExpr>(Node)) {
    discard(Suspension->getOperand());
    missCode(GapKind::Suspension, Node);
  } else if (isa<CXXThrowExpr>(Node)) {
    emit({.Does = Op::Halt, .Node = node(Node)});
  }
  auto Known = Bound.find(Node);
  return Known != Bound.end() ? Known->second : unknown(Node);
}

Reg Lowering::value(const Expr *Node) {
  Deeper Guard(*this);
  if (isDependent(Node))
    return callDependent(*Node);
  if (Out.TooDeep || Node->getType().isNull())
    return number(0);
  if (Node->isGLValue())
    return address(Node);
  if (!isAggregate(Node->getType()))
    return scalar(Node);
  if (const auto *Cast = dyn_cast<CastExpr>(Node); Cast && Cast->getCastKind() == CK_LValueToRValue)
    return address(Cast->getSubExpr());
  if (const auto *Binary = dyn_cast<BinaryOperator>(Node))
    return binary(*Binary);
  return temporary(Node, /*Destroys=*/true);
}

void Lowering::discard(const Expr *Node) {
  if (Node->isGLValue())
    place(Node);
  else
    value(Node);
}

} // namespace mpilint
