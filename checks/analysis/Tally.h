//===- Tally.h - How much of a unit was analysed? -------------------------===//
// A call counts as analysed only if some evaluator reached it.
//===----------------------------------------------------------------------===//
#pragma once

#include "checks/frontend/clang/Definitions.h"
#include "checks/flow/Evaluator.h"
#include "checks/analysis/Analysis.h"

namespace mpilint {

class Tally {
public:
  explicit Tally(Program &Unit) : Unit(Unit) {}

  void add(const Evaluator &Flow);
  /// A gap that concerns the whole of an entry function.
  void addGap(GapKind Kind, const clang::FunctionDecl &Entry) {
    addGap(Kind, Entry.getLocation(), Entry);
  }
  bool hasUnreachedCalls(const clang::FunctionDecl &Definition) const;
  /// Fills in the calls and the gaps.
  void conclude(const Definitions &Defined, UnitResult &Result);

private:
  void addGap(GapKind Kind, clang::SourceLocation At, const clang::FunctionDecl &Entry);

  Program &Unit;
  llvm::DenseSet<clang::SourceLocation> Reached, ReachedAside, Met;
  llvm::DenseSet<std::pair<GapKind, clang::SourceLocation>> Known;
  std::vector<Gap> Gaps;
};

} // namespace mpilint
