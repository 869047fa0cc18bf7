//===- Guards.h - What is known to hold on a path? ------------------------===//
// The conditions that a path has passed, as ranges of sums:
//   if (rank < size - 1)   // rank - size is at most -2
// Answers are sound but incomplete: "unknown" is always allowed.
//===----------------------------------------------------------------------===//
#pragma once

#include "checks/flow/domain/Term.h"
#include "llvm/ADT/SmallVector.h"

namespace mpilint {

struct Guard {
  const Sum *Of = nullptr;
  Range Tested;
  bool Holds = true; ///< False when the sum lies outside the range.
  bool operator==(const Guard &) const = default;
};

class Guards {
public:
  Range rangeOf(TermPool &Pool, Term Value) const;
  std::optional<bool> decide(TermPool &Pool, Term Condition) const;
  /// Whether no guard keeps a value within \p Limit, not even one with an unknown bound.
  bool mayExceed(TermPool &Pool, Term Of, int64_t Limit) const;
  void assume(TermPool &Pool, Term Condition, bool Holds = true);
  /// Whether the latest guard rules out an earlier one.
  bool isContradictory(TermPool &Pool) const;

  /// The marks of the guards that only one of two paths has passed.
  Marks difference(const Guards &Other) const;
  size_t countNotIn(const Guards &Other) const { return notIn(Other).size(); }
  /// Whether the two paths took different sides of a test on rank or size alone.
  bool excludesByRank(TermPool &Pool, const Guards &Other) const;
  Key differenceKey(const Guards &Other) const;
  /// Keeps what holds on either path. What they say about ranks and sizes is never lost, since
  /// a forgotten guard would make a process count look possible.
  void merge(TermPool &Pool, const Guards &Other);

  void dropAbout(Marks Any);

  llvm::ArrayRef<Guard> all() const { return Passed; }

private:
  Range rangeOf(TermPool &Pool, const Atom &One) const;
  Range narrow(const Sum *Of, Range Known) const;
  Range rangeByNeighbours(const Sum *Of) const;
  size_t sharedPrefix(const Guards &Other) const;
  llvm::SmallVector<Guard, 8> notIn(const Guards &Other) const;

  llvm::SmallVector<Guard, 0> Passed;
};

} // namespace mpilint
