//===- Evaluator.h - What are values, buffers and handles at this point? --===//
// One abstract evaluator serves every check. run() explores a function with a
// symbolic rank and size; replay drives the same steps with numbers for them.
// An evaluator lives for one entry function; its terms and calls die with it.
// Each group of members below is defined in the file that heads it.
//===----------------------------------------------------------------------===//
#pragma once

#include "checks/flow/engine/Coverage.h"
#include "checks/flow/Observer.h"
#include "checks/link/Program.h"
#include "checks/flow/domain/Witness.h"
#include <map>

namespace mpilint {

class Evaluator {
public:
  Evaluator(Program &Unit, const clang::FunctionDecl &Entry, const ProcessCounts &Counts,
            Observer &Watcher);

  // Explore.cpp: following all paths.
  void run();
  State initialState();
  /// Paths that wait, by the position of their next instruction.
  using Frontier = std::map<unsigned, Paths>;
  /// Advances the paths that wait from \p Begin to \p End until all have left that range.
  void explore(Frontier &Waiting, unsigned Begin, unsigned End);
  /// Executes the current instruction, a call, to its return.
  void call(Paths &Here);
  /// The truth of the current instruction's condition.
  Term condition(const State &S);
  /// Narrows a path to one side of the current instruction, a branch.
  void take(State &S, Term Condition, bool Holds);

  // Loops.cpp
  /// For a path at a loop's head: how many trips are still to come.
  std::optional<int64_t> tripsLeft(const State &S, const Loop &Around);
  /// Forgets the registers that a loop assigns, other than its counter.
  void forgetAssigned(State &S, const Loop &Around);

  // Merge.cpp: joining paths.
  State mergeAll(Paths &&Many);
  void merge(State &Into, const State &Other);

  // Step.cpp: instructions that do not branch or call.
  /// False if the path ends.
  bool execute(State &S);
  Value unknown(Shape Type, Key Name, Marks From);
  /// A term that is equal for equal values of any kind.
  Term identity(const State &S, const Value &Of);
  Value asPointer(Value Address);

  // Arithmetic.cpp
  Value binary(State &S, const Instruction &Step, const Value &Left, const Value &Right);
  Value convert(State &S, const Instruction &Step, const Value &Operand);
  Range rangeOf(const State &S, Term Of) { return S.Path.rangeOf(Pool, Of); }
  /// Whether no guard keeps a value within \p Limit, not even one with an unknown bound.
  bool mayExceed(const State &S, Term Of, int64_t Limit);
  bool holds(const State &S, Term Condition) { return S.Path.decide(Pool, Condition) == true; }

  // Objects.cpp: reading, writing and forgetting memory.
  const Object &object(ObjectId Id) const { return Objects[Id]; }
  Value create(State &S, Object Made, std::optional<Term> Extent);
  std::optional<Term> extentOf(const State &S, ObjectId Id);
  /// Reads without side effects.
  Value peek(const State &S, const Value &Address, Shape Type,
             const clang::ValueDecl *Place = nullptr);
  Value element(const State &S, const Value &Array, int64_t Index, Shape Type);
  /// The first \p Count elements of an array argument, if all are constants.
  std::optional<llvm::SmallVector<int64_t>> constants(const State &S, const MpiCall &Call,
                                                      int Position, std::optional<int64_t> Count);
  /// The type that an argument points to.
  Shape pointeeOf(const MpiCall &Call, int Position);
  Value load(State &S, const Value &Address, Shape Type, const clang::ValueDecl *Place = nullptr);
  void store(State &S, const Value &Address, int64_t Bytes, const Value &Stored);
  Value advance(const Value &Address, Term Bytes);
  Snapshot snapshot(const State &S, const Value &Address, int64_t Bytes);
  void restore(State &S, const Value &Address, const Snapshot &Contents);
  void forget(State &S, const Value &Address, std::optional<Term> Bytes, Term Name);
  /// Hands a value to code that we cannot see.
  void escape(State &S, const Value &Given, bool MayWrite);
  void forgetOutside(State &S, bool Statics);
  /// Unseen code runs that may communicate.
  void noteUnseenCall(State &S, Key Code);
  void announce(State &S, const Value &Address, std::optional<Term> Bytes, bool Writes,
                const clang::Stmt *Node);
  void endObject(State &S, ObjectId Id, Ending How, clang::SourceLocation At);
  /// Whether two spans are sure to share a byte.
  bool overlap(const State &S, const ByteRange &A, const ByteRange &B);

  // Calls.cpp: entering functions, and calling those that we cannot see.
  const clang::FunctionDecl *calleeOf(const State &S, const CallSite &Site);
  /// Null unless the current call is MPI's, directly or through a known wrapper.
  const MpiCall *asMpiCall(const State &S, const clang::FunctionDecl *Callee);
  const Code *codeToEnter(const State &S, const clang::FunctionDecl *Callee);
  void enter(State &S, const Code &Callee);
  void leave(State &S);
  /// False if the callee does not return.
  bool callWithoutEntering(State &S, const clang::FunctionDecl *Callee);

  // MpiEffects.cpp: what a call does to its own process.
  /// False if the path ends.
  bool perform(State &S, const MpiCall &Call);
  Communicator communicator(const State &S, const Value &Handle);
  /// That of the call's communicator, window or file.
  Communicator communicatorOf(const State &S, const MpiCall &Call);
  Value namedCommunicator(llvm::StringRef Name);
  Value valueOf(const State &S, const Holding &Held);
  Value processId(const State &S, const Value &Handle, Holding::Kind Which);
  /// Stores a result through the argument at \p Position.
  void output(State &S, const MpiCall &Call, int Position, const Value &Result, int64_t Index = 0);
  /// The handle at \p Position, whether it is passed by value or by address.
  Value handleAt(const State &S, const MpiCall &Call, int Position, int64_t Index = 0);

  // Buffers.cpp: which bytes a call uses.
  /// True where the calling process uses the buffer, which for some is only at the root.
  Term usesBuffer(const State &S, const MpiCall &Call, const Transfer &Side);
  /// The number of elements, over all processes' shares.
  std::optional<Term> elementsOf(const State &S, const MpiCall &Call, const Transfer &Side);
  ByteRange spanOf(const State &S, const MpiCall &Call, const Transfer &Side);

  // Datatypes.cpp
  const TypeMap *typeMap(const State &S, const Value &Datatype);

  // Requests.cpp
  void complete(State &S, HandleState &Request, const MpiCall &By);
  /// The calls that made handles which some path has completed, freed or passed on.
  llvm::DenseSet<const CallSite *> Released;
  /// The calls that have put requests in each object.
  llvm::DenseMap<ObjectId, llvm::SmallSetVector<const CallSite *, 2>> RequestsIn;

  // Windows.cpp
  Value adoptedWindow(const State &S, const Procedure &Proc, const Value &Given);

  // Groups.cpp
  const Members *keep(Members Group) { return &MemberLists.emplace_back(std::move(Group)); }
  const Grid *keep(Grid Topology) { return &Grids.emplace_back(std::move(Topology)); }

  Program &Unit;
  const clang::FunctionDecl &Entry;
  CountFilter Counts;
  Observer *Watcher;
  TermPool Pool;
  llvm::DenseMap<Key, std::string> CommunicatorNames;
  llvm::SetVector<const clang::FunctionDecl *> Entered, Skipped;
  std::vector<Value> Arguments; ///< Of the entry function.
  Coverage Covered;
  /// Those that the program asks about a remote group, which only an intercommunicator has.
  llvm::DenseSet<Key> Intercommunicators;
  int64_t Steps = 0, StepLimit, LeisureLimit;
  bool Replaying = false, DroppedPaths = false;
  bool IsGuardedElsewhere = false; ///< Code that ran earlier may have refused some process counts.
  bool IsThread =
      false; ///< Other threads share its statics, and may be the other end of its messages.
  bool HasUnseenCheck =
      false; ///< Unseen code is given a test of the size, and may refuse some counts.
  bool LeavesBySize = false; ///< Some test of the size alone guards a return or a goto.
  bool isWholeProgram() const { return Entry.isMain(); }
  bool exhausted() const { return Steps > StepLimit; }
  bool inHurry() const;
  void noteGap(GapKind Kind, const State &S) { Covered.Gaps.insert({Kind, S.top().loc()}); }
  /// For work that grows with the state, so that no loop can make it grow for free.
  void chargeFor(const State &S);

private:
  /// Notes that a path ends the program. Always true.
  bool aborts(const State &S);
  void findIntercommunicators();
  void runFrom(Paths Here, Frontier &Waiting, unsigned End);
  void branch(Paths &Here, Frontier &Waiting);
  // Asides.cpp: code that the ordinary paths do not reach.
  void missCode(State &S);
  void turnAside(State &S, unsigned Begin, unsigned End);
  void stepAside(const Paths &Here, Frontier &Waiting);
  void jumpBack(Paths Here, Frontier &Waiting);

  void exploreLoop(Paths Here, Frontier &Waiting);
  Paths passThrough(Paths Here, const Loop &Around, Frontier &Exits);
  void summarize(State Head, const Loop &Around, Frontier &Exits);
  bool assumedTooMuch(const State &Head, const State &Last, const Loop &Around);
  Value forgotten(const State &S, const Value &Old, Key Name);

  void settle(Paths &Here);
  void mergeRelated(Paths &Here, Marks Relation);
  bool worthKeepingApart(const State &A, const State &B);
  Value mergeValues(State &Into, const State &Other, const Value &A, const Value &B, Key Name,
                    Marks Control, llvm::SmallVectorImpl<Value> &Lost);
  void mergeMemory(State &Into, const State &Other, Key Name, Marks Control,
                   llvm::SmallVectorImpl<Value> &Lost);
  void mergeHandles(State &Into, const State &Other);

  Value compare(State &S, const Instruction &Step, const Value &Left, const Value &Right);
  const Hazard *hazard(Hazard::Kind Is, const Instruction &Step, Term Exact, const Hazard *Earlier);

  ObjectId intern(Object Made);
  Block outsideBlock(const State &S, ObjectId Id);
  Block &edit(State &S, ObjectId Id);
  void write(State &S, ObjectId Id, const Cell &New);
  void spill(State &S, ObjectId From, const Value &Dropped);
  Value materialize(const State &S, const Value &At, const Value &Read, Shape Type,
                    const clang::ValueDecl *Place);
  // Members.cpp: ranks and communicators that are kept in members and globals.
  /// Names an object by the way to it, which stays the same when its address is forgotten.
  Key routeTo(ObjectId Id) const;
  std::optional<Value> heldAt(const State &S, const Value &At, Shape Type,
                              const clang::ValueDecl &Place);
  void doubtProcessIds(State &S, const Value &At, clang::QualType Record,
                       const clang::FunctionDecl *Callee);
  /// Forgotten if a different symbol has already stood for the same member or function.
  Marks seenBefore(Key Place, Key Name);

  // Ownership.cpp: noticing that nothing refers to a handle any more.
  void checkLost(State &S, HandleId Id, Ending How, clang::SourceLocation At);
  void checkUnreachable(State &S, clang::SourceLocation At);
  void giveUp(State &S, HandleState &Handle);
  void dropHandlesIn(State &S, ObjectId Id, clang::SourceLocation At, Ending How = Ending::Freed);
  void giveUpHandlesIn(State &S, ObjectId Id);

  Value boundHandle(const State &S, const Value &Object, HandleKind Kind);
  bool passChecks(State &S, const clang::FunctionDecl *Callee, llvm::ArrayRef<Value> Args);
  void noteComplaint(const State &S, const clang::FunctionDecl *Callee, llvm::ArrayRef<Value> Args);
  Value callUnseen(State &S, const CallSite &Site, const clang::FunctionDecl *Callee,
                   llvm::ArrayRef<Value> Args);
  void escapeArguments(State &S, const CallSite &Site, const clang::FunctionDecl *Callee,
                       llvm::ArrayRef<Value> Args);
  Value allocate(State &S, const clang::Expr *Node, std::optional<Term> Bytes, bool Zeroed);
  // CLibrary.cpp and StandardClasses.cpp: functions that are modelled, not entered.
  Value callLibrary(State &S, const CallSite &Site, const clang::FunctionDecl &Callee,
                    llvm::ArrayRef<Value> Args);
  std::optional<Value> callMemoryFunction(State &S, const CallSite &Site, llvm::StringRef Name,
                                          llvm::ArrayRef<Value> Args);
  friend class StandardCall;

  HandleState &makeHandle(State &S, const MpiCall &Call, int Position);
  void applyParameters(State &S, const MpiCall &Call);
  void transferData(State &S, const MpiCall &Call, HandleId Lender);
  void noteCallbacks(State &S, const MpiCall &Call);
  Value receivedByRoot(State &S, const MpiCall &Call);
  void performOnRequests(State &S, const MpiCall &Call);
  void resolveTests(State &S, Term Condition);
  void performOnDatatypes(State &S, const MpiCall &Call, HandleState *Made);
  std::optional<TypeMap> buildType(const State &S, const MpiCall &Call);
  std::optional<TypeMap> buildSubarray(const State &S, const MpiCall &Call);
  void performOnGroups(State &S, const MpiCall &Call, HandleState *Made);
  void performOnGrids(State &S, const MpiCall &Call);
  // Windows.cpp
  void adoptWindow(State &S, const MpiCall &Call);
  void giveUpAdoptedWindows(State &S, HandleId Except = 0);
  void performOnWindow(State &S, const MpiCall &Call);

  std::unique_ptr<Code> Startup;
  std::deque<Object> Objects{1};
  llvm::DenseMap<Key, ObjectId> ObjectIds;
  llvm::DenseMap<Key, HandleId> HandleIds;
  llvm::DenseMap<Key, Key> FirstSeen, Routes;
  llvm::DenseMap<const clang::RecordDecl *, Key> FirstInstances;
  llvm::DenseSet<Key> VisitedLabels;
  llvm::DenseMap<std::pair<const CallChain *, const CallSite *>, const CallChain *> ChainsBySite;
  std::deque<CallChain> Chains;
  std::deque<MpiCall> Calls;
  std::deque<Hazard> Hazards;
  std::deque<TypeMap> TypeMaps;
  std::map<Constant, std::optional<TypeMap>> PredefinedTypes;
  std::deque<Members> MemberLists;
  std::deque<Grid> Grids;
  bool Merging = false;           ///< What is given up now is only lost to us, not released.
  bool Widening = false;          ///< The merge stands for any number of further trips.
  bool OneRankTestedSize = false; ///< What it found may reach the others in a collective.
  int64_t UnrolledTrips = 1;      ///< The product over the loops now being followed exactly.
};

} // namespace mpilint
