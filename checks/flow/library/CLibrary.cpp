#include "checks/flow/Evaluator.h"
#include "checks/flow/library/StandardCall.h"
#include "checks/ir/Layout.h"
#include <cmath>

namespace mpilint {

/// Only whole results can be represented.
static std::optional<Value> wholeResult(const LibraryFunction &Row, llvm::ArrayRef<Value> Args) {
  if (!llvm::all_of(Args, [](const Value &Each) { return Each.constant(); }))
    return std::nullopt;
  constexpr double LargestExact = 1e15;
  double Exact = Row.Computes(static_cast<double>(*Args.front().constant()),
                              static_cast<double>(*Args.back().constant()));
  if (Exact != std::floor(Exact) || std::abs(Exact) >= LargestExact)
    return std::nullopt;
  return Value::number(static_cast<int64_t>(Exact));
}

Value LibraryModel::moveBytes(State &S, const CallSite &Site, llvm::ArrayRef<Value> Args,
                              bool Copies) {
  Term Bytes = identity(S, Args[2]);
  if (Copies)
    Flow.Writes.announce(S, Args[1], Bytes, /*Writes=*/false, Site.Node);
  Flow.Writes.announce(S, Args[0], Bytes, /*Writes=*/true, Site.Node);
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
    if (Value Old = asPointer(Args[0]); Old.isPointer())
      Flow.Writes.endObject(S, Old.Id, Ending::Freed, Site.Loc);
    return Value();
  case LibraryModelKind::Copy:
  case LibraryModelKind::Fill:
    return moveBytes(S, Site, Args, Row.Model == LibraryModelKind::Copy);
  case LibraryModelKind::Identity:
    return Args[0];
  case LibraryModelKind::Compute:
    return wholeResult(Row, Args);
  case LibraryModelKind::Exit:
  case LibraryModelKind::None:
    break;
  }
  return std::nullopt;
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

/// False unless the argument is, or calls, a function of the project's own.
bool LibraryModel::noteCallback(State &S, const Value &Arg, RecordRef Class) {
  FunctionRef Callback = Class ? Class->CallOperator : nullptr;
  if (Arg.Is == Value::Function)
    Callback = Flow.Objects.functionAt(Arg);
  if (!Callback || Callback->IsLibrary)
    return false;
  Traits Involves = Callback->IsGeneric ? Traits{Unseen} : Unit.traitsOf(Callback);
  S.MayFinalizeElsewhere |= (Involves & Finalizes) != 0;
  if (Involves & (Messages | Collectives)) {
    S.HasMissedCode = true;
    noteGap(GapKind::Callback, S);
  }
  return true;
}

struct LibraryModel::Reach {
  Key Result = 0; ///< Names what the call gives.
  Marks From = 0;
  bool IsPure = false, RunsOurCode = false;
  llvm::SmallVector<std::pair<Value, bool>> Pointers; ///< Each with whether it is written through.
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
    RecordRef Class = ir::withoutReference(Type)->Members;
    bool CallsBack = noteCallback(S, Arg, Class);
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
    Found.Pointers.emplace_back(Arg, Writes);
    Found.IsPure &= !Writes;
  }
  Found.From &= Ranked | Sized | Forgotten | Supplied | Varies | Uninterpreted;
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
  From |= originOf(Kind);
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
    Pointers.emplace_back(Self, !Callee->IsConst);
  }
  const bool IsOfC = !IsMethod && !Callee->IsStandard;
  for (auto [Index, Each] : llvm::enumerate(Pointers)) {
    auto [Pointer, Writes] = Each;
    if (IsOfC)
      Flow.Writes.announce(S, Pointer, std::nullopt, Writes, Site.Node);
    if (Writes && UsesSelf && Index + 1 == Pointers.size())
      StandardCall(Flow, S, Site, Callee, Args).forgetObject(Pointer, mix(Result, Index));
    else if (Writes && (!IsOfC || RunsOurCode))
      Flow.Outside.escape(S, asPointer(Pointer), /*MayWrite=*/true);
    else if (Writes)
      Flow.Writes.forget(S, Pointer, std::nullopt, Pool.symbol(mix(Result, Index), From));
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

Value LibraryModel::callLibrary(State &S, const CallSite &Site, FunctionRef Callee,
                                llvm::ArrayRef<Value> Args) {
  std::optional<Value> Result;
  if (Callee->Is == ir::Function::Free)
    Result = callModelled(S, Site, libraryFunction(Callee->Name), Args);
  if (!Result)
    Result = StandardCall(Flow, S, Site, Callee, Args).evaluate();
  return Result ? *Result : callUnmodelled(S, Site, Callee, Args);
}

} // namespace mpilint
