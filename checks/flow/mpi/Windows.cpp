#include "checks/flow/Evaluator.h"

namespace mpilint {

Value WindowModel::adoptedWindow(const State &S, const Procedure &Proc, const Value &Given) {
  if (!Given.isNumber() || Given.Amount.isConstant())
    return Given;
  HandleId Id = Flow.Owners.idFor(Given.Amount.key());
  return S.findHandle(Id) || Proc.is(Action::Lock, Action::Fence, Action::WinStart)
             ? Value::handle(Id)
             : Given;
}

void WindowModel::giveUpAdoptedWindows(State &S, HandleId Except) {
  for (HandleState &Each : S.Handles)
    if (Each.IsAdopted && Each.Id != Except)
      Flow.Owners.giveUp(S, Each);
}

void WindowModel::adoptWindow(State &S, const MpiCall &Call) {
  if (Call.Proc->find(HandleKind::Win) == Absent)
    return;
  const Value &Window = Call[HandleKind::Win];
  if (Window.handleId() && !S.find(Window))
    S.Handles.push_back(
        {.Id = Window.Id, .Kind = HandleKind::Win, .IsAdopted = true, .Made = &Call});
  // Two unknown windows may be the same one.
  if (!Window.handleId() || S.find(Window)->IsAdopted)
    giveUpAdoptedWindows(S, Window.handleId());
}

void WindowModel::performOnWindow(State &S, const MpiCall &Call) {
  const Procedure &Proc = *Call.Proc;
  if (Proc.is(Action::WinCreate) && Proc.find(Role::Base) != Absent) {
    int Base = Proc.find(Role::Base);
    Term Bytes = identity(S, Call[Role::Size]);
    Value Memory = asPointer(Call[Base]);
    if (Proc.Params[Base].Passed == Parameter::Out) {
      Memory = Flow.Writes.allocate(S, Call.Site->Node, Bytes, /*Zeroed=*/false);
      Flow.Operands.output(S, Call, Base, Memory);
    }
    if (HandleId Made = Flow.Operands.handleAt(S, Call, Proc.findMade(HandleKind::Win)).handleId();
        Made && Memory.isPointer())
      S.Loans.push_back({Made, {Memory.Id, Memory.Amount, Bytes}, &Call, Base});
    if (Memory.isPointer())
      Flow.Writes.edit(S, Memory.Id).IsExposed = true;
  }
  if (Proc.is(Action::Other) && Proc.find(HandleKind::Win) != Absent &&
      Call[Role::Base].isPointer())
    Flow.Writes.edit(S, Call[Role::Base].Id).IsExposed = true;
  // Other processes' writes show once this one has synchronised, in whatever way.
  if (Proc.Collective || Proc.receives() || Proc.completes() ||
      Proc.find(HandleKind::Win) != Absent)
    for (ObjectId Id : llvm::to_vector(llvm::make_first_range(S.Blocks)))
      if (S.find(Id)->IsExposed) {
        Flow.Work.spend(4);
        Flow.Writes.forget(S, Value::pointer(Id), std::nullopt,
                           Pool.symbol(mix(Call.Instance, Id, S.Numbered.Rank.key()), Forgotten));
      }

  HandleState *Window = Proc.is(Action::Free) ? nullptr : S.find(Call[HandleKind::Win]);
  if (!Window)
    return;
  Epochs &Open = Window->Epoch;
  const Value &Target = Call[Role::Target];
  bool OnAll = Proc.find(Role::Target) == Absent;
  Term Rank = identity(S, Target);
  auto EndAccesses = [&] {
    llvm::erase_if(S.Loans, [&](const Loan &Each) {
      const MpiCall &By = *Each.Call;
      return By.Proc->isOneSided() && By[HandleKind::Win].handleId() == Window->Id &&
             (OnAll || !holds(S, Pool.isTrue(Pool.subtract(identity(S, By[Role::Target]), Rank))));
    });
  };
  if (Target.Name == Mpi_PROC_NULL)
    return;
  switch (Proc.Does) {
  case Action::Fence:
    Open.Fenced = !Unit.hasFlag(Call[Role::Assert].constant(), Mpi_MODE_NOSUCCEED).value_or(false);
    Open.Unfenced = Open.LockedSinceFence = nullptr;
    ++Open.Fences;
    EndAccesses();
    break;
  case Action::Lock:
    Open.Opened = &Call;
    Open.LockedAll |= OnAll;
    if (!OnAll)
      Open.Locks.push_back(Rank);
    Window->Lent |= !OnAll && Rank.has(Forgotten | Counted);
    break;
  case Action::Unlock:
    Open.LockedAll &= !OnAll;
    Window->Lent |= !OnAll && !llvm::is_contained(Open.Locks, Rank);
    llvm::erase(Open.Locks, Rank);
    EndAccesses();
    break;
  case Action::WinComplete:
    Open.Started = false;
    [[fallthrough]];
  case Action::Flush:
  case Action::FlushLocal:
    EndAccesses();
    break;
  case Action::WinPost:
  case Action::WinStart:
    Open.Opened = &Call;
    (Proc.is(Action::WinPost) ? Open.Posted : Open.Started) = true;
    break;
  case Action::WinWait:
    Open.Posted = false;
    Window->Lent |= Proc.Test;
    break;
  default:
    if (Proc.isOneSided() && Open.Fenced && Open.Locks.empty() && !Open.LockedAll && !Open.Started)
      Open.Unfenced = &Call;
    // A later fence may only have ended an epoch, but the first can only begin one.
    else if (Proc.isOneSided() && Open.Fenced && Open.Fences == 1 && !Open.Started)
      Open.LockedSinceFence = Open.Opened;
  }
}

} // namespace mpilint
