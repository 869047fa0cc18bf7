//===- Tally.h - How much of a unit was analysed? -------------------------===//
// A call counts as analysed only if some evaluator reached it.
//===----------------------------------------------------------------------===//
#pragma once

#include "checks/analysis/Analysis.h"
#include "checks/flow/Observer.h"
#include "checks/link/Program.h"

namespace mpilint {

class Tally {
public:
  explicit Tally(Program &Unit) : Unit(Unit) {}

  void add(const Evaluation &Flow);
  /// A gap that concerns the whole of an entry function.
  void addGap(GapKind Kind, FunctionRef Entry) { addGap(Kind, Entry->Loc, Entry); }
  bool hasUnreachedCalls(FunctionRef Definition) const;
  /// Fills in the calls and the gaps.
  void conclude(UnitResult &Result);

private:
  void addGap(GapKind Kind, Location At, FunctionRef Entry);

  Program &Unit;
  llvm::DenseSet<Location> Reached, ReachedAside, Met;
  llvm::SetVector<Location> Imported; ///< The calls that were reached in other units.
  llvm::DenseSet<std::pair<GapKind, Location>> Known;
  std::vector<Gap> Gaps;
};

} // namespace mpilint
