#include "checks/link/Bindings.h"
namespace mpilint {

std::optional<Wrapper> bindingOf(const ir::Function &Function) {
  const bool IsMethod = Function.Is != ir::Function::Free;
  if (IsMethod && (Function.Is != ir::Function::Method ||
                   !llvm::StringRef(Function.Class->Members->Name).ends_with_insensitive("comm")))
    return std::nullopt;
  llvm::StringRef Name = Function.Name;
  bool IsQuery = Name.consume_front("Get_");
  Wrapper Bound{findProcedure(((IsQuery && IsMethod ? "MPI_Comm_" : "MPI_") + Name).str())};
  if (!Bound.Proc || (IsQuery && !Bound.Proc->is(Action::Rank, Action::Size)) || Bound.Proc->Test ||
      Bound.Proc->find(Parameter::Made) != Absent ||
      (!IsMethod && !Bound.Proc->is(Action::Init, Action::Finalize, Action::Clock)))
    return std::nullopt;
  int64_t Next = 0;
  for (const Parameter &Param : Bound.Proc->Params)
    if (Param.Handle == HandleKind::Comm)
      Bound.Args.push_back({Forwarded::Self});
    else if (IsQuery)
      Bound.Args.push_back({Forwarded::Result});
    else if (Next < std::ssize(Function.Params) && IsMethod)
      Bound.Args.push_back({Forwarded::Param, Next++});
    else
      Bound.Args.emplace_back();
  return Bound;
}

} // namespace mpilint
