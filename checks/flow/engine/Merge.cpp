#include "checks/flow/Evaluator.h"

namespace mpilint {

static bool isDefinite(const Value &Each) {
  return Each.Is != Value::UnknownBytes &&
         (!Each.Amount.has(Opaque | Counted) || Each.Amount.has(FileSized));
}

static bool tellApart(const Value &A, const Value &B) {
  return !(A == B) && (isDefinite(A) || isDefinite(B));
}

static const Liveness *livenessAt(const Frame &Top) {
  auto Found = Top.Runs->Live.find(Top.Pc);
  return Found == Top.Runs->Live.end() ? nullptr : &Found->second;
}

bool Merger::worthKeepingApart(const State &A, const State &B) {
  if (A.Mpi != B.Mpi)
    return true;
  Marks Difference = Flow.Work.inHurry() ? Marks{Forgotten} : A.Path.difference(B.Path);
  if (Difference & Forgotten)
    return false;
  auto Pending = [](const State &S) {
    return llvm::count_if(S.Handles,
                          [](const HandleState &Each) { return Each.Is <= HandleState::Active; });
  };
  if (Pending(A) != Pending(B) || A.Loans.size() != B.Loans.size())
    return true;
  if (const Liveness *Live = livenessAt(A.top()); Live && A.top().Registers != B.top().Registers)
    for (unsigned Number : Live->Relevant.set_bits())
      if (tellApart(A.top()[Number], B.top()[Number]))
        return true;
  // Paths that were apart in the caller stay so.
  for (auto [Mine, Theirs] : llvm::zip(llvm::drop_end(A.Frames), B.Frames))
    if (Mine.Registers != Theirs.Registers)
      return true;
  bool Differ = false;
  forEachDifference(A, B, [&](ObjectId Id, const Block *Mine, const Block *Theirs) {
    if (Differ || !Mine || !Theirs || object(Id).Is != Object::Local)
      return;
    for (auto [One, Other] : {std::pair(Mine, Theirs), {Theirs, Mine}})
      for (const Cell &Each : One->Cells)
        if (!Differ && !Each.isRun() && Each.Offset.isConstant() && isDefinite(Each.Holds)) {
          Value There = Other->read(Pool, Each.Offset, Each.Bytes);
          Differ = !(There == Each.Holds) &&
                   (There.Is != Value::Unset || !Each.Holds.isNumber() || !(Difference & Opaque));
        }
  });
  return Differ;
}

/// Leaves only the ordinary paths, if there are any.
static void dropAsides(Paths &Here) {
  auto IsAside = [](const State &S) { return S.IsAside; };
  if (!llvm::all_of(Here, IsAside))
    llvm::erase_if(Here, IsAside);
}

void Merger::settle(Paths &Here) {
  dropAsides(Here);
  // Neighbours parted last, so merging them first lets their guards cancel.
  for (size_t Later = 1; Later < Here.size();) {
    size_t Best = Later, Least = ~size_t{0};
    for (size_t Earlier = Later; Earlier-- > 0;)
      if (size_t Distance = Here[Earlier].Path.countNotIn(Here[Later].Path) +
                            Here[Later].Path.countNotIn(Here[Earlier].Path);
          Distance < Least &&
          (Later >= budget::Paths || !worthKeepingApart(Here[Earlier], Here[Later]))) {
        Best = Earlier;
        Least = Distance;
      }
    if (Best == Later) {
      ++Later;
      continue;
    }
    if (Later >= budget::Paths && policy().CoversAllCode && !Flow.Covered.HasMergedPaths &&
        worthKeepingApart(Here[Best], Here[Later])) {
      Flow.Covered.HasMergedPaths = true;
      noteGap(GapKind::Paths, Here[Later]);
    }
    merge(Here[Best], Here[Later]);
    Here.erase(Here.begin() + static_cast<ptrdiff_t>(Later));
  }
}

void Merger::mergeRelated(Paths &Here, Marks Relation) {
  for (size_t Earlier = 0; Earlier < Here.size(); ++Earlier)
    for (size_t Later = Here.size(); --Later > Earlier;) {
      Marks Difference = Here[Earlier].Path.difference(Here[Later].Path);
      if (Here[Earlier].Mpi != Here[Later].Mpi ||
          Here[Earlier].Path.excludesByRank(Pool, Here[Later].Path) || !(Difference & Relation))
        continue;
      merge(Here[Earlier], Here[Later]);
      Here.erase(Here.begin() + static_cast<ptrdiff_t>(Later));
    }
}

State Merger::mergeAll(Paths &&Many) {
  dropAsides(Many);
  assert(!Many.empty());
  State All = std::move(Many.back());
  for (const State &Each : llvm::reverse(llvm::drop_end(Many)))
    merge(All, Each);
  return All;
}

/// Whether this points to an object with virtual methods that only one of two paths has made.
bool Merger::isAlternative(const Value &Address) const {
  const TypeRef Class = Address.isPointer() && object(Address.Id).Is == Object::Heap
                            ? object(Address.Id).Type
                            : nullptr;
  return Class && Class->Members && Class->Members->IsDynamic &&
         llvm::is_contained(OneSided, Address.Id);
}

bool Merger::usesMpi(TypeRef Class) const {
  return llvm::any_of(Class->Members->VirtualMethods,
                      [&](FunctionRef Each) { return Unit.traitsOf(Each) & UsesMpi; });
}

Value Merger::mergeValues(State &Into, const State &Other, const Value &A, const Value &B, Key Name,
                          Marks Control, llvm::SmallVectorImpl<Value> &Lost) {
  if (A == B) {
    Value Same = A.Risk ? A : B;
    Same.Source = A.Source == B.Source || !A.isPointer() ? A.Source : nullptr;
    return Same;
  }
  auto IsNothing = [](const Value &Each) {
    return Each.Is == Value::Unset || Each.isNull() || infoOf(Each.Name).IsNull;
  };
  for (auto [Made, Not] : {std::pair(A, B), {B, A}})
    if ((Made.isPointer() || Made.handleId()) &&
        (IsNothing(Not) || (Not.Is == Made.Is && Not.Id == Made.Id && Not.Amount == Made.Amount))) {
      Made.MayBeNull = true;
      return Made;
    }
  // Of the objects that a factory may have made, the one that uses MPI is followed.
  for (auto [Kept, Dropped] : {std::pair(A, B), {B, A}})
    if (policy().CoversAllCode && isAlternative(Kept) && isAlternative(Dropped) &&
        usesMpi(object(Kept.Id).Type) && !usesMpi(object(Dropped.Id).Type))
      return Kept;
  Name = mix(Name, A.Amount.key(), B.Amount.key(), A.Id, B.Id, A.Name, B.Name);
  // The guards that bound a side are about to be lost, so its signs of being large go with them.
  auto MarksOf = [&](const State &S, Term Side) {
    bool IsBounded =
        Side.has(FileSized | Wide) && !S.Path.mayExceed(Pool, Side, IntShape.range().High);
    return Side.marks() & ~(Counted | (IsBounded ? FileSized | Wide : 0));
  };
  Marks From = MarksOf(Into, A.Amount) | MarksOf(Other, B.Amount) | Control | Forgotten;
  if (A.isPointer() && B.isPointer() && A.Id == B.Id)
    return Value::pointer(A.Id, Pool.symbol(Name, From));
  Range Bounds;
  if (A.isNumber() && B.isNumber() && A.Name == Constant::None && B.Name == Constant::None) {
    Range Before = rangeOf(Into, A.Amount);
    Bounds = Before.hull(Other.Path.rangeOf(Pool, B.Amount));
    if (Widening)
      Bounds = {Bounds.Low < Before.Low ? Range::Min : Bounds.Low,
                Bounds.High > Before.High ? Range::Max : Bounds.High};
    Name = mix(Name, Bounds.Low, Bounds.High);
  }
  for (const Value &Each : {A, B})
    if (Each.isPointer() || Each.handleId())
      Lost.push_back(Each);
  return Value::number(Pool.symbol(Name, From, Bounds));
}

void Merger::mergeMemory(State &Into, const State &Other, Key Name, Marks Control,
                         llvm::SmallVectorImpl<Value> &Lost) {
  llvm::SmallVector<std::tuple<ObjectId, const Block *, const Block *>> Differing;
  forEachDifference(Into, Other, [&](ObjectId Id, const Block *Mine, const Block *Theirs) {
    Differing.emplace_back(Id, Mine, Theirs);
  });
  // Each difference makes new terms, which are kept until the entry is done.
  constexpr int64_t OrdinaryDifferences = 32;
  Flow.Work.spend(2 * std::max<int64_t>(std::ssize(Differing) - OrdinaryDifferences, 0));
  llvm::SmallVector<std::pair<ObjectId, Value>> Misplaced;
  for (auto [Id, Mine, Theirs] : Differing) {
    // An object of ours that one path lacks was never made there.
    if ((!Mine || !Theirs) && object(Id).Is > Object::Global) {
      if (!Mine)
        Into.slot(Id) = const_cast<Block *>(Theirs);
      continue;
    }
    std::optional<Block> Untouched;
    if (!Mine || !Theirs)
      Untouched.emplace(Flow.Reads.outsideBlock(Mine ? Other : Into, Id));
    Mine = Mine ? Mine : &*Untouched;
    Theirs = Theirs ? Theirs : &*Untouched;
    auto Both = llvm::makeIntrusiveRefCnt<Block>();
    Both->Extent = Mine->Extent == Theirs->Extent ? Mine->Extent : std::nullopt;
    Both->Escaped = Mine->Escaped || Theirs->Escaped;
    Both->IsLent = Mine->IsLent || Theirs->IsLent;
    Both->Reserved = Mine->Reserved ? Mine->Reserved : Theirs->Reserved;
    Both->IsAddressed = Mine->IsAddressed || Theirs->IsAddressed;
    Both->IsExposed = Mine->IsExposed || Theirs->IsExposed;
    Both->Narrowing = Mine->Narrowing ? Mine->Narrowing : Theirs->Narrowing;
    Both->Dead = Mine->Dead && Theirs->Dead;
    Both->Version = Mine->Version == Theirs->Version ? Mine->Version
                                                     : mix(Name, Mine->Version, Theirs->Version);
    auto Runs = [](const Block &Of) {
      return llvm::make_filter_range(Of.Cells, [](const Cell &Each) { return Each.isRun(); });
    };
    bool SameRuns = Mine->Bottom == Theirs->Bottom && llvm::equal(Runs(*Mine), Runs(*Theirs));
    Marks From =
        (Mine->Bottom.Amount.marks() | Theirs->Bottom.Amount.marks()) & (Ranked | Sized | Supplied);
    const Marks Origins =
        object(Id).Type && ir::innermostElement(object(Id).Type)->Is == ir::Type::Class
            ? 0
            : Mine->dataOrigins() | Theirs->dataOrigins();
    Both->Bottom = SameRuns ? Mine->Bottom
                            : unknownBytes(Pool.symbol(mix(Both->Version, Mine->Bottom.Amount.key(),
                                                           Theirs->Bottom.Amount.key()),
                                                       From | Origins | Forgotten));
    if (SameRuns)
      llvm::append_range(Both->Cells, Runs(*Mine));
    for (const Block *Side : {Mine, Theirs})
      for (auto [Position, Each] : llvm::enumerate(Side->Cells)) {
        if (Position < std::min(Mine->Cells.size(), Theirs->Cells.size()) &&
            Mine->Cells[Position] == Theirs->Cells[Position] && SameRuns && Runs(*Mine).empty()) {
          if (Side == Mine)
            Both->Cells.push_back(Each);
          continue;
        }
        if (Each.isRun() || (Side == Theirs && llvm::any_of(Both->Cells, [&](const Cell &Done) {
                               return Done.Offset == Each.Offset && Done.Bytes == Each.Bytes &&
                                      !Done.isRun();
                             })))
          continue;
        Value A = Mine->read(Pool, Each.Offset, Each.Bytes),
              B = Theirs->read(Pool, Each.Offset, Each.Bytes);
        for (Value *Read : {&A, &B})
          *Read = Read->Is == Value::Zeros ? Value::number(0) : *Read;
        // An array of handles is filled in a loop, so a missing one is still somewhere in it.
        if (!(A == B) && (A.Is == Value::UnknownBytes || B.Is == Value::UnknownBytes ||
                          !Each.Offset.isConstant())) {
          Misplaced.emplace_back(Id, Each.Holds);
          Marks Large = Each.Holds.Amount.has(FileSized) &&
                                (Side == Mine ? Into : Other)
                                    .Path.mayExceed(Pool, Each.Holds.Amount, IntShape.range().High)
                            ? FileSized
                            : 0;
          if (SameRuns || Large)
            Both->Cells.push_back(
                {Each.Offset, Each.Bytes,
                 unknownBytes(Pool.symbol(mix(Both->Version, Each.Offset.key(), Large),
                                          Control | Origins |
                                              (Each.Holds.Amount.marks() & DataOrigins) |
                                              Forgotten | Large))});
          continue;
        }
        Both->Cells.push_back(
            {Each.Offset, Each.Bytes,
             mergeValues(Into, Other, A, B, mix(Name, Id, Each.Offset.key()), Control, Lost)});
      }
    Into.slot(Id) = std::move(Both);
  }
  for (const auto &[Id, Held] : Misplaced)
    Flow.Writes.spill(Into, Id, Held);
}

/// Whether a path has waited for a request among an unknown number of them, and not because of that
/// number.
static bool hasAwaited(const State &S, const HandleState &Request) {
  if (Request.Is != HandleState::Unknown || !Request.Changed ||
      !Request.Changed->Proc->is(Action::WaitAll))
    return Request.Is == HandleState::Gone;
  bool IsTested = false;
  forEachAtom((*Request.Changed)[Role::Length].Amount, [&](const Atom &Part) {
    IsTested |= llvm::any_of(S.Path.all(),
                             [&](const Guard &Each) { return mentions({0, Each.Of}, &Part); });
  });
  return !IsTested && !Request.Made->Proc->Persistent;
}

void Merger::mergeHandles(State &Into, const State &Other) {
  for (HandleState &Mine : Into.Handles)
    Mine.Maybe |= !Other.findHandle(Mine.Id);
  llvm::erase_if(Into.Loans, [&](const Loan &Mine) {
    return Other.findHandle(Mine.Owner) && llvm::none_of(Other.Loans, [&](const Loan &Theirs) {
             return Theirs.Call->Instance == Mine.Call->Instance &&
                    Theirs.Of.Object == Mine.Of.Object && Theirs.Of.Begin == Mine.Of.Begin;
           });
  });
  for (const Loan &Theirs : Other.Loans)
    if (!Into.findHandle(Theirs.Owner))
      Into.Loans.push_back(Theirs);
  for (const HandleState &Theirs : Other.Handles) {
    HandleState *Mine = Into.findHandle(Theirs.Id);
    if (!Mine) {
      Into.Handles.emplace_back(Theirs).Maybe = true;
      continue;
    }
    Mine->Maybe |= Theirs.Maybe;
    Mine->Lent |= Theirs.Lent;
    Mine->Committed |= Theirs.Committed;
    Mine->Map = Mine->Map == Theirs.Map ? Mine->Map : nullptr;
    Mine->Somewhere = std::max(Mine->Somewhere, Theirs.Somewhere);
    if (Mine->Epoch.Unfenced != Theirs.Epoch.Unfenced)
      Mine->Epoch.Unfenced =
          Mine->Epoch.Unfenced && Theirs.Epoch.Unfenced ? Theirs.Epoch.Unfenced : nullptr;
    Mine->Lent |= !(Mine->Epoch == Theirs.Epoch);
    Mine->Epoch.Fences = std::max(Mine->Epoch.Fences, Theirs.Epoch.Fences);
    // One side of one branch may skip a wait; after that we have lost track.
    const bool OnlyOneWaits = Mine->Is == HandleState::Active
                                  ? hasAwaited(Other, Theirs)
                                  : Theirs.Is == HandleState::Active && hasAwaited(Into, *Mine);
    bool SkipsWait = OnlyOneWaits && !Mine->Maybe && !Mine->SkippedWait && !Theirs.SkippedWait &&
                     !Mine->DoneIf && !Theirs.DoneIf;
    if (SkipsWait)
      Mine->SkippedWait = Mine->Is == HandleState::Active ? Theirs.Changed : Mine->Changed;
    else if (Theirs.SkippedWait)
      Mine->SkippedWait = Theirs.SkippedWait;
    if (Mine->Is != Theirs.Is || Mine->DoneIf != Theirs.DoneIf)
      Into.settle(*Mine, SkipsWait ? HandleState::Active : HandleState::Unknown);
  }
}

void Merger::widen(State &Into, const State &Other) {
  llvm::SaveAndRestore Widened(Widening, true);
  merge(Into, Other);
}

void Merger::merge(State &Into, const State &Other) {
  assert(Into.Frames.size() == Other.Frames.size() && Into.top().Runs == Other.top().Runs);
  Flow.Work.spend(std::ssize(Into.Blocks) / 4);
  Key Name = mix(Into.top().instance(), Into.Path.differenceKey(Other.Path));
  Marks Control = Into.Path.difference(Other.Path) & (Ranked | Sized | Supplied);
  llvm::SmallVector<Value> Lost;
  OneSided.clear();
  if (Flow.isWholeProgram())
    forEachDifference(Into, Other, [&](ObjectId Id, const Block *Mine, const Block *Theirs) {
      if (!Mine || !Theirs)
        OneSided.push_back(Id);
    });
  mergeHandles(Into, Other);
  for (auto [Mine, Theirs] : llvm::zip(Into.Frames, Other.Frames)) {
    if (Mine.Registers == Theirs.Registers)
      continue;
    const Liveness *Live = &Mine == &Into.top() ? livenessAt(Mine) : nullptr;
    Reg InUse = Live ? Mine.Runs->Registers : Mine.current().InUse;
    for (Reg Number = 0; Number < InUse; ++Number)
      if (!(Mine[Number] == Theirs[Number]) || Mine[Number].Risk != Theirs[Number].Risk)
        if (!Live || Live->Read.test(Number))
          Mine.set(Number, mergeValues(Into, Other, Mine[Number], Theirs[Number], mix(Name, Number),
                                       Control, Lost));
  }
  mergeMemory(Into, Other, Name, Control, Lost);
  Into.Path.merge(Pool, Other.Path);
  if (Into.OutsideVersion != Other.OutsideVersion)
    Into.OutsideVersion = mix(Into.OutsideVersion, Other.OutsideVersion);
  if (Into.UnseenCalls != Other.UnseenCalls)
    Into.UnseenCalls = mix(Into.UnseenCalls, Other.UnseenCalls);
  if (Into.SourcelessCalls != Other.SourcelessCalls)
    Into.SourcelessCalls = mix(Into.SourcelessCalls, Other.SourcelessCalls);
  if (Into.Mpi != Other.Mpi)
    Into.Mpi = Phase::Unknown;
  Into.MayFinalizeElsewhere |= Other.MayFinalizeElsewhere;
  Into.ErrorsReturn |= Other.ErrorsReturn;
  Into.HasMissedCode |= Other.HasMissedCode;
  Into.HasSession |= Other.HasSession;
  if (Other.Callbacks)
    Into.Callbacks = Into.Callbacks.value_or(0) | *Other.Callbacks;
  // We could no longer tell which of them a later write or free reaches.
  for (const Value &Each : Lost)
    if (!Each.isPointer() || object(Each.Id).Is != Object::Outside) {
      auto OnlyLost = Flow.Owners.onlyLosingTrack(!Each.isPointer());
      Flow.Outside.escape(Into, Each, /*MayWrite=*/true);
    }
}

} // namespace mpilint
