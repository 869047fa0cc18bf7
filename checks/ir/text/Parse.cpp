//===- Parse.cpp - From text to a module ----------------------------------===//
#include "checks/ir/text/Defaults.h"
#include "checks/ir/text/Text.h"
#include "checks/ir/text/Values.h"

using namespace llvm;

namespace mpilint::ir::text {
namespace {

class Parser {
public:
  Parser(StringRef Text, Module &Form) : In(Text), Form(Form) {}
  Error run();

private:
  void line();
  template <typename Entry> void entry();
  void code();
  void findLabels();
  void region(Code &Runs);
  /// Reads the number of a region or a loop, and then its members.
  template <typename Row> void numbered(std::vector<Row> &Table);
  void instruction(Code &Runs);
  void operand(Code &Runs, Instruction &Step);
  Literal literal();
  CallSite call();
  void complete();

  Scanner In;
  Module &Form;
  ValueParser Values{In, Form};
  bool HasModuleLine = false;
  FunctionRef Previous; ///< Of the line before, if that defined a function.
};

Error Parser::run() {
  while (In.nextLine())
    line();
  Values.requireDefinitions();
  if (!In.hasFailed())
    complete();
  return In.error();
}

void Parser::line() {
  if (In.takeWord("code"))
    return code();
  Previous = nullptr;
  if (In.takeWord("module")) {
    HasModuleLine = true;
    return Values.members(Form);
  }
  if (In.takeWord("file")) {
    StringRef Name = In.word("the short name of a file");
    Values.Files[Name] = In.quoted();
    return;
  }
#define MPILINT_ENTRY(Entry)                                                                       \
  if (In.takeWord(keywordOf<Entry>()))                                                             \
    return entry<Entry>();
  MPILINT_IR_ENTRIES(MPILINT_ENTRY)
#undef MPILINT_ENTRY
  In.failExpecting("a kind of entry, such as 'function'");
}

template <typename Entry> void Parser::entry() {
  Ref<Entry> Defined = Values.define<Entry>();
  Values.members(Defined.slot()->Value);
  if constexpr (std::is_same_v<Entry, Function>)
    Previous = Defined;
}

void Parser::code() {
  FunctionRef Owner = std::exchange(Previous, nullptr);
  Ref<Code> Defined;
  if (In.peek() == '@')
    Defined = Values.define<Code>();
  else if (Owner)
    Defined = Owner.slot()->Value.Instructions = Values.made(Code{.Of = Owner});
  else
    return In.fail("code needs a label, unless it follows its function");

  Code &Runs = Defined.slot()->Value;
  const unsigned FirstLine = In.line();
  findLabels();
  Values.members(Runs);
  while (In.nextLine()) {
    if (In.isAtWordBefore(':')) {
      In.word("a label");
      In.expect(':');
    } else if (In.takeWord("region")) {
      region(Runs);
    } else if (In.takeWord("loop")) {
      numbered(Runs.Loops);
    } else if (In.takeWord("end")) {
      return Values.Positions.clear();
    } else {
      instruction(Runs);
    }
  }
  In.failAt(FirstLine, "this code has no 'end'");
}

/// Looks ahead, since most labels are used before their line.
void Parser::findLabels() {
  Scanner Ahead = In;
  unsigned Count = 0;
  for (Ahead.skipLine(); Ahead.nextLine(); Ahead.skipLine()) {
    StringRef First = Ahead.peekWord();
    if (Ahead.isAtWordBefore(':')) {
      if (!Values.Positions.try_emplace(First, Count).second)
        In.failAt(Ahead.line(), "the label '" + First + "' is defined twice");
    } else if (First == "end") {
      return;
    } else if (First != "region" && First != "loop") {
      ++Count;
    }
  }
}

void Parser::region(Code &Runs) {
  if (Runs.Regions.empty() && In.peekWord() != "0")
    Runs.Regions.emplace_back();
  numbered(Runs.Regions);
}

template <typename Row> void Parser::numbered(std::vector<Row> &Table) {
  if (In.number<size_t>() != Table.size())
    In.fail("the next " + keywordOf<Row>() + " is number " + Twine(Table.size()));
  Values.members(Table.emplace_back());
}

void Parser::instruction(Code &Runs) {
  Reg Dst = NoReg;
  if (In.peek() == '%') {
    Values.read<Meaning::Register>(Dst);
    In.expect('=');
  }
  StringRef Mnemonic = In.word("an instruction");
  std::optional<Instruction> Step = instructionCalled(Mnemonic);
  if (!Step)
    return In.fail("'" + Mnemonic + "' is no instruction");
  Step->Dst = Dst;

  bool NeedsOperand =
      jumps(Step->Does) || is_contained({Op::Constant, Op::Call, Op::MissCode}, Step->Does);
  if (NeedsOperand || In.peek() == '%' || In.peek() == '@' || In.isAtNumber()) {
    do
      operand(Runs, *Step);
    while (In.take(','));
  }
  if (In.take(':')) {
    Values.read(Step->Type);
    if (In.takeWord("from"))
      Values.read(Step->From);
    else if (Step->Does == Op::Binary)
      Step->From = Step->Type;
  }
  Values.members(*Step);
  Runs.Body.push_back(*Step);
}

void Parser::operand(Code &Runs, Instruction &Step) {
  if (In.peek() == '%') {
    if (Step.B != NoReg)
      In.fail("an instruction reads at most two registers");
    Values.read<Meaning::Register>(Step.A == NoReg ? Step.A : Step.B);
  } else if (Step.Does == Op::Constant) {
    Step.Imm = std::ssize(Runs.Constants);
    Runs.Constants.push_back(literal());
  } else if (Step.Does == Op::Call) {
    Step.Imm = std::ssize(Runs.Calls);
    Runs.Calls.push_back(call());
  } else if (In.peek() == '@') {
    Values.read(Step.Place);
  } else if (Step.Does == Op::MissCode) {
    GapKind Why{};
    Values.read(Why);
    Step.Imm = static_cast<int64_t>(Why);
  } else if (jumps(Step.Does)) {
    Values.read<Meaning::Label>(Step.Imm);
  } else {
    Values.read(Step.Imm);
  }
}

Literal Parser::literal() {
  Literal Known;
  if (In.isAtNumber()) {
    Known.Is = Literal::Number;
    Values.read(Known.Amount);
  } else if (In.peek() == '@') {
    Known.Is = Literal::Function;
    Values.read(Known.Callee);
  } else if (!In.takeWord("unset")) {
    Known.Is = Literal::Named;
    Values.read(Known.Name);
  }
  if (In.peek() == '{')
    Values.read(Known);
  return Known;
}

CallSite Parser::call() {
  CallSite Site;
  Values.read(Site.Callee);
  Values.list<Meaning::Register>(Site.Args, '(', ')');
  NodeRef Supplied = Site.Node = Values.made(Node{.Is = Node::Call, .Callee = Site.Callee});
  if (In.peek() == '{')
    Values.read(Site);
  Supplied.slot()->Value.Extent = {Site.Loc, Site.Loc};
  return Site;
}

void Parser::complete() {
  for (Ref<Code> Each : Values.all<Code>())
    completeCode(Form, Each.slot()->Value);
  for (FunctionRef Each : Values.all<Function>())
    completeFunction(Form, Each.slot()->Value);
  for (VariableRef Each : Values.all<Variable>())
    completeVariable(Form, Each.slot()->Value);
  for (NodeRef Each : Values.all<Node>())
    completeNode(Form, Each.slot()->Value);
  for (TypeRef Each : Values.all<Type>())
    completeType(Form, Each);
  if (HasModuleLine)
    return;
  Form.Machine.HasMpiHeader = true;
  copy_if(Values.all<Function>(), std::back_inserter(Form.Functions), isDefined);
}

} // namespace
} // namespace mpilint::ir::text

Expected<std::unique_ptr<mpilint::ir::Module>> mpilint::ir::parse(StringRef Text) {
  auto Form = std::make_unique<Module>();
  if (Error Failed = text::Parser(Text, *Form).run())
    return Failed;
  return Form;
}
