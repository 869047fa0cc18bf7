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
  void access(Evaluator &Flow, const State &Now, const Access &Made) override;
  void mpiCall(Evaluator &Flow, const State &Now, const MpiCall &Call) override;
  void objectEnds(Evaluator &Flow, const State &Now, ObjectId Id, Ending How,
                  clang::SourceLocation At) override;

protected:
  virtual bool concerns(const Loan &Lent) const = 0;

private:
  bool stands(const State &Now, const Loan &Lent) const;
  void report(Evaluator &Flow, const State &Now, const Loan &Lent, clang::SourceLocation At,
              const llvm::Twine &Use);
};

} // namespace mpilint
