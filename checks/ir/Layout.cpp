#include "checks/ir/Layout.h"

namespace mpilint::ir {

static TypeRef elementOf(TypeRef Whole) {
  llvm::StringRef Name = Whole->standardName();
  return Name == "complex" || Name == "array" ? Whole->Members->FirstArgument : Whole->Element;
}

static Leaf leafInRecord(const Record &Class, int64_t Offset) {
  auto LiesIn = [&](TypeRef Part, int64_t Start) {
    return Offset >= Start && Offset - Start < Part->Bytes.value_or(0);
  };
  for (VariableRef Field : Class.Fields) {
    if (!LiesIn(Field->Of, Field->Offset))
      continue;
    if (Field->IsBitField || Field->Of->Is == Type::Reference)
      return {};
    Leaf Found = leafAt(Field->Of, Offset - Field->Offset);
    Found.Member = Found.Member ? Found.Member : Field;
    return Found;
  }
  if (Class.IsDynamic)
    return {};
  for (const Record::Base &Each : Class.Bases)
    if (Each.Of->Members && !Each.Of->Members->IsEmpty && LiesIn(Each.Of, Each.Offset))
      return leafAt(Each.Of, Offset - Each.Offset);
  return {Leaf::Padding};
}

Leaf leafAt(TypeRef Whole, int64_t Offset) {
  if (!Whole || Offset < 0)
    return {};
  if (TypeRef Element = elementOf(Whole))
    return leafAt(Element, Offset);
  int64_t Size = Whole->Bytes.value_or(0);
  if (Size == 0)
    return {};
  Offset %= Size;
  if (Whole->isScalar())
    return {Offset == 0 ? Leaf::Scalar : Leaf::Inside, Whole};
  RecordRef Class = Whole->Members;
  if (!Class || Class->IsUnion || Class->HasFlexibleArray ||
      (Class->IsStandard && Class->Name != "pair"))
    return {};
  return leafInRecord(*Class, Offset);
}

std::optional<int64_t> restOfMember(TypeRef Whole, int64_t Offset) {
  const RecordRef Class = Whole ? innermostElement(Whole)->Members : nullptr;
  if (!Class || Class->IsUnion || Class->IsStandard || Class->HasFlexibleArray || Offset < 0 ||
      innermostElement(Whole)->Bytes.value_or(0) == 0)
    return std::nullopt;
  Offset %= *innermostElement(Whole)->Bytes;
  for (VariableRef Field : Class->Fields)
    if (const int64_t Rest = Field->Offset + Field->Of->Bytes.value_or(0) - Offset;
        Offset >= Field->Offset && Rest > 0)
      return restOfMember(Field->Of, Offset - Field->Offset).value_or(Rest);
  for (const Record::Base &Each : Class->Bases)
    if (std::optional<int64_t> Rest = Offset - Each.Offset < Each.Of->Bytes
                                          ? restOfMember(Each.Of, Offset - Each.Offset)
                                          : std::nullopt)
      return Rest;
  return std::nullopt;
}

std::optional<int64_t> runFrom(TypeRef Whole, int64_t Offset) {
  Whole = innermostElement(Whole);
  int64_t Size = Whole->Bytes.value_or(0);
  Leaf First = leafAt(Whole, Offset);
  if (Whole->Is != Type::Class || First.Is != Leaf::Scalar || Size == 0)
    return std::nullopt;
  Offset %= Size;
  int64_t Step = First.Of->Bytes.value_or(1);
  constexpr int MaxScalars = 1 << 16;
  for (int64_t End = Offset + Step, Seen = 0; End < Size && Seen < MaxScalars;
       End += Step, ++Seen) {
    Leaf Next = leafAt(Whole, End);
    if (Next.Is == Leaf::Unknown)
      return std::nullopt;
    if (Next.Is != Leaf::Scalar || Next.Of->Plain != First.Of->Plain)
      return End - Offset;
  }
  return std::nullopt;
}

bool sameRepresentation(const Target &Machine, TypeRef Scalar, Constant Datatype) {
  const ConstantInfo &Info = infoOf(Datatype);
  if (Info.Class == TypeClass::Raw || Info.Class == TypeClass::None)
    return true;
  if (Scalar->Bytes != Machine.sizeOf(Datatype))
    return false;
  if (Info.Class == TypeClass::Real || Info.Class == TypeClass::Complex)
    return Scalar->Is == Type::Real;
  if (Scalar->Is == Type::Real)
    return false;
  // Unlike C, Fortran keeps truth values and numbers apart.
  if (Info.IsFortran && infoOf(Scalar->Datatype).IsFortran &&
      (Info.Class == TypeClass::Logical) != (Scalar->Is == Type::Boolean))
    return false;
  if (Info.Class == TypeClass::Character || Info.Class == TypeClass::Logical ||
      Scalar->HasImpliedSign || Scalar->Is != Type::Integer)
    return true;
  return Scalar->AsScalar.Signed == (Info.Class == TypeClass::Signed);
}

} // namespace mpilint::ir
