//===- Replay.h - What happens when the ranks meet? -----------------------===//
// Runs one evaluator state per rank, with numbers for rank and size, under the
// standard's rules: order between a pair, no buffering of standard sends, and
// collectives that synchronise. Inputs are decided once for all ranks, both
// ways. Where the next communication cannot be known, replay stops at a gap.
//===----------------------------------------------------------------------===//
#pragma once

#include "checks/flow/Evaluator.h"
#include "checks/replay/Fault.h"
#include "checks/replay/OwnDecisions.h"
#include "checks/replay/Shares.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Support/raw_ostream.h"

namespace mpilint {

/// Watches the symbolic evaluation of a function to learn whether, and how, to replay it.
class ReplayPlan : public Observer {
public:
  void forked(const Query &Flow, Term Condition) override;
  void mpiCall(const Query &Flow, const MpiCall &Call) override;

  /// Whether the ranks can disagree.
  bool isWanted(const Evaluator &Flow) const;
  /// The process counts to try, smallest first; none if all that are allowed are too large.
  llvm::SmallVector<int> counts(const Evaluator &Flow) const;
  /// Large counts that guards name, for code that the smaller ones do not reach.
  llvm::SmallVector<int> largeCounts(const Evaluator &Flow) const;
  bool leavesCallsOut(const Evaluator &Flow) const;
  /// After replay: whether only counts that are too large for it lead to some call.
  bool needsMoreRanks(const Evaluator &Flow) const;
  Key communicator(Evaluator &Flow) const;

  /// Whether each rank decides a frame's current branch by its own data.
  bool isDecidedApart(const Frame &Top) const { return Apart.decides(Top); }

  bool Sends = false, Receives = false;
  bool PollsWindows = false; ///< It calls MPI_Win_sync, as a loop that waits for an update does.

private:
  void noteRanks(Term Dependent);

  OwnDecisions Apart;
  Key Focus = 0, Used = 0;
  bool RanksDiffer = false, Communicates = false, SendsMessages = false, MakesCommunicator = false;
  llvm::SmallSetVector<int64_t, 8> Named, NamedSizes;
  llvm::DenseMap<Location, int64_t> UnderSizeGuards; ///< With the least count.
};

struct ReplayResult {
  std::vector<Fault> Faults;
  std::vector<ShareFault> ShareFaults;
  bool OutOfBudget = false;
  bool IsComplete = false; ///< Some run has come to its end, and none has a gap.
};

/// The evaluator's observer sees each rank's steps as well. If there is a \p Trace, each run is
/// told there, for people to read.
ReplayResult replay(Evaluator &Flow, const ReplayPlan &Plan, int Processes, int64_t Steps,
                    llvm::raw_ostream *Trace);

} // namespace mpilint
