//===- Audience.h - One observer that stands for many ---------------------===//
#pragma once

#include "checks/flow/Observer.h"

namespace mpilint {

class Audience : public Observer {
public:
  enum Topic : uint8_t {
    Effects = 1,   ///< MPI calls, accesses, and the end of objects and handles.
    Reasoning = 2, ///< All else.
    Everything = Effects | Reasoning,
  };

  /// Listeners are told in this order. One that has an \p IsListening is told only while it is
  /// true.
  void add(Observer &Listener, Topic Wanted = Everything, std::function<bool()> IsListening = {}) {
    Seats.push_back({&Listener, Wanted, std::move(IsListening)});
  }
  void remove(const Observer &Listener) {
    llvm::erase_if(Seats, [&](const Seat &Each) { return Each.Listener == &Listener; });
  }

  void mpiCall(const Query &Flow, const MpiCall &Call) override {
    tell(Effects, &Observer::mpiCall, Flow, Call);
  }
  void otherCall(const Query &Flow, const CallSite &Site, llvm::ArrayRef<Value> Args) override {
    tell(Reasoning, &Observer::otherCall, Flow, Site, Args);
  }
  void access(const Query &Flow, const Access &Made) override {
    tell(Effects, &Observer::access, Flow, Made);
  }
  void objectEnds(const Query &Flow, ObjectId Id, Ending How, Location At) override {
    tell(Effects, &Observer::objectEnds, Flow, Id, How, At);
  }
  void handleLost(const Query &Flow, const HandleState &Handle, Ending How, Location At) override {
    tell(Effects, &Observer::handleLost, Flow, Handle, How, At);
  }
  void computed(const Query &Flow, const Instruction &Step, const Value &Left, const Value &Right,
                const Value &Result) override {
    tell(Reasoning, &Observer::computed, Flow, Step, Left, Right, Result);
  }
  void stored(const Query &Flow, VariableRef Place, const Value &Stored) override {
    tell(Reasoning, &Observer::stored, Flow, Place, Stored);
  }
  void usedShare(const Query &Flow, const Value &Left, const Value &Right,
                 Lineage Result) override {
    tell(Reasoning, &Observer::usedShare, Flow, Left, Right, Result);
  }
  void loopBegins(const Query &Flow, const LoopBounds &Bounds) override {
    tell(Reasoning, &Observer::loopBegins, Flow, Bounds);
  }
  void forked(const Query &Flow, Term Condition) override {
    tell(Reasoning, &Observer::forked, Flow, Condition);
  }
  void finished(const Query &Flow, const Instruction *Leaving) override {
    tell(Reasoning, &Observer::finished, Flow, Leaving);
  }
  void aborted(const Query &Flow) override { tell(Reasoning, &Observer::aborted, Flow); }
  void entryDone(const Evaluation &Flow) override { tell(Reasoning, &Observer::entryDone, Flow); }

  /// At most one listener may keep count.
  size_t checkpoint() override {
    size_t Kept = 0;
    for (const Seat &Each : Seats)
      Kept += Each.Listener->checkpoint();
    return Kept;
  }
  void rollBack(size_t Checkpoint) override {
    for (const Seat &Each : Seats)
      Each.Listener->rollBack(Checkpoint);
  }

private:
  struct Seat {
    Observer *Listener;
    Topic Wanted;
    std::function<bool()> IsListening;
  };

  template <typename Event, typename... Details>
  void tell(Topic About, Event Announce, const Details &...What) {
    for (const Seat &Each : Seats)
      if ((Each.Wanted & About) && (!Each.IsListening || Each.IsListening()))
        (Each.Listener->*Announce)(What...);
  }

  std::vector<Seat> Seats;
};

} // namespace mpilint
