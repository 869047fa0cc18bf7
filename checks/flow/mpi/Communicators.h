//===- Communicators.h - What are the rank and the size in this communicator? ===//
#pragma once

#include "checks/flow/Component.h"

namespace mpilint {

class CommunicatorModel : Component {
public:
  using Component::Component;

  Communicator communicator(const State &S, const Value &Handle);
  /// That of the call's communicator, window or file.
  Communicator communicatorOf(const State &S, const MpiCall &Call);
  Value namedCommunicator(llvm::StringRef Name);
  std::string nameOf(Key Comm) const { return Names.lookup(Comm); }
  Value valueOf(const State &S, const Holding &Held);
  Value processId(const State &S, const Value &Handle, Holding::Kind Which);
  /// The program asks it about a remote group, which only an intercommunicator has.
  void noteIntercommunicator(Key Comm) { Intercommunicators.insert(Comm); }

private:
  llvm::DenseMap<Key, std::string> Names;
  llvm::DenseSet<Key> Intercommunicators;
};

} // namespace mpilint
