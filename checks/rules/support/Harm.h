//===- Harm.h - At which process counts does a fault strike, and how? -----===//
#pragma once

#include "checks/flow/domain/Witness.h"

namespace mpilint {

/// In the order in which one of them comes to hide the others.
enum class Harm : uint8_t { Aborts, Overruns, Hangs, GoesWrong, LosesWork, NeedsBuffering };

struct Strikes {
  Harm Does = Harm::GoesWrong;
  SmallCounts At;
  int64_t Least = 0;
  bool AndAbove = false;
  bool NeedsCertainInput = false;

  /// False for a fault that has nothing to do with the count.
  explicit operator bool() const { return Least != 0; }
  void add(int64_t Count) {
    Least = Least ? std::min(Least, Count) : Count;
    if (Count < std::ssize(At))
      At.set(Count);
  }
};

} // namespace mpilint
