//===- Diagnosis.h - Is it a fault, and is it sure? -----------------------===//
// A hang is first retried with standard sends buffered, which tells one that
// always happens from one that hides, and from a message that nobody receives.
// In a library the other half of a message may be in the caller, so there only
// a cycle is a fault, and only if the function has both halves.
//===----------------------------------------------------------------------===//
#pragma once

#include "checks/replay/Operations.h"

namespace mpilint {

class World;

class Diagnosis {
public:
  /// Ends the run, with this fault unless a guess or unseen code may be to blame.
  void report(World &Run, Fault Found);
  /// Ends the run, as a rank has ended the program.
  void aborted(World &Run, int Rank);
  /// Nothing more happens. Ends the run, or finds a way for it to go on.
  void diagnose(World &Run);
  /// All ranks are at their end, so nothing should be under way.
  void checkLeftovers(World &Run);
  /// The run has ended. Gives the hang that buffering hides, if nothing worse has followed it.
  void conclude(World &Run) const;

  /// All ranks have met, so what unseen code did before cannot have parted them.
  void noteInStep(World &Run);
  void noteReceived(const Operation &Send) {
    if (Send.Posted == Unreceived)
      Unreceived = nullptr;
  }

private:
  bool mayBeUnseenCode(const World &Run, const Fault &Found) const;
  /// Nothing if a guess or unseen code may be to blame.
  std::optional<Fault> describe(const World &Run, Fault Found) const;

  llvm::SmallVector<Key> InStep; ///< Each state's UnseenCalls when all ranks last met.
  std::optional<Fault> WithoutBuffering;
  /// In a library, a send of that hang which has yet to be received within the function.
  const Event *Unreceived = nullptr;
};

} // namespace mpilint
