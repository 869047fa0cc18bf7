//===- LowerIntrinsics.cpp - The language's and the compilers' procedures -===//
// Most become calls of the C function that has the same effect on what is known.
//===----------------------------------------------------------------------===//
#include "checks/frontend/fortran/lowering/Lowering.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace mpilint::fortran {

/// Procedures that may write their arguments, by the C function that stands for them.
static constexpr std::pair<StringLiteral, StringLiteral> SystemProcedures[] = {
    {"getopt", "get_command_argument get_command command_argument_count getarg iargc"},
    {"clock",
     "cpu_time system_clock date_and_time etime dtime second secnds time itime idate fdate "
     "getpid hostnm omp_get_wtime"},
    {"getenv", "get_environment_variable getenv getcwd system execute_command_line"},
    {"rand", "random_number random_seed random_init rand srand irand mpi_sizeof"},
    {"fflush", "flush sleep mpi_f_sync_reg"},
    {"exit", "exit"},
    {"abort", "abort"}};

static constexpr std::pair<StringLiteral, Operator> Operators[] = {
    {"mod", Operator::Remainder},
    {"iand", Operator::And},
    {"ior", Operator::Or},
    {"ieor", Operator::Xor},
    {"shiftl", Operator::ShiftLeft},
    {"lshift", Operator::ShiftLeft},
    {"shiftr", Operator::ShiftRight},
    {"rshift", Operator::ShiftRight}};

static constexpr std::pair<StringLiteral, StringLiteral> Mathematics[] = {
    {"abs", "abs"},      {"iabs", "abs"},   {"sqrt", "sqrt"},   {"dsqrt", "sqrt"},
    {"log", "log"},      {"dlog", "log"},   {"alog", "log"},    {"floor", "floor"},
    {"ceiling", "ceil"}, {"nint", "round"}, {"idnint", "round"}};

/// By its keyword, or else by its position; null if it is absent.
static const Expr *argumentOf(const Expr &Call, size_t Position, StringRef Keyword) {
  for (const Expr *Each : Call.Operands)
    if (Each->Keyword == Keyword)
      return Each;
  return Position < Call.Operands.size() && Call.Operands[Position]->Keyword.empty()
             ? Call.Operands[Position]
             : nullptr;
}

Reg Lowering::callLibrary(StringRef Name, ArrayRef<Reg> Args, NodeRef Node, Shape Result) {
  CallSite Site{
      .Node = Node, .Loc = Node ? Node->begin() : Location(), .Callee = Owner.library(Name)};
  Site.Args.assign(Args.begin(), Args.end());
  Site.ArgNodes.assign(Args.size(), Owner.blankNode(Owner.type({Type::Integer, 4})));
  Out.Calls.push_back(std::move(Site));
  return compute(
      {.Does = Op::Call, .Type = Result, .Imm = std::ssize(Out.Calls) - 1, .Node = Node});
}

Reg Lowering::transfer(StringRef Name, ArrayRef<const Expr *> Uses, ArrayRef<const Expr *> Sets,
                       NodeRef Node, Shape Result) {
  SmallVector<Reg> Args;
  SmallVector<TypeRef> Types;
  for (auto [Position, Each] : enumerate(concat<const Expr *const>(Uses, Sets))) {
    const bool IsWritten = Position >= Uses.size();
    if (!Each)
      continue;
    const bool IsInMemory =
        Each->isVariable() && (IsWritten || Each->Rank > 0 || !Each->Of.isSimple());
    const Reg Address = IsInMemory ? place(*Each).Address : NoReg;
    if (IsWritten)
      Seen.write(*Each);
    if (IsInMemory && Address == NoReg)
      continue;
    Args.push_back(IsInMemory ? Address : value(*Each));
    Types.push_back(IsInMemory ? Owner.pointerTo(Owner.elementType(*Each), !IsWritten)
                               : Owner.type({Type::Integer, 4}));
  }
  const Reg Given = callLibrary(Name, Args, Node, Result);
  for (auto [Written, Of] : zip(Out.Calls.back().ArgNodes, Types))
    Written = Owner.blankNode(Of);
  return Given;
}

/// NoReg unless it asks about a variable, and not about its value.
Reg Lowering::inquiry(const Expr &Whole) {
  const StringRef Name = Whole.Called;
  const Expr &Asked = *Whole.Operands.front();
  if (!is_contained({"size", "lbound", "ubound", "shape", "allocated", "associated", "present",
                     "len", "sizeof", "c_sizeof", "storage_size", "is_contiguous", "loc", "c_loc"},
                    Name))
    return NoReg;
  const Shape Result = Owner.shapeOf(Whole);
  if (!Asked.isVariable() || Whole.Rank > 0 ||
      (Asked.Named && Asked.Named->Kept == Entity::Untracked))
    return unknown(Result, Owner.node(Whole));
  Seen.harmless(Asked);
  const Place Of = Name == "present" && Asked.Named ? storage(Asked) : place(Asked);
  if (Of.Address != NoReg && Whole.Operands.size() == 1 &&
      is_contained({"allocated", "associated", "present"}, Name))
    return compute(Operator::NotEqual, IntShape, Of.Address, number(0));
  if (Name.ends_with("loc") && Of.Address != NoReg) {
    Seen.write(Asked);
    return Name == "c_loc" ? Of.Address
                           : compute({.Does = Op::Convert,
                                      .Type = Result,
                                      .From = Owner.Form.Machine.pointer(),
                                      .A = Of.Address,
                                      .Node = Owner.node(Whole)});
  }
  if (Name.ends_with("sizeof"))
    return bytesIn(Of, Asked.Of);
  const Expr *Along = argumentOf(Whole, 1, "dim");
  if (Name == "size" && !Along && !Of.Shape.empty())
    return elementsIn(Of);
  if (!Along || Along->Is != Expr::Integer || Along->Value < 1 ||
      Along->Value > std::ssize(Of.Shape))
    return unknown(Result, Owner.node(Whole));
  const auto [Lower, Extent] = Of.Shape[Along->Value - 1];
  if (Name == "ubound")
    return exact(Operator::Add, Lower, exact(Operator::Subtract, Extent, number(1)));
  return Name == "lbound" ? Lower : Extent;
}

/// NoReg unless it is an operation on numbers that the evaluator can follow.
Reg Lowering::arithmetic(const Expr &Whole) {
  const StringRef Name = Whole.Called;
  const ArrayRef<const Expr *> Operands = Whole.Operands;
  const NodeRef Node = Owner.node(Whole);
  const Shape Type = Owner.shapeOf(Whole);
  if (is_contained({"int", "ifix", "idint", "real", "dble", "float", "dfloat", "sngl", "logical"},
                   Name) &&
      Operands[0]->Of.Is != Type::Complex)
    return convert(value(*Operands[0]), *Operands[0], Whole.Of, Node);
  for (const auto &[Own, InC] : Mathematics)
    if (Own == Name)
      return callLibrary(InC, {value(*Operands[0])}, Node, Type);
  if (Operands.size() < 2 ||
      any_of(Operands, [](const Expr *Each) { return !Each->Keyword.empty(); }))
    return NoReg;
  if (Name == "merge" && Operands.size() == 3)
    return choose(Whole, *Operands[2], [&](bool Holds) { return value(*Operands[Holds ? 0 : 1]); });
  if (Operands[0]->Of.Is != Type::Integer)
    return NoReg;
  const auto Apply = [&](Operator Kind, Reg Left, Reg Right) {
    const Expr &Spelt = Owner.keep({.Is = Expr::Binary,
                                    .Text = Whole.Text,
                                    .Of = Operands[0]->Of,
                                    .Computes = Kind,
                                    .Operands = {Operands[0], Operands[1]}});
    const Shape In = Owner.shapeOf(Spelt);
    return compute({.Does = Op::Binary,
                    .Computes = Kind,
                    .Type = In,
                    .From = In,
                    .A = Left,
                    .B = Right,
                    .Node = Owner.node(Spelt)});
  };
  Reg Left = value(*Operands[0]);
  const Reg Right = value(*Operands[1]);
  for (const auto &[Own, Computes] : Operators)
    if (Own == Name)
      return Apply(Computes, Left, Right);
  if (Name == "modulo")
    return Apply(Operator::Remainder,
                 exact(Operator::Add, exact(Operator::Remainder, Left, Right), Right), Right);
  if (Name == "btest")
    return exact(Operator::And, exact(Operator::ShiftRight, Left, Right), number(1));
  if (Name == "ishft" && Operands[1]->Is == Expr::Integer && Operands[1]->Value < 0)
    return Apply(Operator::ShiftRight, Left, number(-Operands[1]->Value));
  if (Name == "ishft" && (Operands[1]->Is == Expr::Integer ||
                          (Operands[0]->Is == Expr::Integer && Operands[0]->Value == 1)))
    return Apply(Operator::ShiftLeft, Left, Right);
  if (!is_contained({"min", "max", "min0", "max0"}, Name))
    return callLibrary("inspect", {Left, Right}, Node, Type);
  const StringRef Chooses = Name.starts_with("min") ? "integer.min" : "integer.max";
  Left = callLibrary(Chooses, {Left, Right}, Node, Type);
  for (const Expr *Each : Operands.drop_front(2))
    Left = callLibrary(Chooses, {Left, value(*Each)}, Node, Type);
  return Left;
}

/// Of a list of integers, such as the counts of a gather.
Reg Lowering::sum(const Expr &Whole) {
  const Expr &Array = *Whole.Operands.front();
  const Reg Total = number(0);
  forEachElement(shapeOf(Array)->front().Extent, Owner.node(Whole), [&](Reg Index) {
    emit({.Does = Op::Move,
          .Dst = Total,
          .A = exact(Operator::Add, Total, valueAt(Array, Index, Whole.Of))});
  });
  return Total;
}

bool Lowering::callSystem(const Expr &Whole, Reg &Result) {
  StringRef Name = Whole.Called;
  const auto *Row = find_if(SystemProcedures, [&](const auto &Each) {
    return is_contained(split(Each.second, ' '), Name);
  });
  if (Row != std::end(SystemProcedures))
    Name = Row->first;
  else if (!Name.starts_with("omp_") &&
           !(Whole.Callee ? Whole.Callee->IsLibrary : Whole.IsStatement))
    return false;
  SmallVector<const Expr *> Uses, Sets;
  for (auto [Position, Each] : enumerate(Whole.Operands)) {
    const bool IsNumberOfArgument = Name == "getopt" && Position == 0 && Whole.Operands.size() > 1;
    const bool IsRead =
        !Whole.IsStatement || IsNumberOfArgument || Name == "exit" || Name == "fflush";
    (Each && Each->isVariable() && !Each->IsConstant && !IsRead ? Sets : Uses).push_back(Each);
  }
  Result = transfer(Name, Uses, Sets, Owner.node(Whole), Owner.shapeOf(Whole));
  return true;
}

Reg Lowering::intrinsic(const Expr &Whole) {
  Reg Result = NoReg;
  if (Whole.Called == "null")
    return number(0);
  if (Whole.Called == "move_alloc" || Whole.Called == "c_f_pointer") {
    const bool Moves = Whole.Called == "move_alloc";
    const Expr *From = argumentOf(Whole, 0, Moves ? "from" : "cptr"),
               *To = argumentOf(Whole, 1, Moves ? "to" : "fptr");
    if (From && To && Moves)
      moveAllocation(*From, *To, Owner.node(Whole));
    else if (From && To)
      pointAtAddress(*From, *To, argumentOf(Whole, 2, "shape"));
    return number(0);
  }
  if (callSystem(Whole, Result))
    return Result;
  if (Whole.Operands.empty())
    return inspect(Whole, {});
  if (Result = inquiry(Whole); Result != NoReg)
    return Result;
  const Expr &First = *Whole.Operands.front();
  if (Whole.Called == "sum" && Whole.Operands.size() == 1 && Whole.Of.Is == Type::Integer &&
      First.isVariable() && First.Rank == 1 && isElementwise(First))
    return sum(Whole);
  const bool IsOnScalars =
      Whole.Of.isSimple() && all_of(Whole.Operands, [&](const Expr *Each) {
        return Each->Of.isSimple() && (Each->Rank == 0 || (Whole.Rank > 0 && AtElement != NoReg));
      });
  Result = IsOnScalars ? arithmetic(Whole) : NoReg;
  return Result != NoReg
             ? Result
             : inspect(Whole, Whole.Operands, Whole.Called == "len_trim" ? "strlen" : "inspect");
}

} // namespace mpilint::fortran
