//===- Procedure.h - The MPI standard's procedures as data ----------------===//
// Says what a call does and which argument plays which role, so that no check
// compares function names or argument positions:
//   Call.Proc->find(Role::Root)   // 3 for MPI_Bcast, 7 for MPI_Gather
// Nonblocking, persistent, large-count and PMPI_ forms derive from a base row.
//===----------------------------------------------------------------------===//
#pragma once

#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"
#include <string>

namespace mpilint {

// clang-format off
#define MPILINT_ACTIONS(X)                                                                         \
  X(Other) X(Foreign) X(Init) X(SessionInit) X(Finalize) X(Initialized) X(Finalized)               \
  X(QueryThread) X(Abort) X(Clock) X(AllocMem) X(FreeMem) X(Free) X(SetErrhandler)                 \
  X(Send) X(Ssend) X(Bsend) X(Recv) X(Sendrecv) X(Probe) X(Mprobe) X(Mrecv) X(Partitioned)         \
  X(Partition) X(GetCount) X(WaitAll) X(WaitAny) X(WaitSome) X(Start) X(Cancel) X(RequestFree)     \
  X(RequestPeek) X(Barrier) X(Bcast) X(Gather) X(Scatter) X(Allgather) X(Alltoall) X(Reduce)       \
  X(Allreduce) X(Scan) X(Exscan) X(ReduceScatter) X(Neighbor) X(Rank) X(Size) X(CommDup)           \
  X(CommSplit) X(CommSplitType) X(CommCreate) X(CommCreateGroup) X(TestInter) X(CommGroup)         \
  X(GroupIncl) X(GroupExcl) X(GroupRank) X(GroupSize) X(CartCreate) X(CartSub) X(CartShift)        \
  X(CartCoords) X(CartRank) X(CartGet) X(DimsCreate) X(GraphCreate) X(TypeBuild) X(TypeSubarray)   \
  X(TypeResized) X(TypeDup) X(TypeCommit) X(TypeSize) X(TypeExtent) X(GetAddress) X(AddressSum)    \
  X(AddressDifference) X(Pack) X(WinCreate) X(WinShared) X(Fence) X(Lock) X(Unlock) X(Flush)       \
  X(FlushLocal) X(WinPost) X(WinStart) X(WinComplete) X(WinWait) X(Put) X(Get) X(Accumulate)       \
  X(WinSync) X(Remote) X(FileOpen) X(FileQuery) X(FileAccess) X(FileView) X(FileResize)            \
  X(InfoAccess) X(AttachBuffer)

/// What a procedure does. Foreign ones involve processes or requests that we cannot follow.
enum class Action : uint8_t {
#define MPILINT_ENUMERATOR(Name) Name,
  MPILINT_ACTIONS(MPILINT_ENUMERATOR)
#undef MPILINT_ENUMERATOR
};

enum class HandleKind : uint8_t {
  None, Comm, Datatype, Group, Op, Info, File, Win, Request, Message, Session, Errhandler
};
inline constexpr size_t HandleKinds = 12;

enum class Role : uint8_t {
  Other, Handle, Int, Flag, Index, Status, Buffer, Count, Counts, Displs, Bytes, Type, Types,
  Dest, Source, Root, Target, Rank, Tag, RecvTag, TargetDisp, TargetCount, TargetType, Offset,
  Length, Size, Unit, Base, Color, Key, Dims, Periods, Direction, Step, Block, Stride, ByteStride,
  Place, BytePlace, Order, Level, Assert, LockType, AccessMode, Whence, Cookie
};
// clang-format on

/// "communicator"
llvm::StringRef nounOf(HandleKind Kind);
/// "MPI_Comm"
llvm::StringRef typeNameOf(HandleKind Kind);

struct Parameter {
  enum Flow : uint8_t { In, Out, InOut, Made, Freed };
  Role Plays = Role::Other;
  HandleKind Handle = HandleKind::None;
  Flow Passed = In;
  bool IsArray = false;
  bool MayBeNull = false;
  unsigned LeastBytes = 0; ///< Of a string that MPI writes.
};

inline constexpr int Absent = -1;

/// A buffer with the positions of the arguments that describe it.
struct Transfer {
  int Buffer = Absent, Count = Absent, Counts = Absent, Displs = Absent, Bytes = Absent;
  int Type = Absent, Types = Absent;
  bool Reads = false, Writes = false, RootOnly = false, PerProcess = false, InPlace = false;
  bool PerNeighbor = false;
};

struct Procedure {
  std::string Name;     ///< "MPI_Isend"
  std::string BaseName; ///< "MPI_Send"
  Action Does = Action::Other;
  bool Collective = false, Nonblocking = false, Persistent = false, Test = false, Anytime = false;
  bool Begins = false, Ends = false; ///< A split collective.
  llvm::SmallVector<Parameter, 8> Params;
  llvm::SmallVector<Transfer, 2> Transfers;

  /// The position of the first such parameter, or Absent.
  int find(Role Wanted) const;
  /// Finds a handle that the call is given.
  int find(HandleKind Wanted) const;
  int find(Parameter::Flow Wanted) const;
  int findMade(HandleKind Wanted) const;

  template <typename... Actions> bool is(Actions... Any) const { return ((Does == Any) || ...); }
  bool sends() const { return is(Action::Send, Action::Ssend, Action::Bsend, Action::Sendrecv); }
  bool receives() const { return is(Action::Recv, Action::Sendrecv); }
  bool completes() const { return is(Action::WaitAll, Action::WaitAny, Action::WaitSome); }
  /// Such as MPI_Comm_c2f, whose result is the handle in another form.
  bool convertsHandle() const { return is(Action::Other) && Params.size() == 1; }
  bool isOneSided() const { return is(Action::Put, Action::Get, Action::Accumulate); }
  bool isPointToPoint() const {
    return sends() || is(Action::Recv, Action::Probe, Action::Mprobe, Action::Mrecv);
  }
};

/// Takes any form of a name, such as PMPI_Isend_c. Null if it is not in the standard.
const Procedure *findProcedure(llvm::StringRef Name);
const Procedure *findProcedureInAnyCase(llvm::StringRef Name);

} // namespace mpilint
