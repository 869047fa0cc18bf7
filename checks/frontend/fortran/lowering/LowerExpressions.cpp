//===- LowerExpressions.cpp - Constants, conversions and operators --------===//
#include "checks/frontend/fortran/lowering/Lowering.h"
#include "checks/frontend/fortran/text/Bindings.h"

using namespace llvm;

namespace mpilint::fortran {

static bool isLogical(const Expr &Whole) {
  return Whole.Is == Expr::Binary &&
         (Whole.Computes == Operator::And || Whole.Computes == Operator::Or);
}

void Lowering::branch(const Expr &Condition, Label Else, bool Wanted) {
  const Deeper Guard(*this);
  if (Out.TooDeep)
    return;
  if (Condition.Is == Expr::Parentheses || Condition.Is == Expr::Not) {
    branch(*Condition.Operands.front(), Else, Wanted != (Condition.Is == Expr::Not));
  } else if (isLogical(Condition) && (Condition.Computes == Operator::And) == Wanted) {
    branch(*Condition.Operands[0], Else, Wanted);
    branch(*Condition.Operands[1], Else, Wanted);
  } else if (isLogical(Condition)) {
    const Label Settled = newLabel();
    branch(*Condition.Operands[0], Settled, !Wanted);
    branch(*Condition.Operands[1], Else, Wanted);
    bind(Settled);
  } else {
    Reg Truth = value(Condition);
    if (!Wanted)
      Truth = compute(Operator::Equal, IntShape, Truth, number(0));
    emit({.Does = Op::Branch, .A = Truth, .Imm = Else, .Node = Owner.node(Condition)});
  }
}

Reg Lowering::choose(const Expr &Whole, const Expr &Condition, function_ref<Reg(bool)> Arm) {
  const Reg Result = newRegister();
  const Label Else = newLabel(), Done = newLabel();
  openRegion({.Is = Region::Choice}, Owner.node(Whole));
  branch(Condition, Else);
  emit({.Does = Op::Move, .Dst = Result, .A = Arm(true)});
  jump(Done);
  bind(Else);
  emit({.Does = Op::Move, .Dst = Result, .A = Arm(false)});
  bind(Done);
  endRegion();
  return Result;
}

Reg Lowering::convert(Reg Operand, const Expr &From, Type To, NodeRef Node) {
  if (!From.Of.isSimple() || !To.isSimple())
    return Operand;
  const TypeRef Wanted = Owner.type(To);
  const Shape Old = Owner.shapeOf(From), New = Wanted->AsScalar;
  if (Old.Is == New.Is && (Old.Is != Shape::Int || Old.Bytes == New.Bytes))
    return Operand;
  return compute({.Does = Op::Convert,
                  .Type = New,
                  .From = Old,
                  .A = Operand,
                  .Node = Node ? Node : Owner.conversionNode(From, Wanted)});
}

/// The type in which an operation on two numbers is done.
static Type commonType(Type Left, Type Right) {
  const auto Rank = [](Type Of) {
    return std::pair(Of.Is == Type::Real || Of.Is == Type::Complex, Of.Bytes);
  };
  Type Found = Rank(Left) < Rank(Right) ? Right : Left;
  Found.Handle = HandleKind::None;
  return Found;
}

Reg Lowering::binary(const Expr &Whole) {
  const Expr &Left = *Whole.Operands[0], &Right = *Whole.Operands[1];
  if (isLogical(Whole))
    return choose(Whole, Whole, [&](bool Holds) { return number(Holds); });
  if (!Left.Of.isSimple() || !Right.Of.isSimple())
    return inspect(Whole, Whole.Operands, Left.Of.Is == Type::Character ? "strcmp" : "inspect");
  const bool Compares = isComparison(Whole.Computes);
  if (Compares)
    Seen.comparison(Whole);
  const Type Working = commonType(Left.Of, Right.Of);
  const Shape Operands = Owner.type(Working)->AsScalar;
  const Reg A = valueAs(Left, Working), B = valueAs(Right, Working);
  return compute({.Does = Op::Binary,
                  .Computes = Whole.Computes,
                  .Type = Compares ? IntShape : Operands,
                  .From = Operands,
                  .A = A,
                  .B = B,
                  .Node = Owner.node(Whole)});
}

Reg Lowering::power(const Expr &Whole) {
  const Expr &Base = *Whole.Operands[0], &Exponent = *Whole.Operands[1];
  const Shape Type = Owner.shapeOf(Whole);
  const auto IsTwo = [](const Expr &Each) { return Each.Is == Expr::Integer && Each.Value == 2; };
  const Reg A = value(Base), B = value(Exponent);
  if (!IsTwo(Exponent) && !(IsTwo(Base) && Type.Is == Shape::Int))
    return callLibrary("pow", {A, B}, Owner.node(Whole), Type);
  const bool Squares = IsTwo(Exponent);
  return compute({.Does = Op::Binary,
                  .Computes = Squares ? Operator::Multiply : Operator::ShiftLeft,
                  .Type = Type,
                  .From = Type,
                  .A = Squares ? A : number(1),
                  .B = Squares ? A : B,
                  .Node = Owner.node(Whole)});
}

Reg Lowering::literal(const Expr &Whole) {
  const ConstantInfo &Named = infoOf(Whole.Spells);
  // Whether the MPI library was built for wider integers too is not known.
  if (Owner.Program.IntegerBytes != IntShape.Bytes &&
      is_contained({Mpi_INTEGER, Mpi_2INTEGER, Mpi_LOGICAL}, Whole.Spells))
    return unknown(Owner.shapeOf(Whole), nullptr, number(Whole.Value));
  if (Named.Handle != HandleKind::None || Named.IsSpecialPointer)
    return constant({.Is = Literal::Named, .Name = Whole.Spells, .Source = Owner.node(Whole)});
  // One of the bindings' handles that no check knows.
  if (isHandleValue(Whole.Value))
    return unknown(Owner.shapeOf(Whole), nullptr, number(Whole.Value));
  return constant({.Is = Literal::Number,
                   .Amount = Whole.Value,
                   .Name = Whole.Spells,
                   .Source = Owner.node(Whole)});
}

Reg Lowering::inspect(const Expr &Whole, ArrayRef<const Expr *> Parts, StringRef Function) {
  const Shape Type = Owner.shapeOf(Whole);
  if (Parts.empty())
    return unknown(Type, Owner.node(Whole));
  const SaveAndRestore Outside(AtElement, NoReg);
  return transfer(Function, Parts, {}, Owner.node(Whole), Type);
}

Reg Lowering::series(const Expr &Whole) {
  const Reg Position = AtElement;
  const SaveAndRestore Outside(AtElement, NoReg);
  const Reg Index = Position == NoReg ? unknown(IntShape)
                                      : exact(Operator::Add, value(*Whole.Operands[2]), Position);
  const Entity *Named = Whole.Operands[1]->Named;
  const Place Before = std::exchange(Homes[Named], {.Value = Index});
  const Reg Item = valueAs(*Whole.Operands[0], Whole.Of);
  if (Before.Address == NoReg && Before.Value == NoReg)
    Homes.erase(Named);
  else
    Homes[Named] = Before;
  return Item;
}

Reg Lowering::value(const Expr &Whole) {
  const Deeper Guard(*this);
  if (Out.TooDeep)
    return number(0);
  const bool IsScalar = Whole.Rank == 0 || AtElement != NoReg;
  if (Whole.isVariable()) {
    if (!IsScalar || !Whole.Of.isSimple())
      return inspect(Whole, {&Whole});
    Place From = place(Whole);
    if (Whole.Rank > 0)
      From = {
          compute({.Does = Op::Offset, .A = From.Address, .B = AtElement, .Imm = Whole.Of.Bytes})};
    return load(From, Whole);
  }
  switch (Whole.Is) {
  case Expr::Rejected:
    emit({.Does = Op::MissCode,
          .Imm = static_cast<int64_t>(GapKind::CompileError),
          .Node = Owner.node(Whole)});
    return unknown(IntShape, Owner.node(Whole));
  case Expr::Integer:
  case Expr::Special:
    return literal(Whole);
  case Expr::Real:
    return unknown(Owner.shapeOf(Whole), nullptr, number(Whole.Value));
  case Expr::String:
    return compute({.Does = Op::Literal, .Node = Owner.node(Whole)});
  case Expr::Procedure:
    return Whole.Callee && Whole.Callee->Mpi == Routine::NotMpi
               ? constant({.Is = Literal::Function, .Callee = Owner.function(*Whole.Callee)})
               : unknownAddress();
  case Expr::Parentheses:
    return value(*Whole.Operands.front());
  case Expr::Call:
    return call(Whole);
  case Expr::Intrinsic:
    return intrinsic(Whole);
  case Expr::Series:
    return series(Whole);
  case Expr::Structure:
    if (Whole.Of.Handle != HandleKind::None && Whole.Operands.size() == 1)
      return value(*Whole.Operands.front());
    break;
  default:
    break;
  }
  if (!IsScalar || !Whole.Of.isSimple())
    return inspect(Whole, Whole.Operands);
  switch (Whole.Is) {
  case Expr::Negate:
    return compute({.Does = Op::Negate,
                    .Type = Owner.shapeOf(Whole),
                    .A = value(*Whole.Operands.front()),
                    .Node = Owner.node(Whole)});
  case Expr::Not:
    return compute(Operator::Equal, IntShape, value(*Whole.Operands.front()), number(0));
  case Expr::Binary:
    return binary(Whole);
  case Expr::Power:
    return power(Whole);
  default:
    return inspect(Whole, Whole.Operands);
  }
}

} // namespace mpilint::fortran
