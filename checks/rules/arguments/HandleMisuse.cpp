//===- HandleMisuse.cpp - Handles that are not ready, or gone -------------===//
// Uncommitted, unset, freed, predefined and null handles. Requests are left to
// request-lifecycle, and a null handle that is spelled out to invalid-argument.
//===----------------------------------------------------------------------===//
#include "checks/ir/Budgets.h"
#include "checks/rules/support/BufferView.h"

using namespace llvm;

namespace mpilint {
namespace {

class HandleMisuseRule : public Rule {
public:
  using Rule::Rule;

  void mpiCall(const Query &Flow, const MpiCall &Call) override {
    const auto Judged = pedanticWhile(expectsFailure(Flow.Now) && pedantic::ExpectedFailure);
    for (auto [Index, Param] : llvm::enumerate(Call.Proc->Params)) {
      int Position = static_cast<int>(Index);
      if (Param.Passed == Parameter::Made)
        checkHolder(Flow, Call, Position);
      if (Param.Handle == HandleKind::None || Param.Handle >= HandleKind::Request ||
          Param.Passed == Parameter::Made || Param.Passed == Parameter::Out)
        continue;
      SmallVector<Transfer, 2> Described = buffersDescribedBy(Call, Position);
      auto IsUsed = [&](const Transfer &Side) { return isUsedOnSomeRank(Flow, Call, Side); };
      if (!Described.empty() && count_if(Described, IsUsed) == 0)
        continue;
      int64_t Count = Param.IsArray ? std::min<int64_t>(Call[Role::Length].constant().value_or(0),
                                                        budget::Cells)
                                    : 1;
      for (int64_t Entry = 0; Entry < Count; ++Entry)
        check(Flow, Call, Position, Flow.handleAt(Call, Position, Entry));
    }
    if (Call.Proc->is(Action::CommCreate, Action::CommCreateGroup) && leavesSomeOut(Flow, Call))
      Partial.insert(&Call);
  }

  void otherCall(const Query &Flow, const CallSite &Site, ArrayRef<Value> Args) override {
    for (auto [Position, Arg] : llvm::enumerate(Args))
      if (const HandleState *Known = Flow.Now.find(Arg);
          Known && Known->Kind == HandleKind::Datatype && isUncommitted(Flow.Now, *Known) &&
          Site.ArgNodes[Position] && !Site.IsVirtual &&
          Unit.Loans.describesData(Site.Callee, Position))
        askForCommit(
            warn(Flow, Site.ArgNodes[Position]->begin(),
                 say("'{0}' moves data with the datatype {1}, which has not been committed",
                     Site.Callee->Name, quoted(Site.ArgNodes[Position]))),
            *Known->Made);
  }

  void entryDone(const Evaluation &Flow) override { Partial.clear(); }

  void kept(const KeptHandles &Handles, const KeptHandles::Maker &Made) override {
    // In an array, some may be only parts of the others.
    if (!Made.Proc->is(Action::TypeBuild, Action::TypeSubarray, Action::TypeResized) ||
        Made.Place->Of->AsScalar.Handle == HandleKind::None || Made.IsSeenTo ||
        !Handles.neverHappens(Fate::Committed, Made.Place) ||
        !Handles.happens(Fate::DescribesData, Made.Place))
      return;
    const bool HasOthers = Handles.happens(Fate::CommittedAtOnce, Made.Place);
    // This one may only be on its way to one of those.
    if (HasOthers && !Handles.neverHappens(Fate::IsPart, Made.Place))
      return;
    warn(Made.Call->begin(),
         say("the datatype '{0}' describes messages, but no function of the project commits {1}",
             Made.Place->Name, HasOthers ? "the one that is made here" : "it"))
        .because("uncommitted")
        .note(Made.Place->Loc, "it is kept here")
        .IsLastResort = true;
  }

private:
  /// Old code keeps handles in ints, which only some libraries' handles fit.
  void checkHolder(const Query &Flow, const MpiCall &Call, int Position) {
    const NodeRef Holder = addressedBy(withoutCasts(Call.node(Position)));
    const HandleKind Kind = Call.Proc->Params[Position].Handle;
    if (!Holder || !Holder->Of->isInteger() || Holder->Of->AsScalar.Handle != HandleKind::None ||
        sizeOf(Holder->Of) >= Flow.pointeeOf(Call, Position).Bytes)
      return;
    warn(Flow, Call, Position,
         say("{0} is {1}, which is too small for the {2} that {3} stores in it", quoted(Holder),
             quoted(Holder->Of), nounOf(Kind), quoted(Call)))
        .because("too small")
        .note(declarationPlace(Holder), say("declare it as an {0}", typeNameOf(Kind)))
        .ExplainsErrors = Call.Site->Node->Extent;
  }
  /// Whether the call is made on every rank, with a group that lacks some of them.
  static bool leavesSomeOut(const Query &Flow, const MpiCall &Call) {
    const HandleState *Group = Flow.Now.find(Call[HandleKind::Group]);
    std::optional<int64_t> Named = Group ? (*Group->Made)[Role::Length].constant() : std::nullopt;
    if (Flow.knowsRanks() || !Named || hasGuard(Flow.Now, Ranked | Opaque) ||
        !Group->Made->Proc->is(Action::GroupIncl))
      return false;
    auto Members = Flow.constants(*Group->Made, Group->Made->Proc->find(Role::Int), Named);
    return Members && Flow.refute(Flow.communicatorOf(Call).Size,
                                  [&](ArrayRef<int64_t> V) { return V[0] > *Named; });
  }

  static bool isUncommitted(const State &Now, const HandleState &Datatype) {
    return Datatype.Is == HandleState::Live && !Datatype.Committed && !Now.HasMissedCode;
  }

  void askForCommit(Report &Found, const MpiCall &Made) {
    NodeRef Variable = Made.node(Made.Proc->findMade(HandleKind::Datatype));
    Found.because("uncommitted")
        .about(Made.loc())
        .note(Made.loc(), "commit it after it is built here",
              Made.Chain ? Language.commitDatatype(Made.Chain->Callee, Made.Site->Node, Variable)
                         : Fix());
  }

  static std::string whyNull(NodeRef Source) {
    const Procedure *By = Source->Is == ir::Node::Call ? procedureOf(Source->Callee) : nullptr;
    if (!By)
      return "it becomes null here";
    return By->is(Action::Free) ? "it is freed here, which makes it null"
                                : "the ranks that this call leaves out get the null handle";
  }

  void check(const Query &Flow, const MpiCall &Call, int Position, const Value &Handle) {
    const Parameter &Param = Call.Proc->Params[Position];
    const HandleState *Known = Flow.Now.find(Handle);
    bool Frees = Param.Passed == Parameter::Freed;

    auto Warn = [&](StringRef Cause, StringRef Problem) -> Report & {
      return warn(Flow, Call, Position,
                  say("{0} is given the {1} {2}, which {3}", quoted(Call), nounOf(Param.Handle),
                      quoted(withoutAddress(argumentAt(Call, Position).Node)), Problem))
          .because(Cause);
    };
    if (Handle.Is == Value::Unset && trustsUnset(Flow.Now)) {
      Warn("unset", "has not been set");
    } else if (infoOf(Handle.Name).IsNull && !acceptsNull(Call, Position)) {

      Report &Found = Warn("null", say("is {0}", infoOf(Handle.Name).Name));
      if (Handle.Source)
        Found.note(Handle.Source->begin(), whyNull(Handle.Source)).about(Handle.Source->begin());
    } else if (Frees && Handle.Name != Constant::None && Handle.Name != Mpi_GROUP_EMPTY &&
               !infoOf(Handle.Name).IsNull) {
      Warn("predefined",
           say("is the predefined {0} and cannot be freed", infoOf(Handle.Name).Name));
    } else if (Known && Known->Is == HandleState::Gone && Known->Changed) {
      Report &Found = Warn("freed", Frees ? "has already been freed" : "has been freed")
                          .about(Known->Changed->loc())
                          .note(Known->Changed->loc(), "it is freed here");
      if (const CallChain *Chain = Known->Changed->Chain;
          Chain && Chain->Callee->Is == ir::Function::Destructor)
        Found.note(Chain->Site->Loc, "by a destructor that runs here");
    } else if (Known && isUncommitted(Flow.Now, *Known) &&
               (Param.Plays == Role::Type || Param.Plays == Role::TargetType)) {
      askForCommit(Warn("", "has not been committed"), *Known->Made);
    } else if (Known && Known->Made->Proc->Nonblocking && !Flow.Now.HasMissedCode &&
               llvm::any_of(Flow.Now.Handles, [&](const HandleState &Each) {
                 return Each.Made == Known->Made && Each.Is == HandleState::Active &&
                        !Each.DoneIf && !Each.SkippedWait;
               })) {
      Warn("pending", "is not ready until its request completes")
          .about(Known->Made->loc())
          .note(Known->Made->loc(), "it is asked for here; wait for the request first");
    } else if (Known && Handle.MayBeNull && Partial.contains(Known->Made) &&
               !hasGuard(Flow.Now, Ranked | Opaque) && !acceptsNull(Call, Position)) {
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
