//===- State.h - Everything known on one path at one point ----------------===//
// A state holds its own call stack, so it can be suspended anywhere, and shares
// registers and memory with its copies until one of them writes.
//===----------------------------------------------------------------------===//
#pragma once

#include "checks/flow/domain/Block.h"
#include "checks/flow/domain/Guards.h"
#include "checks/flow/domain/MpiCall.h"
#include "checks/flow/domain/TypeMap.h"
#include "checks/link/LinkedCode.h"

namespace mpilint {

/// What never changes about an object.
struct Object {
  enum Kind : uint8_t { Outside, Global, Local, Heap, Elements, Text };
  Kind Is = Outside; ///< Outside is behind an unknown pointer; Elements belong to a container.
  VariableRef Variable;
  NodeRef Made;
  TypeRef Type; ///< Declared, or the first that a pointer to it was given.
  Term Address;
  Key Name = 0;
  bool MadeInLoop = false;
};

/// Processes by their rank among those that are replayed.
using Members = std::vector<int>;

struct Grid {
  llvm::SmallVector<int64_t, 3> Dims, Periodic;

  llvm::SmallVector<int64_t> coordinatesOf(int64_t Rank) const;
  /// Nothing beyond an edge that does not wrap.
  std::optional<int64_t> rankAt(llvm::ArrayRef<int64_t> Coordinates) const;
};

struct Communicator {
  Key Name = 0;
  Term Rank, Size;
  bool MayBeInter = false;
  const Members *Group = nullptr; ///< Known only where ranks are numbers.
  const Grid *Topology = nullptr;
};

/// The epochs that one process has open on a window.
struct Epochs {
  unsigned Fences = 0;
  bool Fenced = false, LockedAll = false, Started = false, Posted = false;
  const MpiCall *Unfenced = nullptr; ///< An access that the next fence has to complete.
  const MpiCall *Opened = nullptr;
  const MpiCall *LockedSinceFence = nullptr; ///< A lock under which an access followed a fence.
  llvm::SmallVector<Term, 0> Locks;

  bool isOpen() const { return LockedAll || !Locks.empty() || Started || Posted || Unfenced; }
  bool operator==(const Epochs &Other) const {
    return Fenced == Other.Fenced && LockedAll == Other.LockedAll && Started == Other.Started &&
           Posted == Other.Posted && Locks == Other.Locks;
  }
};

struct HandleState {
  enum Stage : uint8_t {
    Live,    ///< For a request: persistent and not started.
    Active,  ///< A request whose operation is under way.
    Gone,    ///< Freed, or completed.
    Unknown, ///< It has escaped, or merged paths disagree.
  };
  HandleId Id = 0;
  HandleKind Kind = HandleKind::None;
  Stage Is = Live;
  bool Maybe = false; ///< A merged path did not make it.

  bool IsAdopted = false; ///< A window made elsewhere, known since it opened an epoch here.
  bool Committed = false;
  bool Lent = false;      ///< Code that we cannot see has had it.
  ObjectId Somewhere = 0; ///< It is in this object, but we have lost track of where.
  const MpiCall *Made = nullptr;
  const MpiCall *Changed = nullptr;     ///< The call that started, completed or freed it.
  const MpiCall *SkippedWait = nullptr; ///< A merged path has completed this request there.
  std::optional<Term> DoneIf;           ///< The flag of a test.
  const TypeMap *Map = nullptr;
  Communicator Comm; ///< Also of a window, a file or a group.
  Epochs Epoch;
};

/// Bytes of an object.
struct ByteRange {
  ObjectId Object = 0;
  Term Begin;
  std::optional<Term> Bytes;
  bool HasGaps = false; ///< Only the first byte is sure to be used.
  Term Start; ///< How far from Begin that byte lies; unknown for some datatypes and v forms.
};

/// A buffer that MPI may use until a request completes or a window is synchronised or freed.
struct Loan {
  HandleId Owner = 0;
  ByteRange Of;
  const MpiCall *Call = nullptr;
  int Position = 0;
  bool Writes = false;

  bool isWindowMemory() const { return Call->Proc->is(Action::WinCreate); }
};

struct Frame {
  const LinkedCode *Runs = nullptr;
  unsigned Pc = 0;
  const CallChain *Chain = nullptr;
  Key Seed = 0;
  std::shared_ptr<std::vector<Value>> Registers;
  struct Trip {
    unsigned Loop;
    int64_t Count;
    bool operator==(const Trip &) const = default;
  };
  llvm::SmallVector<Trip, 3> Trips; ///< The loops that Pc is in, outermost first.

  const Instruction &current() const { return Runs->Body[Pc]; }
  /// The innermost one around the current instruction.
  const Region &region() const { return Runs->Regions[current().Region]; }
  const CallSite &site() const {
    assert(current().Does == Op::Call);
    return Runs->Calls[current().Imm];
  }
  const Value &operator[](Reg Number) const { return (*Registers)[Number]; }
  void set(Reg Number, const Value &New);
  void jumpTo(unsigned Target);
  Location loc() const;
  /// Tells this execution of the current instruction from all others.
  Key instance() const;
};

enum class Phase : uint8_t { Unknown, NotStarted, Running, Finalized };

struct State {
  llvm::SmallVector<Frame, 0> Frames;
  /// In order of id. An object of the outside world is absent until it is written.
  llvm::SmallVector<std::pair<ObjectId, llvm::IntrusiveRefCntPtr<Block>>, 0> Blocks;
  llvm::SmallVector<HandleState, 0> Handles;
  llvm::SmallVector<Loan, 0> Loans;
  Guards Path;
  Key OutsideVersion = 0; ///< Changes whenever unseen code may have changed the outside world.
  Phase Mpi = Phase::Unknown;
  const MpiCall *PhaseChange = nullptr;
  const Instruction *LeftAt = nullptr; ///< The Return that left the entry function.
  bool MayFinalizeElsewhere = false;
  bool HasSession = false;         ///< MPI may be used outside MPI_Init and MPI_Finalize.
  std::optional<Traits> Callbacks; ///< What the functions involve that MPI has been given to call.
  /// The path is followed only to see code that no other reaches, and ends where it meets one.
  bool IsAside = false;
  bool ErrorsReturn = false;  ///< The program expects some MPI calls to fail.
  bool HasMissedCode = false; ///< So nothing can be said to be missing.
  Key UnseenCalls = 0;        ///< Names the calls so far that may have communicated unseen.
  Key SourcelessCalls = 0; ///< Likewise for those that most likely have not, since all ranks met.
  Communicator Numbered;   ///< The one whose rank and size are numbers, if any.

  bool callbacksUseMpi() const {
    return Callbacks.value_or(0) & (Releases | Messages | Collectives | Unseen);
  }
  Frame &top() { return Frames.back(); }
  const Frame &top() const { return Frames.back(); }
  const Block *find(ObjectId Id) const;
  /// Null if the object was absent.
  llvm::IntrusiveRefCntPtr<Block> &slot(ObjectId Id);
  const HandleState *find(const Value &Handle) const { return findHandle(Handle.handleId()); }
  HandleState *find(const Value &Handle) { return findHandle(Handle.handleId()); }
  HandleState *findHandle(HandleId Id);
  const HandleState *findHandle(HandleId Id) const {
    return const_cast<State *>(this)->findHandle(Id);
  }
  /// Whether some register or cell holds such an amount.
  bool holdsAny(llvm::function_ref<bool(Term)> Wanted) const;
  /// Moves a handle to a stage at which it no longer borrows any buffer.
  void settle(HandleState &Handle, HandleState::Stage New);
};

/// The communicator of which \p Comm is a duplicate, or a duplicate's; else itself.
Value originalOf(const State &S, Value Comm);

/// Visits the blocks that two states do not share; one of the two may be null.
void forEachDifference(const State &A, const State &B,
                       llvm::function_ref<void(ObjectId, const Block *, const Block *)> Visit);

using Paths = std::vector<State>;

} // namespace mpilint
