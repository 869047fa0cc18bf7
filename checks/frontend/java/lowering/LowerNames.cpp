//===- LowerNames.cpp - Variables, fields and elements --------------------===//
#include "checks/frontend/java/lowering/Lowering.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/DJB.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;

namespace mpilint::java {

NodeRef Lowering::node(Syntax Written, const Type &Of, ir::Node Made, bool IsConstant) {
  Made.Of = Owner.type(Of);
  const ir::Syntax Facts{.Declared = Made.Named ? Made.Named->Loc : Location(),
                         .IsConstant = IsConstant,
                         .IsAddressable = Made.IsLValue};
  return Owner.node(Written, std::move(Made), Facts);
}

Lowering::Operand Lowering::unknown(Syntax Written, const Type &Of, Reg A, Reg B) {
  const NodeRef Node = node(Written, Of);
  const Shape Held = Of.isUnknown() ? IntShape : Owner.shapeOf(Of);
  return {
      Of,
      compute(
          {.Does = Op::Unknown, .Type = Held, .A = A, .B = B, .Node = Written ? Node : nullptr}),
      NoReg, Node};
}

Lowering::Operand Lowering::enclosing(const Class *Wanted) {
  Reg Self = Out.This;
  for (const Class *Around = Current.Owner; Wanted && Around && Self != NoReg;
       Around = Around->Outer) {
    if (Around->extends(Wanted))
      return plain(Self, {Type::Object, "this", Around});
    if (Around->Declaration.hasModifier("static"))
      break;
    Self = compute({.Does = Op::Load, .Type = Owner.Form.Machine.pointer(), .A = Self});
  }
  return {};
}

static bool isPlainValue(Syntax Value) {
  return Value && !Value.contains([](Syntax Part) {
    return Part.is("method_invocation", "object_creation_expression", "array_creation_expression",
                   "array_initializer", "lambda_expression", "assignment_expression",
                   "update_expression");
  });
}

Lowering::Operand Lowering::field(Syntax Written, const Field &Declared, const Operand &Object) {
  const Type Of = Source.typeOf(Declared.Declaration, Declared.Declarator);
  const VariableRef Named = Owner.variable(Declared);
  if (const Syntax Value = Declared.Declarator["value"];
      Declared.IsFinal && isPlainValue(Value) && !is_contained(Folding, &Declared)) {
    const SaveAndRestore Home(Within, Declared.Owner);
    const SaveAndRestore NoLocals(Scope, {});
    Folding.push_back(&Declared);
    Operand Folded = value(Value, Of);
    Folding.pop_back();
    if (Folded.Node->Written->IsConstant) {
      Folded.Node = node(Written, Of, {.Is = ir::Node::Name}, /*IsConstant=*/true);
      return Folded;
    }
  }
  if (Declared.IsStatic)
    return {Of, NoReg, compute({.Does = Op::Global, .Place = Named}),
            node(Written, Of, {.Is = ir::Node::Name, .Named = Named, .IsLValue = true})};

  const Operand Self = Object.isClass() ? unknown({}, {Type::Object}) : Object;
  return {Of, NoReg, offset(Self.Value, Named->Offset),
          node(Written, Of,
               {.Is = ir::Node::Member, .Operand = Self.Node, .Named = Named, .IsLValue = true})};
}

Lowering::Operand Lowering::mpiField(Syntax Written, StringRef Name) {
  const Constant Is = constantOf(Name);
  const HandleKind Holds = infoOf(Is).Handle;
  if (Is == Constant::None)
    return unknown(Written, {}, number(0));
  const Type Of = Holds == HandleKind::None ? Type{Type::Int} : classOf(Holds);
  const NodeRef Node = Owner.node(Written, {.Is = ir::Node::Name, .Of = Owner.type(Of)},
                                  {.Spells = Is, .IsConstant = true});
  return {Of,
          constant({.Is = Holds == HandleKind::None ? Literal::Number : Literal::Named,
                    .Amount = valueOf(Is),
                    .Name = Is,
                    .Source = Node}),
          NoReg, Node};
}

Lowering::Operand Lowering::name(Syntax Written) {
  const StringRef Name = Written.text();
  const File &From = *Written.In;
  for (const Scoped &Each : reverse(Scope))
    if (Each.Local && Each.Local->Name == Name)
      return {Each.Home.Of, Each.Home.Value, Each.Home.Address,
              node(Written, Each.Home.Of,
                   {.Is = ir::Node::Name, .Named = Each.Local, .IsLValue = true})};
  for (const Class *Around = Within; Around; Around = Around->Outer)
    if (const Field *Found = Around->field(Name))
      return field(Written, *Found, Found->IsStatic ? Operand() : enclosing(Around));
  const StringRef Import = From.importOf(Name);
  if (Import == "mpi.MPI" || (From.importsAllOf("mpi.MPI") && constantOf(Name) != Constant::None))
    return mpiField(Written, Name);
  for (const Class &Each : Source.Classes)
    if (const Field *Found = Each.field(Name);
        Found && Found->IsStatic && any_of(From.Imports.keys(), [&](StringRef Imported) {
          return (Imported.consume_back(".*") || Imported.consume_back(("." + Name).str())) &&
                 Imported.substr(Imported.rfind('.') + 1) == Each.name();
        }))
      return field(Written, *Found, {});
  const Type Named = Source.typeNamed(Name, From);
  if (Named.Of || Named.Is == Type::Mpj || (isUpper(Name.front()) && Name != Name.upper()))
    return {Named};
  return unknown(Written, {});
}

Lowering::Operand Lowering::length(Syntax Written, const Operand &Array) {
  if (Array.Of.element().isUnknown())
    return unknown(Written, {Type::Int}, Array.Value);
  return callLibrary(Written, "array.length",
                     {Array, plain(number(Owner.bytesOf(Array.Of.element())))}, {Type::Int});
}

Lowering::Operand Lowering::member(Syntax Written) {
  const StringRef Name = Written["field"].text(), Whole = Written.text();
  if (Written["object"].text() == "mpi" && isMpjClass(Name))
    return {{Type::Mpj, Name}};
  if (Whole == "Integer.MAX_VALUE" || Whole == "Integer.MIN_VALUE")
    return {{Type::Int},
            number(Name == "MAX_VALUE" ? INT32_MAX : INT32_MIN),
            NoReg,
            node(Written, {Type::Int}, {.Is = ir::Node::Name}, /*IsConstant=*/true)};
  const Operand Object = load(expression(Written["object"]));
  if (Object.Of.isArray())
    return length(Written, Object);
  if (Object.isClass() && Object.Of.Is == Type::Mpj)
    return mpiField(Written, Name);
  if (const Field *Found = Object.Of.Of ? Object.Of.Of->field(Name) : nullptr)
    return field(Written, *Found, Object);
  if (const std::optional<int64_t> At = offsetOf(Object.Of, Name))
    return {{Type::Int}, NoReg, offset(Object.Value, *At), node(Written, {Type::Int})};
  if (Object.Of.Name == "System")
    return {{Type::Object, "PrintStream"}};
  // An enum's constants are numbered from 1, so that none is null.
  if (const auto Ordinal = Object.Of.Of ? Object.Of.Of->ordinalOf(Name) : std::nullopt)
    return {Object.Of, number(*Ordinal + 1), NoReg,
            node(Written, Object.Of, {.Is = ir::Node::Name}, /*IsConstant=*/true)};
  // A library's constant is the same on every rank.
  if (Object.isClass())
    return unknown(Written, {}, number(static_cast<int32_t>(djbHash(Whole))));
  letGo(Object);
  return unknown(Written, {}, Object.Value);
}

Lowering::Operand Lowering::element(const Operand &Array, Reg Index, Syntax Written,
                                    NodeRef IndexNode) {
  const Type Of = Array.Of.element();
  if (Of.isUnknown()) {
    letGo(Array);
    return unknown(Written, {});
  }
  return {
      Of, NoReg,
      compute({.Does = Op::Offset, .A = Array.Value, .B = Index, .Imm = Owner.bytesOf(Of)}),
      node(Written, Of,
           {.Is = ir::Node::Element, .Operand = Array.Node, .Index = IndexNode, .IsLValue = true})};
}

Lowering::Operand Lowering::load(Operand From) {
  if (From.Value == NoReg && From.Address != NoReg)
    From.Value = compute({.Does = Op::Load,
                          .Type = Owner.shapeOf(From.Of),
                          .A = From.Address,
                          .Node = From.Node,
                          .Place = From.Node->Named});
  return From;
}

void Lowering::store(const Operand &To, Reg Value, NodeRef Node) {
  if (To.Address != NoReg)
    emit({.Does = Op::Store,
          .Type = Owner.shapeOf(To.Of),
          .A = To.Address,
          .B = Value,
          .Node = Node,
          .Place = To.Node->Named});
  else if (To.Node && To.Node->Named)
    emit({.Does = Op::Move, .Dst = To.Value, .A = Value, .Node = Node, .Place = To.Node->Named});
  else
    letGo(plain(Value, {}));
}

Lowering::Operand Lowering::declare(Syntax Name, const Type &Of, VariableRef Local) {
  Local = Local ? Local : Owner.local(Name, Of, Out.Of);
  Operand Home{.Of = Of,
               .Node = node(Name, Of, {.Is = ir::Node::Name, .Named = Local, .IsLValue = true})};
  if (handleKindOf(Of) == HandleKind::Request)
    Home.Address = compute({.Does = Op::Declare, .A = number(Owner.bytesOf(Of)), .Place = Local});
  else
    Home.Value = constant({});
  Scope.push_back({Local, Home});
  return Home;
}

} // namespace mpilint::java
