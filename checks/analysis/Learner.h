//===- Learner.h - What can other units be told about this one? -----------===//
// Watches functions being evaluated and notes which of them wrap one MPI call,
// allocate, abort or begin with a collective, and which members and
// globals only ever hold a rank or a size.
//===----------------------------------------------------------------------===//
#pragma once

#include "checks/flow/Observer.h"
#include "checks/link/Program.h"
#include "llvm/ADT/MapVector.h"

namespace mpilint {

class Learner : public Observer {
public:
  explicit Learner(Program &Unit) : Unit(Unit) {}

  /// Whether evaluating a function that does not reach MPI may still teach us something.
  bool mayLearnFrom(FunctionRef Definition);
  /// Whether a function asks MPI to put a rank or a size in a member or a global.
  bool setsProcessId(FunctionRef Definition);
  /// Lets the rest of this unit rely on what has been seen of its places.
  void assumePlaces(llvm::ArrayRef<FunctionRef> Definitions);
  Facts facts(llvm::ArrayRef<FunctionRef> Definitions);

  void mpiCall(const Query &Flow, const MpiCall &Call) override;
  void otherCall(const Query &Flow, const CallSite &Site, llvm::ArrayRef<Value> Args) override;
  void stored(const Query &Flow, VariableRef Place, const Value &Stored) override;
  void forked(const Query &Flow, Term Condition) override;
  void finished(const Query &Flow, const Instruction *Leaving) override;
  void aborted(const Query &Flow) override;
  void entryDone(const Evaluation &Flow) override;

private:
  void noteReceivedMembers(const MpiCall &Call);
  using Places = llvm::MapVector<VariableRef, std::optional<Holding>>;
  Places places(llvm::ArrayRef<FunctionRef> Definitions);
  std::optional<Holding> holdingOf(const Evaluation &Flow, const Value &Stored,
                                   bool ForPlace = false) const;
  std::optional<Wrapper> wrapperOf(const Query &Flow) const;
  std::optional<Allocator> allocatorOf(const Query &Flow) const;
  std::string callsOf(FunctionRef Definition);

  /// What has been seen of the function now being evaluated.
  struct Observed {
    const MpiCall *Call = nullptr, *FirstCollective = nullptr;
    bool DoesMore = false, HasForked = false, HasCommunicated = false, Returns = false;
    bool AlwaysAllocates = true, StartsMpi = false;
    bool CalledUnseen = false; ///< Before its first communication.
    Summary Agreed;
    uint32_t MayBeTrue = 0, MayBeFalse = 0; ///< Parameters, on the paths that return.
    std::vector<std::pair<VariableRef, Value>> Stores;
    llvm::DenseMap<Key, std::string> Aliases; ///< Members in which a communicator has been put.
  } Entry;

  Program &Unit;
  Places Held;
  llvm::DenseSet<std::pair<FunctionRef, VariableRef>> Explained;
  Facts Summaries;
};

} // namespace mpilint
