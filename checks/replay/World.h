//===- World.h - All ranks of one run, and what is between them -----------===//
// A world is copied wherever a run could go two ways. It only holds its parts
// together, each of which has one job. No part points to another, or to the
// world: one that needs the rest is handed the world that it belongs to.
//===----------------------------------------------------------------------===//
#pragma once

#include "checks/replay/Choices.h"
#include "checks/replay/Collectives.h"
#include "checks/replay/Diagnosis.h"
#include "checks/replay/Exceptions.h"
#include "checks/replay/LongLoops.h"
#include "checks/replay/Messages.h"
#include "checks/replay/OneSided.h"
#include "checks/replay/Replay.h"
#include "checks/replay/RequestTable.h"
#include "checks/replay/Trace.h"
#include "checks/replay/WindowAccesses.h"
#include <list>

namespace mpilint {

/// What the runs at one process count have in common.
struct Exploration {
  Evaluator &Flow;
  const ReplayPlan &Plan;
  std::deque<Event> Events;
  std::list<World> Pending;
  llvm::DenseSet<Key> TakenSides, AbortingSides; ///< Of undecided branches.
  llvm::DenseSet<Key> Meetings; ///< Collectives at which some run had all ranks in step.
  std::vector<Fault> Faults;
  std::vector<ShareFault> ShareFaults;
  unsigned Matches = 0; ///< Other wildcard matches queued so far.
  bool SomeRunSucceeds = false;
  bool HasGap = false; ///< Some run, other than a detour, was not followed in full.
};

class World {
public:
  World(Exploration &Shared, Key Communicator, int Count, llvm::raw_ostream *TraceTo);
  /// Queues a copy, which runs later.
  World &fork();

  int size() const { return static_cast<int>(Processes.size()); }
  llvm::MutableArrayRef<Process> processes() { return Processes; }
  llvm::ArrayRef<Process> processes() const { return Processes; }
  Process &operator[](int Rank) { return processes()[Rank]; }
  const Process &operator[](int Rank) const { return processes()[Rank]; }
  /// The rank whose turn it is, and at whose place a gap lies.
  int current() const { return Current; }
  void turnTo(int Rank) { Current = Rank; }

  /// Adds an operation, at its process's time and at the latest event.
  unsigned post(Operation New);
  void loseMessages(GapKind Why = GapKind::UnknownMessage);
  void noteGap(GapKind Why);
  /// Notes that a call has been held against other ranks'.
  void noteMeeting(const MpiCall &Call) const;

  /// \p Why is for the trace.
  void stop(const llvm::Twine &Why);
  void stop(GapKind Why);
  void stopAtBudget() { stop("the budget is spent"); }
  bool hasEnded() const { return Ended; }
  /// False if the run rests on a guess, which a caller or unseen code may rule out.
  bool isCertain() const { return !Branches.hasGuessed() && !Flow.Skipping.hasCheckedSize(); }

  Exploration &Shared;
  Evaluator &Flow;
  Guards Inputs; ///< What all ranks have assumed so far.

  History Past;
  OperationTable Operations;
  RequestTable Requests;
  BranchChooser Branches;
  LongLoops Loops;
  Exceptions Throws;
  MessageMatcher Mail;
  CollectiveMatcher Meetings;
  WindowCalls OneSided;
  WindowAccesses Windows;
  ShareLedger Shares;
  Diagnosis Verdict;
  RunTrace Trace;

private:
  void recordGap(GapKind Why) const;

  std::vector<Process> Processes;
  int Current = 0;
  bool Ended = false;
};

} // namespace mpilint
