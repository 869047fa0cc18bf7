#include "checks/rules/lifetimes/Loans.h"
#include "checks/ir/Budgets.h"
#include "checks/rules/support/BufferView.h"

using namespace llvm;

namespace mpilint {

bool LoanRule::stands(const State &Now, const Loan &Lent) const {
  const HandleState *Owner = Now.findHandle(Lent.Owner);
  // An unknown guard may be what keeps the use apart from the paths that made the loan.
  return concerns(Lent) && Owner && !Now.HasMissedCode &&
         !(Owner->Maybe && hasGuard(Now, Forgotten | Supplied));
}

void LoanRule::report(const Query &Flow, const Loan &Lent, Location At, const Twine &Use) {
  const MpiCall &By = *Lent.Call;
  warn(Flow, At,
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

void LoanRule::access(const Query &Flow, const Access &Made) {
  for (const Loan &Each : Flow.Now.Loans)
    if (Each.Of.Object == Made.Of.Object && (Made.Writes || Each.Writes) &&
        stands(Flow.Now, Each) && Flow.overlap(Each.Of, Made.Of))
      return report(Flow, Each, Made.Node->begin(), Made.Writes ? "is written" : "is read");
}

/// Where each of two calls moves one element of a datatype with gaps, their entries tell.
static bool entriesMeet(const Query &Flow, const Loan &Lent, const MpiCall &Call,
                        const Transfer &Side) {
  const MpiCall &Earlier = *Lent.Call;
  const Transfer *Other = find_if(
      Earlier.Proc->Transfers, [&](const Transfer &Each) { return Each.Buffer == Lent.Position; });
  if (Other == Earlier.Proc->Transfers.end() || Earlier[Other->Count].constant() != 1 ||
      Call[Side.Count].constant() != 1 || Other->PerProcess || Side.PerProcess)
    return false;
  const Value First = Flow.asPointer(Earlier[Other->Buffer]),
              Second = Flow.asPointer(Call[Side.Buffer]);
  const TypeMap *A = Flow.typeMap(Earlier[Other->Type]), *B = Flow.typeMap(Call[Side.Type]);
  const Term Distance = Flow.terms().subtract(Second.Amount, First.Amount);
  return A && B && First.isPointer() && Second.isPointer() && First.Id == Second.Id &&
         Distance.isConstant() && A->meets(*B, Distance.Constant);
}

/// Whether the function that starts a receive cancels the request in the same variable.
static bool isCancelledLater(Program &Unit, const MpiCall &Call) {
  const auto HolderOf = [](NodeRef Address) {
    const NodeRef Request = withoutAddress(withoutCasts(Address));
    return variableOf(isA(Request, ir::Node::Element) ? Request->Operand : Request);
  };
  const NodeRef Own = Call.node(Call.Proc->findMade(HandleKind::Request));
  return Own && Call.Chain &&
         any_of(Unit.mpiCallsOf(Call.Chain->Callee), [&](const ir::Outline::Call &Each) {
           const Procedure *Proc = procedureOf(Each.Callee);
           return Proc && Proc->is(Action::Cancel) && Each.At->Arguments.size() == 1 &&
                  HolderOf(Own) && HolderOf(Each.At->Arguments.front()) == HolderOf(Own);
         });
}

void LoanRule::mpiCall(const Query &Flow, const MpiCall &Call) {
  if (Flow.Now.Loans.empty() || Call.Proc->Persistent)
    return;
  SmallVector<const MpiCall *> Started{&Call};
  for (int64_t Index = 0;
       Call.Proc->is(Action::Start) &&
       Index < std::min<int64_t>(Call[Role::Length].constant().value_or(1), budget::Cells);
       ++Index)
    if (const HandleState *Request =
            Flow.Now.find(Flow.handleAt(Call, Call.Proc->find(HandleKind::Request), Index)))
      Started.push_back(Request->Made);
  for (const MpiCall *Using : Started)
    for (const Transfer &Side : Using->Proc->Transfers) {
      if (!isInUse(Flow, *Using, Side) || !Flow.holds(Flow.usesBuffer(*Using, Side)))
        continue;
      ByteRange Used = Flow.bytesOf(*Using, Side);
      bool Writes = Side.Writes && (!Using->Proc->is(Action::Bcast) ||
                                    onSomeRank(Flow, Flow.terms().isTrue(Flow.terms().subtract(
                                                         Flow.communicatorOf(*Using).Rank,
                                                         Flow.identity((*Using)[Role::Root])))));
      for (const Loan &Each : Flow.Now.Loans)
        if ((Writes || Each.Writes) && stands(Flow.Now, Each) &&
            (Flow.overlap(Each.Of, Used) ||
             (Writes && Each.Writes && entriesMeet(Flow, Each, *Using, Side)))) {
          const auto Judged = pedanticWhile(pedantic::sharedBuffer(
              Writes && Each.Writes && Using->Proc->Nonblocking && isCancelledLater(Unit, *Using)));
          return report(Flow, Each,
                        Using == &Call ? argumentAt(Call, Side.Buffer).loc() : Call.loc(),
                        (Writes ? "is written by " : "is read by ") + quoted(*Using));
        }
    }
}

static StringRef fateOfBuffer(Ending How) {
  if (How == Ending::Scope)
    return "goes out of scope";
  return How == Ending::Freed ? "is freed" : "may move in memory";
}

void LoanRule::objectEnds(const Query &Flow, ObjectId Id, Ending How, Location At) {
  if (isTemporary(Flow.object(Id)) || leavesMain(Flow, How) == MainExit::Return ||
      (Flow.isWholeProgram() && How == Ending::Scope && Flow.Now.Mpi == Phase::Finalized))
    return;
  for (const Loan &Each : Flow.Now.Loans)
    if (Each.Of.Object == Id && Each.Of.Bytes != Term(0) && stands(Flow.Now, Each) &&
        !Flow.Now.findHandle(Each.Owner)->Maybe)
      return report(Flow, Each, At, fateOfBuffer(How));
}

} // namespace mpilint
