//===- LowerPlaces.cpp - Variables, components, elements and sections -----===//
#include "checks/frontend/fortran/lowering/Lowering.h"

using namespace llvm;

namespace mpilint::fortran {

static constexpr Shape BoundShape{Shape::Int, BoundBytes};

Reg Lowering::sizeOfElement(Type Of) { return Of.Bytes ? number(Of.Bytes) : unknown(IntShape); }

Reg Lowering::elementsIn(const Place &Array) {
  Reg Count = number(1);
  for (const Dimension &Each : Array.Shape)
    Count = exact(Operator::Multiply, Count, Each.Extent);
  return Count;
}

Lowering::Place Lowering::readDescriptor(Reg Descriptor, const Entity &Named) {
  Place Data{compute({.Does = Op::Load,
                      .Type = Owner.Form.Machine.pointer(),
                      .A = Descriptor,
                      .Place = Named.Kept == Entity::Dummy ? nullptr : Owner.variable(Named)})};
  int64_t At = AddressBytes;
  const auto Next = [&] {
    return compute({.Does = Op::Load,
                    .Type = BoundShape,
                    .A = offset(Descriptor, std::exchange(At, At + BoundBytes))});
  };
  while (Data.Shape.size() < Named.Dimensions.size())
    Data.Shape.push_back({Next(), Next()});
  return Data;
}

void Lowering::writeDescriptor(Reg Descriptor, const Entity &Named, const Place &Data) {
  emit({.Does = Op::Store,
        .Type = Owner.Form.Machine.pointer(),
        .A = Descriptor,
        .B = Data.Address});
  const bool HasShape = Data.Shape.size() == Named.Dimensions.size();
  for (size_t Index = 0; Index < 2 * Named.Dimensions.size(); ++Index) {
    const Dimension Given = HasShape ? Data.Shape[Index / 2] : Dimension();
    const Reg Bound = Index % 2 ? Given.Extent : Given.Lower;
    emit({.Does = Op::Store,
          .Type = BoundShape,
          .A = offset(Descriptor, AddressBytes + BoundBytes * Index),
          .B = Bound == NoReg ? unknown(BoundShape) : Bound});
  }
}

Lowering::Place Lowering::storage(const Expr &Whole) {
  const Entity &Named = *Whole.Named;
  Place Found;
  if (Named.Kept == Entity::Untracked)
    return {unknownAddress()};
  Seen.mention(Whole);
  if (Whole.Is == Expr::Component) {
    Found = place(*Whole.Operands.front());
    Found.Address = offset(Found.Address, Named.Offset);
    // The same component of many elements.
    if (!Found.Shape.empty())
      Found.Gap = number(1);
  } else if (Homes.contains(&Named)) {
    Found = Homes[&Named];
  } else if (Named.Kept == Entity::Common) {
    Found.Address =
        offset(compute({.Does = Op::Global, .Place = Owner.block(*Named.Within)}), Named.Offset);
  } else if (Named.Kept == Entity::Global || Named.Kept == Entity::Saved) {
    Found.Address = compute({.Does = Op::Global, .Place = Owner.variable(Named)});
  } else {
    Found.Address = unknownAddress();
  }
  const bool IsOwn =
      Named.Kept != Entity::Associate && (Named.Kept != Entity::Dummy || isPassedByValue(Named));
  Found.Named = IsOwn && Named.isScalar() && !Named.isIndirect() ? Owner.variable(Named) : nullptr;
  return Found;
}

static bool isOneIndex(const Expr &Triplet) {
  const Expr *Lower = Triplet.Operands[0], *Upper = Triplet.Operands[1];
  return Lower && Upper && Lower->Text == Upper->Text;
}

static bool spansMany(const Expr *Subscript) {
  return Subscript->Is == Expr::Triplet ? !isOneIndex(*Subscript) : Subscript->Rank > 0;
}

Lowering::Place Lowering::element(const Expr &Designator) {
  const Expr &Base = *Designator.Operands.front();
  const ArrayRef<const Expr *> Subscripts = ArrayRef(Designator.Operands).drop_front();
  const Place Array = place(Base);
  const bool IsOfMany = Base.Is == Expr::Component && Base.Operands.front()->Rank > 0;
  const bool IsKnown = !IsOfMany && Array.Gap == NoReg && Array.Shape.size() == Subscripts.size();
  Place Found{.Gap = Array.Gap};
  const auto AddGap = [&](Reg More) {
    Found.Gap = Found.Gap == NoReg ? More : exact(Operator::Add, Found.Gap, More);
  };
  if (IsOfMany)
    Found.Shape = Array.Shape;
  Reg Index = NoReg, Stride = NoReg;
  for (auto [Position, Subscript] : enumerate(Subscripts)) {
    const auto [Lower, Extent] =
        IsKnown ? Array.Shape[Position] : Dimension{unknown(IntShape), unknown(IntShape)};
    const bool IsInner = any_of(Subscripts.drop_front(Position + 1), spansMany);
    Reg First = Lower;
    if (Subscript->Is == Expr::Triplet) {
      const Expr *From = Subscript->Operands[0], *To = Subscript->Operands[1],
                 *By = Subscript->Operands[2];
      First = From ? value(*From) : Lower;
      const Reg Step = By ? value(*By) : number(1);
      const Reg Last =
          To ? value(*To)
             : exact(Operator::Add, Lower, exact(Operator::Subtract, Extent, number(1)));
      // The checks may learn from a section that it takes the rest of an array.
      const NodeRef Node = From ? Owner.node(Owner.keep({.Is = Expr::Binary,
                                                         .Text = Designator.Text,
                                                         .Of = From->Of,
                                                         .Computes = Operator::Subtract,
                                                         .Operands = {To ? To : From, From}}))
                                : nullptr;
      const Reg Distance = compute({.Does = Op::Binary,
                                    .Computes = Operator::Subtract,
                                    .Type = LongShape,
                                    .From = LongShape,
                                    .A = Last,
                                    .B = First,
                                    .Node = Node});
      Reg Count = exact(Operator::Add, Distance, Step);
      if (By) {
        Count = exact(Operator::Divide, Count, Step);
        const Reg Skipped = exact(Operator::Subtract, Step, number(1));
        AddGap(exact(Operator::Multiply, Skipped, Skipped));
      }
      if (IsInner && (From || To))
        AddGap(exact(Operator::Subtract, Extent, Count));
      Found.Shape.push_back({number(1), Count});
    } else if (Subscript->Rank > 0) {
      First = unknown(IntShape, nullptr, value(*Subscript));
      Found.Shape.push_back({number(1), unknown(IntShape)});
      AddGap(number(1));
    } else {
      First = value(*Subscript);
      // An extent that is not a constant is not 1 on every run.
      if (IsInner && !(IsKnown && Base.Named && extentOf(Base.Named->Dimensions[Position]) == 1))
        AddGap(number(1));
    }
    const Reg Steps = exact(Operator::Subtract, First, Lower);
    Index = Index == NoReg ? Steps
                           : exact(Operator::Add, Index, exact(Operator::Multiply, Steps, Stride));
    if (Position + 1 < Subscripts.size())
      Stride = Stride == NoReg ? Extent : exact(Operator::Multiply, Stride, Extent);
  }
  if (Index == NoReg || Array.Address == NoReg)
    return {unknownAddress()};
  if (!Designator.Of.Bytes)
    Index = exact(Operator::Multiply, Index, unknown(IntShape));
  Found.Gap = Designator.Rank > 0 ? Found.Gap : NoReg;
  Found.Address = compute({.Does = Op::Offset,
                           .A = Array.Address,
                           .B = Index,
                           .Imm = std::max<int64_t>(Designator.Of.Bytes, 1),
                           .Node = Owner.node(Designator)});
  return Found;
}

Lowering::Place Lowering::place(const Expr &Designator) {
  const Deeper Guard(*this);
  // Subscripts and the bounds of sections are scalars of their own.
  const SaveAndRestore Outside(AtElement, NoReg);
  if (Out.TooDeep || !Designator.isVariable()) {
    if (!Out.TooDeep)
      value(Designator);
    return {unknownAddress()};
  }
  if (Designator.Is == Expr::Element)
    return element(Designator);
  if (Designator.Is == Expr::Substring) {
    Place Found = place(*Designator.Operands[0]);
    const Expr *Range = Designator.Operands[1], *From = Range ? Range->Operands[0] : nullptr;
    if (Found.Address == NoReg)
      return {unknownAddress()};
    if (From)
      Found.Address = compute({.Does = Op::Offset,
                               .A = Found.Address,
                               .B = exact(Operator::Subtract, value(*From), number(1)),
                               .Imm = 1});
    return {.Address = Found.Address,
            .Shape = Found.Shape,
            .Gap = Found.Shape.empty() ? NoReg : unknown(IntShape)};
  }
  const Entity &Named = *Designator.Named;
  Place Found = storage(Designator);
  if (Named.isIndirect() && Named.Kept != Entity::Untracked)
    return readDescriptor(Found.Address, Named);
  if (Found.Shape.empty() && !Named.isScalar()) {
    if (elementsOf(Named))
      Found.Shape = declaredShape(Named);
    while (Found.Shape.size() < Named.Dimensions.size())
      Found.Shape.push_back({unknown(IntShape), unknown(IntShape)});
  }
  return Found;
}

Reg Lowering::load(const Place &From, const Expr &Designator) {
  if (From.Value != NoReg)
    return compute({.Does = Op::Move, .A = From.Value, .Node = Owner.node(Designator)});
  return compute({.Does = Op::Load,
                  .Type = Owner.shapeOf(Designator),
                  .A = From.Address,
                  .Node = Owner.node(Designator),
                  .Place = From.Named});
}

void Lowering::store(const Place &To, const Expr &Designator, Reg Stored) {
  Seen.write(Designator);
  if (To.Value != NoReg)
    emit({.Does = Op::Move, .Dst = To.Value, .A = Stored, .Place = To.Named});
  if (To.Address != NoReg)
    emit({.Does = Op::Store,
          .Type = Owner.shapeOf(Designator),
          .A = To.Address,
          .B = Stored,
          .Node = Owner.node(Designator),
          .Place = To.Named});
}

std::optional<Lowering::Dimensions> Lowering::shapeOf(const Expr &Array) {
  if (Array.isVariable())
    return place(Array).Shape;
  if (Array.Is == Expr::List)
    return Dimensions{{number(1), number(std::ssize(Array.Operands))}};
  if (Array.Is == Expr::Series) {
    const Reg First = value(*Array.Operands[2]), Last = value(*Array.Operands[3]);
    return Dimensions{
        {number(1), exact(Operator::Add, exact(Operator::Subtract, Last, First), number(1))}};
  }
  if (is_contained({Expr::Binary, Expr::Power, Expr::Negate, Expr::Not, Expr::Parentheses},
                   Array.Is))
    for (const Expr *Each : Array.Operands)
      if (std::optional<Dimensions> Found = Each->Rank > 0 ? shapeOf(*Each) : std::nullopt) {
        for (Dimension &One : *Found)
          One.Lower = number(1);
        return Found;
      }
  return std::nullopt;
}

} // namespace mpilint::fortran
