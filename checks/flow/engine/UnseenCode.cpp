#include "checks/flow/Evaluator.h"
#include "checks/ir/Layout.h"

namespace mpilint {

void UnseenCode::escapeArguments(State &S, const CallSite &Site, FunctionRef Callee,
                                 llvm::ArrayRef<Value> Args,
                                 llvm::SmallVectorImpl<Value> *Objects) {
  auto IsSetAside = [&](const Value &Given, TypeRef Class) {
    const bool IsOwn = Objects && Class && Class->Members && !Class->Members->IsStandard &&
                       Given.isPointer() && object(Given.Id).Is != Object::Outside;
    if (IsOwn)
      Objects->push_back(Given);
    return IsOwn;
  };
  for (auto [Position, Arg] : llvm::enumerate(Args)) {
    NodeRef Written = Site.ArgNodes[Position];
    TypeRef Type = Written ? Written->Of : nullptr;
    if (Callee && Position < Callee->Params.size())
      Type = Callee->Params[Position]->Of;
    TypeRef Pointee = Type ? Type->Pointee : nullptr;
    HandleKind Kind = Type ? ir::withoutReference(Type)->AsScalar.Handle : HandleKind::None;
    if (Kind != HandleKind::None && Kind != HandleKind::Win && Kind != HandleKind::Request &&
        Unit.Loans.onlyBorrows(Callee, Position, /*AsksProject=*/Arg.handleId() != 0))
      continue;
    if (IsSetAside(Arg, Pointee))
      continue;
    bool IsWritable = Pointee && !Pointee->IsConst;
    // A number that is only read leads nowhere.
    if (Pointee && !IsWritable && Pointee->isArithmetic() && Kind == HandleKind::None &&
        Pointee->AsScalar.Handle == HandleKind::None && Arg.isPointer() && !Pointee->IsChar &&
        ir::restOfMember(object(Arg.Id).Type, Arg.Amount.Constant))
      continue;
    if (IsWritable &&
        Flow.Outside.writeMember(
            S, Arg, Pointee, Pool.symbol(mix(S.top().instance(), Position), Supplied | Forgotten)))
      continue;
    if (IsWritable && Pointee->Is == ir::Type::Class)
      Flow.Outside.doubtProcessIds(S, asPointer(Arg), Pointee, Callee);
    if (Arg.isPointer() || Arg.Is == Value::Handle || IsWritable)
      Flow.Outside.escape(S, Pointee ? asPointer(Arg) : Arg, !Pointee || IsWritable);
  }
  for (Reg Object : {Site.This, Site.Into})
    if (Object != NoReg &&
        !(Object == Site.This && Callee && IsSetAside(S.top()[Object], Callee->Class)))
      Flow.Outside.escape(S, asPointer(S.top()[Object]),
                          Object == Site.Into || !Callee || !Callee->IsConst);
}

void UnseenCode::forgetEffects(State &S, const CallSite &Site, FunctionRef Callee,
                               llvm::ArrayRef<Value> Args, bool IsSourceless) {
  const bool IsDefined = ir::isDefined(Callee);
  const bool MayHaveFootprint = IsDefined && !Callee->IsCoroutine && !Flow.Given.IsThread;
  if (const Footprint *Touched = MayHaveFootprint ? Unit.Calls.footprintOf(Callee) : nullptr) {
    llvm::SmallVector<Value> Objects;
    escapeArguments(S, Site, Callee, Args, &Objects);
    return Flow.Outside.applyFootprint(S, Objects, *Touched);
  }
  escapeArguments(S, Site, Callee, Args);
  if (IsSourceless)
    Flow.Outside.applyFootprint(S, {}, Footprint());
  else
    Flow.Outside.forgetOutside(S, /*Statics=*/IsDefined || !Callee || Flow.Given.IsThread);
}

bool UnseenCode::isGivenText(llvm::ArrayRef<Value> Args) const {
  return llvm::any_of(Args, [&](const Value &Each) {
    return Each.isPointer() && object(Each.Id).Is == Object::Text;
  });
}

static bool isConditional(const State &S) {
  return llvm::any_of(S.Frames, [](const Frame &Each) {
    for (unsigned Around = Each.current().Region; Around != 0;
         Around = Each.Runs->Regions[Around].Parent)
      if (llvm::is_contained({Region::If, Region::IfElse, Region::Switch},
                             Each.Runs->Regions[Around].Is))
        return true;
    return false;
  });
}

void UnseenCode::noteMpiEffects(State &S, FunctionRef Callee, llvm::ArrayRef<Value> Args,
                                bool IsSourceless) {
  if (!policy().HasPartners &&
      (S.Mpi == Phase::Unknown || (S.Mpi == Phase::Running && S.MayFinalizeElsewhere)))
    return;
  Traits Involves = Sourceless;
  // In a program, all the overriders are known.
  if (const CallSite &Site = S.top().site(); !Callee && Site.IsVirtual && Unit.main())
    Involves = Unit.traitsOf(Site.Callee);
  else if (!IsSourceless)
    Involves = ir::isDefined(Callee) ? Unit.traitsOf(Callee) : Unit.projectTraitsOf(Callee);
  // A library may start and end MPI without being given anything.
  if (Involves & (Unseen | Sourceless | Finalizes)) {
    S.MayFinalizeElsewhere = true;
    S.Mpi = S.Mpi == Phase::NotStarted || (Involves & Finalizes) ? Phase::Unknown : S.Mpi;
  }
  const Key Code = Callee ? keyOf(Unit, Callee) : S.top().instance();
  if (Involves & (Unseen | Indirect | Messages | Collectives))
    Flow.Outside.noteUnseenCall(S, Code);
  else if ((Involves & Sourceless) && policy().HasPartners && !isGivenText(Args) &&
           isConditional(S))
    S.SourcelessCalls = mix(S.SourcelessCalls, Code);
}

Value UnseenCode::callUnseen(State &S, const CallSite &Site, FunctionRef Callee,
                             llvm::ArrayRef<Value> Args) {
  Key Name = S.top().instance();
  Shape Type = S.top().current().Type;
  const Summary &Known = Unit.summaryOf(Callee);
  if (Known.Returns)
    return Flow.Comms.valueOf(S, *Known.Returns);
  if (Known.Allocates &&
      llvm::all_of(Known.Allocates->Params, [&](unsigned Each) { return Each < Args.size(); })) {
    Term Bytes = Known.Allocates->Factor;
    for (unsigned Each : Known.Allocates->Params)
      Bytes = Pool.multiply(Bytes, identity(S, Args[Each]));
    for (const Value &Arg : Args)
      if (Arg.isPointer() && object(Arg.Id).Is == Object::Heap)
        Flow.Outside.escape(S, Arg, /*MayWrite=*/true);
    Value Made = Flow.Writes.allocate(S, Site.Node, Bytes, /*Zeroed=*/false);
    Flow.Writes.forget(S, Made, std::nullopt, Pool.symbol(Name, Forgotten));
    return Made;
  }
  // A project's own free takes the memory back; it completes no request in it.
  if (!Args.empty() && Known.Frees && Args[0].isPointer() &&
      object(Args[0].Id).Is == Object::Heap && Args[0].Amount == 0 &&
      Flow.Owners.hasHeldRequests(Args[0].Id)) {
    Flow.Writes.endObject(S, Args[0].Id, Ending::Freed, Site.Loc);
    return Flow.Objects.unknown(Type, Name, Supplied);
  }
  const bool IsSourceless =
      Callee && !Callee->isDefined() && !Callee->IsVirtual &&
      (Unit.traitsOf(Callee) & Sourceless) &&
      llvm::none_of(Args,
                    [](const Value &Each) {
                      return Each.Is == Value::Handle || Each.Is == Value::Function;
                    }) &&
      // Fortran passes a handle by address, and declares no parameters.
      llvm::none_of(Site.ArgNodes, [](NodeRef Each) {
        return Each && Each->Of->Pointee && Each->Of->Pointee->AsScalar.Handle != HandleKind::None;
      });
  noteMpiEffects(S, Callee, Args, IsSourceless);
  const bool IsLocal =
      IsSourceless ||
      (ir::isDefined(Callee) && !(Unit.traitsOf(Callee) & (Unseen | Messages | Collectives)));
  const Marks Origins = IsLocal ? Flow.Outside.originsOf(S, Args) : 0;
  const auto Computing = Flow.Outside.computingFrom(Origins);
  Marks From = Supplied | (Type.Is == Shape::Real ? Origins : 0);
  if (Callee && (Type.Is == Shape::Int || Type.Is == Shape::Bool))
    From |= Flow.Reads.seenBefore(keyOf(Unit, Callee), Name);
  for (const Value &Arg : Args) {
    From |= Arg.isNumber() ? Arg.Amount.marks() & (Ranked | Sized) : 0;
    Name = mix(Name, Arg.Amount.key());
  }

  Flow.Windows.giveUpAdoptedWindows(S);
  forgetEffects(S, Site, Callee, Args, IsSourceless);
  return Site.Into != NoReg ? S.top()[Site.Into] : Flow.Objects.unknown(Type, Name, From);
}

bool UnseenCode::passChecks(State &S, FunctionRef Callee, llvm::ArrayRef<Value> Args) {
  const Summary &Known = Unit.summaryOf(Callee);
  const Demands &Checks = Known.Checks;
  if (Known.Allocates || Known.Returns)
    return true;
  const Key Name = S.top().instance();
  bool RefusesCounts = Checks.OnSize, MayRefuseCounts = false;
  for (auto [Position, Arg] : llvm::enumerate(Args)) {
    uint32_t Bit = Position < 32 ? 1U << Position : 0;
    Term Given = Arg.isNumber() ? Arg.Amount : 0;
    bool IsCondition = Given.Rest && Pool.isTrue(Given) == Given;
    if (Arg.isNumber() && ((Checks.True | Checks.False) & Bit)) {
      bool Wanted = Checks.True & Bit;
      std::optional<bool> Truth = S.Path.decide(Pool, Given);
      if (Truth == !Wanted)
        return false;
      if (!Truth) {
        State Refused = S;
        Flow.Walk.take(Refused, Given, !Wanted);
        Flow.Walk.aborts(Refused);
        Flow.Walk.take(S, Given, Wanted);
      }
      if (!Arg.IsProcessId)
        continue;
    }
    RefusesCounts |= (Checks.Tested & Bit) && (Arg.IsProcessId || Given.has(Sized));
    HasCheckedSize |= Given.has(Sized) && IsCondition;
    MayRefuseCounts |= Given.has(Sized) && (Arg.IsProcessId || IsCondition);
    if ((Checks.Tested & Bit) && Given.has(Wide | FileSized | Measured))
      S.Path.assume(Pool, Pool.atMost(Given, Pool.symbol(mix(Name, Position), 0)));
  }
  if (!RefusesCounts && !MayRefuseCounts)
    return true;
  S.Path.assume(Pool, Pool.symbol(mix(Name, Args.size()), Sized, {0, 1}));
  // The count of this run may be one that it refuses.
  if (policy().KnowsRanks && RefusesCounts) {
    noteGap(GapKind::UnseenCheck, S);
    S.HasMissedCode = true;
  }
  return true;
}

void UnseenCode::noteComplaint(const State &S, FunctionRef Callee, llvm::ArrayRef<Value> Args) {
  const Frame &Top = S.top();
  if (!policy().CoversAllCode || !Callee || S.Path.all().empty() || Top.current().Region == 0 ||
      (Top.region().Involves & UsesMpi))
    return;
  const Guard &Last = S.Path.all().back();
  // No program refuses all parallel runs.
  bool IsAnyParallelRun = Last.Holds && Last.Tested.contains(Range{2, Range::Max});
  if (Last.Of->From != Sized || IsAnyParallelRun || !isGivenText(Args) || Unit.hasSource(Callee))
    return;
  Flow.Counts.noteAbort(S.Path);
  noteGap(GapKind::UnseenCheck, S);
}

} // namespace mpilint
