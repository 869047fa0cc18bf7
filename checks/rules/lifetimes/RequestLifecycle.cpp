//===- RequestLifecycle.cpp - Requests that are lost or misused -----------===//
// A request that is returned, kept in outside memory or given to unseen code is
// someone else's to complete.
//===----------------------------------------------------------------------===//
#include "checks/ir/Budgets.h"
#include "checks/rules/lifetimes/Losses.h"
#include "checks/rules/support/BufferView.h"

using namespace llvm;

namespace mpilint {
namespace {

class RequestLifecycleRule : public LossRule {
public:
  using LossRule::LossRule;

  void mpiCall(const Query &Flow, const MpiCall &Call) override {
    if (Call.Proc->is(Action::Finalize) && !Flow.Now.HasMissedCode && !Flow.Now.HasSession &&
        !Flow.Now.callbacksUseMpi())
      for (const HandleState &Each : Flow.Now.Handles)
        if (Each.Is == HandleState::Active)
          lose(Flow, Each, Call.loc(), "MPI ends here");
    int Position = Call.Proc->find(HandleKind::Request);
    if (Position == Absent || Flow.Now.HasMissedCode)
      return;
    bool IsArray = Call.Proc->Params[Position].IsArray;
    Term Count = IsArray ? Flow.identity(Call[Role::Length]) : 1;
    if (std::optional<Overrun> Found =
            IsArray
                ? findOverrun(Flow, Call, Position,
                              Flow.terms().multiply(Count, Flow.pointeeOf(Call, Position).Bytes))
                : std::nullopt) {
      warn(Flow, Call, Position,
           say("{0} is given {1} requests, more than {2} holds{3}", quoted(Call),
               quote(Call, Call.Proc->find(Role::Length)), quote(Call, Position),
               atCount(Found->Example)))
          .yieldsOn(Flow.entry()->Loc, Subject::AtMostGuard);
      return;
    }
    for (int64_t Index = 0; Index < std::min<int64_t>(Flow.rangeOf(Count).Low, budget::Cells);
         ++Index)
      if (std::string Problem = problemWith(Flow.Now, Call, Flow.handleAt(Call, Position, Index));
          !Problem.empty()) {
        NodeRef Written = argumentAt(Call, Position).Node;
        std::string Name =
            IsArray ? say("entry {0} of {1}", Index + Language.words().FirstIndex, quoted(Written))
                    : quoted(withoutAddress(Written));
        Report &Found =
            warn(Flow, Call, Position, say("{0} is given {1}, {2}", quoted(Call), Name, Problem));
        if (const HandleState *Request = Flow.Now.find(Flow.handleAt(Call, Position, Index)))
          Found.about(Request->Made->loc())
              .note((Request->Changed ? Request->Changed : Request->Made)->loc(),
                    Request->Is == HandleState::Gone ? "it ends here" : "it is started here");
        else if (Call.Proc->completes())
          Found.note(declarationPlace(IsArray ? Written : addressedBy(Written)),
                     "set it to MPI_REQUEST_NULL where nothing is posted");
        return;
      }
  }

  void kept(const KeptHandles &Handles, const KeptHandles::Maker &Made) override {
    if (Made.Kind != HandleKind::Request || Made.Proc->isOneSided() || Made.Proc->Persistent ||
        !Handles.neverHappens(Fate::Released, Made.Place))
      return;
    warn(Made.Call->begin(),
         say("the request '{0}' of '{1}' is not completed: no function of the project waits for it",
             Made.Place->Name, Made.Proc->Name))
        .because("kept")
        .note(Made.Place->Loc, "it is kept here")
        .about(Made.Place->Loc)
        .IsLastResort = true;
  }

  void scan(FunctionRef Definition) override {
    for (const ir::Usage::Repetition &Loop : Definition->Uses->Repetitions)
      checkRepeatedWait(Loop);
    checkCancelledCollectives(Definition);
  }

private:
  static std::string problemWith(const State &Now, const MpiCall &Call, const Value &Handle) {
    const Procedure &Proc = *Call.Proc;
    const HandleState *Request = Now.find(Handle);
    if (Handle.Is == Value::Unset)
      return trustsUnset(Now) ? "which no call has set" : "";
    if (Handle.Name == Mpi_REQUEST_NULL &&
        Proc.is(Action::Start, Action::RequestFree, Action::Cancel))
      return "which is MPI_REQUEST_NULL";
    if (!Request || Request->Is == HandleState::Unknown || Handle.MayBeNull || Request->DoneIf)
      return "";
    const Procedure &Made = *Request->Made->Proc;
    bool IsActive = Request->Is == HandleState::Active;
    if (Request->Is == HandleState::Gone)
      return "a copy of a request that has already ended";
    if (Proc.is(Action::Start) && (IsActive || !Made.Persistent))
      return Made.Persistent ? "which is still active" : "which is not a persistent request";
    if (Proc.is(Action::RequestFree, Action::Cancel) && IsActive && Made.Collective)
      return "but a nonblocking collective can only be completed";
    if (Proc.is(Action::RequestFree) && IsActive && Made.receives() && !Request->Lent &&
        (*Request->Made)[Role::Count].constant() != 0 &&
        (*Request->Made)[Role::Source].Name != Mpi_PROC_NULL)
      return "an active receive, so nothing can tell when its buffer is filled";
    return "";
  }

  /// Whatever the path, a variable that only collectives set holds a collective's request.
  void checkCancelledCollectives(FunctionRef Definition) {
    ArrayRef<ir::Outline::Call> Calls = Unit.mpiCallsOf(Definition);
    for (const ir::Outline::Call &Each : Calls) {
      const Procedure *Proc = procedureOf(Each.Callee);
      VariableRef Request = Proc && Proc->is(Action::Cancel) ? lastAddressed(Each.At) : nullptr;
      if (NodeRef Setter = isLocal(Request) ? collectiveSetting(Request, Calls) : nullptr)
        warn(Each.At->Arguments.back()->begin(),
             say("'MPI_Cancel' is given '{0}', but a nonblocking collective can only be completed",
                 Request->Name))
            .about(Setter->begin())
            .note(Setter->begin(), "it is started here")
            .Weight = -1;
    }
  }

  /// The first call that sets a request, if all that do are collective.
  static NodeRef collectiveSetting(VariableRef Request, ArrayRef<ir::Outline::Call> Calls) {
    NodeRef First;
    for (const ir::Outline::Call &Each : Calls) {
      const Procedure *Proc = procedureOf(Each.Callee);
      if (!Proc || !(Proc->Nonblocking || Proc->Persistent) || lastAddressed(Each.At) != Request)
        continue;
      if (!Proc->Collective)
        return nullptr;
      First = First ? First : Each.At;
    }
    return First;
  }

  static bool waitsForOne(const Procedure *Proc) {
    return Proc && Proc->is(Action::WaitAll) && !Proc->Test && !Proc->Params[0].IsArray &&
           Proc->find(Role::Length) == Absent;
  }

  /// A loop that posts nothing, but waits for the same element on every trip.
  void checkRepeatedWait(const ir::Usage::Repetition &Loop) {
    const ir::Usage::RepeatedCall *Wait = nullptr;
    for (const ir::Usage::RepeatedCall &Each : Loop.Calls) {
      if (Each.Callee && !(Unit.traitsOf(Each.Callee) & (UsesMpi | Unseen)))
        continue;
      if (Wait || !Each.HasArguments || !waitsForOne(Unit.procedureBehind(Each.Callee)))
        return;
      if (Each.FixedElement)
        Wait = &Each;
    }
    if (Wait && Wait->IsOnlyMention)
      warn(Wait->FixedElement->begin(),
           say("the loop waits for {0} every time, so the other requests are never completed",
               quoted(Wait->FixedElement)));
  }

  bool concerns(const HandleState &Handle) const override {
    const MpiCall &Made = *Handle.Made;
    return Handle.Kind == HandleKind::Request && !Made.Proc->isOneSided() &&
           (Handle.Is == HandleState::Active || !Language.collectsGarbage());
  }

  std::string describe(const Evaluation &Flow, const HandleState &Handle, const std::string &Name,
                       bool OnAllPaths) const override {
    StringRef Unfreed = Handle.Changed ? "never freed" : "never started or freed";
    return say("the request {0} of {1} is {2}", Name, quoted(*Handle.Made),
               Handle.Is == HandleState::Active ? "not completed" : Unfreed);
  }

  std::string remedy(const HandleState &Handle) const override {
    return Handle.Is == HandleState::Active ? "wait for it before that"
                                            : "call MPI_Request_free before that";
  }
};

} // namespace

MPILINT_RULE(RequestLifecycle)

} // namespace mpilint
