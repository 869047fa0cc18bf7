//===- RequestTable.h - Which operations does a request stand for? --------===//
#pragma once

#include "checks/replay/Process.h"

namespace mpilint {

class RequestTable {
public:
  void assign(int Rank, HandleId Request, const OperationIds &Posted) {
    Active[{Rank, Request}] = Posted;
  }
  void complete(int Rank, HandleId Request) { Active.erase({Rank, Request}); }
  bool isActive(int Rank, HandleId Request) const { return Active.contains({Rank, Request}); }
  OperationIds operationsOf(int Rank, HandleId Request) const {
    return Active.lookup({Rank, Request});
  }

  // A persistent request goes by the call that made it, which belongs to one rank.

  void noteStart(const MpiCall &Made, const MpiCall &Start) { Starts[&Made] = &Start; }
  /// Null if there was none.
  const MpiCall *lastStart(const MpiCall &Made) const { return Starts.lookup(&Made); }
  /// Each persistent collective is matched apart from the others, under a name of its own.
  void setChannel(const MpiCall &Made, const Communicator &Own) { Channels[&Made] = Own; }
  const Communicator *channelOf(const MpiCall &Made) const {
    auto Found = Channels.find(&Made);
    return Found == Channels.end() ? nullptr : &Found->second;
  }

private:
  llvm::DenseMap<std::pair<int, HandleId>, OperationIds> Active;
  llvm::DenseMap<const MpiCall *, const MpiCall *> Starts;
  llvm::DenseMap<const MpiCall *, Communicator> Channels;
};

} // namespace mpilint
