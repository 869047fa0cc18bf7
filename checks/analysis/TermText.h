//===- TermText.h - Terms as people read them -----------------------------===//
// Symbols are named in the order in which they are first shown:
//   8*size + 4*(u1 / size)   // u1: Opaque, Supplied, from 0 to 255
// Nothing here makes a term, so showing one cannot change an analysis.
//===----------------------------------------------------------------------===//
#pragma once

#include "checks/flow/Query.h"
#include "llvm/ADT/SetVector.h"

namespace mpilint {

/// For the terms of one evaluation.
class TermText {
public:
  explicit TermText(const Evaluation &Flow) : Flow(Flow) {}

  std::string text(Term Whole);
  /// "rank - size <= -2"
  std::string text(const Guard &Passed);
  /// A line for each symbol shown since the last call, other than the rank and size of the world.
  std::vector<std::string> takeLegend();

private:
  /// In parentheses, unless it is a single word.
  std::string operand(Term Whole);
  std::string text(const Atom &One);
  std::string symbol(const Atom &One);
  std::string test(Term Value, Range Tested, bool Holds);
  std::string meaningOf(const Atom &One) const;

  Evaluation Flow;
  llvm::DenseMap<Key, unsigned> Unknowns, Counters, Communicators;
  llvm::SetVector<const Atom *> Unexplained;
};

} // namespace mpilint
