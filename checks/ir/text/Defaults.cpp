#include "checks/ir/text/Defaults.h"
#include "checks/ir/EnumNames.h"
#include "checks/ir/Regions.h"

using namespace llvm;

namespace mpilint::ir::text {

template <typename Entry> static void supply(Module &Form, Ref<Entry> &Member, Entry Default) {
  if (!Member)
    Member = Form.add(std::move(Default));
}

static void supplyType(Module &Form, TypeRef &Member, Type::Kind Is) {
  if (Member)
    return;
  Member = Form.add(Type{.Is = Is});
  completeType(Form, Member);
}

template <typename List, typename Item> static void addOnce(List &Items, Item New) {
  if (!is_contained(Items, New))
    Items.push_back(New);
}

/// As though registers were handed out in order, and never used again.
static void countRegisters(Code &Runs) {
  Reg InUse = ResultReg + 1;
  auto Note = [&](ArrayRef<Reg> Used) {
    for (Reg Each : Used)
      if (Each != NoReg)
        InUse = std::max(InUse, Each + 1);
  };
  Note(Runs.Params);
  Note({Runs.This, Runs.Into});
  for (Instruction &Step : Runs.Body) {
    Note({Step.Dst, Step.A, Step.B});
    if (Step.InUse == 0)
      Step.InUse = InUse;
  }
  if (Runs.Registers == Code().Registers)
    Runs.Registers = InUse;
}

static void findAssigned(const Code &Runs, Loop &Around) {
  if (Around.Head == 0 || Around.Head > Around.Exit || Around.Exit > Runs.end())
    return;
  const Reg Outside = Runs.Body[Around.Head - 1].InUse;
  for (const Instruction &Step : ArrayRef(Runs.Body).slice(Around.Head, Around.Exit - Around.Head))
    if (Step.Dst < Outside && Step.Dst != ResultReg)
      addOnce(Around.Assigned, Step.Dst);
}

void completeCode(Module &Form, Code &Runs) {
  if (Runs.Regions.empty())
    Runs.Regions.emplace_back();
  if (Runs.Regions.front().End == 0)
    Runs.Regions.front().End = Runs.end();
  for (auto [Step, Innermost] : zip_equal(Runs.Body, innermostRegions(Runs)))
    if (Step.Region == 0)
      Step.Region = Innermost;
  for (CallSite &Site : Runs.Calls)
    if (Site.ArgNodes.empty())
      Site.ArgNodes.resize(Site.Args.size());
  if (Runs.TooDeep)
    return;
  countRegisters(Runs);
  for (Loop &Each : Runs.Loops)
    if (Each.Assigned.empty())
      findAssigned(Runs, Each);
  for (Region &Each : Runs.Regions)
    if (Each.Is == Region::Loop)
      supply(Form, Each.Node, {.Is = Node::Statement});
}

static Outline outlineOf(const Code &Runs) {
  Outline Found{.Size = Runs.end()};
  for (const CallSite &Site : Runs.Calls) {
    if (!Site.Callee) {
      Found.Own |= Unseen;
      continue;
    }
    addOnce(Found.Callees, Site.Callee);
    if (Site.Node && !Site.Callee->Instructions)
      Found.OutsideCalls.push_back({Site.Callee, Site.Node});
  }
  for (const Literal &Known : Runs.Constants)
    if (Known.Callee)
      addOnce(Found.Callees, Known.Callee);
  for (const Instruction &Step : Runs.Body)
    if (Step.Does == Op::Global && Step.Place)
      addOnce(Found.Globals, Step.Place);
  return Found;
}

void completeFunction(Module &Form, Function &Given) {
  supply(Form, Given.LongNames, {Given.Name, Given.Name});
  supplyType(Form, Given.Result, Type::Void);
  if (!Given.Instructions)
    return;
  supply(Form, Given.Body, {.Is = Node::Block, .Extent = {Given.Loc, Given.Loc}});
  supply(Form, Given.Uses, {});
  if (!Given.Mentions)
    Given.Mentions = Form.add(outlineOf(*Given.Instructions));
}

void completeVariable(Module &Form, Variable &Given) {
  supply(Form, Given.LongNames, {Given.Name, Given.Name});
  supplyType(Form, Given.Of, Type::Opaque);
}

void completeNode(Module &Form, Node &Given) {
  if (Given.isExpression())
    supplyType(Form, Given.Of, Type::Opaque);
}

void completeType(Module &Form, TypeRef Given) {
  Type &Of = Given.slot()->Value;
  if (!Of.Plain)
    Of.Plain = Given;
  const std::string Kind = nameOf(Of.Is).lower();
  supply(Form, Of.Name, {"'" + Kind + "'", Kind});
}

} // namespace mpilint::ir::text
