#include "checks/flow/Evaluator.h"

namespace mpilint {

void Ownership::giveUp(State &S, HandleState &Handle) {
  Handle.Lent = true;
  if (Handle.Is == HandleState::Gone)
    return;
  if (!IsOnlyLost || Handle.Kind != HandleKind::Request || !Handle.Made->InLoop)
    noteRelease(Handle);
  S.settle(Handle, HandleState::Unknown);
}

void Ownership::giveUpHandlesIn(State &S, ObjectId Id, HandleKind Kind) {
  const auto IsMeant = [&](HandleKind Held) { return Kind == HandleKind::None || Kind == Held; };
  if (auto Makers = RequestsIn.find(Id);
      Makers != RequestsIn.end() && !IsOnlyLost && IsMeant(HandleKind::Request))
    Released.insert(Makers->second.begin(), Makers->second.end());
  const Block *Known = S.find(Id);
  for (HandleState &Each : S.Handles)
    if (IsMeant(Each.Kind) &&
        (Each.Somewhere == Id || (Known && llvm::any_of(Known->Cells, [&](const Cell &C) {
                                    return C.Holds.handleId() == Each.Id;
                                  }))))
      giveUp(S, Each);
}

static bool isHeld(const State &S, HandleId Id) {
  for (const Frame &Each : S.Frames)
    for (Reg Number = 0; Number < (Each.Pc < Each.Runs->end() ? Each.current().InUse : 1); ++Number)
      if (Each[Number].handleId() == Id)
        return true;
  return llvm::any_of(S.Blocks, [&](const auto &Each) {
    return llvm::any_of(Each.second->Cells,
                        [&](const Cell &C) { return C.Holds.handleId() == Id; });
  });
}

void Ownership::checkLost(State &S, HandleId Id, Ending How, Location At) {
  HandleState *Handle = Id ? S.findHandle(Id) : nullptr;
  if (!Handle || Handle->Is > HandleState::Active || Handle->Somewhere || Handle->IsAdopted ||
      isHeld(S, Id))
    return;
  if (!S.HasMissedCode)
    watcher().handleLost({Flow, S}, *Handle, How, At);
  S.settle(*Handle, HandleState::Unknown);
}

void Ownership::dropHandlesIn(State &S, ObjectId Id, Location At, Ending How) {
  llvm::SmallVector<HandleId> Held;
  for (const Cell &Each : S.find(Id)->Cells)
    if (Each.Holds.handleId())
      Held.push_back(Each.Holds.Id);
  if (!Held.empty())
    llvm::erase_if(Flow.Writes.edit(S, Id).Cells,
                   [](const Cell &Each) { return Each.Holds.handleId(); });
  for (HandleState &Each : S.Handles)
    if (Each.Somewhere == Id) {
      Each.Somewhere = 0;
      Each.Maybe |= !Each.SkippedWait;
      Held.push_back(Each.Id);
    }
  for (HandleId Each : Held)
    checkLost(S, Each, How, At);
}

void Ownership::checkUnreachable(State &S, Location At) {
  if (S.Handles.empty())
    return;
  llvm::SetVector<ObjectId> Reachable;
  if (S.top()[ResultReg].isPointer())
    Reachable.insert(S.top()[ResultReg].Id);
  for (const auto &[Id, Contents] : S.Blocks)
    if (object(Id).Is <= Object::Global || Contents->Escaped || Contents->IsLent)
      Reachable.insert(Id);
  for (size_t Next = 0; Next < Reachable.size(); ++Next)
    if (const Block *Known = S.find(Reachable[Next]))
      for (const Cell &Each : Known->Cells)
        if (Each.Holds.isPointer())
          Reachable.insert(Each.Holds.Id);
  S.Loans.clear();
  for (ObjectId Id : llvm::to_vector(llvm::make_first_range(S.Blocks)))
    if (!Reachable.contains(Id))
      Flow.Writes.endObject(S, Id, Ending::Scope, At);
  for (const HandleState &Each : S.Handles)
    checkLost(S, Each.Id, Ending::Scope, At);
}

} // namespace mpilint
