//===- KnownReals.h - Reals that follow from known integers ---------------===//
//   int side = sqrt(size), share = ceil((double)n / size);
// A real stays a symbol, and this keeps its value beside it. Only short chains
// that start from an integer are followed, so a program's numerics stay unknown.
//===----------------------------------------------------------------------===//
#pragma once

#include "checks/flow/domain/Value.h"

namespace mpilint {

class KnownReals {
public:
  void noteLiteral(Term Name, double Amount) { Known[Name.key()] = {Amount, std::nullopt}; }
  /// The result of \p Compute, if both operands are known and one comes from an integer.
  std::optional<double> compute(const Value &Left, const Value &Right,
                                llvm::function_ref<double(double, double)> Compute) const;
  /// Gives \p Name to what compute has made of these operands.
  void note(Term Name, double Amount, const Value &Left, const Value &Right);
  std::optional<double> valueOf(const Value &Real) const;

private:
  struct Entry {
    double Amount = 0;
    std::optional<unsigned> Steps; ///< From an integer; nothing for a literal.
  };
  std::optional<Entry> find(const Value &Real) const;

  llvm::DenseMap<Key, Entry> Known;
};

} // namespace mpilint
