#include "checks/rules/lifetimes/Loans.h"
#include "checks/ir/Budgets.h"
#include "checks/rules/support/BufferView.h"

using namespace clang;

namespace mpilint {

bool LoanRule::stands(const State &Now, const Loan &Lent) const {
  const HandleState *Owner = Now.findHandle(Lent.Owner);
  // An unknown guard may be what keeps the use apart from the paths that made the loan.
  return concerns(Lent) && Owner && !Now.HasMissedCode &&
         !(Owner->Maybe && hasGuard(Now, Forgotten | Supplied));
}

void LoanRule::report(Evaluator &Flow, const State &Now, const Loan &Lent, SourceLocation At,
                      const Twine &Use) {
  const MpiCall &By = *Lent.Call;
  warn(Flow, Now, At,
       say("{0} {1} while {2} may still be {3} it",
           nameOf(Flow.object(Lent.Of.Object), By, Lent.Position), Use.str(), quoted(By),
           Lent.Writes ? "writing" : "reading"))
      .because(By.Proc->Name)
      .about(By.loc())
      .note(By.loc(),
            say("the operation starts here; {0} first",
                By.Proc->isOneSided() && !By.Proc->Nonblocking ? "flush it or end its epoch"
                                                               : "complete its request"));
}

void LoanRule::access(Evaluator &Flow, const State &Now, const Access &Made) {
  for (const Loan &Each : Now.Loans)
    if (Each.Of.Object == Made.Of.Object && (Made.Writes || Each.Writes) && stands(Now, Each) &&
        Flow.overlap(Now, Each.Of, Made.Of))
      return report(Flow, Now, Each, Made.Node->getBeginLoc(),
                    Made.Writes ? "is written" : "is read");
}

void LoanRule::mpiCall(Evaluator &Flow, const State &Now, const MpiCall &Call) {
  if (Now.Loans.empty() || Call.Proc->Persistent)
    return;
  SmallVector<const MpiCall *> Started{&Call};
  for (int64_t Index = 0;
       Call.Proc->is(Action::Start) &&
       Index < std::min<int64_t>(Call[Role::Length].constant().value_or(1), budget::Cells);
       ++Index)
    if (const HandleState *Request =
            Now.find(Flow.handleAt(Now, Call, Call.Proc->find(HandleKind::Request), Index)))
      Started.push_back(Request->Made);
  for (const MpiCall *Using : Started)
    for (const Transfer &Side : Using->Proc->Transfers) {
      if (!isInUse(Flow, Now, *Using, Side) || !Flow.holds(Now, Flow.usesBuffer(Now, *Using, Side)))
        continue;
      ByteRange Used = Flow.bytesOf(Now, *Using, Side);
      bool Writes = Side.Writes && (!Using->Proc->is(Action::Bcast) ||
                                    onSomeRank(Flow, Now,
                                               Flow.Pool.isTrue(Flow.Pool.subtract(
                                                   Flow.communicatorOf(Now, *Using).Rank,
                                                   Flow.identity(Now, (*Using)[Role::Root])))));
      for (const Loan &Each : Now.Loans)
        if ((Writes || Each.Writes) && stands(Now, Each) && Flow.overlap(Now, Each.Of, Used))
          return report(Flow, Now, Each,
                        Using == &Call ? argumentAt(Call, Side.Buffer).loc() : Call.loc(),
                        (Writes ? "is written by " : "is read by ") + quoted(*Using));
    }
}

void LoanRule::objectEnds(Evaluator &Flow, const State &Now, ObjectId Id, Ending How,
                          SourceLocation At) {
  if (Flow.isWholeProgram() && How == Ending::Scope &&
      (Now.Mpi == Phase::Finalized ||
       (Now.Frames.size() == 2 && isa_and_nonnull<ReturnStmt>(Now.top().current().Node))))
    return;
  for (const Loan &Each : Now.Loans)
    if (Each.Of.Object == Id && Each.Of.Bytes != Term(0) && stands(Now, Each) &&
        !Now.findHandle(Each.Owner)->Maybe)
      return report(Flow, Now, Each, At,
                    How == Ending::Scope   ? "goes out of scope"
                    : How == Ending::Freed ? "is freed"
                                           : "may move in memory");
}

} // namespace mpilint
