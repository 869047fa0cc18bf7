//===- LowerMpi.cpp - A method of MPJ Express as a call of MPI's procedure ===//
// The procedure's row says how: a buffer takes an offset with it, a list has its
// own length, the object stands for a handle, and what MPI writes is returned.
//===----------------------------------------------------------------------===//
#include "checks/frontend/java/lowering/Lowering.h"

using namespace llvm;

namespace mpilint::java {
namespace {

enum class Origin : uint8_t { Argument, Buffer, Object, Length, Nothing, Flag, Result };

/// Where each of the procedure's arguments comes from.
SmallVector<Origin> originsOf(const Procedure &Proc, const Type &Object, bool IsStatic) {
  SmallVector<Origin> Found;
  for (auto [Position, Param] : enumerate(Proc.Params)) {
    const bool IsStatus = Param.Plays == Role::Status;
    const bool IsWritten = Param.Passed == Parameter::Out || Param.Passed == Parameter::Made;
    if (Proc.is(Action::Init))
      Found.push_back(Origin::Nothing);
    else if (!IsStatic && !is_contained(Found, Origin::Object) && !IsWritten && !Param.IsArray &&
             (Proc.is(Action::GetCount) ||
              (Param.Handle != HandleKind::None && Param.Handle == handleKindOf(Object))))
      Found.push_back(Origin::Object);
    else if (Param.Plays == Role::Buffer)
      Found.push_back(Origin::Buffer);
    else if (Param.Plays == Role::Length && Position + 1 < Proc.Params.size() &&
             Proc.Params[Position + 1].IsArray)
      Found.push_back(Origin::Length);
    else if (Param.Plays == Role::Flag)
      Found.push_back(Origin::Flag);
    else
      Found.push_back(IsStatus || IsWritten ? Origin::Result : Origin::Argument);
  }
  return Found;
}

} // namespace

Lowering::Operand Lowering::buffer(const Operand &Array, const Operand &Offset) {
  const Syntax Written = Owner.syntaxOf(Array.Node);
  const Type Element = Array.Of.element();
  Operand Found = Array;
  if (Array.Of.isPrimitive()) {
    Found.Node = node(Written, {Type::Object},
                      {.Is = ir::Node::Implicit,
                       .Operand = ir::withoutImplicit(Array.Node),
                       .IsImplicitConversion = true});
    Found.Value = compute({.Does = Op::Convert,
                           .Type = Owner.Form.Machine.pointer(),
                           .From = Owner.shapeOf(Array.Of),
                           .A = Array.Value,
                           .Node = Found.Node});
  } else if (Owner.syntaxOf(Offset.Node).text() != "0" && Array.Node->Is != ir::Node::Null) {
    if (Element.isUnknown()) {
      letGo(Array);
      return unknown(Written, {Type::Object});
    }
    Found.Value = compute(
        {.Does = Op::Offset, .A = Array.Value, .B = Offset.Value, .Imm = Owner.bytesOf(Element)});
  }
  return Found;
}

/// A value that has no place is given one.
Lowering::Operand Lowering::addressOf(const Operand &Given) {
  Reg Address = Given.Address;
  if (Address == NoReg || handleKindOf(Given.Of) != HandleKind::Request) {
    Address =
        compute({.Does = Op::Declare, .A = number(Owner.bytesOf(Given.Of)), .Node = Given.Node});
    if (Given.Value != NoReg)
      emit({.Does = Op::Store, .Type = Owner.shapeOf(Given.Of), .A = Address, .B = Given.Value});
  }
  return {Given.Of.array(), Address, NoReg,
          node(Owner.syntaxOf(Given.Node), Given.Of.array(),
               {.Is = ir::Node::AddressOf, .Operand = Given.Node})};
}

std::optional<Lowering::Operand> Lowering::callMpi(Syntax Written, const Procedure &Proc,
                                                   const Operand &Object, Operands Args,
                                                   const Operand *Into) {
  const bool IsStatic = Object.isClass() || Proc.is(Action::DimsCreate, Action::TypeBuild) ||
                        Proc.Name == "MPI_Group_union";
  const SmallVector<Origin> Origins = originsOf(Proc, Object.Of, IsStatic);
  if (std::ssize(Args) !=
      count(Origins, Origin::Argument) + 2 * count(Origins, Origin::Buffer) + Proc.is(Action::Init))
    return std::nullopt;

  SmallVector<Operand> Passed, Scalars;
  SmallVector<Reg> Temporaries;
  Operand Result, Flag, Several;
  const auto Temporary = [&](const Operand &Holds) {
    const Operand Address = Passed.emplace_back(addressOf(Holds));
    if (Address.Value != Holds.Address)
      Temporaries.push_back(Address.Value);
    return Operand{Holds.Of, NoReg, Address.Value, Holds.Node};
  };
  const auto Fresh = [&](const Type &Of) {
    return Temporary({.Of = Of, .Node = node(Written, Of)});
  };
  const Operand *Next = Args.begin();
  for (auto [Position, Param, From] : enumerate(Proc.Params, Origins)) {
    const bool IsPart =
        Param.Plays == Role::Status || Param.Plays == Role::Index || Proc.is(Action::CartShift);
    if (From == Origin::Buffer) {
      Passed.push_back(buffer(Next[0], Next[1]));
      if (Next->Of.isPrimitive())
        Scalars.push_back(*Next);
      Next += 2;
    } else if (From == Origin::Argument) {
      const Operand &Given = *Next++;
      Passed.push_back(Given.Of.isUnknown() && !Param.IsArray && Param.Handle == HandleKind::None &&
                               !is_contained({Role::Counts, Role::Displs}, Param.Plays)
                           ? convert(Given, {Type::Int})
                           : Given);
    } else if (From == Origin::Length) {
      Passed.push_back(Next != Args.end() && Next->Of.isArray()
                           ? length(Owner.syntaxOf(Next->Node), *Next)
                           : unknown({}, {Type::Int}));
    } else if (From == Origin::Nothing) {
      Passed.push_back(plain(number(0), {Type::Object}));
    } else if (From == Origin::Flag) {
      Flag = Fresh({Type::Int});
    } else if (From == Origin::Object &&
               (Param.Passed == Parameter::In || Proc.is(Action::GetCount))) {
      Passed.push_back(Object);
    } else if (From == Origin::Object) {
      Temporary(Object);
    } else if (Param.IsArray) {
      Several = unknown(Written, Param.Plays == Role::Status ? Type{Type::Mpj, "Status"}.array()
                                                             : Type{Type::Int}.array());
      Passed.push_back(plain(Several.Value, {Type::Object}));
    } else if (IsPart) {
      const bool IsSecond = !Several.isClass();
      if (!IsSecond)
        Several =
            allocate(Written, {Type::Mpj, Proc.is(Action::CartShift) ? "ShiftParms" : "Status"},
                     number(StatusBytes));
      const int64_t At = Param.Plays == Role::Index
                             ? IndexOffset
                             : (Proc.is(Action::CartShift) && IsSecond) * TagOffset;
      Passed.push_back(plain(offset(Several.Value, At), {Type::Object}));
    } else if (Param.Handle == HandleKind::Request && Into) {
      Result = Temporary(*Into);
    } else {
      Result = Fresh(Param.Handle == HandleKind::None ? Type{Type::Int} : classOf(Param.Handle));
    }
  }

  const Operand Returned = emitCall(Written, {.Callee = Owner.function(Proc)}, Passed,
                                    {Proc.is(Action::Clock) ? Type::Double : Type::Int});
  // MPJ's datatypes are ready as soon as they are made.
  if (Proc.is(Action::TypeBuild))
    emitCall(Written, {.Callee = Owner.function(*findProcedure("MPI_Type_commit"))}, Passed.back(),
             {Type::Int});
  // Its author meant it to be filled, so what follows is judged as if it were.
  for (const Operand &Each : Scalars)
    if (Each.Node->IsLValue)
      store(Each, unknown({}, Each.Of).Value, nullptr);
  if (!Written.parent().is("expression_statement") && !(Into && Result.Address == Into->Address)) {
    Result = Several.isClass() ? load(Result) : Several;
    Result.Address = NoReg;
    if (Flag = load(Flag); !Flag.isClass() && Result.isClass()) {
      Result = {{Type::Boolean}, Flag.Value, NoReg, Returned.Node};
    } else if (!Flag.isClass()) {
      const Label Done = newLabel();
      openRegion({.Is = Region::Choice}, Returned.Node);
      emit({.Does = Op::Branch,
            .A = compute(Operator::Equal, IntShape, Flag.Value, number(0)),
            .Imm = Done,
            .Node = Returned.Node});
      emit({.Does = Op::Move, .Dst = Result.Value, .A = number(0)});
      bind(Done);
      endRegion();
    }
  }
  for (const Reg Each : Temporaries)
    emit({.Does = Op::Expire, .A = Each, .Node = Returned.Node});
  if (Proc.is(Action::Init))
    return unknown(Written, Args.front().Of, Args.front().Value);
  return Result.isClass() ? Returned : Result;
}

} // namespace mpilint::java
