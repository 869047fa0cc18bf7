//===- LowerStatements.cpp - Conditionals, loops, jumps and directives ----===//
#include "checks/frontend/fortran/lowering/Lowering.h"

using namespace llvm;

namespace mpilint::fortran {

Lowering::Label Lowering::labelOf(fortran::Label Written) {
  const auto [Known, IsNew] = Labels.try_emplace(Written);
  return IsNew ? Known->second = newLabel() : Known->second;
}

void Lowering::ifStatement(const Stmt &If) {
  const Label Else = newLabel(), Done = newLabel();
  openRegion({.Is = If.Else.empty() ? Region::If : Region::IfElse}, Owner.node(If));
  branch(*If.Uses.front(), Else);
  const SaveAndRestore Within(Conditionals, Conditionals + 1);
  block(If.Body);
  if (!If.Else.empty())
    jump(Done);
  bind(Else);
  block(If.Else);
  bind(Done);
  endRegion();
}

void Lowering::loopBody(const Stmt &Loop, Label Exit) {
  Constructs.push_back({&Loop, Exit, newLabel()});
  block(Loop.Body);
  bind(Constructs.back().Next);
  Constructs.pop_back();
}

/// Nothing may change the variable while the loop runs, so a register holds it, wherever it lives.
void Lowering::countingLoop(const Stmt &Loop) {
  const Expr &Variable = *Loop.Sets.front(), *By = Loop.Uses[2];
  if (Variable.Is != Expr::Name || Variable.Of.Is != Type::Integer)
    return whileLoop(Loop, &Owner.keep({.Text = Variable.Text, .Of = {Type::Logical, 4}}));
  const Shape Type = Owner.shapeOf(Variable);
  const Reg First = valueAs(*Loop.Uses[0], Variable.Of), Last = valueAs(*Loop.Uses[1], Variable.Of);
  const Reg Step = By ? value(*By) : number(1);
  const Place Home = place(Variable);
  const Reg Counter = Home.Value != NoReg ? Home.Value : newRegister();
  emit({.Does = Op::Move,
        .Dst = Counter,
        .A = First,
        .Place = Home.Value != NoReg ? Home.Named : nullptr});
  Seen.write(Variable);
  const auto Outer = Homes.find(Variable.Named);
  const std::optional<Place> Before =
      Outer == Homes.end() ? std::nullopt : std::optional(Outer->second);
  if (!Variable.Named->isIndirect())
    Homes[Variable.Named] = {Home.Address, Counter};
  const auto Publish = [&] {
    if (Home.Address != NoReg)
      emit({.Does = Op::Store, .Type = Type, .A = Home.Address, .B = Counter, .Place = Home.Named});
  };

  const Label Exit = newLabel();
  OpenLoop Made = openLoop(Owner.node(Loop));
  const bool IsSteady = !By || (By->Is == Expr::Integer && By->Value != 0 && isInt<32>(By->Value));
  const bool Falls = By && (IsSteady ? By->Value < 0 : By->Is == Expr::Negate);
  const Operator Goes = Falls ? Operator::GreaterOrEqual : Operator::LessOrEqual;
  const NodeRef Test = Owner.node(Owner.keep({.Is = Expr::Binary,
                                              .Text = Loop.Uses[1]->Text,
                                              .Of = {Type::Logical, 4},
                                              .Computes = Goes,
                                              .Operands = {&Variable, Loop.Uses[1]}}));
  Reg Continues = compute({.Does = Op::Binary,
                           .Computes = Goes,
                           .Type = IntShape,
                           .From = Type,
                           .A = Counter,
                           .B = Last,
                           .Node = Test});
  if (IsSteady) {
    Made.Counter = Counter;
    Made.Step = By ? By->Value : 1;
    Made.Comparison = Out.end() - 1;
  } else {
    const Reg Ahead = exact(Operator::Multiply, exact(Operator::Subtract, Last, Counter), Step);
    const Label Settled = newLabel();
    emit({.Does = Op::Branch,
          .A = exact(Falls ? Operator::Greater : Operator::Less, Step, number(0)),
          .Imm = Settled,
          .Node = Test});
    emit({.Does = Op::Move,
          .Dst = Continues,
          .A = exact(Operator::GreaterOrEqual, Ahead, number(0))});
    bind(Settled);
  }
  emit({.Does = Op::Branch, .A = Continues, .Imm = Exit, .Node = Test});
  Made.Body = Out.end();
  Publish();
  loopBody(Loop, Exit);
  emit({.Does = Op::Move,
        .Dst = Counter,
        .A = compute(Operator::Add, Type, Counter, IsSteady ? number(Made.Step) : Step)});
  endLoop(Made, Exit);
  Publish();
  if (Before)
    Homes[Variable.Named] = *Before;
  else
    Homes.erase(Variable.Named);
}

void Lowering::whileLoop(const Stmt &Loop, const Expr *Condition) {
  const Label Exit = newLabel();
  OpenLoop Made = openLoop(Owner.node(Loop));
  if (Condition)
    branch(*Condition, Exit);
  Made.Body = Out.end();
  loopBody(Loop, Exit);
  endLoop(Made, Exit);
}

void Lowering::blockConstruct(const Stmt &Block) {
  for (auto [Name, Selected] : zip(Block.Sets, Block.Uses)) {
    Place Home;
    if (Selected->isVariable()) {
      Home = place(*Selected);
      Seen.write(*Selected);
    } else if (Selected->Rank == 0 && Selected->Of.isSimple()) {
      Home.Value = value(*Selected);
    } else {
      Home = place(*Selected);
    }
    // Its elements would be looked for in the wrong places.
    if (Home.Gap != NoReg) {
      callLibrary("value.keep", {Home.Address});
      Home.Address = unknownAddress();
      Home.Gap = NoReg;
    }
    Homes[Name->Named] = Home;
  }
  Constructs.push_back({&Block, newLabel()});
  block(Block.Body);
  bind(Constructs.back().Exit);
  Constructs.pop_back();
}

void Lowering::directive(const Stmt &Directive) {
  Region Made = Directive.Threads;
  const auto AddCopy = [&](const Expr *Each, bool IsUnset) {
    if (const Entity *Named = firstEntityOf(Each); Named && Named->Kept != Entity::Untracked) {
      Made.Copies.push_back(Owner.variable(*Named));
      if (IsUnset)
        Made.UnsetCopies.push_back(Made.Copies.back());
    }
  };
  for (const Expr *Each : Directive.Sets)
    AddCopy(Each, !lastEntityOf(Each) || !lastEntityOf(Each)->isIndirect());
  for (const Expr *Each : Directive.Uses)
    AddCopy(Each, /*IsUnset=*/false);
  forEachStatement(Directive.Body, [&](const Stmt &Each) {
    if (Each.Is == Stmt::Count && Made.IsParallel)
      AddCopy(Each.Sets.front(), /*IsUnset=*/false);
  });
  openRegion(Made, Owner.node(Directive));
  emit({.Does = Op::Nothing, .Node = Owner.node(Directive)});
  block(Directive.Body);
  endRegion();
}

void Lowering::leaveConstruct(const Stmt &Jump) {
  const auto Left = find_if(reverse(Constructs), [&](const Construct &Each) {
    return Jump.Name.empty() ? Each.Of->Is != Stmt::Block && Each.Of->Target == Jump.Target
                             : Each.Of->Name == Jump.Name;
  });
  if (Left == Constructs.rend() || (Jump.Is == Stmt::Cycle && Left->Of->Is == Stmt::Block))
    return miss(GapKind::CompileError, Jump);
  if (Jump.Is == Stmt::Cycle)
    noteReturnOrContinue();
  emit({.Does = Op::Jump,
        .Imm = Jump.Is == Stmt::Cycle ? Left->Next : Left->Exit,
        .Node = Owner.node(Jump)});
}

void Lowering::jumpTo(const Stmt &Goto) {
  if (Goto.Target == 0) {
    miss(GapKind::Goto, Goto);
    emit({.Does = Op::Halt});
    return;
  }
  const auto Loop =
      find_if(Constructs, [&](const Construct &Each) { return Each.Of->Target == Goto.Target; });
  emit({.Does = Op::Jump,
        .Imm = Loop == Constructs.end() ? labelOf(Goto.Target) : Loop->Next,
        .Node = Owner.node(Goto)});
}

void Lowering::miss(GapKind Why, const Stmt &At) {
  emit({.Does = Op::MissCode,
        .Imm = static_cast<int64_t>(Why),
        .Node = At.Text.empty() ? nullptr : Owner.node(At)});
}

void Lowering::statement(const Stmt &Statement) {
  const ArrayRef<const Expr *> Sets = Statement.Sets, Uses = Statement.Uses;
  switch (Statement.Is) {
  case Stmt::Nothing:
    break;
  case Stmt::Rejected:
    return miss(GapKind::CompileError, Statement);
  case Stmt::Assign:
    return assign(*Sets.front(), *Uses.front());
  case Stmt::Point:
    return point(Statement);
  case Stmt::Overwrite:
  case Stmt::Write:
    for (const Expr *Each : Uses)
      value(*Each);
    for (const Expr *Each : Sets)
      transfer("inspect", {}, {Each}, Owner.node(*Each));
    break;
  case Stmt::Read:
    for (const Expr *Each : Sets)
      transfer(Uses.empty() ? "fscanf" : "sscanf", Uses, {Each}, Owner.node(*Each));
    break;
  case Stmt::Call:
    value(*Uses.front());
    break;
  case Stmt::If:
    return ifStatement(Statement);
  case Stmt::Count:
    return countingLoop(Statement);
  case Stmt::While:
    return whileLoop(Statement, Uses.empty() ? nullptr : Uses.front());
  case Stmt::Block:
    return blockConstruct(Statement);
  case Stmt::Directive:
    return directive(Statement);
  case Stmt::Goto:
    return jumpTo(Statement);
  case Stmt::Exit:
  case Stmt::Cycle:
    return leaveConstruct(Statement);
  case Stmt::Return:
    noteReturnOrContinue();
    return leave(Owner.node(Statement));
  case Stmt::Stop:
    // Old libraries give up with a bare STOP, which sets no status.
    callLibrary("exit", {!Current->IsMain && Conditionals > 0 ? number(1) : value(*Uses.front())},
                Owner.node(Statement));
    break;
  case Stmt::Allocate:
    for (const Expr *Each : Sets)
      allocate(*Each, Uses.empty() ? nullptr : Uses.front());
    break;
  case Stmt::Deallocate:
    for (const Expr *Each : Sets)
      deallocate(*Each, Owner.node(Statement));
    break;
  }
}

void Lowering::block(const std::vector<Stmt> &Statements) {
  const Deeper Guard(*this);
  for (const Stmt &Each : Statements) {
    if (Out.TooDeep)
      return;
    if (Each.Labelled)
      bind(labelOf(Each.Labelled));
    const Reg Free = NextRegister;
    statement(Each);
    NextRegister = Free;
  }
}

} // namespace mpilint::fortran
