//===- Buffers.h - Which bytes does a call use? ---------------------------===//
#pragma once

#include "checks/flow/Component.h"

namespace mpilint {

class BufferModel : Component {
public:
  using Component::Component;

  /// True where the calling process uses the buffer, which for some is only at the root.
  Term usesBuffer(const State &S, const MpiCall &Call, const Transfer &Side);
  /// The number of elements, over all processes' shares.
  std::optional<Term> elementsOf(const State &S, const MpiCall &Call, const Transfer &Side);
  ByteRange bytesOf(const State &S, const MpiCall &Call, const Transfer &Side);
  /// Whether two ranges are sure to share a byte.
  bool overlap(const State &S, const ByteRange &A, const ByteRange &B);
  /// Makes unknown what a call writes. With a \p Lender, its buffers stay on loan.
  /// Where MPI_Pack or MPI_Unpack leaves its position. The common libraries add no header.
  std::optional<Term> positionAfter(const State &S, const MpiCall &Call);
  void transferData(State &S, const MpiCall &Call, HandleId Lender);

private:
  Value receivedByRoot(State &S, const MpiCall &Call);
};

} // namespace mpilint
