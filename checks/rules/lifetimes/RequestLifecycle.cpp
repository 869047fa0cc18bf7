//===- RequestLifecycle.cpp - Requests that are lost or misused -----------===//
// A request that is returned, kept in outside memory or given to unseen code is
// someone else's to complete.
//===----------------------------------------------------------------------===//
#include "checks/ir/Budgets.h"
#include "checks/rules/support/BufferView.h"
#include "checks/rules/lifetimes/Losses.h"

using namespace clang;
using namespace clang::ast_matchers;

namespace mpilint {
namespace {

class RequestLifecycleRule : public LossRule {
public:
  using LossRule::LossRule;

  void mpiCall(Evaluator &Flow, const State &Now, const MpiCall &Call) override {
    if (Call.Proc->is(Action::Finalize) && !Now.HasMissedCode && !Now.HasSession && !Now.callbacksUseMpi())
      for (const HandleState &Each : Now.Handles)
        if (Each.Is == HandleState::Active)
          lose(Flow, Now, Each, Call.loc(), "MPI ends here");
    int Position = Call.Proc->find(HandleKind::Request);
    if (Position == Absent || Now.HasMissedCode)
      return;
    bool IsArray = Call.Proc->Params[Position].IsArray;
    Term Count = IsArray ? Flow.identity(Now, Call[Role::Length]) : 1;
    if (std::optional<Overrun> Found =
            IsArray ? findOverrun(Flow, Now, Call, Position,
                                  Flow.Pool.multiply(Count, Flow.pointeeOf(Call, Position).Bytes))
                    : std::nullopt) {
      warn(Flow, Now, Call, Position,
           say("{0} is given {1} requests, more than {2} holds{3}", quoted(Call),
               quote(Call, Call.Proc->find(Role::Length)), quote(Call, Position),
               atCount(Found->Example)))
          .YieldsAt.push_back(Flow.Entry.getBody()->getEndLoc());
      return;
    }
    for (int64_t Index = 0; Index < std::min<int64_t>(Flow.rangeOf(Now, Count).Low, budget::Cells);
         ++Index)
      if (std::string Problem = problemWith(Now, Call, Flow.handleAt(Now, Call, Position, Index));
          !Problem.empty()) {
        const Expr *Written = argumentAt(Call, Position).Node;
        std::string Name = IsArray
                               ? say("entry {0} of {1}", Index, Text.quote(Written))
                               : Text.quote(addressedBy(Written) ? addressedBy(Written) : Written);
        Report &Found = warn(Flow, Now, Call, Position,
                             say("{0} is given {1}, {2}", quoted(Call), Name, Problem));
        if (const HandleState *Request = Now.find(Flow.handleAt(Now, Call, Position, Index)))
          Found.about(Request->Made->loc())
              .note((Request->Changed ? Request->Changed : Request->Made)->loc(),
                    Request->Is == HandleState::Gone ? "it ends here" : "it is started here");
        else if (const ValueDecl *Variable =
                     declarationOf(IsArray ? Written : addressedBy(Written));
                 Variable && Call.Proc->completes())
          Found.note(Variable->getLocation(), "set it to MPI_REQUEST_NULL where nothing is posted");
        return;
      }
  }

  void scan(const FunctionDecl &Definition) override {
    forEachStatement(Definition, [&](const Stmt &Node) {
      if (const auto *Loop = dyn_cast<ForStmt>(&Node))
        checkRepeatedWait(*Loop);
    });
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
  void checkCancelledCollectives(const FunctionDecl &Definition) {
    llvm::DenseMap<const ValueDecl *, const Expr *> SetBy;
    SmallVector<std::pair<const ValueDecl *, CallSyntax>> Cancels;
    for (const Expr *Node : Unit.outlineOf(&Definition).MpiCalls) {
      CallSyntax Call = *CallSyntax::of(Node);
      const Procedure *Proc = procedureOf(Call.Callee);
      const auto *Request =
          Proc && !Call.Args.empty()
              ? dyn_cast_or_null<VarDecl>(declarationOf(addressedBy(Call.Args.back())))
              : nullptr;
      if (!Request || !Request->isLocalVarDecl())
        continue;
      if (Proc->is(Action::Cancel))
        Cancels.emplace_back(Request, Call);
      else if (Proc->Nonblocking || Proc->Persistent)
        if (auto [Setter, IsNew] = SetBy.try_emplace(Request, Node); !Proc->Collective)
          Setter->second = nullptr;
    }
    for (const auto &[Request, Call] : Cancels)
      if (const Expr *Setter = SetBy.lookup(Request))
        warn(Call.Args.back()->getBeginLoc(),
             say("'MPI_Cancel' is given '{0}', but a nonblocking collective can only be completed",
                 Request->getName()))
            .about(Setter->getBeginLoc())
            .note(Setter->getBeginLoc(), "it is started here")
            .Weight = -1;
  }

  /// A loop that posts nothing, but waits for the same element on every trip.
  void checkRepeatedWait(const ForStmt &Loop) {
    static const auto FixedElement =
        ignoringParenCasts(unaryOperator(hasUnaryOperand(ignoringParens(
            arraySubscriptExpr(hasIndex(ignoringImpCasts(integerLiteral()))).bind("it")))));
    const Expr *Element = nullptr;
    bool DoesMore = false;
    forEachStatement(Loop.getBody(), [&](const Stmt &Node) {
      const auto *Call = dyn_cast<CallExpr>(&Node);
      if (!Call || (Call->getDirectCallee() &&
                    !(Unit.traitsOf(Call->getDirectCallee()) & (UsesMpi | Unseen))))
        return;
      const Procedure *Proc =
          Call->getNumArgs() > 0 ? Unit.procedureBehind(Call->getDirectCallee()) : nullptr;
      bool IsWait = Proc && Proc->is(Action::WaitAll) && !Proc->Test && !Proc->Params[0].IsArray &&
                    Proc->find(Role::Length) == Absent && !Element;
      Element = IsWait ? Text.find(expr(FixedElement), Call->getArg(0)) : Element;
      DoesMore |= !IsWait;
    });
    bool Changes = false;
    forEachStatement(&Loop, [&](const Stmt &Node) {
      const auto *Reference = dyn_cast<DeclRefExpr>(&Node);
      const Expr *Base =
          Element ? cast<ArraySubscriptExpr>(Element)->getBase()->IgnoreParenImpCasts() : nullptr;
      Changes |=
          Reference && Base && Reference != Base && Reference->getDecl() == declarationOf(Base);
    });
    if (Element && !DoesMore && !Changes)
      warn(Element->getBeginLoc(),
           say("the loop waits for {0} every time, so the other requests are never completed",
               Text.quote(Element)));
  }

  bool concerns(const HandleState &Handle) const override {
    const MpiCall &Made = *Handle.Made;
    return Handle.Kind == HandleKind::Request && !Made.Proc->isOneSided();
  }

  std::string describe(Evaluator &Flow, const HandleState &Handle, const std::string &Name,
                       bool OnAllPaths) const override {
    return say("the request {0} of {1} is {2}", Name, quoted(*Handle.Made),
               Handle.Is == HandleState::Active ? "not completed"
               : Handle.Changed                 ? "never freed"
                                                : "never started or freed");
  }

  std::string remedy(const HandleState &Handle) const override {
    return Handle.Is == HandleState::Active ? "wait for it before that"
                                            : "call MPI_Request_free before that";
  }
};

} // namespace

MPILINT_RULE(RequestLifecycle)

} // namespace mpilint
