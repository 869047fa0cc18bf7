//===- BufferView.h - What does a buffer argument point to? ---------------===//
// Shared by the checks on buffers: the C type behind a void pointer, and whether
// a call reaches past the end of the object.
//===----------------------------------------------------------------------===//
#pragma once

#include "checks/ir/Layout.h"
#include "checks/rules/support/Rule.h"

namespace mpilint {

struct BufferView {
  NodeRef Typed;   ///< The pointer where it last had a type, if we know.
  TypeRef Pointee; ///< Null if it has always been void.
  /// For a member, its class and where it lies in it; else the pointee and 0.
  TypeRef Whole;
  int64_t Offset = 0;
};
BufferView viewOf(const Evaluation &Flow, const MpiCall &Call, int Position);

/// False if the calling process ignores this buffer, or moves nothing through it.
bool isInUse(const Query &Flow, const MpiCall &Call, const Transfer &Side);

/// The buffers for which the argument at \p Position is a count, a displacement or a datatype.
llvm::SmallVector<Transfer, 2> buffersDescribedBy(const MpiCall &Call, int Position);
bool isUsedOnSomeRank(const Query &Flow, const MpiCall &Call, const Transfer &Side);

/// Whether the null handle is allowed at \p Position.
bool acceptsNull(const MpiCall &Call, int Position);

struct Overrun {
  Witness Example;
  std::optional<int64_t> Needed, Available; ///< In bytes, from the pointer on.
  Term Reach, Room;                         ///< The same, whatever the example.
  bool InMember = false;                    ///< The end is that of a member, not of the object.
};
/// Whether \p Bytes from the pointer at \p Position on reach past its object, where \p Used holds.
std::optional<Overrun> findOverrun(const Query &Flow, const MpiCall &Call, int Position, Term Bytes,
                                   Term Used = 1, std::optional<Term> MemberBytes = std::nullopt);
std::optional<Overrun> findOverrun(const Query &Flow, const MpiCall &Call, const Transfer &Side);

} // namespace mpilint
