//===- Learner.h - What can other units be told about this one? -----------===//
// Watches functions being evaluated and notes which of them wrap one MPI call,
// allocate, abort or begin with a collective, and which members and
// globals only ever hold a rank or a size.
//===----------------------------------------------------------------------===//
#pragma once

#include "checks/flow/Evaluator.h"
#include "llvm/ADT/MapVector.h"

namespace mpilint {

class Learner : public Observer {
public:
  explicit Learner(Program &Unit) : Unit(Unit) {}

  /// Whether evaluating a function that does not reach MPI may still teach us something.
  bool mayLearnFrom(const clang::FunctionDecl &Definition);
  /// Whether a function asks MPI to put a rank or a size in a member or a global.
  bool setsProcessId(const clang::FunctionDecl &Definition);
  /// Lets the rest of this unit rely on what has been seen of its places.
  void assumePlaces(llvm::ArrayRef<const clang::FunctionDecl *> Definitions);
  Facts facts(llvm::ArrayRef<const clang::FunctionDecl *> Definitions);

  void mpiCall(Evaluator &Flow, const State &Now, const MpiCall &Call) override;
  void otherCall(Evaluator &Flow, const State &Now, const CallSite &Site,
                 llvm::ArrayRef<Value> Args) override;
  void stored(Evaluator &Flow, const State &Now, const clang::ValueDecl &Place,
              const Value &Stored) override;
  void forked(Evaluator &Flow, const State &Now, Term Condition) override;
  void finished(Evaluator &Flow, const State &Now, const clang::Stmt *Node) override;
  void aborted(Evaluator &Flow, const State &Now) override;
  void entryDone(Evaluator &Flow) override;

private:
  using Places = llvm::MapVector<const clang::ValueDecl *, std::optional<Holding>>;
  Places places(llvm::ArrayRef<const clang::FunctionDecl *> Definitions);
  std::optional<Holding> holdingOf(Evaluator &Flow, const Value &Stored,
                                   bool ForPlace = false) const;
  std::optional<Wrapper> wrapperOf(Evaluator &Flow, const State &Now) const;
  std::optional<Allocator> allocatorOf(Evaluator &Flow, const State &Now) const;
  std::string callsOf(const clang::FunctionDecl &Definition);

  /// What has been seen of the function now being evaluated.
  struct Observed {
    const MpiCall *Call = nullptr, *FirstCollective = nullptr;
    bool DoesMore = false, HasForked = false, HasCommunicated = false, Returns = false;
    bool AlwaysAllocates = true, StartsMpi = false;
    bool CalledUnseen = false; ///< Before its first communication.
    Summary Agreed;
    uint32_t MayBeTrue = 0, MayBeFalse = 0; ///< Parameters, on the paths that return.
    std::vector<std::pair<const clang::ValueDecl *, Value>> Stores;
    llvm::DenseMap<Key, std::string> Aliases; ///< Members in which a communicator has been put.
  } Entry;

  Program &Unit;
  Places Held;
  llvm::DenseSet<std::pair<const clang::FunctionDecl *, const clang::ValueDecl *>> Explained;
  Facts Summaries;
};

} // namespace mpilint
