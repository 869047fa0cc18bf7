//===- Scope.h - A region of code, read without values --------------------===//
#pragma once

#include "checks/link/Program.h"

namespace mpilint {

using FunctionTest = llvm::function_ref<bool(FunctionRef)>;

inline bool mentions(NodeRef Whole, llvm::function_ref<bool(const ir::Node &)> Wanted) {
  for (llvm::SmallVector<NodeRef> Work{Whole}; !Work.empty();)
    if (NodeRef Part = Work.pop_back_val()) {
      if (Wanted(*Part))
        return true;
      Work.append({Part->Operand, Part->Index});
      llvm::append_range(Work, Part->Arguments);
    }
  return false;
}

/// A region, with the code that it is part of.
struct Scope {
  const ir::Code *In = nullptr;
  unsigned Index = 0;

  static Scope of(FunctionRef Definition) { return {&*Definition->Instructions}; }
  const Region *operator->() const { return &In->Regions[Index]; }
  const Region &operator*() const { return In->Regions[Index]; }
  Scope parent() const { return {In, (*this)->Parent}; }
  llvm::ArrayRef<Instruction> steps() const {
    return llvm::ArrayRef(In->Body).slice((*this)->Begin, (*this)->End - (*this)->Begin);
  }
  /// The outermost region inside this one that holds \p Step; else this one.
  Scope partWith(const Instruction &Step) const {
    Scope Part{In, Step.Region};
    while (Part.Index != Index && Part->Parent != Index)
      Part = Part.parent();
    return Part;
  }
  /// Null unless the region is an if statement.
  NodeRef condition() const {
    return isA((*this)->Node, ir::Node::If) ? (*this)->Node->Operand : nullptr;
  }

  FunctionRef functionNamedBy(const Instruction &Step) const {
    if (Step.Does == Op::Constant)
      return In->Constants[Step.Imm].Callee;
    return Step.Does == Op::Call && Step.Node ? In->Calls[Step.Imm].Callee : nullptr;
  }
  bool names(FunctionTest Wanted) const {
    return llvm::any_of(steps(), [&](const Instruction &Step) {
      FunctionRef Named = functionNamedBy(Step);
      return Named && Wanted(Named);
    });
  }
  /// Whether threads or tasks wait for each other somewhere in it.
  bool hasWait() const {
    return llvm::any_of(steps(),
                        [&](const Instruction &Step) { return In->Regions[Step.Region].Waits; });
  }
  bool asksForThread() const {
    return names([](FunctionRef Named) { return Named->IsThreadQuery; });
  }
  bool sets(VariableRef Variable) const {
    return llvm::any_of(steps(), [&](const Instruction &Step) {
      if (Step.Does == Op::Call)
        return llvm::any_of(In->Calls[Step.Imm].ArgNodes, [&](NodeRef Argument) {
          return variableOf(addressedBy(Argument)) == Variable;
        });
      return llvm::is_contained({Op::Declare, Op::Move, Op::Store}, Step.Does) &&
             Step.Place == Variable;
    });
  }
};

} // namespace mpilint
