//===- Nodes.cpp - The pieces of source that findings point at ------------===//
// An argument that is passed by address has a node like C's `&x`, with the text
// of x.
//===----------------------------------------------------------------------===//
#include "checks/frontend/fortran/Unit.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace mpilint::fortran {

static bool isConversion(const Expr &Value) {
  return Value.Is == Expr::Intrinsic && Value.Called == "int" && !Value.Operands.empty();
}

NodeRef Unit::addNode(const Expr &From, ir::Node Made) {
  Made.Extent = Places.spanOf(From.Text);
  Made.Caret = Made.Caret.isValid() ? Made.Caret : Made.Extent.Begin;
  Made.Written = Form.refer<ir::Syntax>(&From);
  const NodeRef Added = Form.add(std::move(Made));
  Origins[Added] = &From;
  return Added;
}

/// The operator between two operands; empty if the source spells none.
static StringRef operatorOf(const Expr &Binary) {
  const StringRef Left = Binary.Operands[0]->Text, Right = Binary.Operands[1]->Text;
  const bool IsSpelt = Left.begin() == Binary.Text.begin() && Right.end() == Binary.Text.end() &&
                       Left.end() < Right.begin();
  return IsSpelt ? StringRef(Left.end(), Right.begin() - Left.end()).trim() : "";
}

ir::Node Unit::describeNode(const Expr &Value) {
  const auto Operand = [&](size_t Position) { return node(*Value.Operands[Position]); };
  switch (Value.Is) {
  case Expr::Integer:
    return {.Is = isDigit(Value.Text.empty() ? ' ' : Value.Text.front()) ? ir::Node::Integer
                                                                         : ir::Node::Name};
  case Expr::String:
    return {.Is = ir::Node::Text, .Length = Value.Of.Bytes};
  case Expr::Name:
    return {.Is = ir::Node::Name,
            .Named = Value.Named->Kept == Entity::Untracked ? nullptr : variable(*Value.Named)};
  case Expr::Component:
    return {.Is = ir::Node::Member,
            .Caret = Places.at(Value.Text.take_back(Value.Named->Name.size())),
            .Operand = Operand(0),
            .Named = variable(*Value.Named)};
  case Expr::Element:
    return {.Is = ir::Node::Element,
            .Operand = addressNode(*Value.Operands[0]),
            .Index = Operand(Value.Operands.size() - 1)};
  case Expr::Parentheses:
    return {.Is = ir::Node::Implicit, .Operand = ir::withoutImplicit(Operand(0))};
  case Expr::Negate:
  case Expr::Not:
    return {.Is = ir::Node::Unary, .Operand = Operand(0)};
  case Expr::Binary:
  case Expr::Power:
    return {.Is = ir::Node::Binary,
            .Caret = Places.at(operatorOf(Value)),
            .Operand = Operand(0),
            .Index = Operand(1)};
  case Expr::Call:
    return {.Is = ir::Node::Call};
  default:
    return isConversion(Value) ? ir::Node{.Is = ir::Node::Cast, .Operand = Operand(0)} : ir::Node();
  }
}

NodeRef Unit::node(const Expr &Value) {
  if (NodeRef Known = Nodes.lookup(&Value))
    return Known;
  ir::Node Made = describeNode(Value);
  Made.Of = Value.Is == Expr::Special ? pointerTo(type({})) : elementType(Value);
  Made.IsLValue = Value.isVariable();
  return Nodes[&Value] = addNode(Value, std::move(Made));
}

NodeRef Unit::addressNode(const Expr &Given) {
  if (Given.Is == Expr::Special)
    return node(Given);
  const Entity *Named =
      Given.Is == Expr::Name || Given.Is == Expr::Component ? Given.Named : nullptr;
  const TypeRef Address = pointerTo(elementType(Given));
  if (!Named || Given.Of.Is == Type::Unknown ||
      (Named->isScalar() && !Named->isIndirect() && Named->Of.Is != Type::Character &&
       (Named->Kept != Entity::Dummy || isPassedByValue(*Named))))
    return addNode(Given, {.Is = ir::Node::AddressOf, .Of = Address, .Operand = node(Given)});
  ir::Node Made = *node(Given);
  const bool IsArray = Made.Named->Of->Is == ir::Type::Array && Named->Kept != Entity::Associate;
  Made.Of = IsArray ? Made.Named->Of : Address;
  return addNode(Given, std::move(Made));
}

NodeRef Unit::temporaryNode(const Expr &Given) {
  return addNode(Given, {.Is = Given.IsConstant ? ir::Node::Integer : ir::Node::Expression,
                         .Of = elementType(Given),
                         .IsLValue = Given.isVariable(),
                         .IsTemporary = true});
}

NodeRef Unit::conversionNode(const Expr &Converted, TypeRef To) {
  return addNode(Converted, {.Is = ir::Node::Implicit,
                             .Of = To,
                             .Operand = ir::withoutImplicit(node(Converted)),
                             .IsImplicitConversion = true});
}

NodeRef Unit::blankNode(TypeRef Of) {
  NodeRef &Known = Blanks[Of];
  if (!Known)
    Known = Form.add(ir::Node{.Of = Of, .Written = Form.add(ir::Syntax{.Quoted = "it"})});
  return Known;
}

NodeRef Unit::node(const Stmt &Statement) {
  if (NodeRef Known = Nodes.lookup(&Statement))
    return Known;
  ir::Node Made{.Is = Statement.Is == Stmt::Return ? ir::Node::Return : ir::Node::Statement,
                .Extent = Places.spanOf(Statement.Text),
                .Written = Form.refer<ir::Syntax>(&Statement)};
  Made.Caret = Made.begin();
  Statements[&Statement] = &Statement;
  if (!Statement.End.empty())
    Made.Extent.End = Places.at(Statement.End);
  if (Statement.Is == Stmt::If) {
    Made.Is = ir::Node::If;
    Made.Operand = node(*Statement.Uses.front());
  }
  return Nodes[&Statement] = Form.add(std::move(Made));
}

static bool isSize(const Expr &Value) {
  return Value.Text.starts_with("sizeof(") || Value.Text.starts_with("c_sizeof(") ||
         Value.Text.starts_with("storage_size(");
}

void Unit::describe(const void *Origin, ir::Syntax &Into) {
  if (const Stmt *Statement = Statements.lookup(Origin)) {
    Into.Complains = Statement->Complains;
    for (const std::vector<Stmt> *Block : {&Statement->Body, &Statement->Else})
      forEachStatement(*Block, [&](const Stmt &Each) { Into.Complains |= Each.Complains; });
    return;
  }
  const Expr &Value = *static_cast<const Expr *>(Origin);
  Into.Quoted = Places.quote(Value.Text);
  Into.Spells = findConstant(Places.spelling(Value.Text).upper());
  Into.IsConstant = Value.IsConstant;
  Into.IsOne = Value.Text == "1";
  Into.IsAddressable = Value.isVariable();
  Into.IsInMacro = Places.spotOf(Places.at(Value.Text)).IsInMacro;
  if (Value.Is == Expr::Binary && Value.Computes == Operator::Multiply)
    Into.Computes = ir::Syntax::Product;
  if (Value.Named)
    Into.Declared = Places.at(Value.Named->Name);
  forEachPart(&Value, [&](const Expr &Part) { Into.MentionsSize |= isSize(Part); });
}

} // namespace mpilint::fortran
