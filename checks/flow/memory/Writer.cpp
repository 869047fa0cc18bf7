#include "checks/flow/Evaluator.h"

namespace mpilint {

Block &Writer::edit(State &S, ObjectId Id) {
  assert(Id != 0 && "no object");
  llvm::IntrusiveRefCntPtr<Block> &Slot = S.slot(Id);
  if (!Slot || Slot->UseCount() > 1)
    Slot = llvm::makeIntrusiveRefCnt<Block>(Slot ? *Slot : Flow.Reads.outsideBlock(S, Id));
  return *Slot;
}

Value Writer::create(State &S, Object Made, std::optional<Term> Extent) {
  Made.MadeInLoop |= !S.top().Trips.empty() && Made.Is == Object::Heap;
  ObjectId Id = Flow.Objects.intern(Made);
  Block &Fresh = edit(S, Id);
  Fresh.Extent = Extent;
  Fresh.Bottom = {};
  Fresh.Cells.clear();
  Fresh.Version = Made.Name;
  Fresh.Escaped = Fresh.IsLent = Fresh.Dead = false;
  return Value::pointer(Id);
}

static bool holdsHandleAnywhere(const Block *Contents) {
  return Contents && llvm::any_of(Contents->Cells, [](const Cell &Each) {
           return Each.Holds.handleId() && !Each.Offset.isConstant();
         });
}

Value Writer::load(State &S, const Value &Address, Shape Type, VariableRef Place) {
  Value Read = Flow.Reads.peek(S, Address, Type, Place);
  // It may be a copy of any handle in the object.
  if (!S.Handles.empty() && Address.isPointer() && Read.isNumber() && Read.Amount.has(Opaque) &&
      Type.Is != Shape::Real && (Type.Handle != HandleKind::None || !Place))
    if (!Address.Amount.isConstant() || holdsHandleAnywhere(S.find(Address.Id)) ||
        (Type.Handle != HandleKind::None && Read.Amount.has(Forgotten) &&
         object(Address.Id).Is == Object::Local &&
         object(Address.Id).Type->Is == ir::Type::Array) ||
        Flow.Owners.hasHeldRequests(Address.Id) ||
        llvm::any_of(S.Handles,
                     [&](const HandleState &Each) { return Each.Somewhere == Address.Id; }))
      Flow.Owners.giveUpHandlesIn(S, Address.Id, Type.Handle);
  if (Read.isNumber() && Type.Is == Shape::Pointer && Address.isPointer() &&
      !Address.Amount.isConstant())
    if (const Block *Table = S.find(Address.Id))
      for (const Cell &Each : llvm::to_vector(Table->Cells))
        if (Each.Holds.isPointer() && Each.Offset.Constant >= Address.Amount.Constant)
          Flow.Outside.escape(S, Each.Holds, /*MayWrite=*/true);
  return Read;
}

void Writer::spill(State &S, ObjectId From, const Value &Dropped) {
  if (HandleState *Handle = S.find(Dropped))
    Handle->Somewhere = From;
  else if (Dropped.isPointer() && object(Dropped.Id).Is != Object::Outside)
    Flow.Outside.escape(S, Dropped, /*MayWrite=*/true);
}

void Writer::write(State &S, ObjectId Id, const Cell &New) {
  if (std::abs(New.Offset.Constant / 2) > ToTheEnd / 2)
    return;
  llvm::SmallVector<Value, 2> Dropped;
  Block &Contents = edit(S, Id);
  if (Contents.Cells.size() >= budget::Cells && policy().CoversAllCode)
    noteGap(GapKind::KnownValues, S);
  Contents.write(Pool, New, [&](const Value &Each) {
    if (Each.isPointer() || Each.handleId())
      Dropped.push_back(Each);
  });
  for (const Value &Each : Dropped)
    spill(S, Id, Each);
}

void Writer::store(State &S, const Value &Address, int64_t Bytes, const Value &Stored) {
  Value At = asPointer(Address);
  if (!At.isPointer())
    return Flow.Outside.escape(S, Stored, /*MayWrite=*/true);
  const Block *Known = S.Handles.empty() ? nullptr : S.find(At.Id);
  HandleId Old = Known ? Known->read(Pool, At.Amount, Bytes).handleId() : 0;
  write(S, At.Id, {At.Amount, Bytes, Stored});
  if (Stored.Risk && Stored.Risk->Is == Hazard::Narrowed &&
      S.Path.mayExceed(Pool, Stored.Risk->Exact, Stored.Risk->In.range().High))
    edit(S, At.Id).Narrowing = Stored.Risk;
  // A handle that is cached outside is only made again if a flag that we have lost says so.
  if (Old && object(At.Id).Is <= Object::Global && S.findHandle(Old) &&
      llvm::any_of(S.Path.all(), [](const Guard &Each) { return Each.Of->From & Forgotten; }))
    Flow.Owners.giveUp(S, *S.findHandle(Old));
  if (NodeRef Node = S.top().current().Node; Old && Node)
    Flow.Owners.checkLost(S, Old, Ending::Overwritten, Node->begin());
}

void Writer::restore(State &S, const Value &Address, const Snapshot &Contents) {
  Value At = asPointer(Address);
  for (const Cell &Each : Contents)
    if (!At.isPointer())
      Flow.Outside.escape(S, Each.Holds, /*MayWrite=*/true);
    else if (Each.Bytes > 0)
      write(S, At.Id, {Pool.add(At.Amount, Each.Offset), Each.Bytes, Each.Holds});
}

void Writer::forget(State &S, const Value &Address, std::optional<Term> Bytes, Term Name) {
  int64_t Length = Bytes && Bytes->isConstant() ? std::min(Bytes->Constant, ToTheEnd) : ToTheEnd;
  Value At = asPointer(Address);
  if (!At.isPointer() || Length <= 0)
    return;
  // An unknown number of elements leaves the ranks and pointers in later members alone.
  Snapshot Kept;
  if (const Block *Known = S.find(At.Id); Known && Length == ToTheEnd)
    llvm::copy_if(Known->Cells, std::back_inserter(Kept), [&](const Cell &Each) {
      return Each.Holds.IsProcessId && Each.Offset.Constant > At.Amount.Constant &&
             object(At.Id).Type && object(At.Id).Type->Is == ir::Type::Class;
    });
  write(S, At.Id, {At.Amount, Length, unknownBytes(Name)});
  for (const Cell &Each : Kept)
    write(S, At.Id, Each);
}

void Writer::announce(State &S, const Value &Address, std::optional<Term> Bytes, bool Writes,
                      NodeRef Node) {
  if (!Node ||
      (S.Loans.empty() && !policy().HasPartners && !(Address.isPointer() && Address.Amount.Rest) &&
       !(Address.isPointer() && object(Address.Id).Is != Object::Outside && S.find(Address.Id) &&
         S.find(Address.Id)->Extent.value_or(0).has(Sized))))
    return;
  if (Value At = asPointer(Address); At.isPointer())
    watcher().access({Flow, S}, {{At.Id, At.Amount, Bytes}, Writes, Node});
}

void Writer::endObject(State &S, ObjectId Id, Ending How, Location At) {
  if (!S.Loans.empty()) {
    watcher().objectEnds({Flow, S}, Id, How, At);
    llvm::erase_if(S.Loans, [&](const Loan &Each) { return Each.Of.Object == Id; });
  }
  if (!S.find(Id))
    return;
  if (!S.Handles.empty() && object(Id).Is > Object::Global)
    Flow.Owners.dropHandlesIn(S, Id, At, How);
  // A freed object is remembered, to catch its use, while that is cheap.
  constexpr size_t FewObjects = 48;
  if (object(Id).Is == Object::Heap && S.Blocks.size() <= FewObjects) {
    Block &Freed = edit(S, Id);
    Freed.Cells.clear();
    Freed.Dead = true;
  } else {
    S.Blocks.erase(
        llvm::partition_point(S.Blocks, [&](const auto &Each) { return Each.first < Id; }));
  }
}

Value Writer::allocate(State &S, NodeRef Node, std::optional<Term> Bytes, bool Zeroed) {
  Value Made = create(S, {.Is = Object::Heap, .Made = Node, .Name = S.top().instance()}, Bytes);
  if (Zeroed)
    write(S, Made.Id, {0, ToTheEnd, {.Is = Value::Zeros}});
  return Made;
}

} // namespace mpilint
