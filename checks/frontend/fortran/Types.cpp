//===- Types.cpp - Fortran's types in the instruction form ----------------===//
// A string is an array of characters, and what has no known type is void.
//===----------------------------------------------------------------------===//
#include "checks/frontend/fortran/Unit.h"

using namespace llvm;

namespace mpilint::fortran {

namespace {
struct Intrinsic {
  Type::Kind Is;
  int64_t Bytes;
  StringLiteral Name;
  Constant Datatype;
};
} // namespace

static constexpr Intrinsic Intrinsics[] = {
    {Type::Integer, 1, "integer(kind=1)", Mpi_INTEGER1},
    {Type::Integer, 2, "integer(kind=2)", Mpi_INTEGER2},
    {Type::Integer, 4, "integer", Mpi_INTEGER},
    {Type::Integer, 8, "integer(kind=8)", Mpi_INTEGER8},
    {Type::Real, 4, "real", Mpi_REAL},
    {Type::Real, 8, "double precision", Mpi_DOUBLE_PRECISION},
    {Type::Complex, 8, "complex", Mpi_COMPLEX},
    {Type::Complex, 16, "complex(kind=8)", Mpi_DOUBLE_COMPLEX},
    {Type::Logical, 4, "logical", Mpi_LOGICAL},
    {Type::Character, 1, "character", Mpi_CHARACTER},
    {Type::Address, 8, "type(c_ptr)", Constant::None}};

TypeRef Unit::addType(ir::Type Made, const std::string &Name) {
  Made.Name = Form.add(ir::Spelling{"'" + Name + "'", Name});
  const TypeRef Added = Form.add(Made);
  if (!Made.Plain)
    Added.slot()->Value.Plain = Added;
  return Added;
}

TypeRef Unit::arrayOf(TypeRef Element, std::optional<int64_t> Count) {
  const std::pair Key(Element, Count.value_or(-1));
  if (TypeRef Known = Arrays.lookup(Key))
    return Known;
  ir::Type Made{.Is = ir::Type::Array, .Element = Element, .Datatype = Element->Datatype};
  if (int64_t Bytes = 0; Count && Element->Bytes && !MulOverflow(*Count, *Element->Bytes, Bytes))
    Made.Bytes = Bytes;
  const std::string Name = Element->Name->Canonical;
  return Arrays[Key] = addType(Made, Element->IsChar ? Name : Name + " array");
}

RecordRef Unit::record(const Derived &Layout) {
  if (RecordRef Known = Records.lookup(&Layout))
    return Known;
  const RecordRef Made = Records[&Layout] =
      Form.add(ir::Record{.Name = Layout.Name.str(), .IsValid = true});
  // A member's type may be this one's, so the list is made apart.
  std::vector<VariableRef> Fields;
  for (const Entity *Each : Layout.Components)
    Fields.push_back(variable(*Each));
  Made.slot()->Value.Fields = std::move(Fields);
  return Made;
}

static ir::Type scalarOf(Type Of) {
  const auto Bytes = static_cast<uint8_t>(Of.Bytes);
  switch (Of.Is) {
  case Type::Integer:
    return {.Is = ir::Type::Integer,
            .AsScalar = {.Is = Shape::Int, .Bytes = Bytes, .Handle = Of.Handle}};
  case Type::Character:
    return {.Is = ir::Type::Integer,
            .AsScalar = {Shape::Int, 1},
            .IsChar = true,
            .IsPlainChar = true,
            .HasImpliedSign = true};
  case Type::Logical:
    return {.Is = ir::Type::Boolean, .AsScalar = {Shape::Bool, Bytes}};
  case Type::Real:
    return {.Is = ir::Type::Real, .AsScalar = {Shape::Real, Bytes}};
  case Type::Complex:
    return {.Is = ir::Type::Complex, .AsScalar = {Shape::Real, Bytes}};
  case Type::Address:
    return {.Is = ir::Type::OtherScalar, .AsScalar = {Shape::Pointer, Bytes}};
  default:
    return {.Is = Of.Is == Type::Structure ? ir::Type::Class : ir::Type::Void};
  }
}

static std::string nameOf(Type Of) {
  if (Of.Is == Type::Structure)
    return ("type(" + Of.Of->Name + ")").str();
  static constexpr StringLiteral Kinds[] = {"type(*)", "integer", "real", "complex", "logical"};
  const int64_t Kind = Of.Is == Type::Complex ? Of.Bytes / 2 : Of.Bytes;
  return Kinds[Of.Is].str() + (Kind ? "(kind=" + std::to_string(Kind) + ")" : "");
}

TypeRef Unit::type(Type Of) {
  if (Of.Is == Type::Character && Of.Bytes != 1)
    return arrayOf(type({Type::Character, 1}), Of.Bytes ? std::optional(Of.Bytes) : std::nullopt);
  const std::tuple Key(Of.Is, Of.Bytes, Of.Of, Of.Handle);
  if (const auto Known = Types.find(Key); Known != Types.end())
    return Known->second;
  ir::Type Made = scalarOf(Of);
  if (Of.Bytes)
    Made.Bytes = Of.Bytes;
  if (Of.Is == Type::Complex)
    Made.Element = type({Type::Real, Of.Bytes / 2});
  if (Of.Handle != HandleKind::None)
    Made.Plain = type({Of.Is, Of.Bytes});
  const Intrinsic *Row = find_if(Intrinsics, [&](const Intrinsic &Each) {
    return Each.Is == Of.Is && Each.Bytes == Of.Bytes;
  });
  const bool IsListed = Row != std::end(Intrinsics);
  Made.Datatype = IsListed ? Row->Datatype : Constant::None;
  const TypeRef Added = Types[Key] = addType(Made, IsListed ? Row->Name.str() : nameOf(Of));
  if (Of.Of)
    Added.slot()->Value.Members = record(*Of.Of);
  return Added;
}

TypeRef Unit::elementType(const Entity &Named) {
  Type Of = Named.Of;
  Of.Handle = Usage.handleKindOf(Named);
  return type(Of);
}

TypeRef Unit::elementType(const Expr &Value) {
  const Entity *Named = lastEntityOf(&Value);
  Type Of = Value.Of;
  if (Of.Is == Type::Integer && Of.Handle == HandleKind::None)
    Of.Handle = Named ? Usage.handleKindOf(*Named) : infoOf(Value.Spells).Handle;
  return type(Of);
}

TypeRef Unit::pointerTo(TypeRef Pointee, bool IsConst) {
  Pointee = ir::innermostElement(Pointee);
  if (TypeRef Known = Pointers.lookup({Pointee, IsConst}))
    return Known;
  TypeRef Target = Pointee;
  if (IsConst) {
    Target = Form.add(*Pointee);
    Target.slot()->Value.IsConst = true;
    // A type that refers to itself may not have its members yet.
    for (const auto &[Key, Each] : Types)
      if (Each == Pointee && std::get<const Derived *>(Key))
        Target.slot()->Value.Members = record(*std::get<const Derived *>(Key));
  }
  return Pointers[{Pointee, IsConst}] = addType({.Is = ir::Type::Pointer,
                                                 .AsScalar = Form.Machine.pointer(),
                                                 .Bytes = AddressBytes,
                                                 .Pointee = Target},
                                                Pointee->Name->Canonical);
}

TypeRef Unit::storageType(const Entity &Named) {
  const TypeRef Element = elementType(Named);
  TypeRef Whole = Element;
  if (Named.isIndirect()) {
    ir::Type Descriptor = *pointerTo(Element);
    Descriptor.Bytes = descriptorBytes(Named);
    Whole = Form.add(Descriptor);
  } else if (!Named.isScalar()) {
    Whole = arrayOf(Element, elementsOf(Named));
  }
  if (Named.Kept != Entity::Dummy || isPassedByValue(Named))
    return Whole;
  // What a pointer among its components leads to may change all the same.
  return pointerTo(Whole, Named.Of.Is != Type::Structure && !Named.isIndirect() &&
                              (Named.IsIn || !Usage.of(Named).IsChanged));
}

Shape Unit::shapeOf(const Expr &Value) {
  return Value.Of.isSimple() ? elementType(Value)->AsScalar : IntShape;
}

} // namespace mpilint::fortran
