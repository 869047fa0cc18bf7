//===- World.h - All ranks of one run, and what is between them -----------===//
// A world is copied wherever a run could go two ways. Each group of members
// below is defined in the file that heads it.
//===----------------------------------------------------------------------===//
#pragma once

#include "checks/ir/Budgets.h"
#include "checks/replay/Replay.h"
#include <bitset>

namespace mpilint {

/// For each process, how many of its calls are known to have happened.
using Clock = llvm::SmallVector<uint32_t, 4>;
using ProcessSet = std::bitset<budget::Ranks>;
inline constexpr int AnyProcess = -1;
inline constexpr Traits Communicating = Messages | Collectives | Finalizes;

/// One entry of a run's history; runs share their past.
struct Event {
  const Event *Earlier = nullptr;
  int Process = 0;
  const MpiCall *Call = nullptr;
  const Event *Sent = nullptr, *Received = nullptr; ///< Set if the entry is a delivery.
};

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
};
using OperationIds = llvm::SmallVector<unsigned, 2>;

struct Process {
  enum Stage : uint8_t { Running, Blocked, Parked, Finished };
  State S;
  Stage Is = Running;
  const MpiCall *Call = nullptr; ///< The one that it is blocked in.
  OperationIds Awaits;
  llvm::DenseMap<HandleId, OperationIds> Requests;
  llvm::DenseMap<Key, unsigned> Collectives;
  /// Each persistent collective is matched apart from the others, under a name of its own.
  llvm::DenseMap<const MpiCall *, Communicator> PersistentCollectives;
  llvm::DenseMap<const MpiCall *, const MpiCall *> Starts; ///< The last of each persistent request.
  llvm::DenseMap<Key, std::pair<unsigned, bool>>
      Visits; ///< To undecided branches; the first outcome.
  std::optional<Operation> Probed;
  llvm::DenseMap<Key, std::shared_ptr<const State>> EarlierTrips; ///< Of long loops.
  Clock Time;
  unsigned Polls = 0; ///< Tests that have failed since anything last happened.
  /// Where a lock is held, and whether exclusively.
  std::map<std::pair<Key, int>, bool> Locks;
  llvm::DenseMap<Key, Members> Targets, Origins; ///< Of start and post, by window.
};

/// How the ranks have gone at one execution of a branch.
struct Choice {
  Term Condition;
  const clang::Stmt *Node = nullptr;
  ProcessSet Holds, Fails;
  bool Guessed = false, SameTerm = true;
  bool Shifted = false; ///< The ranks compare one argument with different numbers.
  Traits Skips = 0;     ///< What the side not taken involves.
  Traits Controls = 0;
  bool MayBeRank =
      false; ///< It steers messages by a value that a caller may have made from the rank.
  unsigned Order = 0;
};

struct WindowMemory {
  ByteRange Bytes;
  std::optional<int64_t> Unit;
};

struct WindowAccess {
  Key Window = 0;
  int Origin = 0, Target = 0;
  int64_t Begin = 0, End = 0;
  bool Writes = false;
  bool IsAtomic = false;
  std::optional<bool> Lock; ///< Whether the lock held, if any, is exclusive.
  const MpiCall *Call = nullptr;
  clang::SourceLocation Loc;
  bool IsRemote = false;
  std::optional<uint32_t> DoneAt; ///< On the origin's clock.
};

class World;

/// What the runs at one process count have in common.
struct Exploration {
  Evaluator &Flow;
  const ReplayPlan &Plan;
  std::deque<Event> History;
  std::vector<World> Pending;
  llvm::DenseSet<Key> Covered, AbortingSides;
  llvm::DenseSet<Key> Meetings; ///< Collectives at which some run had all ranks in step.
  std::vector<Fault> Faults;
  unsigned Matches = 0; ///< Other wildcard matches queued so far.
  bool SomeRunSucceeds = false;
};

class World {
public:
  // World.cpp: scheduling.
  World(Exploration &Shared, Key Communicator, int Count);
  void run();
  /// False once the run rests on a guess that a caller or unseen code may rule out.
  bool isTrustworthy() const { return !HasGuessed && !flow().HasUnseenCheck; }

  // OneSided.cpp
  void noteLocalAccess(const State &S, const Access &Made);

private:
  Evaluator &flow() const { return Shared->Flow; }
  int size() const { return static_cast<int>(Processes.size()); }
  bool progress();
  bool releaseParked();
  void stop() { Ended = true; }
  void stop(GapKind Why);
  /// Records a gap at the place of the rank that is running.
  void noteGap(GapKind Why) const;
  void noteMeeting(const MpiCall &Call) const;
  void aborted(int Rank);

  // Stepping.cpp: running one rank until it has to wait.
  void advance(int Rank);
  void stepCall(int Rank);
  void stepLoopBack(int Rank);
  void stepOver(int Rank, unsigned End);
  void skipTrips(Process &Rank, int64_t Count);

  // Choices.cpp: branches that the ranks' values do not decide.
  void stepBranch(int Rank);
  bool choose(int Rank, Term Condition, const Choice &Before);
  void takeBranch(int Rank, Term Condition, bool Holds, bool Guessed);
  /// Whether a guess may have made up a fault in calls of these kinds.
  bool isDoubtful(Traits Concerned) const;
  const clang::Stmt *divergence(int A, int B) const;

  // Posting.cpp: beginning and ending MPI calls.
  void begin(int Rank, const MpiCall &Call);
  std::optional<OperationIds> post(int Rank, const MpiCall &Call);
  unsigned add(Operation New);
  unsigned postCollective(int Rank, const MpiCall &Call, const Communicator &Comm);
  bool startRequests(int Rank, const MpiCall &Call);
  /// Ends the call if it can; a test also if \p Force is set.
  bool resume(int Rank, bool Force = false);
  bool resumeCompletion(int Rank, bool Force);
  void finish(int Rank, const MpiCall &Call);
  void deliver(int Rank, unsigned Id, const Value &Status);
  void loseMessages(GapKind Why = GapKind::UnknownMessage);
  Signature signatureOf(const State &S, const MpiCall &Call, const Transfer &Side, int Peer);
  Snapshot contentsOf(const State &S, const Value &Buffer, const Signature &Data);

  // Messages.cpp: matching sends and receives.
  bool postMessage(int Rank, const MpiCall &Call, Operation::Kind Is, OperationIds &Into);
  bool fits(const Operation &Send, const Operation &Receive);
  llvm::SmallVector<unsigned> candidates(unsigned Receive);
  bool matchMessages();
  bool matchWildcard();
  void match(unsigned SendId, unsigned ReceiveId);

  // Collectives.cpp
  void joinCollective(unsigned Id);
  bool agree(const Operation &A, const Operation &B);
  void moveData(llvm::ArrayRef<Operation *> All);
  void reduceData(llvm::ArrayRef<Operation *> All);
  // Communicators.cpp
  void makeCommunicators(llvm::ArrayRef<Operation *> All);
  std::optional<Members> membersFor(llvm::ArrayRef<Operation *> All, const Operation &Own,
                                    std::optional<Grid> &Topology);
  void setCommunicator(State &S, const MpiCall &Call, int Position, const Communicator &Made);
  Communicator communicatorFor(int Rank, Key Name, Members Group);

  // OneSided.cpp
  void exposeWindow(int Rank, const MpiCall &Call, Key Window);
  void postWindowCall(int Rank, const MpiCall &Call, const Communicator &Window,
                      OperationIds &Into);
  void accessTarget(int Rank, const MpiCall &Call, const Communicator &Window, int Target);
  void accessOwnMemory(int Rank, ByteRange Bytes, bool Writes, const MpiCall *Call,
                       clang::SourceLocation Loc);
  void record(const WindowAccess &New);
  void completeAccesses(int Rank, llvm::function_ref<bool(const WindowAccess &)> Which);

  // Diagnosis.cpp: why has nothing more happened?
  void diagnose();
  void checkLeftovers();
  std::optional<Fault> explainHang();
  const Operation *blocker(int Rank) const;
  bool mayBeCallers(const Fault &Hang) const;
  Members awaitedBy(const Operation &Waiting) const;
  bool isOver(int Rank) const;
  Stand standOf(int Rank) const;
  Stand standOf(const Operation &Of) const;
  /// Nothing if a guess or unseen code may be to blame.
  std::optional<Fault> describe(Fault Found) const;
  void report(Fault Found);
  Timeline timeline(const Fault &Found) const;

  Exploration *Shared;
  std::vector<Process> Processes;
  std::map<unsigned, Operation> Operations;
  unsigned NextOperation = 0, ChoicesMade = 0;
  Guards Inputs;
  llvm::DenseMap<Key, Choice> Choices;
  Key LastGuess = 0;
  llvm::SmallVector<Key> InStep; ///< Each state's Blind when all ranks last met.
  const Event *Latest = nullptr;
  int Current = 0;
  std::map<std::pair<Key, int>, WindowMemory> Windows;
  std::vector<WindowAccess> Accesses;
  std::optional<Stand> Wildcard;
  std::optional<Fault> WithoutBuffering;
  /// In a library, a send of that hang which has yet to be received within the function.
  const Event *Unreceived = nullptr;
  Traits Doubts = 0;
  bool Ended = false, HasGuessed = false;
  bool IsDetour = false;     ///< It only tries the other side of a guess.
  bool MessagesLost = false; ///< Messages are no longer followed; collectives still are.
  bool OrderLost = false;    ///< The ranks may have synchronised in ways that we did not see.
};

} // namespace mpilint
