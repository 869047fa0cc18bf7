//===- Deadlock.cpp - Ranks that wait for ever ----------------------------===//
#include "checks/rules/support/Faults.h"

using namespace llvm;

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
                     say("{0}{1}", headline(Found),
                         Found.HiddenByBuffering
                             ? "; this stays hidden only while the library buffers the message"
                             : "")),
                Found);
    Warning.pedanticIf(pedantic::bufferedSend(Found.HiddenByBuffering, Found.Processes));
    if (Fix Swap = Found.Is == Fault::Cycle ? asSendrecv(*Found.Here.Call) : Fix(); !Swap.empty())
      Warning.note(Found.Here.Loc, "MPI_Sendrecv does both at once", Swap);
  }

private:
  Fix asSendrecv(const MpiCall &Call) {
    bool IsBlockingSend = Call.Proc->is(Action::Send, Action::Ssend) && !Call.Proc->Nonblocking &&
                          !Call.Proc->Persistent;
    return IsBlockingSend && procedureOf(Call.Site->Callee) == Call.Proc && Call.Chain
               ? Language.joinAsSendrecv(Call.Chain->Callee, Call.Site->Node)
               : Fix();
  }
};

} // namespace

MPILINT_RULE(Deadlock)

} // namespace mpilint
