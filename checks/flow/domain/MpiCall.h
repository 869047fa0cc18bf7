//===- MpiCall.h - One evaluated call of an MPI procedure -----------------===//
#pragma once

#include "checks/flow/domain/Value.h"
#include "checks/ir/Code.h"

namespace mpilint {

/// The calls through which a function was entered, innermost first.
struct CallChain {
  const CallChain *Caller = nullptr;
  const CallSite *Site = nullptr;
  FunctionRef Callee;
  unsigned Depth = 0;
};

/// A call through a wrapper of another unit looks the same, but may lack some arguments' syntax.
struct MpiCall {
  const Procedure *Proc = nullptr;
  const CallSite *Site = nullptr;
  const CallChain *Chain = nullptr;
  Key Instance = 0;
  llvm::SmallVector<Value, 8> Args;
  llvm::SmallVector<NodeRef, 8> Nodes;
  bool InLoop = false;

  /// Unset if the procedure has no such parameter.
  const Value &operator[](int Position) const {
    static const Value Missing;
    return Position == Absent ? Missing : Args[Position];
  }
  const Value &operator[](Role Plays) const { return (*this)[Proc->find(Plays)]; }
  const Value &operator[](HandleKind Kind) const { return (*this)[Proc->find(Kind)]; }
  NodeRef node(int Position) const { return Position == Absent ? nullptr : Nodes[Position]; }
  const Value &last() const { return Args.back(); }
  Location loc() const { return Site->Loc; }
};

/// In place, the receive buffer of a reduction that is scattered also holds the whole input.
inline bool holdsEveryShare(const MpiCall &Call, const Transfer &Side) {
  return Side.PerProcess || (Call.Proc->is(Action::ReduceScatter) &&
                             Call[Call.Proc->Transfers.front().Buffer].Name == Mpi_IN_PLACE);
}

/// Whether the other end of a transfer is MPI_PROC_NULL, so that its buffer is left alone.
inline bool hasNoPeer(const MpiCall &Call, const Transfer &Side) {
  if (Call.Proc->isOneSided())
    return Call[Role::Target].Name == Mpi_PROC_NULL;
  return Call[Side.Writes ? Role::Source : Role::Dest].Name == Mpi_PROC_NULL;
}

} // namespace mpilint
