#include "checks/link/Entries.h"
#include "llvm/ADT/DenseSet.h"

namespace mpilint {

static std::optional<Holding::Kind> heldBy(Program &Unit, const ir::Outline::Operand &Source) {
  const std::optional<Holding> &Held =
      Source.Place ? Unit.holdingOf(Source.Place) : Unit.summaryOf(Source.Accessor).Returns;
  return Held ? std::optional(Held->Holds) : std::nullopt;
}

bool isEntry(Program &Unit, FunctionRef Definition) {
  Traits Involves = Unit.traitsOf(Definition);
  bool Wanted = (Involves & UsesMpi) || !Unit.mpiCallsOf(Definition).empty();
  if (Wanted || !Unit.Machine.HasMpiHeader)
    return Wanted;
  const ir::Outline &Body = Unit.outlineOf(Definition);
  if (Involves & Collectives)
    for (const ir::Outline::Operand &Each : Body.Tested)
      Wanted |= heldBy(Unit, Each) == Holding::Rank;
  for (const ir::Outline::Operand &Each : Body.Limited)
    Wanted |= heldBy(Unit, Each).value_or(Holding::Named) != Holding::Named;
  return Wanted;
}

std::vector<FunctionRef> callersFirst(Program &Unit, llvm::ArrayRef<FunctionRef> Entries) {
  llvm::DenseSet<FunctionRef> Unvisited(Entries.begin(), Entries.end());
  std::vector<FunctionRef> Order;
  for (FunctionRef Root : llvm::reverse(Entries)) {
    llvm::SmallVector<std::pair<FunctionRef, size_t>> Stack;
    if (Unvisited.erase(Root))
      Stack.emplace_back(Root, 0);
    while (!Stack.empty()) {
      auto &[Function, Next] = Stack.back();
      const auto &Callees = Unit.outlineOf(Function).Callees;
      if (Next == Callees.size())
        Order.push_back(Stack.pop_back_val().first);
      else if (FunctionRef Callee = Callees[Next++]; Unvisited.erase(Callee))
        Stack.emplace_back(Callee, 0);
    }
  }
  std::reverse(Order.begin(), Order.end());
  if (auto Main = llvm::find_if(Order, [](FunctionRef Each) { return Each->IsMain; });
      Main != Order.end())
    std::rotate(Order.begin(), Main, Main + 1);
  return Order;
}

bool looksLikeThread(FunctionRef Function) {
  return Function->Result->isVoidPointer() && Function->Params.size() == 1 &&
         Function->Params[0]->Of->isVoidPointer();
}

} // namespace mpilint
