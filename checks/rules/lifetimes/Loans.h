//===- Loans.h - Using a buffer that MPI still has ------------------------===//
// The common part of buffer-in-flight and of rma-race's origin buffers. Reading
// a buffer that MPI only reads is legal.
//===----------------------------------------------------------------------===//
#pragma once

#include "checks/rules/support/Rule.h"

namespace mpilint {

class LoanRule : public Rule {
public:
  using Rule::Rule;
  void access(const Query &Flow, const Access &Made) override;
  void mpiCall(const Query &Flow, const MpiCall &Call) override;
  void objectEnds(const Query &Flow, ObjectId Id, Ending How, Location At) override;

protected:
  virtual bool concerns(const Loan &Lent) const = 0;

private:
  bool stands(const State &Now, const Loan &Lent) const;
  void report(const Query &Flow, const Loan &Lent, Location At, const llvm::Twine &Use);
};

} // namespace mpilint
