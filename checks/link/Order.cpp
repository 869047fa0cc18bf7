#include "checks/link/Order.h"

namespace mpilint {

const Instruction *instructionOf(const ir::Code &Runs, NodeRef Call) {
  const auto Found = llvm::find_if(Runs.Body, [&](const Instruction &Step) {
    return Step.Does == Op::Call && Runs.Calls[Step.Imm].Node == Call;
  });
  return Found == Runs.Body.end() ? nullptr : &*Found;
}

unsigned controllerOf(const ir::Code &Runs, const Instruction *Step) {
  unsigned Index = Step->Region;
  while (llvm::is_contained({Region::If, Region::IfElse}, Runs.Regions[Index].Is) &&
         std::none_of(&Runs.Body[Runs.Regions[Index].Begin], Step,
                      [](const Instruction &Each) { return Each.Does == Op::Branch; }))
    Index = Runs.Regions[Index].Parent;
  return Index;
}

/// Whether both calls lie in one arm of the region that controls \p Outer.
static bool shareArm(const ir::Code &Runs, const Instruction *First, const Instruction *Second,
                     const Instruction *Outer) {
  if (!First || !Second || First >= Second)
    return false;
  const unsigned Index = controllerOf(Runs, Outer);
  const Region &Around = Runs.Regions[Index];
  return Around.Is != Region::Switch && First >= &Runs.Body[Around.Begin] &&
         Second < Runs.Body.data() + Around.End &&
         std::none_of(
             First, Second,
             [&](const Instruction &Step) {
               return Step.Region == Index && (Step.Does == Op::Jump || Step.Does == Op::Branch);
             });
}

bool leadsTo(const ir::Code &Runs, const Instruction *First, const Instruction *Second) {
  return shareArm(Runs, First, Second, Second) &&
         std::none_of(First, Second, [&](const Instruction &Step) {
           return Step.Does == Op::Return ||
                  (Step.Does == Op::Jump && Step.Node && Runs.Body.data() + Step.Imm > Second);
         });
}

bool comesBefore(const ir::Code &Runs, const Instruction *First, const Instruction *Second) {
  return shareArm(Runs, First, Second, First) &&
         llvm::none_of(Runs.Body, [&](const Instruction &Step) {
           const Instruction *Target =
               Step.Does == Op::Jump ? Runs.Body.data() + Step.Imm : nullptr;
           return Target && Target > First && Target <= Second && (&Step < First || &Step > Second);
         });
}

} // namespace mpilint
