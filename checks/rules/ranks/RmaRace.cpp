//===- RmaRace.cpp - One-sided accesses that nothing orders ---------------===//
// Origin buffers are judged on one rank; window memory takes a replay.
//===----------------------------------------------------------------------===//
#include "checks/rules/lifetimes/Loans.h"
#include "checks/rules/support/Faults.h"

using namespace llvm;

namespace mpilint {
namespace {

class RmaRaceRule : public LoanRule {
public:
  using LoanRule::LoanRule;

  void fault(const Fault &Found) override {
    if (Found.Is == Fault::Conflict)
      explain(warn(Found.Here.Loc, headline(Found)), Found);
  }

private:
  bool concerns(const Loan &Lent) const override { return Lent.Call->Proc->isOneSided(); }
};

} // namespace

MPILINT_RULE(RmaRace)

} // namespace mpilint
