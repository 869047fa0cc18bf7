//===- HandleMisuse.cpp - Handles that are not ready, or gone -------------===//
// Uncommitted, unset, freed, predefined and null handles. Requests are left to
// request-lifecycle, and a null handle that is spelled out to invalid-argument.
//===----------------------------------------------------------------------===//
#include "checks/ir/Budgets.h"
#include "checks/rules/support/BufferView.h"

using namespace clang;

namespace mpilint {
namespace {

class HandleMisuseRule : public Rule {
public:
  using Rule::Rule;

  void mpiCall(Evaluator &Flow, const State &Now, const MpiCall &Call) override {
    if (Now.ErrorsReturn && Now.top().Runs->Body[Now.top().Pc + 1].A == Now.top().current().Dst)
      return;
    for (auto [Index, Param] : llvm::enumerate(Call.Proc->Params)) {
      int Position = static_cast<int>(Index);
      if (Param.Handle == HandleKind::None || Param.Handle >= HandleKind::Request ||
          Param.Passed == Parameter::Made || Param.Passed == Parameter::Out)
        continue;
      bool Describes = false, IsUsed = false;
      for (const Transfer &Side : Call.Proc->Transfers) {
        Describes |= Side.Type == Position;
        IsUsed |= Side.Type == Position && onSomeRank(Flow, Now, Flow.usesBuffer(Now, Call, Side));
      }
      int64_t Count = Param.IsArray ? std::min<int64_t>(Call[Role::Length].constant().value_or(0),
                                                        budget::Cells)
                                    : 1;
      for (int64_t Entry = 0; Entry < Count && (IsUsed || !Describes); ++Entry)
        check(Flow, Now, Call, Position, Flow.handleAt(Now, Call, Position, Entry));
    }
    if (Call.Proc->is(Action::CommCreate, Action::CommCreateGroup) &&
        leavesSomeOut(Flow, Now, Call))
      Partial.insert(&Call);
  }

  void entryDone(Evaluator &Flow) override { Partial.clear(); }

private:
  /// Whether the call is made on every rank, with a group that lacks some of them.
  static bool leavesSomeOut(Evaluator &Flow, const State &Now, const MpiCall &Call) {
    const HandleState *Group = Now.find(Call[HandleKind::Group]);
    std::optional<int64_t> Named = Group ? (*Group->Made)[Role::Length].constant() : std::nullopt;
    if (Flow.Replaying || !Named || hasGuard(Now, Ranked | Opaque) ||
        !Group->Made->Proc->is(Action::GroupIncl))
      return false;
    auto Members = Flow.constants(Now, *Group->Made, Group->Made->Proc->find(Role::Int), Named);
    return Members && refute(Flow, Now, Flow.communicatorOf(Now, Call).Size,
                             [&](ArrayRef<int64_t> V) { return V[0] > *Named; });
  }

  void check(Evaluator &Flow, const State &Now, const MpiCall &Call, int Position,
             const Value &Handle) {
    const Parameter &Param = Call.Proc->Params[Position];
    const HandleState *Known = Now.find(Handle);
    bool Frees = Param.Passed == Parameter::Freed;
    const Expr *Written = argumentAt(Call, Position).Node;
    Written = addressedBy(Written) ? addressedBy(Written) : Written;
    auto Warn = [&](StringRef Cause, StringRef Problem) -> Report & {
      return warn(Flow, Now, Call, Position,
                  say("{0} is given the {1} {2}, which {3}", quoted(Call), nounOf(Param.Handle),
                      Text.quote(Written), Problem))
          .because(Cause);
    };
    if (Handle.Is == Value::Unset && trustsUnset(Now)) {
      Warn("unset", "has not been set");
    } else if (infoOf(Handle.Name).IsNull && !acceptsNull(Call, Position)) {
      const auto *Origin = dyn_cast_or_null<CallExpr>(Handle.Source);
      const Procedure *By = Origin ? procedureOf(Origin->getDirectCallee()) : nullptr;
      Report &Found = Warn("null", say("is {0}", infoOf(Handle.Name).Name));
      if (Handle.Source)
        Found
            .note(Handle.Source->getBeginLoc(),
                  !By ? "it becomes null here"
                  : By->is(Action::Free)
                      ? "it is freed here, which makes it null"
                      : "the ranks that this call leaves out get the null handle")
            .about(Handle.Source->getBeginLoc());
    } else if (Frees && Handle.Name != Constant::None && Handle.Name != Mpi_GROUP_EMPTY &&
               !infoOf(Handle.Name).IsNull) {
      Warn("predefined",
           say("is the predefined {0} and cannot be freed", infoOf(Handle.Name).Name));
    } else if (Known && Known->Is == HandleState::Gone && Known->Changed) {
      Report &Found = Warn("freed", Frees ? "has already been freed" : "has been freed")
                          .about(Known->Changed->loc())
                          .note(Known->Changed->loc(), "it is freed here");
      if (const CallChain *Chain = Known->Changed->Chain;
          Chain && isa<CXXDestructorDecl>(Chain->Callee))
        Found.note(Chain->Site->Loc, "by a destructor that runs here");
    } else if (Known && Known->Is == HandleState::Live && !Known->Committed && !Now.HasMissedCode &&
               (Param.Plays == Role::Type || Param.Plays == Role::TargetType)) {
      const MpiCall &Made = *Known->Made;
      const Expr *Variable = Made.node(Made.Proc->findMade(HandleKind::Datatype));
      Warn("uncommitted", "has not been committed")
          .about(Made.loc())
          .note(Made.loc(), "commit it after it is built here",
                Source::isPure(Variable) && Made.Chain &&
                        nextInBlock(*Made.Chain->Callee, Made.Site->Node)
                    ? Text.insertAfter(Made.Site->Node,
                                       say("MPI_Type_commit({0});", Text.text(Variable)))
                    : Fix());
    } else if (Known && Handle.MayBeNull && Partial.contains(Known->Made) &&
               !hasGuard(Now, Ranked | Opaque) && !acceptsNull(Call, Position)) {
      Warn("null", "is MPI_COMM_NULL on the ranks outside its group")
          .about(Known->Made->loc())
          .note(Known->Made->loc(), "it is made here; test it before use");
    }
  }

  llvm::DenseSet<const MpiCall *> Partial;
};

} // namespace

MPILINT_RULE(HandleMisuse)

} // namespace mpilint
