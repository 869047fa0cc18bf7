//===- TypeMap.h - Which bytes does a datatype describe? ------------------===//
// Bounds are terms, so that a vector with a stride of `size` has an extent.
// The entries themselves are kept as runs, and only while they are few and
// constant; a contiguous type of any length is one run.
//===----------------------------------------------------------------------===//
#pragma once

#include "checks/flow/domain/Term.h"
#include "checks/ir/Module.h"

namespace mpilint {

struct MpiCall;

struct TypeMap {
  struct Run {
    int64_t Offset, Count, Stride;
    Constant Basic;
  };
  /// Copies of a type, one after the other, from a displacement in bytes on.
  struct Block {
    Term Offset, Copies;
    const TypeMap *Of;
  };

  Term Size, Lower, Upper, TrueLower, TrueUpper;
  int64_t Alignment = 1;
  llvm::SmallVector<Run, 1> Runs; ///< In the order in which they are sent.
  bool HasAllRuns = true;
  /// The one basic type of all entries, if they have one.
  Constant Element = Constant::None;
  bool IsResized = false;
  bool Overlaps = false;          ///< Two entries are known to share a byte.
  Constant Name = Constant::None; ///< If predefined.
  const MpiCall *Made = nullptr;

  Term extent(TermPool &Pool) const { return Pool.subtract(Upper, Lower); }
  bool isDense(TermPool &Pool) const {
    return Size == extent(Pool) && Size == Pool.subtract(TrueUpper, TrueLower) && !Overlaps;
  }

  /// Whether one copy of each is known to share a byte, if the other lies \p Distance further on.
  bool meets(const TypeMap &Other, int64_t Distance) const;

  static std::optional<TypeMap> predefined(const ir::Target &Machine, Constant Name);
  /// Nothing if we cannot tell which block lies lowest or highest.
  static std::optional<TypeMap> ofBlocks(TermPool &Pool, llvm::ArrayRef<Block> Blocks);
  /// \p Count blocks of \p Length copies, \p Stride bytes apart.
  static std::optional<TypeMap> strided(TermPool &Pool, Term Count, Term Length, Term Stride,
                                        const TypeMap &Of);
};

/// Some copies of a datatype, as the sequence of basic types that a message carries.
struct Signature {
  const TypeMap *Type = nullptr;
  int64_t Copies = 0; ///< Negative if it is not known.
  Term Count;         ///< Then it is this, which is written there.
  NodeRef Written;

  enum Fit : uint8_t { Unknown, Same, Shorter, Longer, Different };
  /// How this, as sent, compares with what is to be received. Packed data fits anything.
  Fit against(const Signature &Received) const;
  std::optional<int64_t> bytes() const;
};

} // namespace mpilint
