//===- LowerCalls.cpp - Arguments and calls -------------------------------===//
// A section that is not contiguous is copied for its call. That also stands for
// the descriptor that an assumed-shape dummy would get, since MPI needs a copy
// of that in turn.
//===----------------------------------------------------------------------===//
#include "checks/frontend/fortran/MpiCalls.h"
#include "checks/frontend/fortran/lowering/Lowering.h"

using namespace llvm;

namespace mpilint::fortran {

void Lowering::add(Call &Into, Reg Argument, NodeRef Node) {
  Into.Site.Args.push_back(Argument);
  Into.Site.ArgNodes.push_back(Node);
}

Lowering::Place Lowering::passByAddress(Call &Into, const Expr &Given, bool IsWritten) {
  Place Found;
  if (Given.isVariable()) {
    Found = place(Given);
    if (IsWritten)
      Seen.write(Given);
  } else if (is_contained({Expr::Special, Expr::String, Expr::Procedure}, Given.Is) ||
             (Given.Callee && isReturnedInPlace(Given.Callee->Result))) {
    Found.Address = value(Given);
  } else if (Given.Is == Expr::Call &&
             (!Given.Callee || !Given.Callee->Result || Given.Callee->Result->isIndirect())) {
    // The result may be a pointer.
    Found.Value = Given.Of.isSimple() && Given.Rank == 0 ? value(Given) : NoReg;
    Found.Address = Found.Value == NoReg ? place(Given).Address : NoReg;
  } else if (Given.Of.Is == Type::Unknown) {
    Found.Address = place(Given).Address;
  } else if (Given.Rank > 0) {
    Found.Shape = shapeOf(Given).value_or(Dimensions());
  }
  while (std::ssize(Found.Shape) < Given.Rank)
    Found.Shape.push_back({number(1), unknown(IntShape)});

  if (Found.Address == NoReg) {
    Found.Address = compute(
        {.Does = Op::Declare, .A = bytesIn(Found, Given.Of), .Node = Owner.temporaryNode(Given)});
    if (Given.Rank > 0)
      assignArray(Found, Given, Given);
    else if (Given.Of.isSimple())
      emit({.Does = Op::Store,
            .Type = Owner.shapeOf(Given),
            .A = Found.Address,
            .B = Found.Value != NoReg ? Found.Value : value(Given)});
    else {
      handOver(Given);
      emit({.Does = Op::Forget, .A = Found.Address});
    }
    Into.After.push_back({Found.Address});
  } else if (Found.Gap != NoReg && !Found.Shape.empty()) {
    const Reg Original = Found.Address;
    // The program has asked whether its library needs a copy.
    if (Owner.Program.AsksAboutSubarrays)
      Found.Gap = unknown(IntShape);
    Found.Address = callLibrary(
        "array.pack", {Original, bytesIn(Found, Given.Of), Found.Gap, Found.Shape.back().Extent},
        Owner.temporaryNode(Given), Owner.Form.Machine.pointer());
    Into.After.push_back({Found.Address, Original, IsWritten});
  }
  add(Into, Found.Address, Owner.addressNode(Given));
  return Found;
}

void Lowering::passCaptures(Call &Into, const Routine &Internal) {
  for (const Entity *Each : Owner.Usage.capturesOf(Internal)) {
    const Place Home = Homes.lookup(Each);
    const NodeRef Pointer = Owner.blankNode(Owner.pointerTo(Owner.type({})));
    add(Into, Home.Address == NoReg ? unknownAddress() : Home.Address, Pointer);
    for (size_t Index = 0; hasLooseBounds(*Each) && Index < Each->Dimensions.size(); ++Index) {
      const bool IsKnown = Index < Home.Shape.size() && Home.Shape[Index].Lower != NoReg;
      add(Into, IsKnown ? Home.Shape[Index].Lower : unknown(IntShape), nullptr);
      add(Into, IsKnown ? Home.Shape[Index].Extent : unknown(IntShape), nullptr);
    }
  }
}

Reg Lowering::emitCall(Call Made, const Expr &Whole, Shape Result) {
  const NodeRef Node = Made.Site.Node = Owner.node(Whole);
  Made.Site.Loc = Node->begin();
  ir::Node &Written = Node.slot()->Value;
  Written.Callee = Made.Site.Callee;
  Written.Arguments.clear();
  for (const NodeRef Each : Made.Site.ArgNodes)
    Written.Arguments.push_back(Each ? Each : Owner.blankNode(Owner.type({Type::Integer, 4})));
  Out.Calls.push_back(std::move(Made.Site));
  const Reg Given =
      compute({.Does = Op::Call, .Type = Result, .Imm = std::ssize(Out.Calls) - 1, .Node = Node});
  for (const auto &[Copy, Original, IsWritten] : Made.After)
    if (Original == NoReg)
      emit({.Does = Op::Expire, .A = Copy, .Node = Node});
    else
      callLibrary("array.unpack", {Copy, Original, number(IsWritten)}, Node);
  return Given;
}

Reg Lowering::callMpi(const Expr &Whole, const MpiArguments &Arguments) {
  const Procedure &Proc = *Arguments.Proc;
  Call Made{{.Callee = Owner.mpiFunction(Proc),
             .Returns =
                 Arguments.TakesError ? Owner.type({Type::Integer, 4}) : Owner.elementType(Whole)}};
  for (auto [Position, Param, Given] : enumerate(Proc.Params, Arguments.Given)) {
    if (!Given) {
      add(Made, number(0), nullptr);
      continue;
    }
    Seen.argument(*Given, Made.Site.Callee, Position, Owner.node(Whole));
    if (!isByValue(Param, *Given))
      passByAddress(Made, *Given, writesTo(Proc, Position));
    else if (Given->Rank == 0 && Given->Of.Is != Type::Real &&
             !(Given->Named && Given->Named->IsImplicit && Given->Named->Name.starts_with("mpi_")))
      add(Made, value(*Given), Owner.node(*Given));
    else
      add(Made, unknown(IntShape), Owner.node(*Given));
  }
  const Reg Result =
      emitCall(std::move(Made), Whole, Arguments.TakesError ? IntShape : Owner.shapeOf(Whole));
  if (const Expr *Error = Arguments.Error;
      Error && Error->isVariable() && Error->Of.Is == Type::Integer)
    store(place(*Error), *Error, Result);
  return Result;
}

/// On arrays, it is called for each element. Nearly all such procedures are pure.
Reg Lowering::callElemental(const Expr &Whole) {
  SmallVector<const Expr *> Uses, Sets;
  for (auto [Dummy, Given] : zip(Whole.Callee->Dummies, Whole.Operands))
    (Dummy->IsIn || Dummy->IsValue || !Given || !Given->isVariable() ? Uses : Sets)
        .push_back(Given);
  for (const Expr *Each : Sets)
    handOver(*Each);
  return transfer("inspect", Uses, Sets, Owner.node(Whole), Owner.shapeOf(Whole));
}

Reg Lowering::call(const Expr &Whole) {
  const SaveAndRestore Outside(AtElement, NoReg);
  const MpiArguments Arguments = mpiArgumentsOf(Whole);
  if (Arguments.Fit && !lacksOtherArgument(Whole, Arguments, Owner.Usage))
    return callMpi(Whole, Arguments);
  const Routine *Callee = Arguments.Proc ? nullptr : Whole.Callee;
  if (Reg Result = NoReg;
      Callee && (Callee->IsLibrary || !Callee->HasInterface) && callSystem(Whole, Result))
    return Result;
  const bool HasDummies = Callee && Callee->HasInterface;
  if (HasDummies && Callee->IsElemental &&
      any_of(Whole.Operands, [](const Expr *Each) { return Each && Each->Rank > 0; }))
    return callElemental(Whole);

  Call Made{{.Callee = Callee ? Owner.function(*Callee) : nullptr}};
  SmallVector<Reg> Extents;
  for (auto [Position, Given] : enumerate(Whole.Operands)) {
    const Entity *Dummy = HasDummies ? Callee->Dummies[Position] : nullptr;
    const Entity *Named =
        Given && (Given->Is == Expr::Name || Given->Is == Expr::Component) ? Given->Named : nullptr;
    // A procedure whose interface is missing may take a descriptor.
    const bool TakesDescriptor = Dummy ? Dummy->isIndirect() : !Callee || Owner.Program.LacksNames;
    Place Passed;
    if (Given)
      Seen.argument(*Given, Made.Site.Callee, Position, Owner.node(Whole));
    if (!Given) {
      add(Made, number(0), nullptr);
    } else if (Given->IsByValue || (Dummy && isPassedByValue(*Dummy))) {
      add(Made, value(*Given), Owner.node(*Given));
    } else if (TakesDescriptor && Named && Named->isIndirect()) {
      Seen.write(*Given, /*WithDescriptor=*/true);
      add(Made, storage(*Given).Address, Owner.addressNode(*Given));
    } else if (Dummy && Dummy->isIndirect()) {
      callLibrary("value.keep", {Given->isVariable() ? place(*Given).Address : value(*Given)});
      add(Made, unknownAddress(), Owner.addressNode(*Given));
    } else {
      Passed =
          passByAddress(Made, *Given, !Dummy || (!Dummy->IsIn && Owner.Usage.of(*Dummy).IsChanged));
    }
    for (size_t Index = 0;
         Dummy && Dummy->Laid == Entity::AssumedShape && Index < Dummy->Dimensions.size(); ++Index)
      Extents.push_back(Index < Passed.Shape.size() ? Passed.Shape[Index].Extent
                                                    : unknown(IntShape));
  }
  for (const Reg Each : Extents)
    add(Made, Each, nullptr);
  if (Callee && Callee->Host)
    passCaptures(Made, *Callee);
  // An internal procedure that is handed on may use its host's variables at any time.
  for (const Expr *Each : Whole.Operands)
    if (Each && Each->Is == Expr::Procedure && Each->Callee)
      for (const Entity *Captured : Owner.Usage.capturesOf(*Each->Callee))
        if (const Reg Address = Homes.lookup(Captured).Address; Address != NoReg)
          callLibrary("value.keep", {Address});
  Shape Result = Whole.IsStatement ? Shape() : Owner.shapeOf(Whole);
  Made.Site.Returns = HasDummies ? Made.Site.Callee->Result : Owner.elementType(Whole);
  if (Callee && isReturnedInPlace(Callee->Result))
    Made.Site.Into = compute(
        {.Does = Op::Declare, .A = number(Callee->Result->Of.Bytes), .Node = Owner.node(Whole)});
  const Reg Into = Made.Site.Into, Given = emitCall(std::move(Made), Whole, Result);
  if (Into != NoReg || !HasDummies || !Callee->Result ||
      Owner.function(*Callee)->Result->Is != ir::Type::Pointer)
    return Into != NoReg ? Into : Given;
  // An array, a string or a pointer comes back as an address that we do not follow.
  callLibrary("value.keep", {Given});
  return unknown(Result, Owner.node(Whole));
}

} // namespace mpilint::fortran
