//===- Block.h - The known contents of one object -------------------------===//
// A block is a short log of writes, newest last, over a bottom that is either
// unset or unknown. Reading unknown bytes twice gives the same symbol.
// Indices are assumed not to be negative, and a write to an unknown element not
// to touch scalars of another size.
//===----------------------------------------------------------------------===//
#pragma once

#include "checks/flow/domain/Value.h"
#include "llvm/ADT/IntrusiveRefCntPtr.h"

namespace mpilint {

struct Cell {
  Term Offset;
  int64_t Bytes = 0;
  Value Holds;

  bool isRun() const {
    return Holds.Is == Value::Zeros || Holds.Is == Value::UnknownBytes || Holds.Is == Value::Unset;
  }
  bool operator==(const Cell &) const = default;
};

/// The contents of some bytes, with offsets from their start.
using Snapshot = llvm::SmallVector<Cell, 2>;

/// Is given each value that a block can no longer account for.
using Spill = llvm::function_ref<void(const Value &)>;

struct Block : llvm::RefCountedBase<Block> {
  std::optional<Term> Extent; ///< In bytes.
  Value Bottom;
  llvm::SmallVector<Cell, 1> Cells;
  Key Version = 0;
  bool Escaped = false; ///< Code that we cannot see may hold its address.
  bool IsLent = false;  ///< Code whose footprint we know may hold it.
  bool Dead = false;
  const Hazard *Narrowing = nullptr; ///< Of some element, whose value may not have fitted.
  bool IsExposed = false;            ///< Other processes may write it through a window.
  bool IsAddressed = false;          ///< Its address may be part of a datatype.
  NodeRef Reserved;                  ///< The call that gave a container spare capacity.

  /// A scalar, Unset, Zeros, or a UnknownBytes whose Amount names the byte at \p Offset.
  Value read(TermPool &Pool, Term Offset, int64_t Bytes) const;
  void write(TermPool &Pool, const Cell &New, Spill Dropped);
  Snapshot snapshot(TermPool &Pool, int64_t Offset, int64_t Bytes) const;
  /// Those of all that it holds.
  Marks dataOrigins() const;

private:
  void writeAnywhere(TermPool &Pool, const Cell &New, Spill Dropped);
};

inline Value unknownBytes(Term Name) { return {.Amount = Name, .Is = Value::UnknownBytes}; }

} // namespace mpilint
