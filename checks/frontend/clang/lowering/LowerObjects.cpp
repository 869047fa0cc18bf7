//===- LowerObjects.cpp - Making and destroying objects -------------------===//
#include "checks/frontend/clang/lowering/Lowering.h"
#include "checks/ir/Budgets.h"

using namespace clang;

namespace mpilint {

Reg Lowering::temporary(const Expr *Node, bool Destroys) {
  QualType Type = Node->getType();
  Reg Object = compute({.Does = Op::Declare, .A = sizeInBytes(Type, Node), .Node = node(Node)});
  initialize(Object, Type, Node);
  if (Destroys)
    Cleanups.push_back({{Object}, Type, destructorOf(Type) != nullptr});
  return Object;
}

void Lowering::initializeList(Reg Object, QualType Type, const Expr &List,
                              ArrayRef<const Expr *> Inits) {
  emit({.Does = Op::Zero, .A = Object, .Imm = sizeOf(Context, Type).value_or(0)});
  SmallVector<std::pair<int64_t, QualType>> Slots;
  const RecordDecl *Record = Type->getAsRecordDecl();
  if (const ArrayType *Array = Context.getAsArrayType(Type)) {
    int64_t Stride = sizeOf(Context, Array->getElementType()).value_or(0);
    for (int64_t Position = 0; Position < std::ssize(Inits) && Inits.size() <= budget::Cells / 2;
         ++Position)
      Slots.emplace_back(Position * Stride, Array->getElementType());
  } else if (Record && !Record->isUnion()) {
    if (const auto *Class = dyn_cast<CXXRecordDecl>(Record))
      for (const CXXBaseSpecifier &Base : Class->bases())
        Slots.emplace_back(offsetOf(Class, Base.getType()), Base.getType());
    for (const FieldDecl *Field : Record->fields())
      if (!Field->isUnnamedBitField())
        Slots.emplace_back(offsetOf(Field), Field->isBitField() ? QualType() : Field->getType());
  }
  const auto *Braces = dyn_cast<InitListExpr>(&List);
  const Expr *Filler = Braces ? Braces->getArrayFiller() : nullptr;
  if (Slots.size() < Inits.size() ||
      (Filler && Context.getBaseElementType(Type)->getAsCXXRecordDecl() &&
       !Type.isPODType(Context)))
    emit({.Does = Op::Forget, .A = Object});
  for (auto [Slot, Init] : llvm::zip(Slots, Inits)) {
    if (!Init || Slot.second.isNull() || isa<ImplicitValueInitExpr>(Init))
      continue;
    Reg Outer = InitializedObject;
    InitializedObject = isa<CXXDefaultInitExpr>(Init) ? Object : Outer;
    initialize(offset(Object, Slot.first), Slot.second, Init);
    InitializedObject = Outer;
  }
}

void Lowering::construct(Reg Object, const CXXConstructExpr &Construct) {
  const CXXConstructorDecl *Constructor = Construct.getConstructor();
  QualType Type = Construct.getType();
  int64_t Size = sizeOf(Context, Type).value_or(0);
  if (Construct.requiresZeroInitialization())
    emit({.Does = Op::Zero, .A = Object, .Imm = Size});
  if (Construct.isElidable())
    if (const auto *Source = dyn_cast<MaterializeTemporaryExpr>(Construct.getArg(0)))
      return initialize(Object, Type, Source->getSubExpr());
  if (Constructor->isTrivial()) {
    if (Construct.getNumArgs() == 1)
      store({Object}, value(Construct.getArg(0)), Type, &Construct);
    return;
  }
  int64_t Stride =
      std::max<int64_t>(sizeOf(Context, Context.getBaseElementType(Type)).value_or(1), 1);
  if (Size / Stride > budget::ConstructedElements || Size == 0) {
    emit({.Does = Op::Forget, .A = Object});
    return;
  }
  for (int64_t At = 0; At < Size; At += Stride)
    emitCall({.Node = node(&Construct),
              .Loc = locationOf(Construct.getBeginLoc()),
              .Callee = Unit.function(Constructor),
              .This = offset(Object, At),
              .Returns = Unit.type(Context.VoidTy)},
             {Construct.getArgs(), Construct.getNumArgs()});
}

void Lowering::initialize(Reg Object, QualType Type, const Expr *Init) {
  Deeper Guard(*this);
  if (Out.TooDeep)
    return;
  if (isDependent(Init)) {
    callDependent(*Init, Object);
    return;
  }
  if (Type->isReferenceType() || !isAggregate(Type))
    return store({Object}, Type->isReferenceType() ? address(Init) : value(Init), Type, nullptr);
  Init = Init->IgnoreParens();
  const auto *Cast = dyn_cast<CastExpr>(Init);
  const auto *List = dyn_cast<InitListExpr>(Init);
  if (const auto *Full = dyn_cast<FullExpr>(Init)) {
    size_t Kept = Cleanups.size();
    initialize(Object, Type, Full->getSubExpr());
    popCleanups(Kept, Init);
  } else if (const auto *Temporary = dyn_cast<CXXBindTemporaryExpr>(Init)) {
    initialize(Object, Type, Temporary->getSubExpr());
  } else if (const auto *Default = dyn_cast<CXXDefaultInitExpr>(Init)) {
    initialize(Object, Type, Default->getExpr());
  } else if (const auto *Argument = dyn_cast<CXXDefaultArgExpr>(Init)) {
    initialize(Object, Type, Argument->getExpr());
  } else if (Cast && llvm::is_contained({CK_NoOp, CK_ConstructorConversion,
                                         CK_UserDefinedConversion, CK_LValueToRValue},
                                        Cast->getCastKind())) {
    initialize(Object, Type, Cast->getSubExpr());
  } else if (Init->isGLValue() && !isa<StringLiteral>(Init)) {
    store({Object}, address(Init), Type, Init);
  } else if (List && List->isSemanticForm() &&
             (List->isTransparent() || List->isStringLiteralInit())) {
    initialize(Object, Type, List->getInit(0));
  } else if (List) {
    initializeList(Object, Type, *List, {List->getInits(), List->getNumInits()});
  } else if (const auto *Construct = dyn_cast<CXXConstructExpr>(Init)) {
    construct(Object, *Construct);
  } else if (const auto *Lambda = dyn_cast<LambdaExpr>(Init)) {
    initializeList(Object, Type, *Lambda,
                   {Lambda->capture_init_begin(), Lambda->capture_init_end()});
  } else if (const auto *Items = dyn_cast<CXXStdInitializerListExpr>(Init)) {
    store({Object}, address(Items->getSubExpr()), Context.VoidPtrTy, nullptr);
    const ConstantArrayType *Array = Context.getAsConstantArrayType(Items->getSubExpr()->getType());
    store({offset(Object, Unit.shapeOf(Context.VoidPtrTy).Bytes)},
          number(Array ? Array->getSExtSize() : 0), Context.getSizeType(), nullptr);
  } else if (const auto *Choice = dyn_cast<ConditionalOperator>(Init)) {
    choose(Init, Choice->getCond(), [&](bool Holds) {
      initialize(Object, Type, Holds ? Choice->getTrueExpr() : Choice->getFalseExpr());
      return Object;
    });
  } else if (const CXXNewExpr *New = Unit.allocationBy(*Init)) {
    store({Object}, allocate(*New), Context.VoidPtrTy, nullptr);
  } else if (isa<CallExpr, RecoveryExpr>(Init)) {
    call(*Init, Object);
  } else if (isa<ImplicitValueInitExpr>(Init)) {
    emit({.Does = Op::Zero, .A = Object, .Imm = sizeOf(Context, Type).value_or(0)});
  } else {
    if (isa<BinaryOperator, CXXThrowExpr, CoroutineSuspendExpr>(Init))
      scalar(Init);
    emit({.Does = Op::Forget, .A = Object});
  }
}

void Lowering::initializeMembers(const CXXConstructorDecl &Constructor) {
  for (const CXXCtorInitializer *Each : Constructor.inits()) {
    Reg Free = NextRegister;
    size_t Kept = Cleanups.size();
    const Expr *Init = Each->getInit();
    // After an error, its arguments may be left as a bare list.
    if (Init->getType().isNull())
      continue;
    const FieldDecl *Field = Each->getMember();
    if (Field && !Field->isBitField() && !isAggregate(Field->getType()) &&
        !Field->getType()->isReferenceType())
      store(member(Out.This, Field, Init), value(Init), Field->getType(), Init);
    else if (Field && !Field->isBitField())
      initialize(offset(Out.This, offsetOf(Field)), Field->getType(), Init);
    else if (Each->isBaseInitializer())
      initialize(
          offset(Out.This, offsetOf(Constructor.getParent(), QualType(Each->getBaseClass(), 0))),
          Init->getType(), Init);
    else if (Each->isDelegatingInitializer())
      initialize(Out.This, Init->getType(), Init);
    popCleanups(Kept, Init);
    NextRegister = Free;
  }
}

void Lowering::destroy(Reg Object, QualType Type, const Stmt *Node) {
  const CXXDestructorDecl *Destructor = destructorOf(Type);
  int64_t Size = sizeOf(Context, Type).value_or(0);
  int64_t Stride = sizeOf(Context, Context.getBaseElementType(Type)).value_or(0);
  if (!Destructor || Stride == 0 || Size / Stride > budget::ConstructedElements)
    return;
  Reg Free = NextRegister;
  // The library's own destructor is only modelled, and so cannot run that of the project.
  if (QualType Owned = objectOwnedBy(Type); !Owned.isNull() && Node) {
    deleteObject(compute({.Does = Op::Load, .Type = Unit.shapeOf(Context.VoidPtrTy), .A = Object}),
                 Owned, Node);
    NextRegister = Free;
    return;
  }
  for (int64_t At = Size - Stride; At >= 0; At -= Stride)
    emitCall({.Loc = locationOf(Node ? Node->getEndLoc() : Destructor->getLocation()),
              .Callee = Unit.function(Destructor),
              .This = offset(Object, At),
              .Returns = Unit.type(Context.VoidTy)},
             {});
  NextRegister = Free;
}

void Lowering::destroyMembers(const CXXRecordDecl &Class) {
  if (Class.isUnion())
    return;
  auto Fields = llvm::to_vector(Class.fields());
  for (const FieldDecl *Field : llvm::reverse(Fields))
    if (destructorOf(Field->getType()))
      destroy(offset(Out.This, offsetOf(Field)), Field->getType(), Function->getBody());
  for (const CXXBaseSpecifier &Base : llvm::reverse(Class.bases()))
    if (!Base.isVirtual())
      destroy(offset(Out.This, offsetOf(&Class, Base.getType())), Base.getType(),
              Function->getBody());
}

Reg Lowering::allocate(const CXXNewExpr &New) {
  QualType Type = New.getAllocatedType();
  if (New.getOperatorNew() && New.getOperatorNew()->isReservedGlobalPlacementOperator())
    return value(New.getPlacementArg(0));
  Reg Bytes = sizeInBytes(Type, &New);
  if (std::optional<const Expr *> Length = New.getArraySize())
    Bytes = compute(Operator::Multiply, LongShape, value(*Length), Bytes);
  Reg Object = compute({.Does = Op::Allocate, .A = Bytes, .Node = node(&New)});
  const Expr *Init = New.getInitializer();
  if (Init && !New.isArray())
    initialize(Object, Type, Init);
  else if (Init && isa<ImplicitValueInitExpr>(Init))
    emit({.Does = Op::Zero, .A = Object, .Imm = Range::Max / 4});
  else if (Init)
    emit({.Does = Op::Forget, .A = Object});
  return Object;
}

void Lowering::deleteObject(Reg Object, QualType Type, const Stmt *Node) {
  Label IsNull = newLabel();
  beginRegion({.Is = Region::Choice}, Node);
  emit({.Does = Op::Branch, .A = Object, .Imm = IsNull, .Node = node(Node)});
  if (const CXXDestructorDecl *Destructor = destructorOf(Type); Destructor->isVirtual())
    emitCall({.Loc = locationOf(Node->getEndLoc()),
              .Callee = Unit.function(Destructor),
              .This = Object,
              .IsVirtual = true,
              .Returns = Unit.type(Context.VoidTy)},
             {});
  else
    destroy(Object, Type, Node);
  bind(IsNull);
  endRegion();
  emit({.Does = Op::Release, .A = Object, .Node = node(Node)});
}

void Lowering::release(const CXXDeleteExpr &Delete) {
  Reg Object = value(Delete.getArgument());
  QualType Type = Delete.getDestroyedType();
  const bool HasDestructor = !Type.isNull() && destructorOf(Type);
  if (HasDestructor && !Delete.isArrayForm())
    return deleteObject(Object, Type, &Delete);
  if (HasDestructor)
    emit({.Does = Op::Forget, .A = Object});
  emit({.Does = Op::Release, .A = Object, .Node = node(&Delete)});
}

} // namespace mpilint
