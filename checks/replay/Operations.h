//===- Operations.h - What is under way between the ranks? ----------------===//
// A call posts operations: MPI_Sendrecv two, MPI_Barrier one. Each stays until
// it is matched and its process has been told.
//===----------------------------------------------------------------------===//
#pragma once

#include "checks/replay/History.h"
#include "checks/replay/Process.h"
#include <map>

namespace mpilint {

struct Operation {
  enum Kind : uint8_t { Send, Receive, Probe, Collective };
  Kind Is = Send;
  int Process = 0;
  const MpiCall *Call = nullptr;
  const Transfer *Side = nullptr;
  const Event *Posted = nullptr;
  Communicator Comm;
  int Peer = AnyProcess;
  std::optional<Term> Tag; ///< Nothing for a wildcard.
  Signature Data;
  Snapshot Contents;
  std::optional<int64_t> Bytes; ///< Of the message that a receive or probe has matched.
  Clock Time;
  unsigned Sequence = 0; ///< Of a collective, on its communicator.
  bool Matched = false, Buffered = false;
  bool Abandoned = false; ///< Its process will not ask about it again.
  /// What a collective leaves in its process's buffer, as pieces at byte offsets.
  std::vector<std::pair<int64_t, Snapshot>> Results;
  /// The communicator, window or file that a collective makes; no name means none.
  std::optional<Communicator> Creates;

  bool isDone() const { return Matched || Buffered; }
  bool isUnmatchedSend() const { return Is == Send && !Matched; }
  bool awaitsMessage() const { return (Is == Receive || Is == Probe) && !Matched; }
  /// That of its process, in its own communicator.
  int rank() const { return static_cast<int>(Comm.Rank.Constant); }
};

/// Operations by id, in the order in which they were posted. They do not move.
class OperationTable {
public:
  unsigned add(Operation New) {
    ById.emplace(NextId, std::move(New));
    return NextId++;
  }
  void erase(unsigned Id) { ById.erase(Id); }

  const Operation *find(unsigned Id) const {
    auto Found = ById.find(Id);
    return Found == ById.end() ? nullptr : &Found->second;
  }
  Operation *find(unsigned Id) { return const_cast<Operation *>(std::as_const(*this).find(Id)); }
  Operation &operator[](unsigned Id) {
    Operation *Found = find(Id);
    assert(Found && "the operation is over");
    return *Found;
  }
  bool isPending(unsigned Id) const {
    const Operation *Found = find(Id);
    return Found && !Found->isDone();
  }
  int64_t size() const { return std::ssize(ById); }
  auto all() { return llvm::make_second_range(ById); }
  auto before(unsigned Id) const {
    return llvm::make_second_range(llvm::make_range(ById.begin(), ById.lower_bound(Id)));
  }
  const std::map<unsigned, Operation> &withIds() const { return ById; }

  /// From now on every message counts as delivered. Collectives are still followed.
  void loseMessages() {
    MessagesLost = OrderLost = true;
    for (Operation &Each : all())
      if (Each.Is != Operation::Collective && !Each.Matched) {
        Each.Matched = true;
        Each.Side = nullptr;
        Each.Contents.clear();
      }
  }
  bool hasLostMessages() const { return MessagesLost; }
  /// The ranks may have synchronised in ways that we did not see.
  void loseOrder() { OrderLost = true; }
  bool hasLostOrder() const { return OrderLost; }

private:
  std::map<unsigned, Operation> ById;
  unsigned NextId = 0;
  bool MessagesLost = false, OrderLost = false;
};

} // namespace mpilint
