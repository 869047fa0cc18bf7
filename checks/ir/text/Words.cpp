#include "checks/ir/text/Words.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"

using namespace llvm;

namespace mpilint::ir::text {

static_assert(HasMembers<Shape, 5>, "spell every member of Shape here");
/// By Shape::Kind.
static constexpr StringLiteral ShapePrefixes[] = {"none", "i", "bool", "f", "ptr"};
static constexpr StringLiteral UnsignedPrefix = "u";

bool isWordCharacter(char Each) {
  return isAlnum(Each) || Each == '_' || Each == '.' || Each == '-';
}

std::string mnemonicOf(const Instruction &Step) {
  bool HasOperator = Step.Does == Op::Binary && Step.Computes != Operator::None;
  return convertToSnakeFromCamelCase(HasOperator ? nameOf(Step.Computes) : nameOf(Step.Does));
}

std::optional<Instruction> instructionCalled(StringRef Mnemonic) {
  static const StringMap<Instruction> Known = [] {
    StringMap<Instruction> Table;
    auto Add = [&](const Instruction &Step) { Table[mnemonicOf(Step)] = Step; };
    for (size_t Each = 0; Each < enumeratorNames<Op>().size(); ++Each)
      Add({.Does = static_cast<Op>(Each)});
    for (size_t Each = 0; Each < enumeratorNames<Operator>().size(); ++Each)
      Add({.Does = Op::Binary, .Computes = static_cast<Operator>(Each)});
    return Table;
  }();
  auto Found = Known.find(Mnemonic);
  return Found == Known.end() ? std::nullopt : std::optional(Found->second);
}

bool jumps(Op Does) { return Does == Op::Jump || Does == Op::Branch || Does == Op::Aside; }

std::string spell(Shape Type) {
  bool IsUnsignedInt = Type.Is == Shape::Int && !Type.Signed;
  std::string Word(IsUnsignedInt ? UnsignedPrefix : ShapePrefixes[Type.Is]);
  if (Type.Bytes != 0)
    Word += utostr(8 * Type.Bytes);
  if (!Type.Signed && !IsUnsignedInt)
    Word += ".unsigned";
  if (Type.IsFileSized)
    Word += ".file";
  if (Type.Handle != HandleKind::None)
    Word += "." + nameOf(Type.Handle).str();
  return Word;
}

std::optional<Shape> shapeCalled(StringRef Word) {
  SmallVector<StringRef, 3> Parts(split(Word, '.'));
  StringRef Prefix = Parts.front().take_while(isAlpha);
  StringRef Width = Parts.front().drop_front(Prefix.size());
  Shape Type{.Is = Shape::Int, .Signed = Prefix != UnsignedPrefix};
  if (const auto *Found = find(ShapePrefixes, Prefix); Found != std::end(ShapePrefixes))
    Type.Is = static_cast<Shape::Kind>(Found - ShapePrefixes);
  else if (Type.Signed)
    return std::nullopt;

  unsigned Bits = 0;
  if (!Width.empty() && (Width.getAsInteger(10, Bits) || Bits % 8 != 0 || Bits / 8 > UINT8_MAX))
    return std::nullopt;
  Type.Bytes = Bits / 8;

  ArrayRef<StringRef> Kinds = enumeratorNames<HandleKind>();
  for (StringRef Suffix : drop_begin(Parts)) {
    if (Suffix == "unsigned")
      Type.Signed = false;
    else if (Suffix == "file")
      Type.IsFileSized = true;
    else if (const auto *Found = find(Kinds, Suffix); Found != Kinds.end())
      Type.Handle = static_cast<HandleKind>(Found - Kinds.begin());
    else
      return std::nullopt;
  }
  return Type;
}

} // namespace mpilint::ir::text
