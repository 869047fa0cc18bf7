//===- Shares.h - Which items do the ranks' shares cover? -----------------===//
// Collects the ranges that a run computes from `n / size`, at each loop and at
// each call that sends from an array, and lays them side by side:
//   for (i = rank * each; i < (rank + 1) * each; i++)   // 0-33, 33-66, 66-99
// Whatever else a run does with the remainder, or with the end of the last
// share, may be how it handles the rest.
//===----------------------------------------------------------------------===//
#pragma once

#include "checks/flow/Observer.h"
#include <map>
#include <set>

namespace mpilint {

struct ShareFault {
  enum Kind : uint8_t {
    Covered,     ///< No fault: the shares add up to the total, whatever their syntax suggests.
    Dropped,     ///< The shares end before the total does.
    Overlapping, ///< They add up to the total, but Item is in two of them.
    PastTheEnd,  ///< A loop over a share reaches the element Item of a smaller array.
  };
  Kind Is = Dropped;
  int Processes = 0, Rank = 0;
  Split Of;
  Location At; ///< Of the loop or call.
  int64_t Item = 0;
  NodeRef Access;
  Object Array;
  int64_t Length = 0;
};

class ShareLedger {
public:
  void noteStep(const Query &Flow, const Value &Left, const Value &Right, Lineage Result);
  void noteLoop(const Query &Flow, const LoopBounds &Bounds);
  void noteCall(const Query &Flow, const MpiCall &Call);
  void noteOtherCall(const Query &Flow, const CallSite &Site, llvm::ArrayRef<Value> Args);
  std::optional<ShareFault> checkAccess(const Query &Flow, const Access &Made) const;
  /// For a run that has come to its end.
  std::vector<ShareFault> faults(const Totals &Inputs, int Processes) const;

private:
  /// Ranges in bytes of one object, or in trips of one loop.
  struct Pieces {
    std::set<std::pair<int64_t, int64_t>> Ranges;
    int64_t ElementBytes = 1, ObjectBytes = 0;
  };
  /// The loop over a share that a rank has begun last.
  struct ShareLoop {
    Key Frame = 0;
    unsigned Loop = 0;
    Guards Before;
    Location At;
  };

  void noteTransfer(const Query &Flow, const MpiCall &Call, const Transfer &Side);
  std::optional<ShareFault> judge(const Pieces &Laid, const Split &Of, bool MayBeHandled) const;

  std::map<std::tuple<uint8_t, unsigned, ObjectId>, std::pair<Location, Pieces>> Sites;
  llvm::DenseMap<int64_t, ShareLoop> Loops; ///< By rank.
  std::set<uint8_t> Handled;                ///< Splits whose rest may be looked after.
  llvm::SmallVector<Term> Dividends;        ///< Whose remainder has been taken.
  bool UsesRest = false;
};

} // namespace mpilint
