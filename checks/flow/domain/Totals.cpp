#include "checks/flow/domain/Totals.h"

namespace mpilint {

uint8_t Totals::numberOf(Split Made) {
  auto Known = llvm::find_if(Splits, [&](const Split &Each) {
    return Each.Total == Made.Total && Each.Parts == Made.Parts;
  });
  if (Known != Splits.end())
    return Known - Splits.begin() + 1;
  if (Splits.size() == Lineage::MaxSplits)
    return 0;
  Splits.push_back(Made);
  return Splits.size();
}

Lineage Totals::derive(const Instruction &Step, const Value &Left, const Value &Right,
                       Term Processes) {
  Lineage Result{.FromProcessId = Left.comesFromProcessId() || Right.comesFromProcessId()};
  if (isComparison(Step.Computes))
    return Result;
  Result.FromRest = Left.From.FromRest || Right.From.FromRest;
  Result.Split = Left.From.Split ? Left.From.Split : Right.From.Split;
  const bool IsByAll =
                 Right.Amount == Processes && (Right.IsProcessId || Step.From.Is == Shape::Real),
             IsByWorkers = Right.From.FromProcessId && !Right.IsProcessId && !Right.From.Split &&
                           Right.Amount == Processes.Constant - 1;
  if (!Step.divides() || !Step.Node || (!IsByAll && !IsByWorkers))
    return Result;
  const Atom *Input = Left.Amount.parts().size() == 1 ? Left.Amount.parts()[0].Of : nullptr;
  if (!Chosen && Input && Input->Is == Atom::Unknown && (Input->From & Read))
    Divided.try_emplace(Input->Name, Step.Node);
  if (Left.comesFromProcessId() || Step.From.Is != Shape::Int)
    return Result;
  if (Step.computes(Operator::Remainder))
    Result.FromRest = true;
  else if (Left.constant() > Right.Amount.Constant && Right.Amount.Constant > 1)
    Result.Split = numberOf({Step.Node, Left.Amount.Constant, Right.Amount.Constant});
  return Result;
}

} // namespace mpilint
