//===- Deadlock.cpp - Ranks that wait for ever ----------------------------===//
#include "checks/rules/support/Faults.h"

using namespace clang;

namespace mpilint {
namespace {

class DeadlockRule : public Rule {
public:
  using Rule::Rule;

  void fault(const Fault &Found) override {
    if ((Found.Is != Fault::Cycle && Found.Is != Fault::NoPartner) || isRace(Found))
      return;
    Report &Warning =
        explain(warn(Found.Here.Loc,
                     say("{0}, {1}{2}", withProcesses(Found), describe(Found),
                         Found.HiddenByBuffering
                             ? "; this stays hidden only while the library buffers the message"
                             : "")),
                Found);
    if (Fix Swap = Found.Is == Fault::Cycle ? asSendrecv(*Found.Here.Call) : Fix(); !Swap.empty())
      Warning.note(Found.Here.Loc, "MPI_Sendrecv does both at once", Swap);
  }

private:
  /// Joins a blocking send and the blocking receive that is the next statement.
  Fix asSendrecv(const MpiCall &Call) {
    const auto *Send = dyn_cast_or_null<CallExpr>(Call.Site->Node);
    if (!Send || !Call.Proc->is(Action::Send, Action::Ssend) || Call.Proc->Nonblocking ||
        Call.Proc->Persistent || procedureOf(Send->getDirectCallee()) != Call.Proc || !Call.Chain)
      return {};
    const auto *Receive =
        dyn_cast_or_null<CallExpr>(nextInBlock(*Call.Chain->Callee, Send).value_or(nullptr));
    const Procedure *Proc = Receive ? procedureOf(Receive->getDirectCallee()) : nullptr;
    if (!Proc || !Proc->is(Action::Recv) || Proc->Nonblocking || Proc->Persistent)
      return {};
    // Joined, their arguments would be evaluated in any order, and some of them once less.
    for (const CallExpr *Each : {Send, Receive})
      if (Text.text(Each->getCallee()) != procedureOf(Each->getDirectCallee())->Name ||
          Each->getBeginLoc().isMacroID() ||
          !llvm::all_of(Each->arguments(), [&](const Expr *Arg) { return Source::isPure(Arg); }))
        return {};
    int Comm = Proc->find(HandleKind::Comm);
    if (Text.text(Send->getArg(Comm)) != Text.text(Receive->getArg(Comm)))
      return {};
    bool IsInPlace = Text.text(Send->getArg(0)) == Text.text(Receive->getArg(0));
    auto IsSame = [&](Role Plays) {
      return Text.text(Send->getArg(Proc->find(Plays))) ==
             Text.text(Receive->getArg(Proc->find(Plays)));
    };
    // Joined, the two calls may not share a buffer unless they describe it alike.
    bool Shares = false;
    forEachStatement(Send->getArg(0), [&](const Stmt &Mine) {
      forEachStatement(Receive->getArg(0), [&](const Stmt &Theirs) {
        const ValueDecl *Named =
            isa<DeclRefExpr, MemberExpr>(Mine) && isa<DeclRefExpr, MemberExpr>(Theirs)
                ? declarationOf(cast<Expr>(&Mine))
                : nullptr;
        Shares |= Named && !isa<FunctionDecl>(Named) &&
                  Named == declarationOf(cast<Expr>(&Theirs)) &&
                  (!Named->getType()->isIntegerType() || addressedBy(Send->getArg(0)) == &Mine);
      });
    });
    if (IsInPlace ? !IsSame(Role::Count) || !IsSame(Role::Type) : Shares)
      return {};
    std::vector<std::string> Args;
    for (int Position = 0; Position < Comm; ++Position)
      Args.push_back(Text.text(Send->getArg(Position)));
    for (const Expr *Each :
         llvm::drop_begin(Receive->arguments(), IsInPlace ? Proc->find(Role::Source) : 0))
      Args.push_back(Text.text(Each));
    // A comment between the two would be lost.
    if (StringRef(Text.text(SourceRange(Send->getEndLoc(), Receive->getBeginLoc()))).contains('/'))
      return {};
    return Text.replace(
        {Send->getBeginLoc(), Receive->getEndLoc()},
        say("MPI_Sendrecv{0}({1})", IsInPlace ? "_replace" : "", llvm::join(Args, ", ")));
  }
};

} // namespace

MPILINT_RULE(Deadlock)

} // namespace mpilint
