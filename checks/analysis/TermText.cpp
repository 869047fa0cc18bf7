#include "checks/analysis/TermText.h"
#include "checks/ir/EnumNames.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace mpilint {

static std::string numberIn(DenseMap<Key, unsigned> &Numbers, Key Name) {
  return utostr(Numbers.try_emplace(Name, Numbers.size() + 1).first->second);
}

static StringRef signOf(Atom::Kind Operation) {
  switch (Operation) {
  case Atom::Product:
    return "*";
  case Atom::Div:
    return " / ";
  case Atom::Rem:
    return " % ";
  case Atom::And:
    return " & ";
  case Atom::Or:
    return " | ";
  case Atom::Xor:
    return " ^ ";
  case Atom::Shl:
    return " << ";
  case Atom::Shr:
    return " >> ";
  default:
    llvm_unreachable("it is no operator");
  }
}

std::string TermText::text(Term Whole) {
  if (const Atom *Alone = Whole.atom())
    return text(*Alone);
  std::string Text;
  auto AddSign = [&](int64_t Number) {
    if (!Text.empty())
      Text += Number < 0 ? " - " : " + ";
    else if (Number < 0)
      Text += "-";
    return StringRef(itostr(Number)).ltrim('-').str();
  };
  for (const Part &Each : Whole.parts()) {
    if (std::string Factor = AddSign(Each.Factor); Factor != "1")
      Text += Factor + "*";
    Text += Each.Of->Is == Atom::Product ? text(*Each.Of) : operand(Each.Of->term());
  }
  if (Whole.Constant == 0 && !Text.empty())
    return Text;
  std::string Digits = AddSign(Whole.Constant);
  return Text + Digits;
}

std::string TermText::operand(Term Whole) {
  const Atom *Alone = Whole.atom();
  bool IsWord = Whole.isConstant() ||
                (Alone && (Alone->isSymbol() || Alone->Is == Atom::Min || Alone->Is == Atom::Max));
  return IsWord ? text(Whole) : "(" + text(Whole) + ")";
}

std::string TermText::text(const Atom &One) {
  if (One.isSymbol())
    return symbol(One);
  if (One.Is == Atom::Within)
    return test(One.Left, One.Tested, /*Holds=*/true);
  if (One.Is == Atom::Min || One.Is == Atom::Max) {
    std::string Left = text(One.Left);
    return ir::nameOf(One.Is).lower() + "(" + Left + ", " + text(One.Right) + ")";
  }
  std::string Left = operand(One.Left);
  return Left + signOf(One.Is).str() + operand(One.Right);
}

std::string TermText::symbol(const Atom &One) {
  bool IsProcessId = One.Is == Atom::Rank || One.Is == Atom::Size;
  std::string Stem = ir::nameOf(One.Is).lower();
  if (IsProcessId && findConstant(Flow.nameOfCommunicator(One.Comm)) == Mpi_COMM_WORLD)
    return Stem;
  Unexplained.insert(&One);
  if (IsProcessId)
    return Stem + numberIn(Communicators, One.Comm);
  return One.Is == Atom::Counter ? "i" + numberIn(Counters, One.Name)
                                 : "u" + numberIn(Unknowns, One.Name);
}

std::string TermText::test(Term Value, Range Tested, bool Holds) {
  std::string Text = text(Value);
  if (Tested.Low == Tested.High)
    return formatv("{0} {1} {2}", Text, Holds ? "==" : "!=", Tested.Low);
  if (Tested.Low == Range::Min)
    return formatv("{0} {1} {2}", Text, Holds ? "<=" : ">", Tested.High);
  if (Tested.High == Range::Max)
    return formatv("{0} {1} {2}", Text, Holds ? ">=" : "<", Tested.Low);
  return formatv("{0} {1} {2}..{3}", Text, Holds ? "in" : "not in", Tested.Low, Tested.High);
}

std::string TermText::text(const Guard &Passed) {
  return test({0, Passed.Of}, Passed.Tested, Passed.Holds);
}

std::string TermText::meaningOf(const Atom &One) const {
  if (One.Is == Atom::Counter)
    return "the trips that a loop has made";
  if (One.Is != Atom::Unknown) {
    std::string Name = Flow.nameOfCommunicator(One.Comm);
    return "in " + (Name.empty() ? "another communicator than the world" : Name);
  }
  std::vector<std::string> Facts;
  for (auto [Bit, Name] : enumerate(ir::flagNames<Mark>()))
    if (One.From >> Bit & 1)
      Facts.push_back(Name.str());
  if (!isUnbounded(One.Bounds.Low))
    Facts.push_back("at least " + itostr(One.Bounds.Low));
  if (!isUnbounded(One.Bounds.High))
    Facts.push_back("at most " + itostr(One.Bounds.High));
  return join(Facts, ", ");
}

std::vector<std::string> TermText::takeLegend() {
  std::vector<std::string> Lines;
  for (const Atom *Each : Unexplained.takeVector())
    Lines.push_back(symbol(*Each) + ": " + meaningOf(*Each));
  Unexplained.clear();
  return Lines;
}

} // namespace mpilint
