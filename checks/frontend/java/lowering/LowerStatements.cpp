//===- LowerStatements.cpp - Methods, conditionals, loops and jumps -------===//
#include "checks/frontend/java/lowering/Lowering.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;

namespace mpilint::java {

/// Constants and finally blocks are lowered wherever they are needed, which could multiply.
static constexpr size_t MostInstructions = 500'000;

static bool isLoop(Syntax Any) {
  return Any.is("for_statement", "enhanced_for_statement", "while_statement", "do_statement");
}

bool Lowering::isExhausted() { return Out.TooDeep |= Out.Body.size() > MostInstructions; }

void Lowering::initialize(const Class &Of, bool Statics) {
  const SaveAndRestore Home(Within, &Of);
  const SaveAndRestore NoLocals(Scope, {});
  // Another class is initialised at its first use, which may come after MPI.Init.
  const bool IsDue = &Of == Current.Owner;
  const auto Calls = [](Syntax Any) {
    return Any.contains(
        [](Syntax Part) { return Part.is("method_invocation", "object_creation_expression"); });
  };
  const auto IsBlock = [&](Syntax Member) {
    return Member.is(Statics ? "static_initializer" : "block");
  };
  if (!IsDue && any_of(Of.Members, IsBlock))
    return;
  auto Next = Of.Fields.begin();
  for (const Syntax Member : Of.Members) {
    if (IsBlock(Member))
      scoped(Statics ? Member.first() : Member);
    for (; Next != Of.Fields.end() && Next->Declaration == Member; ++Next) {
      const Syntax Value = Next->Declarator["value"];
      if (Next->IsStatic != Statics || (!IsDue && Calls(Value)))
        continue;
      const Reg Free = NextRegister;
      const Operand To = field(Next->Declarator["name"], *Next,
                               Statics ? Operand() : plain(Out.This, {Type::Object, "", &Of}));
      if (To.Address != NoReg && Value)
        assign(To, Value, To.Node);
      else if (To.Address != NoReg && handleKindOf(To.Of) != HandleKind::None)
        store(To,
              constant(
                  {.Is = Literal::Named, .Name = nullOf(handleKindOf(To.Of)), .Source = To.Node}),
              To.Node);
      else if (To.Address != NoReg && Statics)
        store(To, number(0), To.Node);
      NextRegister = Free;
    }
  }
}

/// What a constructor does before its own statements.
void Lowering::construct() {
  const Syntax First = Current.Declaration["body"].first();
  const Syntax Chained = First.is("explicit_constructor_invocation") ? First : Syntax();
  const bool Delegates = Chained["constructor"].is("this");
  const SmallVector<Operand> Args = arguments(Chained);
  if (const Class *Next = Delegates ? Within : Within->Base)
    callOwn(Chained ? Chained : Current.Declaration["name"], choose(Next, "", Args),
            plain(Out.This, {Type::Object, "", Next}), Args);
  else
    for (const Operand &Each : Args)
      letGo(Each);
  if (!Delegates)
    initialize(*Within, /*Statics=*/false);
}

void Lowering::lowerMethod() {
  Out.Of = Owner.function(Current);
  for (size_t Count = Current.Parameters.size(); Count > 0; --Count)
    Out.Params.push_back(newRegister());
  if (!Current.IsStatic)
    Out.This = newRegister();
  for (auto [Written, Param, Given] : zip(Current.Parameters, Out.Of->Params, Out.Params))
    if (const Type Of = Source.parameterType(Written); handleKindOf(Of) == HandleKind::Request)
      store(declare(Written["name"], Of, Param), Given, nullptr);
    else
      Scope.push_back({Param, {Of, Given}});
  if (Out.Of->IsMain) {
    for (const Class &Each : Source.Classes)
      if (&Each != Within)
        initialize(Each, /*Statics=*/true);
    initialize(*Within, /*Statics=*/true);
  }
  if (Current.IsConstructor)
    construct();
  if (!Current.Declaration.is("class_declaration"))
    statement(Current.Declaration["body"]);
  returnStatement({}, Out.Of->Body);
  finish();
}

/// The scopes stay open for the code that follows the jump.
void Lowering::leaveScopes(size_t Kept, NodeRef Node) {
  const SaveAndRestore Open(Scope);
  while (Scope.size() > Kept) {
    const Scoped Last = Scope.back();
    Scope.pop_back();
    if (Last.Finally)
      scoped(Last.Finally);
    else if (Last.IsAlias)
      continue;
    else if (Last.Local && Last.Home.Address != NoReg)
      emit({.Does = Op::Expire, .A = Last.Home.Address, .Node = Node});
    else if (Last.Local && !Last.Home.Of.isPrimitive())
      emit({.Does = Op::Drop, .A = Last.Home.Value, .Node = Node});
  }
}

void Lowering::ifStatement(Syntax If) {
  const Label Else = newLabel(), Done = newLabel();
  const Syntax Other = If["alternative"];
  openRegion({.Is = Other ? Region::IfElse : Region::If},
             Owner.node(If, {.Is = ir::Node::If,
                             .Operand = node(If["condition"].first(), {Type::Boolean})}));
  branch(If["condition"], Else);
  scoped(If["consequence"]);
  if (Other)
    jump(Done);
  bind(Else);
  scoped(Other);
  bind(Done);
  endRegion();
}

/// For `i < n; i += 2`, where nothing else sets i. Its step starts at the instruction \p Update.
void Lowering::noteCounter(Loop &Made, Syntax Written, unsigned Update) {
  const Syntax Test = Written["condition"], Step = Written["update"];
  const auto Counter = find_if(reverse(Scope), [&](const Scoped &Each) {
    return Each.Local && Each.Local->Name == Test["left"].text();
  });
  if (Counter == Scope.rend() || !Counter->Home.Of.isInteger() ||
      Step.first().text() != Counter->Local->Name)
    return;
  int32_t By = 1;
  const auto Sets = [&](const Instruction &Each) { return Each.Dst == Counter->Home.Value; };
  const ArrayRef<Instruction> All = Out.Body;
  if ((!Step.is("update_expression") &&
       (!Step["operator"].is("+=", "-=") || Step["right"].text().getAsInteger(0, By) || By == 0)) ||
      any_of(All.slice(Made.Head, Update - Made.Head), Sets) ||
      count_if(All.drop_front(Update), Sets) != 1)
    return;
  Made.Counter = Counter->Home.Value;
  Made.Step = Step.text().contains("--") || Step["operator"].is("-=") ? -By : By;
  for (unsigned At = Made.Head; At < Made.Body; ++At)
    if (All[At].Does == Op::Binary && isComparison(All[At].Computes) &&
        Owner.syntaxOf(All[At].Node) == Test)
      Made.Comparison = At;
}

void Lowering::loop(Syntax Written) {
  const Label Exit = newLabel(), Next = newLabel();
  const Syntax Test = Written["condition"];
  for (const Syntax Each : Written.parts("init"))
    statement(Each);
  const Operand Items = Written["value"] ? value(Written["value"]) : Operand();
  const Reg Index = number(0);
  Reg Count = NoReg;
  if (!Items.isClass())
    Count = (Items.Of.isArray() ? length(Written["value"], Items)
                                : unknown({}, {Type::Int}, Items.Value))
                .Value;

  OpenLoop Made = openLoop(Owner.node(Written, {.Is = ir::Node::Statement}));
  if (Count != NoReg) {
    const Operand Goes = binary(Written["value"], "<", plain(Index), plain(Count));
    Made.Counter = Index;
    Made.Step = 1;
    Made.Comparison = Out.end() - 1;
    emit({.Does = Op::Branch, .A = Goes.Value, .Imm = Exit, .Node = Goes.Node});
  } else if (Test && !Written.is("do_statement")) {
    branch(Test, Exit);
  }
  Made.Body = Out.end();
  const size_t Kept = Scope.size();
  if (Count != NoReg) {
    const Operand Item = load(element(Items, Index, Written["name"], plain(Index).Node));
    const Type Declared = Source.typeOf(Written, Written),
               Of = Declared.isUnknown() ? Item.Of : Declared;
    // A request is waited for where it lies.
    if (handleKindOf(Item.Of) == HandleKind::Request)
      Scope.push_back({.Local = Owner.local(Written["name"], Of, Out.Of),
                       .Home = {Of, NoReg, Item.Address},
                       .IsAlias = true});
    else
      store(declare(Written["name"], Of), convert(Item, Of).Value, nullptr);
  }
  Scope.push_back({.Construct = Written, .Exit = Exit, .Next = Next});
  scoped(Written["body"]);
  Scope.resize(Kept);
  bind(Next);
  const unsigned Update = Out.end();
  for (const Syntax Each : Written.parts("update"))
    statement(Each);
  if (Count != NoReg)
    emit({.Does = Op::Move, .Dst = Index, .A = compute(Operator::Add, IntShape, Index, number(1))});
  if (Written.is("do_statement"))
    branch(Test, Exit);
  noteCounter(Made, Written, Update);
  endLoop(Made, Exit);
}

Lowering::Operand Lowering::switchOn(Syntax Switch, const Type &Wanted) {
  const Operand Result = unknown(Switch, Wanted), Subject = value(Switch["condition"]);
  const auto Cases = Switch["body"].parts();
  const Label Done = newLabel();
  Label Otherwise = Done;
  SmallVector<Label> Starts;
  openRegion({.Is = Region::Switch}, Owner.node(Switch, {.Is = ir::Node::Statement}));
  for (const Syntax Case : Cases) {
    Starts.push_back(newLabel());
    for (const Syntax Part : Case.parts()) {
      if (!Part.is("switch_label"))
        break;
      if (Part.text().ends_with("default"))
        Otherwise = Starts.back();
      for (const Syntax Each : Part.parts()) {
        const Operand Differs = Subject.Of.isInteger()
                                    ? binary(Each, "!=", Subject, value(Each))
                                    : unknown(Each, {Type::Boolean}, Subject.Value,
                                              number(static_cast<int64_t>(Each.begin().Number)));
        emit({.Does = Op::Branch, .A = Differs.Value, .Imm = Starts.back(), .Node = Subject.Node});
      }
    }
  }
  jump(Otherwise);
  const size_t Kept = Scope.size();
  Scope.push_back({.Home = Result, .Construct = Switch, .Exit = Done});
  for (auto [Case, Start] : zip(Cases, Starts)) {
    bind(Start);
    for (const Syntax Part : Case.parts())
      if (Case.is("switch_rule") && Part.is("expression_statement") && !Wanted.isUnknown())
        emit({.Does = Op::Move, .Dst = Result.Value, .A = value(Part.first(), Wanted).Value});
      else if (!Part.is("switch_label"))
        statement(Part);
    if (Case.is("switch_rule"))
      jump(Done);
  }
  Scope.resize(Kept);
  bind(Done);
  endRegion();
  return Result;
}

void Lowering::tryStatement(Syntax Try) {
  SmallVector<std::pair<Syntax, Label>> Handlers;
  for (const Syntax Each : Try["resources"].parts())
    if (Each["value"]) {
      const Operand Opened = value(Each["value"], Source.typeOf(Each, Each));
      store(declare(Each["name"], Opened.Of), Opened.Value, nullptr);
    }
  if (const Syntax Last = Try.parts().back(); Last.is("finally_clause"))
    Scope.push_back({.Finally = Last.first()});
  openRegion({.Is = Region::Try}, nullptr);
  for (const Syntax Each : Try.parts())
    if (Each.is("catch_clause"))
      emit({.Does = Op::Aside, .Imm = Handlers.emplace_back(Each, newLabel()).second});
  scoped(Try["body"]);
  endRegion();
  const Label Done = newLabel();
  for (const auto &[Handler, Start] : Handlers) {
    jump(Done);
    bind(Start);
    const size_t Kept = Scope.size();
    store(declare(Handler.first()["name"], {Type::Object}), unknown({}, {Type::Object}).Value,
          nullptr);
    scoped(Handler["body"]);
    Scope.resize(Kept);
  }
  bind(Done);
}

void Lowering::leaveConstruct(Syntax Jump) {
  const bool Continues = Jump.is("continue_statement"), Yields = Jump.is("yield_statement");
  const auto Left = find_if(reverse(Scope), [&](const Scoped &Each) {
    const Syntax Around = Each.Construct, Labelled = Continues ? Around.parent() : Around;
    if (Jump.first() && !Yields)
      return Labelled.is("labeled_statement") && Labelled.first().text() == Jump.first().text();
    return (isLoop(Around) && !Yields) || (Around.is("switch_expression") && !Continues);
  });
  if (Left == Scope.rend() || (Continues && !isLoop(Left->Construct)))
    return;
  const Scoped Target = *Left;
  const size_t Kept = Scope.rend() - Left;
  const NodeRef Node = Owner.node(Jump, {.Is = ir::Node::Statement});
  if (Yields)
    emit({.Does = Op::Move,
          .Dst = Target.Home.Value,
          .A = value(Jump.first(), Target.Home.Of).Value});
  if (Continues)
    noteReturnOrContinue();
  leaveScopes(Kept, Node);
  emit({.Does = Op::Jump, .Imm = Continues ? Target.Next : Target.Exit, .Node = Node});
}

void Lowering::returnStatement(Syntax Value, NodeRef Node) {
  if (Value)
    emit({.Does = Op::Move,
          .Dst = ResultReg,
          .A = value(Value, Source.typeOf(Current.Declaration, Current.Declaration)).Value});
  noteReturnOrContinue();
  leaveScopes(0, Node);
  emit({.Does = Op::Return, .Node = Node});
}

void Lowering::scoped(Syntax Written) {
  const size_t Kept = Scope.size();
  const Reg Free = NextRegister;
  if (Written.is("block", "constructor_body")) {
    for (const Syntax Each : Written.parts())
      statement(Each);
  } else if (isLoop(Written)) {
    loop(Written);
  } else if (Written.is("try_statement", "try_with_resources_statement")) {
    tryStatement(Written);
  } else if (Written.is("labeled_statement")) {
    const Label Exit = newLabel();
    Scope.push_back({.Construct = Written, .Exit = Exit});
    statement(Written.parts().back());
    bind(Exit);
  } else if (Written) {
    statement(Written);
  }
  if (Scope.size() > Kept)
    leaveScopes(Kept, Owner.node(Written, {.Is = ir::Node::Block}));
  Scope.resize(Kept);
  NextRegister = Free;
}

void Lowering::statement(Syntax Written) {
  const Deeper Guard(*this);
  if (isExhausted() || Written.is("explicit_constructor_invocation", "assert_statement"))
    return;
  Reg Free = NextRegister;
  if (isLoop(Written) || Written.is("block", "constructor_body", "try_statement",
                                    "try_with_resources_statement", "labeled_statement")) {
    scoped(Written);
  } else if (Written.is("local_variable_declaration")) {
    for (const Syntax Each : Written.parts("declarator")) {
      const NodeRef Node = Owner.node(Each, {.Is = ir::Node::Statement});
      const Type Of = Source.typeOf(Written, Each);
      const Operand Inferred = Of.isUnknown() ? value(Each["value"]) : Operand();
      const Operand Home = declare(Each["name"], Of.isUnknown() ? Inferred.Of : Of);
      Free = NextRegister;
      if (Of.isUnknown())
        store(Home, Inferred.Value, Node);
      else if (Each["value"])
        assign(Home, Each["value"], Node);
      NextRegister = Free;
    }
  } else if (Written.is("if_statement")) {
    ifStatement(Written);
  } else if (Written.is("break_statement", "continue_statement", "yield_statement")) {
    leaveConstruct(Written);
  } else if (Written.is("return_statement")) {
    returnStatement(Written.first(), Owner.node(Written, {.Is = ir::Node::Return}));
  } else if (Written.is("throw_statement")) {
    emit({.Does = Op::Halt, .Node = node(Written, {}, {.Operand = value(Written.first()).Node})});
  } else if (Written.is("synchronized_statement")) {
    scoped(Written["body"]);
  } else {
    expression(Written.is("expression_statement") ? Written.first() : Written);
  }
  NextRegister = Free;
}

} // namespace mpilint::java
