#include "checks/flow/Evaluator.h"
#include "checks/flow/library/StandardCall.h"
#include "checks/ir/Layout.h"
#include <cmath>

namespace mpilint {

std::optional<Value> LibraryModel::compute(const LibraryFunction &Row, llvm::ArrayRef<Value> Args) {
  KnownReals &Reals = Flow.Objects.Reals;
  const std::optional<double> Exact = Reals.compute(Args.front(), Args.back(), Row.Computes);
  if (!Exact)
    return std::nullopt;
  if (*Exact == std::floor(*Exact))
    return Value::number(static_cast<int64_t>(*Exact));
  const Term Name = Pool.symbol(mix(llvm::bit_cast<Key>(*Exact)), Uninterpreted);
  Reals.note(Name, *Exact, Args.front(), Args.back());
  return Value::number(Name);
}

void LibraryModel::release(State &S, const CallSite &Site, const Value &Pointer) {
  if (Value Old = asPointer(Pointer); Old.isPointer())
    Flow.Writes.endObject(S, Old.Id, Ending::Freed, Site.Loc);
}

Term LibraryModel::announceMove(State &S, const CallSite &Site, llvm::ArrayRef<Value> Args,
                                bool Copies) {
  Term Bytes = identity(S, Args[2]);
  if (Copies)
    Flow.Writes.announce(S, Args[1], Bytes, /*Writes=*/false, Site.Node);
  Flow.Writes.announce(S, Args[0], Bytes, /*Writes=*/true, Site.Node);
  return Bytes;
}

Value LibraryModel::moveBytes(State &S, const CallSite &Site, llvm::ArrayRef<Value> Args,
                              bool Copies) {
  const Term Bytes = announceMove(S, Site, Args, Copies);
  if (Bytes.isConstant() && Bytes.Constant > 0 && (Copies || Args[1].isNull())) {
    Flow.Writes.restore(
        S, Args[0],
        Copies ? Flow.Reads.snapshot(S, Args[1], Bytes.Constant)
               : Snapshot{{0, std::min(Bytes.Constant, ToTheEnd), {.Is = Value::Zeros}}});
  } else {
    if (Copies && Args[1].isPointer())
      Flow.Owners.giveUpHandlesIn(S, Args[1].Id);
    Flow.Writes.forget(S, Args[0], Bytes, Pool.symbol(S.top().instance(), Forgotten));
  }
  return Args[0];
}

/// Kernels change a device's memory unseen, so nothing is known of what it holds or gives back.
std::optional<Value> LibraryModel::callGpuRuntime(State &S, const CallSite &Site,
                                                  const LibraryFunction &Row,
                                                  llvm::ArrayRef<Value> Args) {
  if (Args.size() < Row.Arguments)
    return std::nullopt;
  const Term Unknown = Pool.symbol(S.top().instance(), Forgotten);
  if (Row.Model == LibraryModelKind::GpuAllocate) {
    const Value Made = Flow.Writes.allocate(S, Site.Node, identity(S, Args[1]), /*Zeroed=*/false);
    Flow.Writes.forget(S, Made, std::nullopt, Unknown);
    Flow.Writes.store(S, Args[0], Unit.Machine.PointerBytes, Made);
  } else if (Row.Model == LibraryModelKind::GpuFree) {
    release(S, Site, Args[0]);
  } else {
    const Term Bytes = announceMove(S, Site, Args, Row.Model == LibraryModelKind::GpuCopy);
    Flow.Writes.forget(S, Args[0], Bytes, Unknown);
  }
  return Value::number(0);
}

std::optional<Value> LibraryModel::callModelled(State &S, const CallSite &Site,
                                                const LibraryFunction &Row,
                                                llvm::ArrayRef<Value> Args) {
  // The checked forms of copying take the room that there is as a further argument.
  bool TakesMore = Row.Model == LibraryModelKind::Copy || Row.Model == LibraryModelKind::Fill;
  if (Args.size() != Row.Arguments && !(TakesMore && Args.size() > Row.Arguments))
    return std::nullopt;
  auto AllocateLast = [&] {
    return Flow.Writes.allocate(S, Site.Node, identity(S, Args.back()), /*Zeroed=*/false);
  };
  switch (Row.Model) {
  case LibraryModelKind::Allocate:
    return AllocateLast();
  case LibraryModelKind::AllocateZeros:
    return Flow.Writes.allocate(
        S, Site.Node, Pool.multiply(identity(S, Args[0]), identity(S, Args[1])), /*Zeroed=*/true);
  case LibraryModelKind::AllocateInto:
    Flow.Writes.store(S, Args[0], Unit.Machine.PointerBytes, AllocateLast());
    return Value::number(0);
  case LibraryModelKind::Reallocate: {
    if (Value Old = asPointer(Args[0]); Old.isPointer()) {
      Flow.Owners.giveUpHandlesIn(S, Old.Id);
      Flow.Writes.endObject(S, Old.Id, Ending::Resized, Site.Loc);
    }
    Value Made = AllocateLast();
    Flow.Writes.forget(S, Made, std::nullopt, Pool.symbol(S.top().instance(), Forgotten));
    return Made;
  }
  case LibraryModelKind::Free:
    release(S, Site, Args[0]);
    return Value();
  case LibraryModelKind::Copy:
  case LibraryModelKind::Fill:
    return moveBytes(S, Site, Args, Row.Model == LibraryModelKind::Copy);
  case LibraryModelKind::Identity:
    return Args[0];
  case LibraryModelKind::Compute:
    return compute(Row, Args);
  case LibraryModelKind::Least:
  case LibraryModelKind::Greatest:
    return Value::number(Pool.apply(Row.Model == LibraryModelKind::Least ? Atom::Min : Atom::Max,
                                    identity(S, Args[0]), identity(S, Args[1])));
  case LibraryModelKind::Pack:
    return pack(S, Site, Args);
  case LibraryModelKind::Unpack:
    unpack(S, Site, Args);
    return Value();
  case LibraryModelKind::Keep:
    Flow.Outside.escape(S, Args[0], /*MayWrite=*/true);
    return Value();
  case LibraryModelKind::Length:
    return length(S, Args[0], identity(S, Args[1]));
  case LibraryModelKind::Refit:
    return refit(S, Site, Args[0], identity(S, Args[1]));
  default:
    return std::nullopt;
  }
}

/// A library that is given one of MPI's handles may keep it, and communicate through it.
void LibraryModel::lendHandles(State &S, FunctionRef Callee, llvm::ArrayRef<Value> Args,
                               bool Prints) {
  bool Communicates = Callee->IsBinding && Callee->Is != ir::Function::Constructor &&
                      Callee->Is != ir::Function::Destructor;
  for (const Value &Arg : Args)
    if (Arg.Is == Value::Handle && !Prints) {
      Flow.Outside.escape(S, Arg, /*MayWrite=*/false);
      Communicates |=
          Arg.Name == Mpi_COMM_WORLD || (S.find(Arg) && S.find(Arg)->Kind == HandleKind::Comm);
    }
  if (!Communicates)
    return;
  Flow.Outside.noteUnseenCall(S, keyOf(Unit, Callee));
  if (const Procedure *Bound = findProcedure("MPI_" + Callee->Name);
      Bound && Bound->is(Action::Init))
    S.Mpi = Phase::Unknown;
}

/// The function of the project's own that the argument is, or calls; else null.
FunctionRef LibraryModel::noteCallback(State &S, const Value &Arg, RecordRef Class) {
  FunctionRef Callback = Class ? Class->CallOperator : nullptr;
  if (Arg.Is == Value::Function)
    Callback = Flow.Objects.functionAt(Arg);
  if (!Callback || Callback->IsLibrary)
    return nullptr;
  Traits Involves = Callback->IsGeneric ? Traits{Unseen} : Unit.traitsOf(Callback);
  S.MayFinalizeElsewhere |= (Involves & Finalizes) != 0;
  if (Involves & (Messages | Collectives)) {
    S.HasMissedCode = true;
    noteGap(GapKind::Callback, S);
  }
  return Callback;
}

/// Forgets what an algorithm's function object may write. False if that is not known.
bool LibraryModel::runClosure(State &S, const Value &Closure, FunctionRef Callback) {
  const Footprint *Touched = Callback->isDefined() ? Unit.Calls.footprintOf(Callback) : nullptr;
  const Block *Captures = Closure.isPointer() ? S.find(Closure.Id) : nullptr;
  if (!Touched || !Captures || !Callback->Class || !Callback->Class->Members->Name.empty())
    return false;
  llvm::SmallVector<Value> Objects;
  for (const Cell &Each : llvm::to_vector(Captures->Cells))
    if (const TypeRef Of = Each.Holds.isPointer() ? object(Each.Holds.Id).Type : nullptr;
        Of && Of->Members && !Of->Members->IsStandard)
      Objects.push_back(Each.Holds);
    else
      Flow.Outside.escape(S, Each.Holds, /*MayWrite=*/true);
  Flow.Outside.applyFootprint(S, Objects, *Touched);
  return true;
}

struct LibraryModel::Reach {
  Key Result = 0; ///< Names what the call gives.
  Marks From = 0;
  bool IsPure = false, RunsOurCode = false;
  struct Pointer {
    Value At;
    bool Writes = false;
    TypeRef Pointee;
  };
  llvm::SmallVector<Pointer> Pointers;
};

LibraryModel::Reach LibraryModel::reachOf(State &S, const CallSite &Site, FunctionRef Callee,
                                          llvm::ArrayRef<Value> Args, bool Prints) {
  Reach Found{.Result = keyOf(Unit, Callee),
              .IsPure = !Args.empty() && Callee->Is == ir::Function::Free};
  for (auto [Position, Arg] : llvm::enumerate(Args)) {
    bool IsDeclared = Position < Callee->Params.size();
    TypeRef Type = IsDeclared ? Callee->Params[Position]->Of : Site.ArgNodes[Position]->Of;
    Term Given = identity(S, Arg);
    const Block *Contents = Arg.isPointer() ? S.find(Arg.Id) : nullptr;
    Found.Result = mix(Found.Result, Given.key(), Contents ? Contents->Version : 0);
    if (Contents || !Arg.isPointer())
      Found.From |= (Contents ? Contents->Bottom.Amount : Given).marks();
    if (Contents && Type->Pointee && Type->Pointee->Is == ir::Type::Real)
      Found.From |= Contents->dataOrigins();
    RecordRef Class = ir::withoutReference(Type)->Members;
    const FunctionRef Callback = noteCallback(S, Arg, Class);
    const bool CallsBack = static_cast<bool>(Callback);
    // A function of the namespace std is done with it when it returns.
    if (Callback && Callee->IsStandard && Callee->Result->standardName() != "future" &&
        runClosure(S, Arg, Callback)) {
      Found.IsPure = false;
      continue;
    }
    Found.RunsOurCode |= CallsBack;
    TypeRef Pointee = Type->Pointee;
    if (!Pointee && !Class)
      continue;
    bool Writes = !Pointee || !Pointee->IsConst || (Class && CallsBack);
    // What is printed is only read, but the text may go to a string.
    if (Prints)
      Writes &= IsDeclared && Callee->Name != "operator<<" && Pointee && Pointee->isScalar();
    // A constant structure may still point to what is not constant.
    if (!Writes && !Prints && Callee->HasCLinkage && Arg.isPointer() &&
        Pointee->Is == ir::Type::Class)
      Flow.Outside.escape(S, Arg, /*MayWrite=*/false);
    const NodeRef Written = ir::withoutCasts(Site.ArgNodes[Position]);
    const bool IsUntyped = Pointee && Pointee->Is == ir::Type::Void && Written;
    Found.Pointers.push_back(
        {Arg, Writes, IsUntyped ? ir::pointeeOrElement(Written->Of) : Pointee});
    Found.IsPure &= !Writes;
  }
  Found.From &= Ranked | Sized | Forgotten | Supplied | Varies | Uninterpreted | DataOrigins |
                Coordinate | Passed;
  return Found;
}

/// Where the result of such a function comes from, besides its arguments.
static Marks originOf(LibraryKind Kind) {
  switch (Kind) {
  case LibraryKind::Parses:
  case LibraryKind::Compares:
    return 0;
  case LibraryKind::Opens:
    return Uninterpreted | Supplied;
  case LibraryKind::TellsTime:
    return Uninterpreted | Varies;
  case LibraryKind::TellsFileSize:
    return Uninterpreted | FileSized;
  case LibraryKind::TellsLength:
    return Uninterpreted | Measured;
  default:
    return Uninterpreted;
  }
}

Value LibraryModel::callUnmodelled(State &S, const CallSite &Site, FunctionRef Callee,
                                   llvm::ArrayRef<Value> Args) {
  const bool IsMethod = Callee->Is != ir::Function::Free;
  const LibraryKind Kind =
      Callee->Is == ir::Function::Constructor ? LibraryKind::Unlisted : libraryKindOf(Callee->Name);
  const bool Prints = Kind == LibraryKind::Prints || Callee->IsPrintfLike;
  lendHandles(S, Callee, Args, Prints);
  auto [Result, From, IsPure, RunsOurCode, Pointers] = reachOf(S, Site, Callee, Args, Prints);
  From |= originOf(Kind) | (libraryFunction(Callee->Name).ReadsInput ? Read : 0);
  // Parsing the command line gives every rank the same; files and the like may not.
  if (!IsPure && Kind != LibraryKind::Parses) {
    Result = mix(Result, S.top().instance());
    From |= Supplied;
  }
  if (Kind == LibraryKind::TellsTime)
    Result = mix(Result, S.Numbered.Rank.key());
  const bool UsesSelf = Site.This != NoReg && !Prints;
  if (UsesSelf) {
    Value Self = asPointer(S.top()[Site.This]);
    if (Callee->IsConst && Self.isPointer()) {
      Value First = Flow.Reads.peek(S, Self, LongShape);
      Result = mix(keyOf(Unit, Callee), First.Amount.key(), Args.empty() ? 0 : Result);
      From |= First.Amount.marks() & (FileSized | Varies);
    }
    Pointers.push_back({Self, !Callee->IsConst});
  }
  const bool IsOfC = !IsMethod && !Callee->IsStandard;
  for (auto [Index, Each] : llvm::enumerate(Pointers)) {
    auto [Pointer, Writes, Pointee] = Each;
    const Term Written = Pool.symbol(mix(Result, Index), From);
    if (IsOfC)
      Flow.Writes.announce(S, Pointer, std::nullopt, Writes, Site.Node);
    if (Writes && UsesSelf && Index + 1 == Pointers.size())
      StandardCall(Flow, S, Site, Callee, Args).forgetObject(Pointer, mix(Result, Index));
    else if (Writes && !RunsOurCode && Flow.Outside.writeMember(S, Pointer, Pointee, Written))
      continue;
    else if (Writes && (!IsOfC || RunsOurCode) &&
             !((From & Read) && Pointee && Pointee->isArithmetic()))
      Flow.Outside.escape(S, asPointer(Pointer), /*MayWrite=*/true);
    else if (Writes)
      Flow.Writes.forget(S, Pointer, std::nullopt, Written);
    else if (IsMethod && Pointer.isPointer() && !Prints)
      Flow.Owners.giveUpHandlesIn(S, Pointer.Id);
  }
  // Any function of the system may be where threads wait for each other.
  if (RunsOurCode || (Flow.Given.IsThread && !IsPure))
    Flow.Outside.forgetOutside(S, /*Statics=*/true);
  if (Site.Into == NoReg)
    return Flow.Objects.unknown(S.top().current().Type, Result, From);
  Flow.Writes.forget(S, S.top()[Site.Into], ir::sizeOf(Site.Returns), Pool.symbol(Result, From));
  return S.top()[Site.Into];
}

/// Like MPI's calls, these are taken to succeed. A query's status is its answer.
static bool returnsGpuStatus(const ir::Function &Callee) {
  const llvm::StringRef Name = Callee.Name;
  if ((!Name.starts_with("cu") && !Name.starts_with("hip") && !Name.starts_with("nccl")) ||
      Name.ends_with("Query") || !Callee.Result->isScalar())
    return false;
  llvm::StringRef Status = Callee.Result->Name->Canonical;
  Status.consume_front("enum ");
  Status.consume_back("_t");
  return Status.ends_with("Error") || Status.ends_with("Error_enum") ||
         Status.ends_with("Status") || Status.ends_with("Result");
}

Value LibraryModel::callLibrary(State &S, const CallSite &Site, FunctionRef Callee,
                                llvm::ArrayRef<Value> Args) {
  std::optional<Value> Result;
  if (Callee->Is == ir::Function::Free) {
    const LibraryFunction &Row = libraryFunction(Callee->Name);
    Result = Row.isOfGpu() ? callGpuRuntime(S, Site, Row, Args) : callModelled(S, Site, Row, Args);
  }
  if (!Result)
    Result = StandardCall(Flow, S, Site, Callee, Args).evaluate();
  if (!Result)
    Result = callUnmodelled(S, Site, Callee, Args);
  return returnsGpuStatus(*Callee) ? Value::number(0) : *Result;
}

} // namespace mpilint
