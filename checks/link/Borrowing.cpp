// To the project, a parameter is like a function that calls those to which it is handed on.
#include "checks/link/Borrowing.h"
#include "checks/link/Program.h"
#include "llvm/ADT/StringExtras.h"

namespace mpilint {

static std::string nameOf(FunctionRef Function, unsigned Position) {
  return Function->LongNames->Link + " #" + llvm::utostr(Position);
}

const Borrowing::Onward &Borrowing::follow(FunctionRef Function, unsigned Position) {
  auto [Entry, IsNew] = Known.try_emplace({Function, Position});
  if (!IsNew)
    return Entry->second;
  Reach Found;
  llvm::SmallSetVector<std::pair<FunctionRef, unsigned>, 8> Reached;
  Reached.insert({Function, Position});
  for (size_t Next = 0; Next < Reached.size(); ++Next) {
    const FunctionRef Callee = Unit.resolve(Reached[Next].first);
    const unsigned At = Reached[Next].second;
    if (const Procedure *Proc = ir::procedureOf(Callee)) {
      if (At >= Proc->Params.size() || Proc->Params[At].Passed != Parameter::In ||
          Proc->convertsHandle())
        return Entry->second;
      if (Proc->Params[At].Plays == Role::Type && !Proc->Transfers.empty())
        Found.Involves = Messages;
    } else if (!Callee || At >= Callee->Params.size() || Callee->IsLibrary ||
               (Callee->IsVirtual && !Callee->isDefined())) {
      return Entry->second;
    } else if (!Callee->isDefined()) {
      Found.Outside.push_back(nameOf(Callee, At));
    } else {
      if (llvm::is_contained(Callee->Uses->UsedOtherwise, Callee->Params[At]))
        return Entry->second;
      for (const ir::Usage::Handover &Each : Callee->Uses->Handovers)
        if (Each.Param == Callee->Params[At])
          Reached.insert({Each.Callee, Each.Position});
    }
  }
  return Entry->second = std::move(Found);
}

bool Borrowing::onlyBorrows(FunctionRef Function, unsigned Position, bool AsksProject) {
  const Onward &Found = follow(Function, Position);
  return Found && llvm::all_of(Found->Outside, [&](const std::string &Each) {
           return AsksProject && !Unit.Project.ask(TraitsKey + Each).empty();
         });
}

bool Borrowing::describesData(FunctionRef Function, unsigned Position) {
  if (!onlyBorrows(Function, Position, /*AsksProject=*/true))
    return false;
  const Reach &Found = *follow(Function, Position);
  return Found.Involves || llvm::any_of(Found.Outside, [&](const std::string &Each) {
           return Unit.Project.ask(TraitsKey + Each) != "0";
         });
}

void Borrowing::addFacts(FunctionRef Definition, Facts &Learned) {
  for (VariableRef Param : Definition->Params)
    if (Param->Of->AsScalar.Handle != HandleKind::None)
      if (const Onward &Found = follow(Definition, Param->Position))
        Learned[(CallsKey + nameOf(Definition, Param->Position)).str()] =
            llvm::utostr(Found->Involves) + "\n" + llvm::join(Found->Outside, "\n");
}

} // namespace mpilint
