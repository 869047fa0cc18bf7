//===- Objects.cpp - Reading, writing and forgetting memory ---------------===//
// Objects behind different unknown pointers are taken to be distinct.
//===----------------------------------------------------------------------===//
#include "checks/ir/Budgets.h"
#include "checks/flow/Evaluator.h"
#include "checks/ir/Layout.h"

using namespace clang;

namespace mpilint {

ObjectId Evaluator::intern(Object Made) {
  auto [Entry, IsNew] = ObjectIds.try_emplace(mix(Made.Name, Made.Is), Objects.size());
  if (IsNew) {
    if (Made.Is != Object::Outside)
      Made.Address = Pool.symbol(mix(Made.Name, Made.Is, 0x61), Address | Wide,
                                 {int64_t{1} << 12, Range::Max});
    Objects.push_back(Made);
  }
  return Entry->second;
}

Block Evaluator::outsideBlock(const State &S, ObjectId Id) {
  const Object &Of = object(Id);
  Block Fresh;
  // What main's arguments point to is an input, the same on all ranks whatever is called.
  bool IsInput = isWholeProgram() && Of.Is == Object::Outside && !Of.Address.has(Supplied | Forgotten);
  Fresh.Version = mix(Of.Name, IsInput ? 0 : S.OutsideVersion);
  Marks From =
      Of.Is == Object::Outside ? Of.Address.marks() & (Supplied | Forgotten | Ranked | Varies) : 0;
  Fresh.Bottom = unknownBytes(Pool.symbol(mix(Fresh.Version, 0x62), From | (IsInput ? 0 : Supplied)));
  if (Of.Is == Object::Global || Of.Is == Object::Text)
    Fresh.Extent = sizeOf(Unit.Context, Of.Type);
  return Fresh;
}

Block &Evaluator::edit(State &S, ObjectId Id) {
  llvm::IntrusiveRefCntPtr<Block> &Slot = S.slot(Id);
  if (!Slot || Slot->UseCount() > 1)
    Slot = llvm::makeIntrusiveRefCnt<Block>(Slot ? *Slot : outsideBlock(S, Id));
  return *Slot;
}

Value Evaluator::create(State &S, Object Made, std::optional<Term> Extent) {
  Made.MadeInLoop |= !S.top().Trips.empty() && Made.Is == Object::Heap;
  ObjectId Id = intern(Made);
  Block &Fresh = edit(S, Id);
  Fresh.Extent = Extent;
  Fresh.Bottom = {};
  Fresh.Cells.clear();
  Fresh.Version = Made.Name;
  Fresh.Escaped = Fresh.Dead = false;
  return Value::pointer(Id);
}

std::optional<Term> Evaluator::extentOf(const State &S, ObjectId Id) {
  const Block *Known = S.find(Id);
  return Known ? Known->Extent : outsideBlock(S, Id).Extent;
}

Marks Evaluator::seenBefore(Key Place, Key Name) {
  return !Replaying && FirstSeen.try_emplace(Place, Name).first->second != Name ? Forgotten : 0;
}

Value Evaluator::materialize(const State &S, const Value &At, const Value &Read, Shape Type,
                             const ValueDecl *Place) {
  if (Read.Is == Value::Zeros)
    return Value::number(0);
  if (Read.Is != Value::UnknownBytes)
    return Read;
  const auto *Variable = dyn_cast_or_null<VarDecl>(Place);
  bool Lasts = Place && (!Variable || Variable->hasGlobalStorage());
  if (std::optional<Value> Held =
          Lasts && Type.Is == Shape::Int ? heldAt(S, At, Type, *Place) : std::nullopt)
    return *Held;
  Marks From = Read.Amount.marks() & ~(Address | (Type.Is == Shape::Pointer ? Sized : 0));
  auto Route = [&] { return mix(routeTo(At.Id), At.Amount.key()); };
  // What was found out about it before unseen code ran most likely still holds.
  if (Lasts && !Place->getType()->isReferenceType())
    From |= seenBefore(Unit.keyOf(Place), S.OutsideVersion);
  else if (Type.Is == Shape::Int && object(At.Id).Is == Object::Outside)
    From |= seenBefore(Route(), S.OutsideVersion);
  Value Made = unknown(Type, Read.Amount.key(), From);
  if (Type.Is == Shape::Pointer)
    Routes.try_emplace(Made.Amount.key(), Route());
  return Made;
}

Value Evaluator::peek(const State &S, const Value &Address, Shape Type, const ValueDecl *Place) {
  Value At = asPointer(Address);
  if (!At.isPointer() || std::abs(At.Amount.Constant / 2) > ToTheEnd / 2)
    return unknown(Type, S.top().instance(), Forgotten | Supplied);
  const Block *Known = S.find(At.Id);
  return materialize(S, At,
                     Known ? Known->read(Pool, At.Amount, Type.Bytes)
                           : outsideBlock(S, At.Id).read(Pool, At.Amount, Type.Bytes),
                     Type, Place);
}

Value Evaluator::element(const State &S, const Value &Array, int64_t Index, Shape Type) {
  return peek(S, advance(Array, Index * Type.Bytes), Type);
}

Shape Evaluator::pointeeOf(const MpiCall &Call, int Position) {
  if (HandleKind Kind = Call.Proc->Params[Position].Handle;
      Kind != HandleKind::None || Call.Proc->Params[Position].Plays == Role::Types) {
    Kind = Kind == HandleKind::None ? HandleKind::Datatype : Kind;
    return {.Is = Shape::Int, .Bytes = static_cast<uint8_t>(Unit.Mpi.sizeOf(Kind)), .Handle = Kind};
  }
  const Expr *Node = Call.node(Position);
  if (!Node)
    return IntShape;
  const clang::Type *Pointee = Node->getType()->getPointeeOrArrayElementType();
  return Unit.shapeOf(Pointee->isVoidType() ? Unit.Context.VoidPtrTy : QualType(Pointee, 0));
}

std::optional<SmallVector<int64_t>> Evaluator::constants(const State &S, const MpiCall &Call,
                                                         int Position,
                                                         std::optional<int64_t> Count) {
  if (!Count || *Count < 0 || *Count > budget::Cells || !Call[Position].isPointer())
    return Count == 0 ? std::optional(SmallVector<int64_t>()) : std::nullopt;
  SmallVector<int64_t> Found;
  for (int64_t Index = 0; Index < *Count; ++Index) {
    std::optional<int64_t> One =
        element(S, Call[Position], Index, pointeeOf(Call, Position)).constant();
    if (!One)
      return std::nullopt;
    Found.push_back(*One);
  }
  return Found;
}

static bool holdsHandleAnywhere(const Block *Contents) {
  return Contents && llvm::any_of(Contents->Cells, [](const Cell &Each) {
           return Each.Holds.handleId() && !Each.Offset.isConstant();
         });
}

Value Evaluator::load(State &S, const Value &Address, Shape Type, const ValueDecl *Place) {
  Value Read = peek(S, Address, Type, Place);
  // It may be a copy of any handle in the object.
  if (!S.Handles.empty() && Address.isPointer() && Read.isNumber() && Read.Amount.has(Opaque) &&
      Type.Is != Shape::Real && (Type.Handle != HandleKind::None || !Place))
    if (!Address.Amount.isConstant() || holdsHandleAnywhere(S.find(Address.Id)) ||
        (Type.Handle != HandleKind::None && Read.Amount.has(Forgotten) &&
         object(Address.Id).Is == Object::Local && object(Address.Id).Type->isArrayType()) ||
        RequestsIn.contains(Address.Id) || llvm::any_of(S.Handles, [&](const HandleState &Each) {
          return Each.Somewhere == Address.Id;
        }))
      giveUpHandlesIn(S, Address.Id);
  if (Read.isNumber() && Type.Is == Shape::Pointer && Address.isPointer() &&
      !Address.Amount.isConstant())
    if (const Block *Table = S.find(Address.Id))
      for (const Cell &Each : llvm::to_vector(Table->Cells))
        if (Each.Holds.isPointer() && Each.Offset.Constant >= Address.Amount.Constant)
          escape(S, Each.Holds, /*MayWrite=*/true);
  return Read;
}

void Evaluator::spill(State &S, ObjectId From, const Value &Dropped) {
  if (HandleState *Handle = S.find(Dropped))
    Handle->Somewhere = From;
  else if (Dropped.isPointer() && object(Dropped.Id).Is != Object::Outside)
    escape(S, Dropped, /*MayWrite=*/true);
}

void Evaluator::write(State &S, ObjectId Id, const Cell &New) {
  if (std::abs(New.Offset.Constant / 2) > ToTheEnd / 2)
    return;
  SmallVector<Value, 2> Dropped;
  Block &Contents = edit(S, Id);
  if (Contents.Cells.size() >= budget::Cells && !Replaying)
    noteGap(GapKind::KnownValues, S);
  Contents.write(Pool, New, [&](const Value &Each) {
    if (Each.isPointer() || Each.handleId())
      Dropped.push_back(Each);
  });
  for (const Value &Each : Dropped)
    spill(S, Id, Each);
}

void Evaluator::store(State &S, const Value &Address, int64_t Bytes, const Value &Stored) {
  Value At = asPointer(Address);
  if (!At.isPointer())
    return escape(S, Stored, /*MayWrite=*/true);
  const Block *Known = S.Handles.empty() ? nullptr : S.find(At.Id);
  HandleId Old = Known ? Known->read(Pool, At.Amount, Bytes).handleId() : 0;
  write(S, At.Id, {At.Amount, Bytes, Stored});
  if (Stored.Risk && Stored.Risk->Is == Hazard::Narrowed &&
      mayExceed(S, Stored.Risk->Exact, Stored.Risk->In.range().High))
    edit(S, At.Id).Narrowing = Stored.Risk;
  // A handle that is cached outside is only made again if a flag that we have lost says so.
  if (Old && object(At.Id).Is <= Object::Global && S.findHandle(Old) &&
      llvm::any_of(S.Path.all(), [](const Guard &Each) { return Each.Of->From & Forgotten; }))
    giveUp(S, *S.findHandle(Old));
  if (const Stmt *Node = S.top().current().Node; Old && Node)
    checkLost(S, Old, Ending::Overwritten, Node->getBeginLoc());
}

Snapshot Evaluator::snapshot(const State &S, const Value &Address, int64_t Bytes) {
  Value At = asPointer(Address);
  const Block *Known = At.isPointer() ? S.find(At.Id) : nullptr;
  Bytes = std::min(Bytes, ToTheEnd);
  if (At.isPointer() && At.Amount.isConstant() && std::abs(At.Amount.Constant / 2) < ToTheEnd / 2)
    return Known ? Known->snapshot(Pool, At.Amount.Constant, Bytes)
                 : outsideBlock(S, At.Id).snapshot(Pool, At.Amount.Constant, Bytes);
  Snapshot Taken{
      {0, Bytes,
       unknownBytes(Pool.symbol(mix(S.top().instance(), At.Amount.key(), Known ? Known->Version : 0),
                        Forgotten))}};
  for (const Cell &Each : Known ? ArrayRef(Known->Cells) : ArrayRef<Cell>())
    if (int64_t Inner = Each.Offset.Constant - At.Amount.Constant;
        Each.Offset.Rest == At.Amount.Rest && Inner >= 0 && Inner + Each.Bytes <= Bytes)
      Taken.push_back({Inner, Each.Bytes, Each.Holds});
  return Taken;
}

void Evaluator::restore(State &S, const Value &Address, const Snapshot &Contents) {
  Value At = asPointer(Address);
  for (const Cell &Each : Contents)
    if (!At.isPointer())
      escape(S, Each.Holds, /*MayWrite=*/true);
    else if (Each.Bytes > 0)
      write(S, At.Id, {Pool.add(At.Amount, Each.Offset), Each.Bytes, Each.Holds});
}

void Evaluator::forget(State &S, const Value &Address, std::optional<Term> Bytes, Term Name) {
  int64_t Length = Bytes && Bytes->isConstant() ? std::min(Bytes->Constant, ToTheEnd) : ToTheEnd;
  Value At = asPointer(Address);
  if (!At.isPointer() || Length <= 0)
    return;
  // An unknown number of elements leaves the ranks and pointers in later members alone.
  Snapshot Kept;
  if (const Block *Known = S.find(At.Id); Known && Length == ToTheEnd)
    llvm::copy_if(Known->Cells, std::back_inserter(Kept), [&](const Cell &Each) {
      return Each.Holds.IsProcessId && Each.Offset.Constant > At.Amount.Constant &&
             !object(At.Id).Type.isNull() && object(At.Id).Type->isRecordType();
    });
  write(S, At.Id, {At.Amount, Length, unknownBytes(Name)});
  for (const Cell &Each : Kept)
    write(S, At.Id, Each);
}

void Evaluator::escape(State &S, const Value &Given, bool MayWrite) {
  if (HandleState *Handle = S.find(Given))
    return giveUp(S, *Handle);
  Value At = Given.isNumber() && !ObjectIds.contains(mix(Given.Amount.key(), Object::Outside))
                 ? Given
                 : asPointer(Given);
  if (!At.isPointer() || object(At.Id).Is == Object::Text)
    return;
  const Block *Known = S.find(At.Id);
  if (Known && Known->Escaped && Known->Cells.empty() && !MayWrite)
    return;
  giveUpHandlesIn(S, At.Id);
  Block &Contents = edit(S, At.Id);
  bool WasOut = std::exchange(Contents.Escaped, true);
  SmallVector<Cell, 1> Old = Contents.Cells;
  const ValueDecl *Variable = object(At.Id).Decl;
  if (MayWrite && !(Variable && Variable->getType().isConstant(Unit.Context))) {
    bool IsScalar = Variable && Variable->getType()->isScalarType();
    llvm::erase_if(Contents.Cells, [&](const Cell &Each) {
      return !Each.Holds.IsProcessId || (IsScalar && !WasOut);
    });
    Contents.Version = mix(Contents.Version, S.top().instance());
    bool WasUnset = Old.empty() && Contents.Bottom.Is == Value::Unset;
    Contents.Bottom = unknownBytes(Pool.symbol(Contents.Version, Supplied | (WasUnset ? 0 : Forgotten)));
  } else if (WasOut) {
    return;
  }
  for (const Cell &Each : Old)
    if (Each.Holds.isPointer() && Each.Holds.Id != At.Id)
      escape(S, Each.Holds, MayWrite || object(Each.Holds.Id).Is != Object::Elements);
}

void Evaluator::forgetOutside(State &S, bool Statics) {
  chargeFor(S);
  S.OutsideVersion = mix(S.OutsideVersion, S.top().instance());
  SmallVector<ObjectId> Exposed;
  for (const auto &[Id, Contents] : S.Blocks) {
    const Object &Of = object(Id);
    bool IsOpen = Of.Is == Object::Outside ||
                  (Of.Is == Object::Global && (Statics || Of.Decl->isExternallyVisible()));
    if (IsOpen || (Contents->Escaped && !Contents->Cells.empty()))
      Exposed.push_back(Id);
  }
  for (ObjectId Id : Exposed) {
    edit(S, Id).Escaped = true;
    escape(S, Value::pointer(Id), /*MayWrite=*/true);
  }
  llvm::erase_if(S.Blocks, [&](const auto &Each) {
    const Block &Contents = *Each.second;
    return Contents.Escaped && Contents.Cells.empty() &&
           (object(Each.first).Is <= Object::Global ||
            (object(Each.first).Is != Object::Local && !Contents.Dead && !Contents.IsExposed &&
             Contents.Extent.value_or(Contents.Bottom.Amount).has(Forgotten)));
  });
}

void Evaluator::noteUnseenCall(State &S, Key Code) {
  if (!Replaying)
    return;
  if (!S.UnseenCalls)
    noteGap(GapKind::UnseenCode, S);
  S.UnseenCalls = mix(S.UnseenCalls, Code);
}

void Evaluator::announce(State &S, const Value &Address, std::optional<Term> Bytes, bool Writes,
                         const Stmt *Node) {
  if (!Node || (S.Loans.empty() && !Replaying && !(Address.isPointer() && Address.Amount.Rest) &&
                !(Address.isPointer() && object(Address.Id).Is != Object::Outside &&
                  S.find(Address.Id) && S.find(Address.Id)->Extent.value_or(0).has(Sized))))
    return;
  if (Value At = asPointer(Address); At.isPointer())
    Watcher->access(*this, S, {{At.Id, At.Amount, Bytes}, Writes, Node});
}

void Evaluator::endObject(State &S, ObjectId Id, Ending How, SourceLocation At) {
  if (!S.Loans.empty()) {
    Watcher->objectEnds(*this, S, Id, How, At);
    llvm::erase_if(S.Loans, [&](const Loan &Each) { return Each.Of.Object == Id; });
  }
  if (!S.find(Id))
    return;
  if (!S.Handles.empty() && object(Id).Is > Object::Global)
    dropHandlesIn(S, Id, At, How);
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

bool Evaluator::overlap(const State &S, const ByteRange &A, const ByteRange &B) {
  if (!A.Object || A.Object != B.Object || A.Bytes == Term(0) || B.Bytes == Term(0))
    return false;
  // A buffer whose length is unknown is not empty on every run.
  if (A.Start != B.Start)
    return false;
  if (A.Begin == B.Begin)
    return true;
  auto StartsIn = [&](const ByteRange &Inner, const ByteRange &Outer) {
    return Outer.Bytes && !Outer.HasGaps && holds(S, Pool.atMost(Outer.Begin, Inner.Begin)) &&
           holds(S, Pool.less(Inner.Begin, Pool.add(Outer.Begin, *Outer.Bytes)));
  };
  return StartsIn(A, B) || StartsIn(B, A);
}

} // namespace mpilint
