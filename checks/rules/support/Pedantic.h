//===- Pedantic.h - Which true findings would few people mend? ------------===//
// The one place that draws the line between default warnings and --pedantic.
// A check states the consequence of its finding; each function here says whether
// that is too slight to show unasked. Any other finding is a default one.
//===----------------------------------------------------------------------===//
#pragma once

#include "checks/mpi/Constant.h"
#include "checks/mpi/Procedure.h"
#include "checks/mpi/ProcessCounts.h"

namespace mpilint::pedantic {

/// A datatype of the buffer's width moves every bit. A value changes only where a negative one is
/// compared as though it were huge.
inline bool sameWidth(bool ReadsSignedAsUnsigned, Constant Op) {
  return !ReadsSignedAsUnsigned || (Op != Mpi_MIN && Op != Mpi_MAX);
}

struct Loss {
  bool IsMadeOnce = false, IsOnlyOnError = false;
  /// An open file, an operation under way, or a result that a caller was meant to get.
  bool LosesData = false;
};
inline bool loss(Loss Is) { return Is.IsOnlyOnError || (Is.IsMadeOnce && !Is.LosesData); }

/// Leaving without MPI_Finalize, as after printing the usage text.
inline bool exit(bool IsEarly, bool ByAllRanks) { return IsEarly && ByAllRanks; }

/// Why a value that is narrowed to a count may be too large.
enum class SignOfSize : uint8_t {
  None,
  WideType,
  RunningTotal,
  // The rest are evidence.
  Certain,
  FileSize,
  FileAccess,
  BulkBytes,
  TotalOverRanks,
  Product,
  Unchecked, ///< The user has asked for every narrowing.
};
inline bool narrowing(SignOfSize Sign) { return Sign < SignOfSize::Certain; }

inline constexpr int64_t LargeRun = 16'384;

/// A fault that needs at least \p Processes, among those that the user cares about.
inline bool scale(int64_t Processes, const ProcessCounts &Wanted) {
  bool IsChosen = Wanted.largest() < ProcessCounts::Limit || Wanted.smallest() > LargeRun;
  return Processes > LargeRun && !IsChosen;
}

/// A message that a lone process sends to itself, and receives afterwards.
inline bool bufferedSend(bool ReliesOnBuffering, int Processes) {
  return ReliesOnBuffering && Processes == 1;
}

/// Pending receives into one buffer. Those that are cancelled may never have been meant to match.
inline bool sharedBuffer(bool IsCancelled) { return IsCancelled; }

/// A null pointer for a status. The MPI-IO of both common libraries takes it.
inline bool nullStatus(const Procedure &Proc) { return Proc.find(HandleKind::File) != Absent; }

/// The size of a handle in place of that of an element. Outside MPI's own arguments it is mostly
/// allocated, and every handle has at least 4 bytes.
inline bool handleSize(int64_t ElementBytes, bool IsGivenToMpi) {
  return !IsGivenToMpi && ElementBytes <= 4;
}

/// A wrong call whose error code the program has asked for, and looks at.
inline constexpr bool ExpectedFailure = true;

/// A lock between two fences that have nothing else to complete; no library minds.
inline constexpr bool LockBetweenFences = true;

} // namespace mpilint::pedantic
