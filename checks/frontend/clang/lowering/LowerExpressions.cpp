#include "checks/frontend/clang/lowering/Lowering.h"
#include "checks/ir/Layout.h"
#include "clang/AST/RecordLayout.h"

using namespace clang;

namespace mpilint {

/// The operand of a node that changes nothing about it, if \p Node is one.
static const Expr *transparentOperand(const Expr *Node) {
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

int64_t Lowering::offsetOf(const FieldDecl *Field) const {
  const RecordDecl *Record = Field->getParent();
  return Record->isInvalidDecl() || !Record->isCompleteDefinition()
             ? 0
             : static_cast<int64_t>(Context.getFieldOffset(Field) / 8);
}

int64_t Lowering::offsetOf(const CXXRecordDecl *Class, QualType Base) const {
  const CXXRecordDecl *Parent = Base->getAsCXXRecordDecl();
  if (!Class || !Parent || Class->isInvalidDecl() || Parent->isInvalidDecl())
    return 0;
  const ASTRecordLayout &Layout = Context.getASTRecordLayout(Class);
  bool IsDirect = llvm::any_of(Class->bases(), [&](const CXXBaseSpecifier &Each) {
    return !Each.isVirtual() && Context.hasSameUnqualifiedType(Each.getType(), Base);
  });
  return (IsDirect ? Layout.getBaseClassOffset(Parent) : Layout.getVBaseClassOffset(Parent))
      .getQuantity();
}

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
    return compute({.Does = Op::Unknown, .Type = LongShape, .Node = Node});
  auto Known = Bound.find(Array->getSizeExpr());
  Reg Length = Known != Bound.end() && Known->second < NextRegister ? Known->second
                                                                    : value(Array->getSizeExpr());
  return compute({.Does = Op::Binary,
                  .Type = LongShape,
                  .From = LongShape,
                  .A = Length,
                  .B = sizeInBytes(Array->getElementType(), Node),
                  .Imm = BO_Mul});
}

Reg Lowering::self() {
  if (InitializedObject != NoReg)
    return InitializedObject;
  if (!CapturedThis)
    return Out->This != NoReg
               ? Out->This
               : compute({.Does = Op::Unknown, .Type = Unit.shapeOf(Context.VoidPtrTy)});
  Reg Field = offset(Out->This, offsetOf(CapturedThis));
  return CapturedThis->getType()->isPointerType()
             ? compute({.Does = Op::Load,
                        .Type = Unit.shapeOf(CapturedThis->getType()),
                        .A = Field,
                        .Decl = CapturedThis})
             : Field;
}

Lowering::Place Lowering::member(Reg Object, const FieldDecl *Field, const Expr *Node) {
  Reg Where = offset(Object, offsetOf(Field));
  if (Field->isBitField())
    return {compute({.Does = Op::Unknown, .Type = Unit.shapeOf(Field->getType()), .Node = Node}),
            false};
  if (Field->getType()->isReferenceType())
    Where = compute(
        {.Does = Op::Load, .Type = Unit.shapeOf(Field->getType()), .A = Where, .Decl = Field});
  return {Where, true, Field};
}

Lowering::Place Lowering::variable(const ValueDecl *Named, const Expr *Node) {
  if (auto Known = Variables.find(Named);
      Known != Variables.end() && Known->second.Where < NextRegister)
    return Known->second;
  if (const FieldDecl *Field = Captures.lookup(Named))
    return {member(Out->This, Field, Node).Where};
  if (const auto *Binding = dyn_cast<BindingDecl>(Named); Binding && Binding->getBinding())
    return place(Binding->getBinding());
  if (const auto *Callee = dyn_cast<FunctionDecl>(Named))
    return {constant(Unit.addressOf(Callee))};
  const auto *Variable = dyn_cast<VarDecl>(Named);
  if (!Variable || !Variable->hasGlobalStorage() || Variable->getType()->isReferenceType())
    return {unknown(Node)};
  return {compute({.Does = Op::Global, .Decl = Variable->getCanonicalDecl()}), true, Variable};
}

Reg Lowering::element(Reg Base, Reg Index, QualType Type, int64_t Sign, const Expr *Node) {
  std::optional<int64_t> Size = Type->isVoidType() ? 1 : sizeOf(Context, Type);
  if (!Size)
    Index = compute({.Does = Op::Binary,
                     .Type = LongShape,
                     .From = LongShape,
                     .A = Index,
                     .B = sizeInBytes(Type, Node),
                     .Imm = BO_Mul});
  return compute(
      {.Does = Op::Offset, .A = Base, .B = Index, .Imm = Sign * Size.value_or(1), .Node = Node});
}

Lowering::Place Lowering::place(const Expr *Node) {
  Deeper Guard(*this);
  if (Out->TooDeep)
    return {unknown(Node)};
  if (const Expr *Inner = transparentOperand(Node))
    return place(Inner);
  if (Unit.isCorrectedTypo(*Node)) {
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
        compute({.Does = Op::Declare, .A = sizeInBytes(Node->getType(), Node), .Node = Node});
    initialize(Object, Node->getType(), Compound->getInitializer());
    return {Object};
  } else if (isa<StringLiteral>(Node)) {
    return {compute({.Does = Op::Literal, .Node = Node})};
  } else if (isa<CallExpr, RecoveryExpr>(Node)) {
    return {call(*Node)};
  }
  auto Known = Bound.find(Node);
  return {Known != Bound.end() ? Known->second : unknown(Node)};
}

Reg Lowering::address(const Expr *Node) {
  if (!Node->isGLValue())
    return isAggregate(Node->getType()) ? value(Node) : temporary(Node, /*Destroys=*/false);
  Place Found = place(Node);
  if (Found.InMemory)
    return Found.Where;
  if (auto Home = Mirrored.find(Found.Decl); Home != Mirrored.end()) {
    store(Home->second, Found.Where, Node->getType(), nullptr);
    return Home->second.Where;
  }
  Reg Copy = compute({.Does = Op::Declare, .A = sizeInBytes(Node->getType(), Node), .Node = Node});
  store({Copy}, Found.Where, Node->getType(), nullptr);
  return Copy;
}

Reg Lowering::load(Place From, const Expr *Node) {
  if (!From.InMemory)
    return compute({.Does = Op::Move, .A = From.Where, .Node = Node});
  if (isAggregate(Node->getType()))
    return From.Where;
  return compute({.Does = Op::Load,
                  .Type = Unit.shapeOf(Node->getType()),
                  .A = From.Where,
                  .Node = Node,
                  .Decl = From.Decl});
}

void Lowering::store(Place To, Reg Stored, QualType Type, const Stmt *Node) {
  if (!To.InMemory)
    emit({.Does = Op::Move, .Dst = To.Where, .A = Stored});
  else if (isAggregate(Type))
    emit({.Does = Op::Copy,
          .A = To.Where,
          .B = Stored,
          .Imm = sizeOf(Context, Type).value_or(0),
          .Node = Node});
  else
    emit({.Does = Op::Store,
          .Type = Unit.shapeOf(Type),
          .A = To.Where,
          .B = Stored,
          .Node = Node,
          .Decl = To.Decl});
}

Reg Lowering::convert(Reg Operand, QualType From, QualType To, const Expr *Node) {
  Shape Old = Unit.shapeOf(From), New = Unit.shapeOf(To);
  if (Old.Is == New.Is &&
      (Old.Is != Shape::Int || (Old.Bytes == New.Bytes && Old.Signed == New.Signed)))
    return Operand;
  return compute({.Does = Op::Convert, .Type = New, .From = Old, .A = Operand, .Node = Node});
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
    return compute(
        {.Does = Op::View, .A = Pointer, .Imm = GainsType, .Node = GainsType ? &Cast : Operand});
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

Reg Lowering::arithmetic(BinaryOperatorKind Kind, Reg Left, QualType LeftType, Reg Right,
                         QualType RightType, const Expr *Node) {
  bool LeftPoints = LeftType->isPointerType(), RightPoints = RightType->isPointerType();
  if (BinaryOperator::isAdditiveOp(Kind) && LeftPoints != RightPoints)
    return LeftPoints
               ? element(Left, Right, LeftType->getPointeeType(), Kind == BO_Add ? 1 : -1, Node)
               : element(Right, Left, RightType->getPointeeType(), 1, Node);
  bool Compares = BinaryOperator::isComparisonOp(Kind);
  Shape Operands = Unit.shapeOf(LeftType);
  Reg Result = compute({.Does = Op::Binary,
                        .Type = Compares     ? IntShape
                                : LeftPoints ? LongShape
                                             : Operands,
                        .From = Operands,
                        .A = Left,
                        .B = Right,
                        .Imm = Kind,
                        .Node = Node});
  if (Compares || !LeftPoints)
    return Result;
  return compute({.Does = Op::Binary,
                  .Type = LongShape,
                  .From = LongShape,
                  .A = Result,
                  .B = number(sizeOf(Context, LeftType->getPointeeType()).value_or(1)),
                  .Imm = BO_Div});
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
    return compute({.Does = Op::Negate, .Type = Type, .A = value(Operand), .Node = &Unary});
  case UO_Not:
    Result = value(Operand);
    return compute({.Does = Op::Binary,
                    .Type = Type,
                    .From = Type,
                    .A = Result,
                    .B = number(-1),
                    .Imm = BO_Xor});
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
  beginRegion(Node);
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
  if (Unit.isCorrectedTypo(*Node))
    return place(Node).Where;
  Constant Name = Unit.Mpi.constantOf(Node);
  const ConstantInfo &Named = infoOf(Name);
  if (Named.Handle != HandleKind::None || Named.IsSpecialPointer)
    return constant({.Source = Node, .Is = Value::Handle, .Name = Name});
  const auto *Trait = dyn_cast<UnaryExprOrTypeTraitExpr>(Node);
  if (Trait && Trait->getKind() == UETT_SizeOf && Trait->getTypeOfArgument()->isVariableArrayType())
    return sizeInBytes(Trait->getTypeOfArgument(), Node);
  if (Expr::EvalResult Folded;
      (Name != Constant::None ||
       isa<IntegerLiteral, CharacterLiteral, CXXBoolLiteralExpr, UnaryExprOrTypeTraitExpr,
           OffsetOfExpr, DeclRefExpr, MemberExpr, TypeTraitExpr, SizeOfPackExpr, CXXNoexceptExpr>(
           Node)) &&
      !Node->isValueDependent() && Node->EvaluateAsInt(Folded, Context) &&
      Folded.Val.getInt().getBitWidth() <= 64)
    return constant({.Amount = Folded.Val.getInt().extOrTrunc(64).getSExtValue(),
                     .Source = Node,
                     .Is = Value::Number,
                     .Name = Name});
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
    return constant({.Source = Node, .Is = Value::Number});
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
    addTraits(Exits);
    emit({.Does = Op::Halt, .Node = Node});
  }
  auto Known = Bound.find(Node);
  return Known != Bound.end() ? Known->second : unknown(Node);
}

Reg Lowering::value(const Expr *Node) {
  Deeper Guard(*this);
  if (Out->TooDeep || Node->getType().isNull())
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
