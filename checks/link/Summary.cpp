#include "checks/link/Summary.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using llvm::StringRef;

namespace mpilint {

static std::optional<Forwarded> parseForwarded(StringRef Text) {
  Text = Text.trim();
  if (Text == "_")
    return Forwarded{};
  if (Constant Name = findConstant(Text); Name != Constant::None)
    return Forwarded{Forwarded::Named, 0, Name};
  bool IsLiteral = Text.consume_front("=") || Text == "0";
  int64_t Number = 0;
  if (Text.getAsInteger(10, Number) || (!IsLiteral && (Number < 1 || Number > 64)))
    return std::nullopt;
  return IsLiteral ? Forwarded{Forwarded::Literal, Number}
                   : Forwarded{Forwarded::Param, Number - 1};
}

std::optional<Wrapper> Wrapper::parse(StringRef Text) {
  auto [Name, List] = Text.trim().split('(');
  Wrapper Parsed{findProcedure(Name.trim())};
  if (!Parsed.Proc || (Text.contains('(') && !List.consume_back(")")))
    return std::nullopt;
  if (List.empty())
    for (int64_t Position = 0; Position < std::ssize(Parsed.Proc->Params); ++Position)
      Parsed.Args.push_back({Forwarded::Param, Position});
  else
    for (StringRef Item : llvm::split(List, ',')) {
      std::optional<Forwarded> Arg = parseForwarded(Item);
      if (!Arg)
        return std::nullopt;
      Parsed.Args.push_back(*Arg);
    }
  return Parsed.Args.size() == Parsed.Proc->Params.size() ? std::optional(Parsed) : std::nullopt;
}

static std::string textOf(const Forwarded &Arg) {
  switch (Arg.From) {
  case Forwarded::Param:
    return llvm::itostr(Arg.Number + 1);
  case Forwarded::Literal:
    return "=" + llvm::itostr(Arg.Number);
  case Forwarded::Named:
    return infoOf(Arg.Name).Name.str();
  default:
    return "_";
  }
}

std::string Wrapper::str() const {
  std::vector<std::string> Items;
  for (const Forwarded &Arg : Args)
    Items.push_back(textOf(Arg));
  return Proc->Name + "(" + llvm::join(Items, ",") + ")";
}

std::optional<Allocator> Allocator::parse(StringRef Text) {
  Allocator Parsed;
  for (StringRef Item : llvm::split(Text, '*')) {
    Forwarded Part = parseForwarded(Item).value_or(Forwarded{});
    if (Part.From == Forwarded::Param)
      Parsed.Params.push_back(static_cast<unsigned>(Part.Number));
    else if (Part.From == Forwarded::Literal && Part.Number > 0)
      Parsed.Factor = Part.Number;
    else
      return std::nullopt;
  }
  return Parsed;
}

std::string Allocator::str() const {
  std::string Text = "=" + llvm::itostr(Factor);
  for (unsigned Position : Params)
    Text += "*" + llvm::utostr(Position + 1);
  return Text;
}

static constexpr llvm::StringLiteral HoldingWords[] = {"rank", "size", "constant"};

std::optional<Holding> Holding::parse(StringRef Text) {
  auto [Word, Of] = Text.split(' ');
  const auto *Found = llvm::find(HoldingWords, Word);
  if (Found == std::end(HoldingWords))
    return std::nullopt;
  return Holding{static_cast<Kind>(Found - HoldingWords), Of.str()};
}

std::string Holding::str() const { return (HoldingWords[Holds] + " " + Of).str(); }

static Demands parseDemands(StringRef Text) {
  Demands Parsed;
  uint32_t OnSize = 0;
  for (uint32_t *Field : {&Parsed.Tested, &Parsed.True, &Parsed.False, &OnSize}) {
    llvm::to_integer(Text.split(' ').first, *Field);
    Text = Text.split(' ').second;
  }
  Parsed.OnSize = OnSize;
  return Parsed;
}

Summary Summary::parse(StringRef Text) {
  Summary Parsed;
  for (StringRef Line : llvm::split(Text, '\n')) {
    auto [Word, Rest] = Line.split(' ');
    if (Word == "wraps")
      Parsed.Wraps = Wrapper::parse(Rest);
    else if (Word == "allocates")
      Parsed.Allocates = Allocator::parse(Rest);
    else if (Word == "returns")
      Parsed.Returns = Holding::parse(Rest);
    else if (Word == "aborts")
      Parsed.NeverReturns = true;
    else if (Word == "checks")
      Parsed.Checks = parseDemands(Rest);
    else if (Word == "frees")
      Parsed.Frees = true;
    else if (Word == "joins") {
      Parsed.FirstCollective = findProcedure(Rest.split(' ').first);
      Parsed.CollectiveOn = Rest.split(' ').second.str();
    }
  }
  return Parsed;
}

std::string Summary::str() const {
  std::string Text;
  if (Wraps)
    Text += "wraps " + Wraps->str() + "\n";
  if (Allocates)
    Text += "allocates " + Allocates->str() + "\n";
  if (Returns)
    Text += "returns " + Returns->str() + "\n";
  if (NeverReturns)
    Text += "aborts\n";
  if (Checks != Demands())
    Text += llvm::formatv("checks {0} {1} {2} {3}\n", Checks.Tested, Checks.True, Checks.False,
                          int{Checks.OnSize});
  if (Frees)
    Text += "frees\n";
  if (FirstCollective)
    Text += "joins " + FirstCollective->Name + " " + CollectiveOn + "\n";
  return Text;
}

} // namespace mpilint
