#include "checks/flow/Evaluator.h"

namespace mpilint {

void RequestModel::complete(State &S, HandleState &Request, const MpiCall &By) {
  Flow.Owners.noteRelease(Request);
  if (Request.Is != HandleState::Active &&
      !(Request.Is == HandleState::Unknown && Request.Made->Proc->Persistent && !Request.Lent))
    return;
  S.settle(Request, Request.Made->Proc->Persistent ? HandleState::Live : HandleState::Gone);
  Request.Changed = &By;
}

void RequestModel::resolveTests(State &S, Term Condition) {
  // In a general trip, an unknown flag may be the loop's own record of what it has started.
  const Frame &Top = S.top();
  bool MayBeRecord = Condition.has(Forgotten) && !Top.Trips.empty() && Top.Trips.back().Count < 0 &&
                     Top.Runs->Loops[Top.Trips.back().Loop].Region != Top.current().Region &&
                     (Top.region().Involves & UsesMpi);
  for (HandleState &Each : S.Handles) {
    Each.Maybe |= MayBeRecord && Each.Made->InLoop;
    if (!Each.DoneIf)
      continue;
    std::optional<bool> Done = S.Path.decide(Pool, *Each.DoneIf);
    // Its handle is null by now, but we do not know where that is kept.
    if (Done == true || (!Done && Condition.has(Forgotten)))
      Flow.Owners.giveUp(S, Each);
  }
}

void RequestModel::performOnRequests(State &S, const MpiCall &Call) {
  const Procedure &Proc = *Call.Proc;
  int Position = Proc.find(HandleKind::Request);
  if (Position == Absent || Proc.is(Action::Partition))
    return;
  std::optional<int64_t> Count = Proc.Params[Position].IsArray ? Call[Role::Length].constant() : 1;
  bool Unsure = !Count || *Count > budget::Cells;
  bool AllIdle = true;
  for (int64_t Index = 0; !Unsure && Index < *Count; ++Index) {
    Value Handle = Flow.Operands.handleAt(S, Call, Position, Index);
    HandleState *Request = S.find(Handle);
    Unsure = Handle.isNumber() && !Handle.Amount.isConstant();
    AllIdle &= Request ? Request->Is == HandleState::Live : Handle.Name == Mpi_REQUEST_NULL;
    if (!Request)
      continue;
    bool IsPersistent = Request->Made->Proc->Persistent;
    if (Proc.is(Action::Start)) {
      if (Request->Is == HandleState::Live && IsPersistent) {
        Request->Is = HandleState::Active;
        Request->Changed = &Call;
        Flow.Buffers.transferData(S, *Request->Made, Request->Id);
      }
    } else if (Proc.is(Action::RequestFree)) {
      Flow.Owners.noteRelease(*Request);
      S.settle(*Request, HandleState::Gone);
      Request->Changed = &Call;
      Flow.Operands.output(S, Call, Position, Value::predefined(Mpi_REQUEST_NULL));
    } else if (Proc.is(Action::Cancel)) {
      Request->Lent = true;
    } else if (policy().HasPartners && Proc.completes()) {
      continue; // Replay knows which of them have completed.
    } else if (Proc.is(Action::WaitAll) && Proc.Test) {
      Flow.Owners.noteRelease(*Request);
      if (Request->Is == HandleState::Active)
        Request->DoneIf = identity(S, Flow.Reads.peek(S, Call[Role::Flag], IntShape));
    } else if (Proc.is(Action::WaitAll) || (Count == 1 && Proc.completes() && !Proc.Test)) {
      complete(S, *Request, Call);
      if (!IsPersistent)
        Flow.Operands.output(S, Call, Position, Value::predefined(Mpi_REQUEST_NULL), Index);
    } else {
      Flow.Owners.giveUp(S, *Request);
    }
  }
  if (!Unsure && AllIdle && Proc.Test)
    Flow.Operands.output(S, Call, Proc.find(Role::Flag), Value::number(1));
  if (!Unsure)
    return;
  Value Array = asPointer(Call[Position]);
  if (Array.isPointer() && Proc.Params[Position].Passed != Parameter::In) {
    const bool WaitsForAll =
        Proc.is(Action::WaitAll) && !Proc.Test && Proc.Params[Position].IsArray;
    llvm::SmallVector<HandleId> WereActive;
    for (const HandleState &Each : S.Handles)
      if (WaitsForAll && Each.Is == HandleState::Active)
        WereActive.push_back(Each.Id);
    Flow.Owners.giveUpHandlesIn(S, Array.Id);
    for (HandleId Id : WereActive)
      if (HandleState *Request = S.findHandle(Id); Request->Is == HandleState::Unknown)
        Request->Changed = &Call;
    Flow.Writes.forget(
        S, Array,
        Count ? std::optional<Term>(*Count * Flow.Operands.pointeeOf(Call, Position).Bytes)
              : std::nullopt,
        Pool.symbol(Call.Instance, Forgotten));
  }
  // An unknown pointer may lead to any request that is kept outside.
  if (Array.isPointer() && object(Array.Id).Is != Object::Outside)
    return;
  for (const auto &[Id, Contents] : S.Blocks)
    if (object(Id).Is <= Object::Global || Contents->Escaped)
      Flow.Owners.giveUpHandlesIn(S, Id);
  for (HandleState &Each : S.Handles)
    if (Each.Somewhere && object(Each.Somewhere).Is <= Object::Global)
      Flow.Owners.giveUp(S, Each);
}

} // namespace mpilint
