#include "checks/ir/Builder.h"
#include "checks/ir/Budgets.h"

namespace mpilint::ir {

Builder::Deeper::Deeper(Builder &Owner) : Owner(Owner) {
  Owner.Out.TooDeep |= ++Owner.Depth > budget::Nesting;
}

Reg Builder::newRegister() {
  Out.Registers = std::max(Out.Registers, NextRegister + 1);
  return NextRegister++;
}

Reg Builder::emit(Instruction Step) {
  Step.Region = CurrentRegion;
  Step.InUse = NextRegister;
  amend(Step);
  Out.Body.push_back(Step);
  return Step.Dst;
}

Reg Builder::compute(Instruction Step) {
  Step.Dst = newRegister();
  return emit(Step);
}

Reg Builder::compute(Operator Kind, Shape Type, Reg Left, Reg Right) {
  return compute(
      {.Does = Op::Binary, .Computes = Kind, .Type = Type, .From = Type, .A = Left, .B = Right});
}

Reg Builder::constant(Literal Known) {
  if (Known.Is == Literal::Number && Known.Name != Constant::None)
    Form.Numbers[Known.Name] = Known.Amount;
  Out.Constants.push_back(Known);
  return compute({.Does = Op::Constant, .Imm = std::ssize(Out.Constants) - 1});
}

Reg Builder::number(int64_t Known) { return constant({.Is = Literal::Number, .Amount = Known}); }

void Builder::jump(Label To) { emit({.Does = Op::Jump, .Imm = To}); }

Reg Builder::offset(Reg Base, int64_t Bytes) {
  return Bytes == 0 ? Base : compute({.Does = Op::Offset, .A = Base, .Imm = Bytes});
}

Builder::Label Builder::newLabel() {
  LabelPositions.push_back(~0U);
  return LabelPositions.size() - 1;
}

void Builder::openRegion(Region Made, NodeRef Node) {
  Made.Begin = Out.end();
  Made.Parent = std::exchange(CurrentRegion, Out.Regions.size());
  Made.Node = Node;
  Out.Regions.push_back(Made);
}

void Builder::endRegion() {
  Region &Done = Out.Regions[CurrentRegion];
  Done.End = Out.end();
  CurrentRegion = Done.Parent;
}

/// A label that was never bound lies in code that was left out, and stands for the end.
void Builder::finish() {
  assert(CurrentRegion == 0 && "a region is still open");
  endRegion();
  for (Instruction &Step : Out.Body)
    if (llvm::is_contained({Op::Jump, Op::Branch, Op::Aside}, Step.Does))
      Step.Imm = std::min(LabelPositions[Step.Imm], Out.end());
}

void Builder::noteReturnOrContinue() {
  for (unsigned Around = CurrentRegion; Around != 0; Around = Out.Regions[Around].Parent)
    Out.Regions[Around].HasReturnOrContinue = true;
}

Builder::OpenLoop Builder::openLoop(NodeRef Node) {
  OpenLoop Made;
  Made.Index = std::ssize(Out.Loops);
  Made.Outside = NextRegister;
  Out.Loops.emplace_back();
  openRegion({.Is = Region::Loop}, Node);
  Made.Region = CurrentRegion;
  emit({.Does = Op::LoopEnter, .Imm = Made.Index, .Node = Node});
  Made.Head = Out.end();
  return Made;
}

void Builder::endLoop(OpenLoop Made, Label Exit) {
  emit({.Does = Op::LoopBack, .Imm = Made.Index, .Node = Out.Regions[Made.Region].Node});
  bind(Exit);
  Made.Exit = Out.end();
  endRegion();
  for (unsigned At = Made.Head; At < Made.Exit; ++At)
    if (Reg Dst = Out.Body[At].Dst;
        Dst < Made.Outside && Dst != ResultReg && !llvm::is_contained(Made.Assigned, Dst))
      Made.Assigned.push_back(Dst);
  Out.Loops[Made.Index] = Made;
}

} // namespace mpilint::ir
