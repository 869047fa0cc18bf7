#include "checks/link/Bindings.h"
#include "clang/AST/DeclCXX.h"

using namespace clang;

namespace mpilint {

bool isInBindings(const Decl &Declared) {
  const auto *Space =
      dyn_cast<NamespaceDecl>(Declared.getDeclContext()->getEnclosingNamespaceContext());
  return Space && Space->getName() == "MPI";
}

Constant constantBoundBy(const ValueDecl *Object) {
  return Object && Object->getIdentifier() && isInBindings(*Object)
             ? findConstant(("MPI_" + Object->getName()).str())
             : Constant::None;
}

std::optional<Wrapper> bindingOf(const FunctionDecl &Function) {
  const auto *Method = dyn_cast<CXXMethodDecl>(&Function);
  if (!Function.getIdentifier() ||
      (Method && !Method->getParent()->getName().ends_with_insensitive("comm")))
    return std::nullopt;
  StringRef Name = Function.getName();
  bool IsQuery = Name.consume_front("Get_");
  Wrapper Bound{findProcedure(((IsQuery && Method ? "MPI_Comm_" : "MPI_") + Name).str())};
  if (!Bound.Proc || (IsQuery && !Bound.Proc->is(Action::Rank, Action::Size)) || Bound.Proc->Test ||
      Bound.Proc->find(Parameter::Made) != Absent ||
      (!Method && !Bound.Proc->is(Action::Init, Action::Finalize, Action::Clock)))
    return std::nullopt;
  int64_t Next = 0;
  for (const Parameter &Param : Bound.Proc->Params)
    if (Param.Handle == HandleKind::Comm)
      Bound.Args.push_back({Forwarded::Self});
    else if (IsQuery)
      Bound.Args.push_back({Forwarded::Result});
    else if (Next < Function.getNumParams() && Method)
      Bound.Args.push_back({Forwarded::Param, Next++});
    else
      Bound.Args.emplace_back();
  return Bound;
}

} // namespace mpilint
