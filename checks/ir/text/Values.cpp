#include "checks/ir/text/Values.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace mpilint::ir::text {

template <typename Entry> void ValueParser::requireDefinitionsOf() {
  for (auto &[Name, Each] : table<Entry>().ByLabel) {
    if (Each.IsDefined)
      continue;
    if constexpr (std::is_same_v<Entry, Function>)
      if ((Each.Is.slot()->Value.Proc = findProcedure(Name)))
        continue;
    In.failAt(Each.FirstLine, "no " + keywordOf<Entry>() + " is called @" + Name);
  }
}

void ValueParser::requireDefinitions() {
#define MPILINT_REQUIRE(Entry) requireDefinitionsOf<Entry>();
  MPILINT_IR_ENTRIES(MPILINT_REQUIRE)
#undef MPILINT_REQUIRE
}

void ValueParser::items(char Open, char Close, function_ref<void()> ReadOne) {
  In.expect(Open);
  if (In.take(Close))
    return;
  do
    ReadOne();
  while (In.take(','));
  In.expect(Close);
}

size_t ValueParser::choice(ArrayRef<StringRef> Names) {
  for (auto [Index, Name] : enumerate(Names))
    if (In.takeWord(Name))
      return Index;
  In.failExpecting("one of " + join(Names, ", "));
  return 0;
}

Reg ValueParser::registerNumber() {
  if (In.takeWord("null"))
    return NoReg;
  In.expect('%');
  return In.number<Reg>();
}

unsigned ValueParser::position() {
  if (In.isAtNumber())
    return In.number<unsigned>();
  StringRef Name = In.word("a label");
  if (!Positions.contains(Name))
    In.fail("this code has no label '" + Name + "'");
  return Positions.lookup(Name);
}

Constant ValueParser::constant() {
  StringRef Name = In.word("a constant of MPI");
  Constant Found = findConstant(Name);
  if (Found == Constant::None && Name != "null")
    In.fail("'" + Name + "' is no constant of MPI");
  return Found;
}

const Procedure *ValueParser::procedure() {
  StringRef Name = In.word("a procedure of MPI");
  const Procedure *Found = findProcedure(Name);
  if (!Found && Name != "null")
    In.fail("'" + Name + "' is no procedure of MPI");
  return Found;
}

Shape ValueParser::shape() {
  StringRef Name = In.word("a shape");
  std::optional<Shape> Found = shapeCalled(Name);
  if (!Found)
    In.fail("'" + Name + "' is no shape, such as i32, u8, f64 or ptr64");
  return Found.value_or(Shape());
}

Location ValueParser::location() {
  if (!In.isAtWordBefore(':') && In.takeWord("null"))
    return {};
  Position Where;
  StringRef File = In.word("a location");
  auto Path = Files.find(File);
  Where.File = Path == Files.end() ? File : StringRef(Path->second);
  In.expect(':');
  Where.Line = In.number<unsigned>();
  In.expect(':');
  Where.Column = In.number<unsigned>();
  Where.ExpansionLine = In.take('^') ? In.number<unsigned>() : Where.Line;
  Where.IsInMainFile = !In.take('*');
  unsigned Copy = In.take('#') ? In.number<unsigned>() : 1;
  Location &Known =
      Locations[{File, Where.Line, Where.Column, Where.ExpansionLine, Where.IsInMainFile, Copy}];
  if (!Known.isValid())
    Known = Form.addLocation(Where);
  return Known;
}

} // namespace mpilint::ir::text
