//===- ThreadOrder.h - Can two threads be at these instructions at once? --===//
//   #pragma omp for nowait      // some threads are still here...
//   #pragma omp single          // ...when the first one gets here
// Reads one parallel region of OpenMP. A lock, a flag, a dependence, unseen code
// or a test that may differ between threads is trusted to keep them apart.
//===----------------------------------------------------------------------===//
#pragma once

#include "checks/rules/support/Scope.h"

namespace mpilint {

class ThreadOrder {
public:
  ThreadOrder(Program &Unit, Scope Parallel);

  /// \p First does not come after \p Second; they may be the same.
  bool areConcurrent(const Instruction &First, const Instruction &Second) const;
  bool isRunByAll(const Instruction &Step) const;
  /// Whether all threads mean one object by this name.
  bool isShared(VariableRef Variable, const Instruction &At) const;
  /// Whether a clause has given the thread a copy of its own, with no value.
  const Region *privatizerOf(VariableRef Variable, const Instruction &At) const;

private:
  struct Runner {
    const Region *Construct = nullptr; ///< The innermost that picks a thread; null for all threads.
    bool Repeats = true;               ///< Several threads may run it at once.
    bool IsUnknown = false, IsCritical = false;
  };
  Runner runnerOf(const Instruction &Step) const;
  bool mayDifferByThread(Scope If, const Instruction &At) const;
  bool areInOtherArms(const Instruction &First, const Instruction &Second) const;
  /// Whether a test leads to \p Step that is not also around \p Other.
  bool hasOwnTest(const Instruction &Step, const Instruction &Other) const;
  bool isSeparated(const Instruction &First, const Instruction &Second) const;
  template <typename Test> bool anyAround(const Instruction &Step, Test Wanted) const {
    for (Scope Each{Parallel.In, Step.Region};; Each = Each.parent()) {
      if (Wanted(Each))
        return true;
      if (Each.Index == Parallel.Index)
        return false;
    }
  }

  Program &Unit;
  Scope Parallel;
  bool OrdersItself = false;
};

} // namespace mpilint
