//===- History.h - What has happened in a run so far? ---------------------===//
// A list of calls and deliveries, latest first. Runs share their common past.
//===----------------------------------------------------------------------===//
#pragma once

#include "checks/replay/Fault.h"
#include <deque>

namespace mpilint {

struct Event {
  const Event *Earlier = nullptr;
  int Process = 0;
  const MpiCall *Call = nullptr;
  const Event *Sent = nullptr, *Received = nullptr; ///< Set if the entry is a delivery.
};

class History {
public:
  /// \p Store has to outlive this and all its copies.
  explicit History(std::deque<Event> &Store) : Store(&Store) {}

  void noteCall(int Rank, const MpiCall &Call) { append({.Process = Rank, .Call = &Call}); }
  void noteDelivery(const Event *Sent, const Event *Received) {
    append({.Sent = Sent, .Received = Received});
  }
  const Event *latest() const { return Latest; }
  /// The last steps of each rank on the way to a fault.
  Timeline timeline(const Fault &Found) const;

private:
  void append(Event New) {
    New.Earlier = Latest;
    Latest = &Store->emplace_back(New);
  }

  std::deque<Event> *Store;
  const Event *Latest = nullptr;
};

} // namespace mpilint
