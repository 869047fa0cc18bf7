//===- LowerExpressions.cpp - Literals, operators and new arrays ----------===//
#include "checks/frontend/java/lowering/Lowering.h"
#include "llvm/Support/DJB.h"
#include <cmath>

using namespace llvm;

namespace mpilint::java {

/// Beyond these, the elements of a list in braces are unknown.
static constexpr size_t MostListed = 64;

static Operator operatorOf(StringRef Sign) {
  static constexpr StringLiteral Signs[] = {"",   "+",  "-", "*", "/",  "%",  "&",  "|", "^",
                                            "<<", ">>", "<", ">", "<=", ">=", "==", "!="};
  const auto *Found = find(Signs, Sign);
  return Found == std::end(Signs) ? Operator::None : static_cast<Operator>(Found - Signs);
}

static Type promoted(const Type &Left, const Type &Right) {
  return {std::max({Left.Is, Right.Is, Type::Int})};
}

static bool isLogical(Syntax Written) {
  return Written.is("binary_expression") && Written["operator"].is("&&", "||");
}

Lowering::Operand Lowering::convert(Operand From, const Type &To, Syntax Cast) {
  const Shape Old = Owner.shapeOf(From.Of), New = Owner.shapeOf(To);
  const Syntax Written = Cast ? Cast : Owner.syntaxOf(From.Node);
  const HandleKind Holds = handleKindOf(To);
  if (To.isUnknown() || (From.Of.Is == To.Is && To.isPrimitive() && From.Of.isPrimitive() && !Cast))
    return From;
  const NodeRef Node = node(Written, To,
                            {.Is = Cast ? ir::Node::Cast : ir::Node::Implicit,
                             .Operand = Cast ? From.Node : ir::withoutImplicit(From.Node),
                             .IsImplicitConversion = !Cast},
                            From.Node->Written->IsConstant);
  if (From.Of.isPrimitive() && To.isPrimitive())
    return {To,
            compute({.Does = Op::Convert, .Type = New, .From = Old, .A = From.Value, .Node = Node}),
            NoReg, Node};
  if (Holds != HandleKind::None && From.Node->Is == ir::Node::Null)
    return {To, constant({.Is = Literal::Named, .Name = nullOf(Holds), .Source = From.Node}), NoReg,
            Node};
  // Boxing, or a value of which nothing is known.
  if (Old.Is != New.Is && !(From.Of.isUnknown() && Holds != HandleKind::None)) {
    letGo(From);
    return unknown(Written, To, From.Value);
  }
  From.Of = To;
  From.Node = Cast ? Node : From.Node;
  return From;
}

Lowering::Operand Lowering::literal(Syntax Written) {
  std::string Digits = Written.text().lower();
  std::erase(Digits, '_');
  StringRef Text = Digits;
  Type Of{Type::Int};
  int64_t Amount = 0;
  if (Written.is("string_literal")) {
    const NodeRef Node = node(Written, {Type::Object, "String"},
                              {.Is = ir::Node::Text, .Length = std::ssize(Text) - 1});
    return {{Type::Object, "String"}, compute({.Does = Op::Literal, .Node = Node}), NoReg, Node};
  }
  if (Written.kind().contains("floating")) {
    Of.Is = Text.ends_with("f") ? Type::Float : Type::Double;
    if (double Exact = 0;
        Text.rtrim("fd").getAsDouble(Exact) || Exact > INT32_MAX || Exact != std::floor(Exact))
      return unknown(Written, Of, number(static_cast<int32_t>(djbHash(Text))));
    std::ignore = Text.consumeInteger(10, Amount);
    if (Text.contains('e'))
      return unknown(Written, Of, number(Amount));
    return convert({{Type::Int}, number(Amount), NoReg, node(Written, {Type::Int}, {}, true)}, Of);
  }
  if (Written.is("character_literal")) {
    Of.Is = Type::Char;
    if (Written.text().size() != 3)
      return unknown(Written, Of, number(static_cast<int32_t>(djbHash(Text))));
    Amount = static_cast<unsigned char>(Written.text()[1]);
  } else if (Written.is("true", "false", "null_literal")) {
    Of.Is = Written.is("null_literal") ? Type::Object : Type::Boolean;
    Amount = Written.is("true");
  } else {
    Of.Is = Text.consume_back("l") ? Type::Long : Type::Int;
    uint64_t Bits = 0;
    if (Text.getAsInteger(0, Bits))
      return unknown(Written, Of);
    Amount = Of.Is == Type::Long ? static_cast<int64_t>(Bits) : static_cast<int32_t>(Bits);
  }
  const NodeRef Node =
      node(Written, Of, {.Is = Of.isPrimitive() ? ir::Node::Integer : ir::Node::Null},
           /*IsConstant=*/true);
  return {Of, constant({.Is = Literal::Number, .Amount = Amount, .Source = Node}), NoReg, Node};
}

Lowering::Operand Lowering::unary(Syntax Written) {
  const Syntax Sign = Written["operator"];
  Operand Given = value(Written["operand"], Sign.is("!") ? Type{Type::Boolean} : Type());
  if (!Given.Of.isPrimitive())
    return unknown(Written, {}, Given.Value);
  const Type Of = Sign.is("!") ? Given.Of : promoted(Given.Of, Given.Of);
  Given = convert(Given, Of);
  const NodeRef Node = node(Written, Of, {.Is = ir::Node::Unary, .Operand = Given.Node},
                            Given.Node->Written->IsConstant);
  Reg Result = Given.Value;
  if (Sign.is("!"))
    Result = compute(Operator::Equal, IntShape, Result, number(0));
  else if (Sign.is("~"))
    Result = compute(Operator::Subtract, Owner.shapeOf(Of), number(-1), Result);
  else if (Sign.is("-"))
    Result = compute({.Does = Op::Negate, .Type = Owner.shapeOf(Of), .A = Result, .Node = Node});
  return {Of, Result, NoReg, Node};
}

Lowering::Operand Lowering::binary(Syntax Written, StringRef Sign, Operand Left, Operand Right) {
  const Operator Does = operatorOf(Sign);
  const bool Compares = isComparison(Does);
  Type Working = Left.Node->Is == ir::Node::Null ? Right.Of : Left.Of;
  if (Left.Of.isNumber() && Right.Of.isNumber())
    Working = promoted(Left.Of, Sign == "<<" || Sign == ">>" ? Left.Of : Right.Of);
  else if (Left.Of.isString() || Right.Of.isString())
    return unknown(Written, Compares ? Type{Type::Boolean} : Type{Type::Object, "String"},
                   Left.Value, Right.Value);
  else if (Left.Of.isUnknown() || Right.Of.isUnknown() ||
           Left.Of.isPrimitive() != Right.Of.isPrimitive() || (!Compares && !Left.Of.isPrimitive()))
    return unknown(Written, Compares ? Type{Type::Boolean} : Type(), Left.Value, Right.Value);
  if (Does == Operator::None)
    return unknown(Written, Working, Left.Value, Right.Value);
  Left = convert(Left, Working);
  Right = convert(Right, Working);
  const Type Of = Compares ? Type{Type::Boolean} : Working;
  const NodeRef Node =
      node(Written, Of, {.Is = ir::Node::Binary, .Operand = Left.Node, .Index = Right.Node},
           Left.Node->Written->IsConstant && Right.Node->Written->IsConstant);
  const Shape From =
      Working.Is == Type::Boolean && !Working.isArray() ? IntShape : Owner.shapeOf(Working);
  return {Of,
          compute({.Does = Op::Binary,
                   .Computes = Does,
                   .Type = Compares ? IntShape : From,
                   .From = From,
                   .A = Left.Value,
                   .B = Right.Value,
                   .Node = Node}),
          NoReg, Node};
}

void Lowering::branch(Syntax Condition, Label Else, bool Wanted) {
  const Deeper Guard(*this);
  if (isExhausted())
    return;
  if (Condition.is("parenthesized_expression")) {
    branch(Condition.first(), Else, Wanted);
  } else if (Condition.is("unary_expression") && Condition["operator"].is("!")) {
    branch(Condition["operand"], Else, !Wanted);
  } else if (isLogical(Condition)) {
    const Label Settled = newLabel();
    const bool NeedsBoth = Condition["operator"].is("&&") == Wanted;
    branch(Condition["left"], NeedsBoth ? Else : Settled, NeedsBoth == Wanted);
    branch(Condition["right"], Else, Wanted);
    bind(Settled);
  } else {
    const Operand Truth = value(Condition, {Type::Boolean});
    emit({.Does = Op::Branch,
          .A = Wanted ? Truth.Value : compute(Operator::Equal, IntShape, Truth.Value, number(0)),
          .Imm = Else,
          .Node = Truth.Node});
  }
}

/// Of `?:`, or of a \p Condition that is wanted as a value.
Lowering::Operand Lowering::choice(Syntax Written, Syntax Condition, const Type &Wanted) {
  const Reg Result = newRegister();
  const Label Else = newLabel(), Done = newLabel();
  const NodeRef Node = node(Written, Wanted);
  SmallVector<Type, 2> Arms;
  openRegion({.Is = Region::Choice}, Node);
  branch(Condition, Else);
  for (const Syntax Arm : {Written["consequence"], Written["alternative"]}) {
    const Operand Given = Arm ? value(Arm, Wanted) : plain(number(Arms.empty()), Wanted);
    emit({.Does = Op::Move, .Dst = Result, .A = Given.Value});
    Arms.push_back(Given.Of);
    if (Arms.size() == 1) {
      jump(Done);
      bind(Else);
    }
  }
  bind(Done);
  endRegion();
  const Type Of = Arms[0].Is == Type::Object && Arms[0].Name.empty() ? Arms[1] : Arms[0];
  if (Owner.shapeOf(Arms[0]).Is != Owner.shapeOf(Arms[1]).Is)
    return unknown(Written, {}, Result);
  const Type Common = Of.isNumber() ? Type{std::max(Arms[0].Is, Arms[1].Is)} : Of;
  Node.slot()->Value.Of = Owner.type(Common);
  return {Common, Result, NoReg, Node};
}

void Lowering::assign(const Operand &To, Syntax From, NodeRef Node) {
  if (!From.is("method_invocation") || handleKindOf(To.Of) != HandleKind::Request ||
      To.Address == NoReg)
    return store(To, value(From, To.Of).Value, Node);
  if (const Operand Given = invocation(From, &To); Given.Address != To.Address)
    store(To, convert(load(Given), To.Of).Value, Node);
}

/// Also of `++` and `--`.
Lowering::Operand Lowering::assignment(Syntax Written) {
  const bool Steps = Written.is("update_expression");
  const Operand To = expression(Written.first());
  if (To.isClass())
    return unknown(Written, {});
  const NodeRef Node =
      node(Written, To.Of, {.Is = ir::Node::Binary, .Operand = To.Node, .Index = To.Node});
  if (Written["operator"].is("=")) {
    assign(To, Written["right"], Node);
    return To;
  }
  Operand Old = load(To);
  const bool IsPostfix = Steps && Written.begin() == Written.first().begin();
  if (IsPostfix)
    Old.Value = compute({.Does = Op::Move, .A = Old.Value});
  const StringRef Step = IsPostfix ? Written.text().take_back() : Written.text().take_front();
  const StringRef Sign = Steps ? Step : Written["operator"].text().drop_back();
  const Operand New = convert(
      binary(Written, Sign, Old, Steps ? plain(number(1)) : value(Written["right"])), To.Of);
  store(To, New.Value, Node);
  return {To.Of, IsPostfix ? Old.Value : New.Value, NoReg, Node};
}

Lowering::Operand Lowering::allocate(Syntax Written, const Type &Of, Reg Bytes) {
  const NodeRef Node = node(Written, Of, {.Is = ir::Node::New});
  const Reg Made = compute({.Does = Op::Allocate, .A = Bytes, .Node = Node});
  emit({.Does = Op::Zero, .A = Made, .Imm = Range::Max / 4});
  return {Of, Made, NoReg, Node};
}

Lowering::Operand Lowering::newArray(Syntax Written, const Type &Of, Reg Length) {
  return allocate(
      Written, Of,
      compute(Operator::Multiply, LongShape, Length, number(Owner.bytesOf(Of.element()))));
}

Lowering::Operand Lowering::arrayCreation(Syntax Written, Type Of) {
  SmallVector<Reg> Lengths;
  if (Written.is("array_creation_expression"))
    Of = Source.typeOf(Written["type"]);
  for (const Syntax Each : Written.parts("dimensions")) {
    Of = Of.array(Each.is("dimensions") ? Each.text().count('[') : 1);
    if (Each.is("dimensions_expr"))
      Lengths.push_back(value(Each.parts().back(), {Type::Int}).Value);
  }
  if (Of.element().isUnknown())
    return unknown(Written, {});
  const auto Listed = (Written.is("array_initializer") ? Written : Written["value"]).parts();
  const Operand Made =
      newArray(Written, Of, Lengths.empty() ? number(std::ssize(Listed)) : Lengths.front());
  const bool IsLong = Listed.size() > MostListed;
  for (auto [Index, Each] : enumerate(Listed))
    if (!IsLong || !Each.parts().empty())
      assign(element(Made, number(static_cast<int64_t>(Index)), Each, plain(NoReg).Node), Each,
             Made.Node);
  // The rows of a table are not followed, and a null reference is not MPI's null handle.
  if (IsLong || Lengths.size() > 1 ||
      (Listed.empty() && handleKindOf(Of.element()) != HandleKind::None))
    emit({.Does = Op::Forget, .A = Made.Value});
  return Made;
}

Lowering::Operand Lowering::expression(Syntax Written, const Type &Wanted) {
  const Deeper Guard(*this);
  if (isExhausted())
    return unknown({}, {});
  if (Written.is("identifier"))
    return name(Written);
  if (Written.is("field_access"))
    return member(Written);
  if (Written.is("method_invocation"))
    return invocation(Written);
  if (Written.is("true", "false") ||
      (Written.kind().ends_with("_literal") && !Written.is("class_literal")))
    return literal(Written);
  if (Written.is("parenthesized_expression"))
    return expression(Written.first(), Wanted);
  if (Written.is("this", "super") && Out.This != NoReg) {
    const Type Of{Type::Object, "this", Written.is("this") ? Within : Within->Base};
    return {Of, Out.This, NoReg, node(Written, Of)};
  }
  if (Written.is("array_access")) {
    const Operand Array = value(Written["array"]), Index = value(Written["index"], {Type::Int});
    return element(Array, Index.Value, Written, Index.Node);
  }
  if (isLogical(Written))
    return choice(Written, Written, {Type::Boolean});
  if (Written.is("ternary_expression"))
    return choice(Written, Written["condition"], Wanted);
  if (Written.is("binary_expression")) {
    const Operand Left = value(Written["left"]);
    return binary(Written, Written["operator"].text(), Left, value(Written["right"]));
  }
  if (Written.is("unary_expression"))
    return unary(Written);
  if (Written.is("assignment_expression", "update_expression"))
    return assignment(Written);
  if (Written.is("cast_expression"))
    return convert(value(Written["value"]), Source.typeOf(Written["type"]), Written);
  if (Written.is("array_creation_expression", "array_initializer"))
    return arrayCreation(Written, Wanted);
  if (Written.is("object_creation_expression"))
    return creation(Written);
  if (Written.is("switch_expression"))
    return switchOn(Written, Wanted);
  if (Written.is("instanceof_expression"))
    return unknown(Written, {Type::Boolean}, value(Written["left"]).Value);
  return closure(Written);
}

Lowering::Operand Lowering::value(Syntax Written, const Type &Wanted) {
  const Operand Found = load(expression(Written, Wanted));
  return convert(Found.isClass() ? unknown(Written, {}) : Found, Wanted);
}

} // namespace mpilint::java
