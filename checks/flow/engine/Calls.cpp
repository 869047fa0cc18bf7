//===- Calls.cpp - Entering functions, and calling those we cannot see ----===//
#include "checks/ir/Budgets.h"
#include "checks/flow/Evaluator.h"
#include "checks/link/Bindings.h"
#include "checks/ir/Layout.h"

using namespace clang;

namespace mpilint {

/// Bodies up to these sizes are entered although they do not reach MPI.
static constexpr unsigned TinyHelper = 18, ShortHelper = 42, LongHelper = 350;

static const CallSite &currentSite(const State &S) {
  return S.top().Runs->Calls[S.top().current().Imm];
}

const FunctionDecl *Evaluator::calleeOf(const State &S, const CallSite &Site) {
  if (!Site.Callee) {
    const Value &Target = S.top()[Site.Target];
    return Target.Is == Value::Function ? Unit.functionAt(Target) : nullptr;
  }
  if (!Site.IsVirtual)
    return Site.Callee;
  const Value &This = S.top()[Site.This];
  QualType Type = This.isPointer() && This.Amount == 0 ? object(This.Id).Type : QualType();
  const CXXRecordDecl *Class = Type.isNull() ? nullptr : Type->getAsCXXRecordDecl();
  return Class && Class->hasDefinition()
             ? cast<CXXMethodDecl>(Site.Callee)->getCorrespondingMethodInClass(Class, true)
             : nullptr;
}

Value Evaluator::boundHandle(const State &S, const Value &Object, HandleKind Kind) {
  Constant Name = Object.isPointer() ? constantBoundBy(object(Object.Id).Decl) : Constant::None;
  if (Name != Constant::None)
    return Value::predefined(Name);
  return Value::number(Pool.symbol(mix(identity(S, Object).key(), Kind),
                                   Supplied | (Kind == HandleKind::Comm ? 0 : Forgotten)));
}

const MpiCall *Evaluator::asMpiCall(const State &S, const FunctionDecl *Callee) {
  const Procedure *Proc = procedureOf(Callee);
  const Summary *Known = Callee && !Proc ? &Unit.summaryOf(Callee) : nullptr;
  if (!Proc && !(Known && (Known->Wraps || Known->FirstCollective)))
    return nullptr;
  const CallSite &Site = currentSite(S);
  MpiCall &Call = Calls.emplace_back(MpiCall{Proc           ? Proc
                                             : Known->Wraps ? Known->Wraps->Proc
                                                            : Known->FirstCollective,
                                             &Site, S.top().Chain, S.top().instance()});
  (S.IsAside ? Covered.ReachedAside : Covered.Reached).insert(Site.Loc);
  Call.InLoop = llvm::any_of(S.Frames, [](const Frame &Each) { return !Each.Trips.empty(); });
  for (int Position = 0; Position < std::ssize(Call.Proc->Params); ++Position) {
    Forwarded From = Proc           ? Forwarded{Forwarded::Param, Position}
                     : Known->Wraps ? Known->Wraps->Args[Position]
                                    : Forwarded{};
    bool IsGiven = From.From == Forwarded::Param && From.Number < std::ssize(Site.Args);
    Value Arg = IsGiven ? S.top()[Site.Args[From.Number]]
                        : Value::number(Pool.symbol(mix(Call.Instance, Position), Forgotten | Supplied));
    if (From.From == Forwarded::Literal)
      Arg = Value::number(From.Number);
    else if (From.From == Forwarded::Named && infoOf(From.Name).Plays == Role::Other)
      Arg = Value::predefined(From.Name);
    else if (From.From == Forwarded::Named)
      Arg.Name = From.Name;
    else if (Known && !Known->Wraps && Position == Call.Proc->find(HandleKind::Comm))
      Arg = namedCommunicator(Known->CollectiveOn);
    if (From.From == Forwarded::Result)
      Arg = Value::pointer(intern({.Name = Call.Instance}));
    else if (From.From == Forwarded::Self ||
             (IsGiven && Site.ArgNodes[From.Number] &&
              Site.ArgNodes[From.Number]->getType()->isRecordType() && !Proc &&
              isInBindings(*Callee)))
      Arg = boundHandle(S, IsGiven ? Arg : S.top()[Site.This], Call.Proc->Params[Position].Handle);
    if (Position == Call.Proc->find(HandleKind::Win) &&
        Call.Proc->Params[Position].Passed == Parameter::In)
      Arg = adoptedWindow(S, *Call.Proc, Arg);
    Call.Args.push_back(Arg);
    const Expr *Written = IsGiven ? Site.ArgNodes[From.Number] : nullptr;
    bool ByReference = Written && !Proc && From.Number < Callee->getNumParams() &&
                       Callee->getParamDecl(From.Number)->getType()->isReferenceType();
    Call.Nodes.push_back(ByReference && !isInBindings(*Callee) ? Unit.impliedAddressOf(Written)
                                                               : Written);
  }
  return &Call;
}

const Code *Evaluator::codeToEnter(const State &S, const FunctionDecl *Callee) {
  const FunctionDecl *Definition = Unit.definitionOf(Callee);
  if (!Definition)
    return nullptr;
  const CallSite &Site = currentSite(S);
  bool Wanted = S.Frames.size() == 1 && Definition == &Entry;
  bool IsTooDeep = S.Frames.size() >= (Replaying ? budget::ReplayCallDepth : budget::CallDepth);
  if (IsTooDeep && (Unit.traitsOf(Definition) & UsesMpi))
    noteGap(GapKind::CallDepth, S);
  // A coroutine need not run when it is called.
  if (!Wanted && !IsTooDeep && !isa<CoroutineBodyStmt>(Definition->getBody()) &&
      Site.Args.size() >= Definition->getNumParams()) {
    auto Calls = llvm::count_if(
        S.Frames, [&](const Frame &Each) { return Each.Runs->Function == Definition; });
    Traits Involves = Unit.traitsOf(Definition);
    unsigned Length = Unit.outlineOf(Definition).Size;
    bool IsGivenRank = llvm::any_of(Site.Args, [&](Reg Each) { return S.top()[Each].IsProcessId; });
    bool IsOfInterest = (Involves & (Exits | Allocates | UsesMpi)) || IsGivenRank ||
                        !S.Loans.empty() || isWholeProgram();
    if (Involves & (Replaying ? Messages | Collectives | Finalizes : UsesMpi))
      Wanted =
          Replaying || (Calls == 0 && (Length <= ShortHelper ||
                                       (!inHurry() && (isWholeProgram() || Length <= LongHelper ||
                                                       !Definition->isExternallyVisible()))));
    else
      Wanted = Calls == 0 && Length <= (inHurry()      ? TinyHelper
                                        : IsOfInterest ? LongHelper
                                                       : ShortHelper);
    Wanted |= Calls == 0 && (Involves & (Exits | UsesMpi)) && Length <= ShortHelper;
  }
  const Code *Inner = Wanted ? &Unit.codeOf(Definition) : nullptr;
  Inner = Inner && Inner->TooDeep ? nullptr : Inner;
  (Inner ? Entered : Skipped).insert(Definition);
  return Inner;
}

void Evaluator::enter(State &S, const Code &Callee) {
  const CallSite &Site = currentSite(S);
  const Frame &Caller = S.top();
  const CallChain *&Chain = ChainsBySite[{Caller.Chain, &Site}];
  if (!Chain || Chain->Callee != Callee.Function)
    Chain = &Chains.emplace_back(
        CallChain{Caller.Chain, &Site, Callee.Function, static_cast<unsigned>(S.Frames.size())});
  Frame Inner{.Runs = &Callee,
              .Chain = Chain,
              .Seed = mix(Caller.instance(), Callee.Name),
              .Registers = std::make_shared<std::vector<Value>>(Callee.Registers)};
  for (auto [Param, Arg] : llvm::zip(Callee.Params, Site.Args))
    Inner.set(Param, Caller[Arg]);
  for (auto [Param, Arg] : {std::pair(Callee.This, Site.This), {Callee.Into, Site.Into}})
    if (Param != NoReg)
      Inner.set(Param, Arg != NoReg ? Caller[Arg]
                                    : Value::number(Pool.symbol(mix(Inner.Seed, Param), Forgotten)));
  for (Reg Extra : llvm::drop_begin(Site.Args, Callee.Params.size()))
    escape(S, Value(Caller[Extra]), /*MayWrite=*/false);
  S.Frames.push_back(std::move(Inner));
}

void Evaluator::leave(State &S) {
  Value Result = S.top()[ResultReg];
  S.Frames.pop_back();
  S.top().set(S.top().current().Dst, Result);
}

Value Evaluator::allocate(State &S, const Expr *Node, std::optional<Term> Bytes, bool Zeroed) {
  Value Made = create(S, {.Is = Object::Heap, .Made = Node, .Name = S.top().instance()}, Bytes);
  if (Zeroed)
    write(S, Made.Id, {0, ToTheEnd, {.Is = Value::Zeros}});
  return Made;
}

void Evaluator::escapeArguments(State &S, const CallSite &Site, const FunctionDecl *Callee,
                                ArrayRef<Value> Args) {
  for (auto [Position, Arg] : llvm::enumerate(Args)) {
    QualType Type = Callee && Position < Callee->getNumParams()
                        ? Callee->getParamDecl(Position)->getType()
                    : Site.ArgNodes[Position] ? Site.ArgNodes[Position]->getType()
                                              : QualType();
    QualType Pointee = Type.isNull() ? Type : Type->getPointeeType();
    HandleKind Kind =
        Type.isNull() ? HandleKind::None : Unit.shapeOf(Type.getNonReferenceType()).Handle;
    if (Kind != HandleKind::None && Kind != HandleKind::Win && Kind != HandleKind::Request &&
        Unit.onlyBorrows(Callee, Position))
      continue;
    if (!Pointee.isNull() && Pointee->isRecordType() && !Pointee.isConstQualified())
      doubtProcessIds(S, asPointer(Arg), Pointee, Callee);
    if (Arg.isPointer() || Arg.Is == Value::Handle ||
        (!Pointee.isNull() && !Pointee.isConstQualified()))
      escape(S, Pointee.isNull() ? Arg : asPointer(Arg),
             Pointee.isNull() || !Pointee.isConstQualified());
  }
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Callee);
  for (Reg Object : {Site.This, Site.Into})
    if (Object != NoReg)
      escape(S, asPointer(S.top()[Object]), Object == Site.Into || !Method || !Method->isConst());
}

Value Evaluator::callUnseen(State &S, const CallSite &Site, const FunctionDecl *Callee,
                            ArrayRef<Value> Args) {
  Key Name = S.top().instance();
  Shape Type = S.top().current().Type;
  static const Summary Nothing;
  const Summary &Known = Callee ? Unit.summaryOf(Callee) : Nothing;
  if (Known.Returns)
    return valueOf(S, *Known.Returns);
  if (Known.Allocates &&
      llvm::all_of(Known.Allocates->Params, [&](unsigned Each) { return Each < Args.size(); })) {
    Term Bytes = Known.Allocates->Factor;
    for (unsigned Each : Known.Allocates->Params)
      Bytes = Pool.multiply(Bytes, identity(S, Args[Each]));
    for (const Value &Arg : Args)
      if (Arg.isPointer() && object(Arg.Id).Is == Object::Heap)
        escape(S, Arg, /*MayWrite=*/true);
    Value Made = allocate(S, Site.Node, Bytes, /*Zeroed=*/false);
    forget(S, Made, std::nullopt, Pool.symbol(Name, Forgotten));
    return Made;
  }
  // A project's own free takes the memory back; it completes no request in it.
  if (!Args.empty() && Known.Frees && Args[0].isPointer() &&
      object(Args[0].Id).Is == Object::Heap && Args[0].Amount == 0 &&
      RequestsIn.contains(Args[0].Id)) {
    endObject(S, Args[0].Id, Ending::Freed, Site.Loc);
    return unknown(Type, Name, Supplied);
  }
  bool IsDefined = Unit.definitionOf(Callee);
  if (Replaying ||
      (S.Mpi != Phase::Unknown && !(S.Mpi == Phase::Running && S.MayFinalizeElsewhere))) {
    Traits Involves = IsDefined ? Unit.traitsOf(Callee) : Unit.projectTraitsOf(Callee);
    if (Involves & (Unseen | Finalizes)) {
      S.MayFinalizeElsewhere = true;
      S.Mpi = S.Mpi == Phase::NotStarted || (Involves & Finalizes) ? Phase::Unknown : S.Mpi;
    }
    if (Involves & (Unseen | Indirect | Messages | Collectives))
      noteUnseenCall(S, Callee ? Unit.keyOf(Callee) : Name);
  }
  Marks From = Supplied;
  if (Callee && (Type.Is == Shape::Int || Type.Is == Shape::Bool))
    From |= seenBefore(Unit.keyOf(Callee), Name);
  for (const Value &Arg : Args) {
    From |= Arg.isNumber() ? Arg.Amount.marks() & (Ranked | Sized) : 0;
    Name = mix(Name, Arg.Amount.key());
  }

  giveUpAdoptedWindows(S);
  escapeArguments(S, Site, Callee, Args);
  forgetOutside(S, /*Statics=*/IsDefined || !Callee || IsThread);
  return Site.Into != NoReg ? S.top()[Site.Into] : unknown(Type, Name, From);
}

/// Believes the checks that a callee makes, or may make, on its arguments. False if one fails.
bool Evaluator::passChecks(State &S, const FunctionDecl *Callee, ArrayRef<Value> Args) {
  static const Summary Nothing;
  const Summary &Known = Callee ? Unit.summaryOf(Callee) : Nothing;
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
        take(Refused, Given, !Wanted);
        aborts(Refused);
        take(S, Given, Wanted);
      }
      if (!Arg.IsProcessId)
        continue;
    }
    RefusesCounts |= (Checks.Tested & Bit) && (Arg.IsProcessId || Given.has(Sized));
    HasUnseenCheck |= Given.has(Sized) && IsCondition;
    MayRefuseCounts |= Given.has(Sized) && (Arg.IsProcessId || IsCondition);
    if ((Checks.Tested & Bit) && Given.has(Wide | FileSized | Measured))
      S.Path.assume(Pool, Pool.atMost(Given, Pool.symbol(mix(Name, Position), 0)));
  }
  if (!RefusesCounts && !MayRefuseCounts)
    return true;
  S.Path.assume(Pool, Pool.symbol(mix(Name, Args.size()), Sized, {0, 1}));
  // The count that is being replayed may be one that it refuses.
  if (Replaying && RefusesCounts) {
    noteGap(GapKind::UnseenCheck, S);
    S.HasMissedCode = true;
  }
  return true;
}

/// `if (size != 2) fail("needs two")` may well refuse those counts, though we cannot see into it.
void Evaluator::noteComplaint(const State &S, const FunctionDecl *Callee, ArrayRef<Value> Args) {
  const Frame &Top = S.top();
  if (Replaying || !Callee || S.Path.all().empty() || Top.current().Region == 0 ||
      (Top.Runs->Regions[Top.current().Region].Involves & UsesMpi))
    return;
  const Guard &Last = S.Path.all().back();
  // No program refuses all parallel runs.
  bool IsAnyParallelRun = Last.Holds && Last.Tested.contains(Range{2, Range::Max});
  bool IsGivenText = llvm::any_of(Args, [&](const Value &Each) {
    return Each.isPointer() && object(Each.Id).Is == Object::Text;
  });
  if (Last.Of->From != Sized || IsAnyParallelRun || !IsGivenText || Unit.hasSource(Callee))
    return;
  Counts.noteAbort(S.Path);
  noteGap(GapKind::UnseenCheck, S);
}

bool Evaluator::callWithoutEntering(State &S, const FunctionDecl *Callee) {
  const CallSite &Site = currentSite(S);
  if (const MpiCall *Call = asMpiCall(S, Callee)) {
    Watcher->mpiCall(*this, S, *Call);
    return perform(S, *Call);
  }
  SmallVector<Value, 8> Args;
  for (Reg Each : Site.Args)
    Args.push_back(S.top()[Each]);
  Watcher->otherCall(*this, S, Site, Args);
  if (Callee && (Callee->isNoReturn() || Unit.summaryOf(Callee).NeverReturns)) {
    if (Callee->getIdentifier() && Callee->getName() == "exit" && Args.size() == 1 &&
        Args[0].isNull() && isWholeProgram())
      Watcher->finished(*this, S, Site.Node);
    return false;
  }
  bool IsModelled = Callee && Unit.isLibrary(Callee) && !Unit.definitionOf(Callee) &&
                    !Unit.summaryOf(Callee).Allocates;
  if (!IsModelled && !passChecks(S, Callee, Args))
    return false;
  if (!IsModelled)
    noteComplaint(S, Callee, Args);
  Value Result =
      IsModelled ? callLibrary(S, Site, *Callee, Args) : callUnseen(S, Site, Callee, Args);
  S.top().set(S.top().current().Dst, Result);
  return true;
}

} // namespace mpilint
