#include "checks/flow/Evaluator.h"
#include "checks/link/Overriders.h"

namespace mpilint {

using budget::LongHelper, budget::ShortHelper, budget::TinyHelper;

FunctionRef Dispatcher::calleeOf(const State &S, const CallSite &Site) {
  if (!Site.Callee) {
    bool IsKnown = Site.Target != NoReg && S.top()[Site.Target].Is == Value::Function;
    return IsKnown ? Flow.Objects.functionAt(S.top()[Site.Target]) : nullptr;
  }
  if (!Site.IsVirtual)
    return Site.Callee;
  const Value &This = S.top()[Site.This];
  TypeRef Class = This.isPointer() && This.Amount == 0 ? object(This.Id).Type : nullptr;
  return Class ? Unit.resolve(overriderIn(Class->Members, Site.Callee)) : nullptr;
}

Value Dispatcher::boundHandle(const State &S, const Value &Object, HandleKind Kind) {
  VariableRef Holder = Object.isPointer() ? object(Object.Id).Variable : nullptr;
  if (Holder && Holder->Binds != Constant::None)
    return Value::predefined(Holder->Binds);
  return Value::number(Pool.symbol(mix(identity(S, Object).key(), Kind),
                                   Supplied | (Kind == HandleKind::Comm ? 0 : Forgotten)));
}

static bool isGiven(const CallSite &Site, Forwarded From) {
  return From.From == Forwarded::Param && From.Number < std::ssize(Site.Args);
}

Value Dispatcher::argumentOf(const State &S, const MpiCall &Call, FunctionRef Callee, int Position,
                             Forwarded From) {
  const CallSite &Site = *Call.Site;
  HandleKind Kind = Call.Proc->Params[Position].Handle;
  if (isGiven(Site, From)) {
    const Value &Given = S.top()[Site.Args[From.Number]];
    NodeRef Written = Site.ArgNodes[From.Number];
    bool IsBound = Callee->IsBinding && Written && Written->Of->Is == ir::Type::Class;
    return IsBound ? boundHandle(S, Given, Kind) : Given;
  }
  Value Unknown = Value::number(Pool.symbol(mix(Call.Instance, Position), Forgotten | Supplied));
  switch (From.From) {
  case Forwarded::Literal:
    return Value::number(From.Number);
  case Forwarded::Named:
    Unknown.Name = From.Name;
    return infoOf(From.Name).Plays == Role::Other ? Value::predefined(From.Name) : Unknown;
  case Forwarded::Result:
    return Value::pointer(Flow.Objects.intern({.Name = Call.Instance}));
  case Forwarded::Self:
    return boundHandle(S, S.top()[Site.This], Kind);
  default:
    break;
  }
  const Summary &Known = Unit.summaryOf(Callee);
  bool NamesComm =
      Known.FirstCollective && !Known.Wraps && Position == Call.Proc->find(HandleKind::Comm);
  return NamesComm ? Flow.Comms.namedCommunicator(Known.CollectiveOn) : Unknown;
}

/// The argument as the checks are to read it.
static NodeRef writtenAt(const CallSite &Site, FunctionRef Callee, Forwarded From) {
  NodeRef Written = isGiven(Site, From) ? Site.ArgNodes[From.Number] : nullptr;
  bool ByReference = Written && !Callee->Proc && !Callee->IsBinding &&
                     From.Number < std::ssize(Callee->Params) &&
                     Callee->Params[From.Number]->Of->Is == ir::Type::Reference;
  return ByReference ? Written->ImpliedAddress : Written;
}

const MpiCall *Dispatcher::asMpiCall(const State &S, FunctionRef Callee) {
  const Procedure *Proc = Unit.procedureBehind(Callee);
  const Summary &Known = Unit.summaryOf(Callee);
  if (!Proc && !Known.FirstCollective)
    return nullptr;
  const CallSite &Site = S.top().site();
  MpiCall &Call = MpiCalls.emplace_back(
      MpiCall{Proc ? Proc : Known.FirstCollective, &Site, S.top().Chain, S.top().instance()});
  (S.IsAside ? Flow.Covered.ReachedAside : Flow.Covered.Reached).insert(Site.Loc);
  Call.InLoop = llvm::any_of(S.Frames, [](const Frame &Each) { return !Each.Trips.empty(); });
  for (int Position = 0; Position < std::ssize(Call.Proc->Params); ++Position) {
    Forwarded From = Known.Wraps ? Known.Wraps->Args[Position] : Forwarded{};
    if (Callee->Proc)
      From = {Forwarded::Param, Position};
    Value Arg = argumentOf(S, Call, Callee, Position, From);
    if (Position == Call.Proc->find(HandleKind::Win) &&
        Call.Proc->Params[Position].Passed == Parameter::In)
      Arg = Flow.Windows.adoptedWindow(S, *Call.Proc, Arg);
    Call.Args.push_back(Arg);
    Call.Nodes.push_back(writtenAt(Site, Callee, From));
  }
  return &Call;
}

bool Dispatcher::isWorthEntering(const State &S, FunctionRef Definition) {
  const CallSite &Site = S.top().site();
  // A coroutine need not run when it is called.
  if (Definition->IsCoroutine || Site.Args.size() < Definition->Params.size())
    return false;
  const Traits Involves = Unit.traitsOf(Definition);
  if (policy().HasPartners && (Involves & (Messages | Collectives | Finalizes)))
    return true;
  if (!policy().HasPartners && !Flow.Work.allowsCallees())
    return false;
  if (llvm::any_of(S.Frames, [&](const Frame &Each) { return Each.Runs->Of == Definition; }))
    return false;
  const unsigned Length = Unit.outlineOf(Definition).Size;
  if (Length <= ((Involves & (Exits | UsesMpi)) ? ShortHelper : TinyHelper))
    return true;
  if (Flow.Work.inHurry())
    return false;
  if (!policy().HasPartners && (Involves & UsesMpi))
    return Flow.isWholeProgram() || Length <= LongHelper || !Definition->IsExternal;
  bool IsGivenRank = llvm::any_of(Site.Args, [&](Reg Each) { return S.top()[Each].IsProcessId; });
  bool IsOfInterest = (Involves & (Exits | Allocates | UsesMpi)) || IsGivenRank ||
                      !S.Loans.empty() || Flow.isWholeProgram();
  return Length <= (IsOfInterest ? LongHelper : ShortHelper);
}

const LinkedCode *Dispatcher::codeToEnter(const State &S, FunctionRef Callee) {
  if (!ir::isDefined(Callee))
    return nullptr;
  bool IsTooDeep = S.Frames.size() >= policy().CallDepth;
  if (IsTooDeep && (Unit.traitsOf(Callee) & UsesMpi))
    noteGap(GapKind::CallDepth, S);
  bool IsEntry = S.Frames.size() == 1 && Callee == Flow.Entry;
  bool Enters =
      (IsEntry || (!IsTooDeep && isWorthEntering(S, Callee))) && !Unit.codeOf(Callee).TooDeep;
  (Enters ? Flow.Covered.Entered : Flow.Covered.Skipped).insert(Callee);
  return Enters ? &Unit.codeOf(Callee) : nullptr;
}

void Dispatcher::enter(State &S, const LinkedCode &Callee) {
  const CallSite &Site = S.top().site();
  const Frame &Caller = S.top();
  const CallChain *&Chain = ChainsBySite[{Caller.Chain, &Site}];
  if (!Chain || Chain->Callee != Callee.Of)
    Chain = &Chains.emplace_back(
        CallChain{Caller.Chain, &Site, Callee.Of, static_cast<unsigned>(S.Frames.size())});
  Frame Inner{.Runs = &Callee,
              .Chain = Chain,
              .Seed = mix(Caller.instance(), Callee.Number),
              .Registers = std::make_shared<std::vector<Value>>(Callee.Registers)};
  for (auto [Param, Arg] : llvm::zip(Callee.Params, Site.Args))
    Inner.set(Param, Caller[Arg]);
  for (auto [Param, Arg] : {std::pair(Callee.This, Site.This), {Callee.Into, Site.Into}})
    if (Param != NoReg)
      Inner.set(Param, Arg != NoReg
                           ? Caller[Arg]
                           : Value::number(Pool.symbol(mix(Inner.Seed, Param), Forgotten)));
  // What va_arg gives is not followed.
  for (auto [Extra, Written] :
       llvm::drop_begin(llvm::zip(Site.Args, Site.ArgNodes), Callee.Params.size())) {
    const TypeRef Pointee = Written ? Written->Of->Pointee : nullptr;
    Flow.Outside.escape(S, Value(Caller[Extra]),
                        /*MayWrite=*/Pointee && !Pointee->IsConst && !Pointee->IsChar);
  }
  S.Frames.push_back(std::move(Inner));
}

void Dispatcher::leave(State &S) {
  assert(S.Frames.size() > 1 && "the startup code has no caller");
  Value Result = S.top()[ResultReg];
  S.Frames.pop_back();
  S.top().set(S.top().current().Dst, Result);
}

bool Dispatcher::callWithoutEntering(State &S, FunctionRef Callee) {
  const CallSite &Site = S.top().site();
  if (const MpiCall *Call = asMpiCall(S, Callee)) {
    // The driver has stepped over code that it took not to communicate.
    if (traitsOf(*Call->Proc) & (Messages | Collectives))
      Flow.Outside.noteUnseenCall(S, Call->Instance);
    watcher().mpiCall({Flow, S}, *Call);
    return Flow.Mpi.perform(S, *Call);
  }
  llvm::SmallVector<Value, 8> Args;
  for (Reg Each : Site.Args)
    Args.push_back(S.top()[Each]);
  watcher().otherCall({Flow, S}, Site, Args);
  if (Callee && (Callee->NeverReturns || Unit.summaryOf(Callee).NeverReturns)) {
    if (libraryFunction(Callee->Name).Model == LibraryModelKind::Exit && Args.size() == 1 &&
        Args[0].isNull() && Flow.isWholeProgram())
      watcher().finished({Flow, S}, &S.top().current());
    return false;
  }
  bool IsModelled =
      Callee && Callee->IsLibrary && !Callee->isDefined() && !Unit.summaryOf(Callee).Allocates;
  if (!IsModelled && !Flow.Skipping.passChecks(S, Callee, Args))
    return false;
  if (!IsModelled)
    Flow.Skipping.noteComplaint(S, Callee, Args);
  Value Result = IsModelled ? Flow.Library.callLibrary(S, Site, Callee, Args)
                            : Flow.Skipping.callUnseen(S, Site, Callee, Args);
  S.top().set(S.top().current().Dst, Result);
  return true;
}

} // namespace mpilint
