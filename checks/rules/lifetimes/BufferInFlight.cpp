//===- BufferInFlight.cpp - Buffers of pending requests -------------------===//
//   MPI_Isend(halo, ..., &req);  halo[0] = 0;  MPI_Wait(&req, ...);
//===----------------------------------------------------------------------===//
#include "checks/rules/lifetimes/Loans.h"

using namespace llvm;

namespace mpilint {
namespace {

class BufferInFlightRule : public LoanRule {
public:
  using LoanRule::LoanRule;

private:
  bool concerns(const Loan &Lent) const override {
    return !Lent.Call->Proc->isOneSided() && !Lent.isWindowMemory();
  }
};

} // namespace

MPILINT_RULE(BufferInFlight)

} // namespace mpilint
