//===- Builder.h - Appending instructions to a body -----------------------===//
// What the lowering of every language needs: registers, labels, regions and loops.
//===----------------------------------------------------------------------===//
#pragma once

#include "checks/ir/Module.h"

namespace mpilint::ir {

class Builder {
public:
  Builder(Module &Form, Code &Out) : Out(Out), Form(Form) { Out.Regions.emplace_back(); }
  virtual ~Builder() = default;

protected:
  using Label = unsigned;
  /// Counts recursion, so that absurdly deep code cannot overflow the stack.
  struct Deeper {
    explicit Deeper(Builder &Owner);
    ~Deeper() { --Owner.Depth; }
    Builder &Owner;
  };
  /// A loop whose end has yet to come. Its maker sets its Body and its counter.
  struct OpenLoop : Loop {
    int64_t Index = 0;
    Reg Outside = NoReg;
  };

  /// Lets a language add to an instruction that is about to follow the others.
  virtual void amend(Instruction &Step) const {}

  Reg newRegister();
  Reg emit(Instruction Step);
  /// Emits an instruction with a new register as its result.
  Reg compute(Instruction Step);
  /// For an operation that the source does not spell, and whose operands have its result's shape.
  Reg compute(Operator Kind, Shape Type, Reg Left, Reg Right);
  Reg constant(Literal Known);
  Reg number(int64_t Known);
  Reg offset(Reg Base, int64_t Bytes);
  Label newLabel();
  void bind(Label Here) { LabelPositions[Here] = Out.end(); }
  void jump(Label To);
  void openRegion(Region Made, NodeRef Node);
  void endRegion();
  void noteReturnOrContinue();
  OpenLoop openLoop(NodeRef Node);
  /// Emits the step back to the head, which \p Exit follows.
  void endLoop(OpenLoop Made, Label Exit);
  void finish();

  Code &Out;
  Reg NextRegister = ResultReg + 1;

private:
  Module &Form;
  unsigned Depth = 0, CurrentRegion = 0;
  std::vector<unsigned> LabelPositions;
};

} // namespace mpilint::ir
