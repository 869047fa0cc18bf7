//===- Print.cpp - From a module to its text ------------------------------===//
// Entries and locations get their labels at first mention, so the text does not
// depend on where they lie in memory or on the front end's numbers.
//===----------------------------------------------------------------------===//
#include "checks/ir/Regions.h"
#include "checks/ir/text/Text.h"
#include "checks/ir/text/Words.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Path.h"
#include <set>

using namespace llvm;

namespace mpilint::ir::text {
namespace {

/// Entries of a few words, whose identity does not matter, stand where they are used.
template <typename Entry>
constexpr bool IsInline = is_one_of<Entry, Names, Spelling, Syntax>::value;

std::string quote(StringRef Text) {
  std::string Quoted;
  raw_string_ostream OS(Quoted);
  OS << '"';
  printEscapedString(Text, OS);
  OS << '"';
  return Quoted;
}

std::string listOf(ArrayRef<std::string> Items) { return "[" + join(Items, ", ") + "]"; }

/// For the members that follow an operand, if there are any.
std::string inBraces(StringRef Members) {
  return Members.empty() ? "" : " {" + Members.ltrim().str() + "}";
}

/// Hands out "name", "name.2", "name.3".
class Labels {
public:
  std::string next(StringRef Stem, bool AlwaysNumbered) {
    unsigned Count = ++Uses[Stem];
    return Count == 1 && !AlwaysNumbered ? Stem.str() : Stem.str() + "." + utostr(Count);
  }

private:
  StringMap<unsigned> Uses;
};

class Printer {
public:
  explicit Printer(const Module &Form) : Form(Form) {}
  std::string run();

private:
  struct Table {
    Labels Given;
    std::string Lines;
  };

  template <Meaning Means = Meaning::Plain, typename Value> std::string value(const Value &Any) {
    if constexpr (requires { Any.has_value(); }) {
      return Any ? value<Means>(*Any) : "null";
    } else if constexpr (requires { text(Any); } && Means == Meaning::Plain) {
      return text(Any);
    } else if constexpr (requires { std::begin(Any); }) {
      std::vector<std::string> Items;
      for (const auto &Each : Any)
        Items.push_back(value<Means>(Each));
      return listOf(Items);
    } else if constexpr (Means == Meaning::Register) {
      return Any == NoReg ? "null" : "%" + utostr(Any);
    } else if constexpr (Means == Meaning::Label) {
      return position(Any);
    } else {
      static_assert(Means == Meaning::TraitSet, "there is no way to print this type");
      return traits(Any);
    }
  }

  template <std::integral Number> std::string text(Number Any) {
    if constexpr (std::is_same_v<Number, bool>)
      return Any ? "true" : "false";
    else
      return std::to_string(Any);
  }
  template <typename Enum>
    requires std::is_enum_v<Enum>
  std::string text(Enum Any) {
    return nameOf(Any).str();
  }
  template <typename Struct>
    requires IsDescribed<Struct>
  std::string text(const Struct &Any) {
    return "{" + StringRef(members(Any)).ltrim().str() + "}";
  }
  template <typename Entry> std::string text(Ref<Entry> Any) {
    if (!Any)
      return "null";
    if constexpr (IsInline<Entry>)
      return text(*Any);
    else
      return "@" + labelOf(Any);
  }
  template <typename Key, typename Value> std::string text(const std::pair<Key, Value> &Both) {
    std::string First = value(Both.first);
    return First + "=" + value(Both.second);
  }
  std::string text(const std::string &Any) { return quote(Any); }
  std::string text(Constant Any) { return Any == Constant::None ? "null" : infoOf(Any).Name.str(); }
  std::string text(const Procedure *Any) { return Any ? Any->Name : "null"; }
  std::string text(Shape Any) { return spell(Any); }
  std::string text(Location Loc);
  std::string text(Span Extent);
  std::string traits(Traits Set);
  std::string position(int64_t At);
  const std::string &fileLabel(StringRef Path);

  /// " Key=Value" for each member that differs from that of \p Implied.
  template <typename Struct>
  std::string members(const Struct &Given, const Struct &Implied = Struct()) {
    std::string Line;
    forEachMember<Struct>([&](auto Each) {
      constexpr Meaning Means = decltype(Each)::Means;
      std::string Text = value<Means>(Given.*Each.Field);
      if (Text != value<Means>(Implied.*Each.Field))
        Line += " " + std::string(Each.Name) + (Text == "true" ? "" : "=" + Text);
    });
    return Line;
  }
  template <typename Entry> std::string labelOf(Ref<Entry> Mentioned) {
    std::string &Label = EntryLabels[Mentioned.slot()];
    if (!Label.empty())
      return Label;
    StringRef Name;
    if constexpr (IsNamed<Entry>)
      Name = StringRef(Mentioned->Name).ltrim('~').take_while([](char Each) {
        return isAlnum(Each) || Each == '_';
      });
    const std::string &Keyword = keywordOf<Entry>();
    Pending.add(Mentioned);
    return Label = Tables[Keyword].Given.next(Name.empty() ? Keyword : Name, Name.empty());
  }

  template <typename Entry> std::string entry(Ref<Entry> Printed, const Entry &Contents) {
    std::string Label = labelOf(Printed);
    return keywordOf<Entry>() + " @" + Label + members(Contents, impliedBy<Entry>(Label)) + "\n";
  }
  template <typename Entry> std::string entry(Ref<Entry> Printed) {
    return entry(Printed, *Printed);
  }
  std::string entry(FunctionRef Printed);
  std::string entry(Ref<Code> Printed) {
    return "code @" + labelOf(Printed) + code(*Printed, nullptr);
  }

  std::string code(const Code &Runs, FunctionRef Owner);
  std::string instruction(const Code &Runs, Instruction Step);
  std::string literal(Literal Known);
  std::string call(CallSite Site);

  const Module &Form;
  Worklist Pending;
  StringMap<Table> Tables; ///< By keyword.
  DenseMap<const void *, std::string> EntryLabels;
  DenseMap<Location, std::string> Locations;
  StringMap<unsigned> LocationsAt; ///< How many distinct ones have this position.
  StringMap<std::string> FileLabels;
  StringSet<> TakenFileLabels;
  std::string FileLines;
  /// Of the code being printed: the positions that need a label, and the last that can have one.
  std::set<int64_t> Targets;
  int64_t End = 0;
};

const std::string &Printer::fileLabel(StringRef Path) {
  std::string &Label = FileLabels[Path];
  if (!Label.empty())
    return Label;
  std::string Stem = sys::path::filename(Path).str();
  std::ranges::replace_if(Stem, std::not_fn(isWordCharacter), '_');
  Label = Stem;
  for (unsigned Number = 2; Label.empty() || !TakenFileLabels.insert(Label).second; ++Number)
    Label = utostr(Number) + "." + Stem;
  if (Label != Path)
    FileLines += "file " + Label + " " + quote(Path) + "\n";
  return Label;
}

std::string Printer::text(Location Loc) {
  static_assert(HasMembers<Position, 5>, "print and parse every member of Position");
  if (!Loc.isValid())
    return "null";
  std::string &Text = Locations[Loc];
  if (!Text.empty())
    return Text;
  Position Where = Form.locate(Loc);
  Text = fileLabel(Where.File) + ":" + utostr(Where.Line) + ":" + utostr(Where.Column);
  if (Where.ExpansionLine != Where.Line)
    Text += "^" + utostr(Where.ExpansionLine);
  if (!Where.IsInMainFile)
    Text += "*";
  if (unsigned Count = ++LocationsAt[Text]; Count > 1)
    Text += "#" + utostr(Count);
  return Text;
}

std::string Printer::text(Span Extent) {
  std::string Begin = text(Extent.Begin);
  return Extent.Begin == Extent.End ? Begin : Begin + "~" + text(Extent.End);
}

std::string Printer::traits(Traits Set) {
  std::vector<std::string> Items;
  for (auto [Bit, Name] : enumerate(flagNames<Trait>()))
    if (Set >> Bit & 1)
      Items.push_back(Name.str());
  return listOf(Items);
}

std::string Printer::position(int64_t At) {
  if (At <= 0 || At > End)
    return itostr(At);
  Targets.insert(At);
  return "L" + itostr(At);
}

std::string Printer::entry(FunctionRef Printed) {
  Function Heading = *Printed;
  Ref<Code> Runs = std::exchange(Heading.Instructions, nullptr);
  std::string Lines = entry(Printed, Heading);
  return Runs ? Lines + "code" + code(*Runs, Printed) : Lines;
}

std::string Printer::code(const Code &Runs, FunctionRef Owner) {
  End = Runs.end();
  Targets.clear();
  Code Heading = Runs;
  Heading.Body = {}, Heading.Constants = {}, Heading.Calls = {};
  Heading.Regions = {}, Heading.Loops = {};
  std::string Lines = members(Heading, Code{.Of = Owner}) + "\n";
  for (auto [Index, Given] : enumerate(Runs.Regions)) {
    Region Each = Given;
    if (Index == 0 && Each.End == Runs.end())
      Each.End = 0;
    if (std::string Said = members(Each); Index != 0 || !Said.empty())
      Lines += "  region " + utostr(Index) + Said + "\n";
  }
  for (auto [Index, Each] : enumerate(Runs.Loops))
    Lines += "  loop " + utostr(Index) + members(Each) + "\n";

  std::vector<std::string> Steps;
  for (auto [Given, Innermost] : zip_equal(Runs.Body, innermostRegions(Runs))) {
    Instruction Step = Given;
    if (Step.Region == Innermost)
      Step.Region = 0;
    Steps.push_back("  " + instruction(Runs, Step) + "\n");
  }
  Steps.emplace_back("end\n\n");
  for (auto [At, Step] : enumerate(Steps))
    Lines += Targets.contains(At) ? position(At) + ":\n" + Step : Step;
  return Lines;
}

/// What has a place of its own in the line is taken out of \p Step, and the rest follows by name.
std::string Printer::instruction(const Code &Runs, Instruction Step) {
  auto Take = [&](Reg &Used) { return value<Meaning::Register>(std::exchange(Used, NoReg)); };
  std::string Line = Step.Dst == NoReg ? "" : Take(Step.Dst) + " = ";
  Line += mnemonicOf(Step);
  const Instruction Implied = *instructionCalled(mnemonicOf(Step));

  std::vector<std::string> Operands;
  if (Step.A != NoReg) {
    Operands.push_back(Take(Step.A));
    if (Step.B != NoReg)
      Operands.push_back(Take(Step.B));
  }
  const int64_t Imm = std::exchange(Step.Imm, 0);
  if (Step.Does == Op::Constant)
    Operands.push_back(literal(Runs.Constants[Imm]));
  else if (Step.Does == Op::Call)
    Operands.push_back(call(Runs.Calls[Imm]));
  else if (Step.Does == Op::MissCode)
    Operands.push_back(text(static_cast<GapKind>(Imm)));
  else if (jumps(Step.Does))
    Operands.push_back(position(Imm));
  else if (Imm != 0 || Step.Does == Op::LoopEnter || Step.Does == Op::LoopBack)
    Operands.push_back(itostr(Imm));
  if (Step.Place && Step.Does != Op::Constant && Step.Does != Op::Call)
    Operands.push_back(text(std::exchange(Step.Place, nullptr)));
  if (!Operands.empty())
    Line += " " + join(Operands, ", ");

  std::string Type = spell(std::exchange(Step.Type, {})),
              From = spell(std::exchange(Step.From, {}));
  bool NamesFrom = From != (Step.Does == Op::Binary ? Type : spell({}));
  if (NamesFrom || Type != spell({}))
    Line += " : " + Type + (NamesFrom ? " from " + From : "");
  return Line + members(Step, Implied);
}

std::string Printer::literal(Literal Known) {
  std::string Text = "unset";
  switch (std::exchange(Known.Is, Literal::Unset)) {
  case Literal::Unset:
    break;
  case Literal::Number:
    Text = itostr(std::exchange(Known.Amount, 0));
    break;
  case Literal::Named:
    Text = text(std::exchange(Known.Name, Constant::None));
    break;
  case Literal::Function:
    Text = text(std::exchange(Known.Callee, nullptr));
    break;
  }
  return Text + inBraces(members(Known));
}

std::string Printer::call(CallSite Site) {
  std::string Text = text(std::exchange(Site.Callee, nullptr));
  std::string Args = value<Meaning::Register>(std::exchange(Site.Args, {}));
  if (none_of(Site.ArgNodes, [](NodeRef Each) { return static_cast<bool>(Each); }))
    Site.ArgNodes.clear();
  // The parser supplies a Node, unless it is told that the call is implicit.
  std::string Said = (Site.Node ? "" : " Node=null") + members(Site);
  return Text + "(" + StringRef(Args).drop_front().drop_back().str() + ")" + inBraces(Said);
}

std::string Printer::run() {
  members(Form);
  Pending.drain([&]<typename Entry>(Ref<Entry> Next) {
    std::string Lines = entry(Next);
    Tables[keywordOf<Entry>()].Lines += Lines;
    return true;
  });
  // Lowering has added to the module's Numbers in the meantime.
  std::string Text = FileLines + "module" + members(Form) + "\n";
#define MPILINT_APPEND(Entry)                                                                      \
  if (const std::string &Lines = Tables[keywordOf<Entry>()].Lines; !Lines.empty())                 \
    Text += "\n" + StringRef(Lines).rtrim().str() + "\n";
  MPILINT_IR_ENTRIES(MPILINT_APPEND)
#undef MPILINT_APPEND
  return Text;
}

} // namespace
} // namespace mpilint::ir::text

std::string mpilint::ir::print(const Module &Form) { return text::Printer(Form).run(); }
