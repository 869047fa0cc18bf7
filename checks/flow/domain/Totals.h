//===- Totals.h - Amounts that a program shares out -----------------------===//
//   scanf("%d", &n);  int share = (n + size - 1) / size;
// Such an input is an amount of work, so any small number is a fair one. Replay
// first learns of them, and then runs again with a number in their place.
// There a share is a plain number too, so values carry their lineage.
//===----------------------------------------------------------------------===//
#pragma once

#include "checks/flow/domain/Value.h"
#include "checks/ir/Code.h"
#include "llvm/ADT/MapVector.h"

namespace mpilint {

/// A division of a known total among all processes, or all but one.
struct Split {
  NodeRef Division;
  int64_t Total = 0, Parts = 0;

  int64_t share() const { return Total / Parts; }
  int64_t rest() const { return Total % Parts; }
};

struct Totals {
  /// By the name of the symbol: the first division of it by the process count.
  llvm::MapVector<Key, NodeRef> Divided;
  std::optional<int64_t> Chosen;
  std::vector<Split> Splits; ///< Of the current replay.

  std::optional<int64_t> valueOf(Key Name) const {
    return Chosen && Divided.contains(Name) ? Chosen : std::nullopt;
  }
  const Split &splitOf(Lineage From) const { return Splits[From.Split - 1]; }
  /// The lineage of an instruction's result, in a run with this many processes.
  Lineage derive(const Instruction &Step, const Value &Left, const Value &Right, Term Processes);

private:
  uint8_t numberOf(Split Made);
};

} // namespace mpilint
