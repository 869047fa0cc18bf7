//===- Types.cpp - Describing types and classes ---------------------------===//
#include "checks/frontend/clang/Ast.h"
#include "checks/frontend/clang/Unit.h"
#include "clang/AST/DeclTemplate.h"
using namespace clang;

namespace mpilint {

TypeRef ClangUnit::type(QualType Type) {
  return Type.isNull() ? nullptr : Form.refer<ir::Type>(Type.getAsOpaquePtr());
}

QualType typeOf(TypeRef Type) {
  return Type ? QualType::getFromOpaquePtr(Type.slot()->Origin) : QualType();
}

RecordRef ClangUnit::record(const RecordDecl *Class) {
  return Class ? Form.refer<ir::Record>(cast<RecordDecl>(Class->getCanonicalDecl())) : nullptr;
}

Shape ClangUnit::shapeOf(QualType Type) {
  if (Type.isNull() || Type->isDependentType())
    return {};
  auto [Entry, IsNew] = Shapes.try_emplace(Type.getTypePtr());
  Shape &Found = Entry->second;
  if (!IsNew)
    return Found;
  Found.Handle = Mpi.handleKindOf(Type);
  if (Type->isBooleanType())
    Found.Is = Shape::Bool;
  else if (Type->isIntegralOrEnumerationType() || Found.Handle != HandleKind::None)
    Found.Is = Shape::Int;
  else if (Type->isPointerType() || Type->isReferenceType() || Type->isNullPtrType())
    Found.Is = Shape::Pointer;
  else if (Type->isScalarType() || Type->isVectorType() || Type->isAtomicType())
    Found.Is = Shape::Real;
  else
    return Found;
  Found.Bytes = static_cast<uint8_t>(
      sizeOf(Context, Type->isReferenceType() ? QualType(Context.VoidPtrTy) : Type).value_or(0));
  Found.Signed = !Type->isUnsignedIntegerOrEnumerationType();
  Found.IsFileSized =
      Found.Bytes == 8 && (hasTypedef(Type, "MPI_Offset") || hasTypedef(Type, "MPI_Count") ||
                           hasTypedef(Type, "__off_t"));
  return Found;
}

static QualType elementOf(const ASTContext &Context, QualType Type) {
  if (const ArrayType *Array = Context.getAsArrayType(Type))
    return Array->getElementType();
  if (const auto *Complex = Type->getAs<ComplexType>())
    return Complex->getElementType();
  if (const auto *Vector = Type->getAs<VectorType>())
    return Vector->getElementType();
  StringRef Name = standardClassName(Type);
  return Name == "complex" || Name == "array" ? firstTypeArgument(Type->getAsCXXRecordDecl())
                                              : QualType();
}

static Constant datatypeFor(const ASTContext &Context, QualType Type) {
  Type = Context.getBaseElementType(Type);
  static constexpr std::pair<const char *, Constant> ByTypedef[] = {
      {"MPI_Aint", Mpi_AINT},     {"MPI_Offset", Mpi_OFFSET}, {"MPI_Count", Mpi_COUNT},
      {"int8_t", Mpi_INT8_T},     {"uint8_t", Mpi_UINT8_T},   {"int16_t", Mpi_INT16_T},
      {"uint16_t", Mpi_UINT16_T}, {"int32_t", Mpi_INT32_T},   {"uint32_t", Mpi_UINT32_T},
      {"int64_t", Mpi_INT64_T},   {"uint64_t", Mpi_UINT64_T}};
  for (auto [Name, Datatype] : ByTypedef)
    if (hasTypedef(Type, Name))
      return Datatype;
  if (Type->isAnyComplexType() || standardClassName(Type) == "complex") {
    QualType Element = elementOf(Context, Type);
    Constant Part = Element.isNull() ? Constant::None : datatypeFor(Context, Element);
    bool IsClass = Type->isRecordType();
    if (Part == Mpi_FLOAT)
      return IsClass ? Mpi_CXX_FLOAT_COMPLEX : Mpi_C_FLOAT_COMPLEX;
    if (Part == Mpi_DOUBLE)
      return IsClass ? Mpi_CXX_DOUBLE_COMPLEX : Mpi_C_DOUBLE_COMPLEX;
    return Constant::None;
  }
  const std::pair<QualType, Constant> Builtins[] = {
      {Context.CharTy, Mpi_CHAR},
      {Context.SignedCharTy, Mpi_SIGNED_CHAR},
      {Context.UnsignedCharTy, Mpi_UNSIGNED_CHAR},
      {Context.ShortTy, Mpi_SHORT},
      {Context.UnsignedShortTy, Mpi_UNSIGNED_SHORT},
      {Context.IntTy, Mpi_INT},
      {Context.UnsignedIntTy, Mpi_UNSIGNED},
      {Context.LongTy, Mpi_LONG},
      {Context.UnsignedLongTy, Mpi_UNSIGNED_LONG},
      {Context.LongLongTy, Mpi_LONG_LONG},
      {Context.UnsignedLongLongTy, Mpi_UNSIGNED_LONG_LONG},
      {Context.FloatTy, Mpi_FLOAT},
      {Context.DoubleTy, Mpi_DOUBLE},
      {Context.LongDoubleTy, Mpi_LONG_DOUBLE},
      {Context.BoolTy, Context.getLangOpts().CPlusPlus ? Mpi_CXX_BOOL : Mpi_C_BOOL}};
  for (auto [Builtin, Datatype] : Builtins)
    if (Context.hasSameUnqualifiedType(Type, Builtin))
      return Datatype;
  return Constant::None;
}

static ir::Type::Kind kindOf(QualType Type) {
  if (Type->isVoidType())
    return ir::Type::Void;
  if (Type->isBooleanType())
    return ir::Type::Boolean;
  if (Type->isIntegralOrEnumerationType())
    return ir::Type::Integer;
  if (Type->isRealFloatingType())
    return ir::Type::Real;
  if (Type->isAnyComplexType())
    return ir::Type::Complex;
  if (Type->isVectorType())
    return ir::Type::Lanes;
  if (Type->isPointerType())
    return ir::Type::Pointer;
  if (Type->isReferenceType())
    return ir::Type::Reference;
  if (Type->isScalarType())
    return ir::Type::OtherScalar;
  if (Type->isArrayType())
    return ir::Type::Array;
  return Type->isRecordType() ? ir::Type::Class : ir::Type::Opaque;
}

static ir::Type::Alias aliasOf(QualType Type) {
  static constexpr std::pair<llvm::StringLiteral, ir::Type::Alias> Known[] = {
      {"MPI_Offset", ir::Type::MpiOffset},  {"MPI_Aint", ir::Type::MpiAint},
      {"MPI_Count", ir::Type::MpiCount},    {"MPI_Fint", ir::Type::MpiFint},
      {"intptr_t", ir::Type::AddressSized}, {"uintptr_t", ir::Type::AddressSized},
      {"ptrdiff_t", ir::Type::AddressSized}};
  for (auto [Name, Alias] : Known)
    if (hasTypedef(Type, Name))
      return Alias;
  return ir::Type::NoAlias;
}

void ClangUnit::describe(const void *Origin, ir::Type &Into) {
  QualType Type = QualType::getFromOpaquePtr(Origin);
  Into.Plain = type(QualType(Type.getCanonicalType().getTypePtr(), 0));
  Into.Name = Form.refer<ir::Spelling>(Origin);
  Into.IsConst = Type.isConstQualified();
  if (const auto *Alias = Type->getAs<TypedefType>()) {
    Into.IsAlias = true;
    Into.IsProjectAlias = !Mpi.isForeign(Alias->getDecl()->getLocation());
    Into.Called = aliasOf(Type);
  }
  if (Type->isDependentType() || Type->isUndeducedType())
    return;
  Into.Is = kindOf(Type);
  Into.AsScalar = shapeOf(Type);
  Into.Bytes = sizeOf(Context, Type);
  Into.Pointee = type(Type->getPointeeType());
  Into.Members = record(Type->getAsRecordDecl());
  if (!Into.Members)
    Into.Element = type(elementOf(Context, Type));
  Into.Datatype = datatypeFor(Context, Type);
  Into.IsChar = Type->isCharType();
  Into.IsPlainChar = Context.hasSameUnqualifiedType(Type, Context.CharTy);
  Into.HasImpliedSign = Type->isEnumeralType() || Type->isAnyCharacterType();
  Into.IsScopedEnum = Type->isScopedEnumeralType();
  Into.IsMoved = Type->isRValueReferenceType();
  Into.IsTriviallyCopyable = Type.isTriviallyCopyableType(Context);
}

void ClangUnit::describe(const void *Origin, ir::Spelling &Into) {
  QualType Type = QualType::getFromOpaquePtr(Origin);
  PrintingPolicy Policy = Context.getPrintingPolicy();
  Policy.AnonymousTagLocations = false;
  std::string Written = Type.getUnqualifiedType().getAsString(Policy);
  std::string Plain = Type.getCanonicalType().getUnqualifiedType().getAsString(Policy);
  if (!Type->isBuiltinType())
    Into.Quoted = "'" + Written + "'";
  else if (Type->getAs<TypedefType>())
    Into.Quoted = "'" + Written + "' (" + Plain + ")";
  else
    Into.Quoted = "'" + Plain + "'";
  Into.Canonical = Type.getCanonicalType().getAsString();
}

void ClangUnit::describeClass(const CXXRecordDecl &Class, ir::Record &Into) {
  for (const CXXBaseSpecifier &Base : Class.bases())
    Into.Bases.push_back(
        {type(Base.getType()), Base.isVirtual() ? 0 : offsetOf(&Class, Base.getType())});
  // Listing the methods of a class loads them all from a precompiled header.
  if (Class.isPolymorphic())
    for (const CXXMethodDecl *Method : Class.methods())
      if (Method->isVirtual())
        Into.VirtualMethods.push_back(function(Method));
  Into.Destructor = function(destructorOf(Context.getCanonicalTagType(&Class)));
  Into.CallOperator = function(callOperatorOf(Class));
  Into.IsEmpty = Class.isEmpty();
  Into.IsDynamic = Class.isDynamicClass();
}

void ClangUnit::describe(const void *Origin, ir::Record &Into) {
  const auto *Declared = static_cast<const RecordDecl *>(Origin);
  if (Declared->getIdentifier())
    Into.Name = Declared->getName();
  Into.IsStandard = !standardClassName(dyn_cast<CXXRecordDecl>(Declared)).empty();
  Into.IsUnion = Declared->isUnion();
  if (const auto *Instance = dyn_cast<ClassTemplateSpecializationDecl>(Declared)) {
    ArrayRef<TemplateArgument> Arguments = Instance->getTemplateArgs().asArray();
    Into.FirstArgument = type(firstTypeArgument(Instance));
    if (!Arguments.empty() && Arguments.back().getKind() == TemplateArgument::Type)
      Into.LastArgument = type(Arguments.back().getAsType());
  }
  const RecordDecl *Definition = Declared->getDefinition();
  Into.IsValid = Definition && Definition->isCompleteDefinition() && !Definition->isInvalidDecl() &&
                 !Definition->isDependentContext();
  if (!Into.IsValid)
    return;
  for (const FieldDecl *Field : Definition->fields())
    Into.Fields.push_back(variable(Field));
  Into.HasFlexibleArray = Definition->hasFlexibleArrayMember();
  if (const auto *Class = dyn_cast<CXXRecordDecl>(Definition))
    describeClass(*Class, Into);
}

} // namespace mpilint
