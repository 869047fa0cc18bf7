//===- Budget.h - How much work is left? ----------------------------------===//
#pragma once

#include "checks/flow/domain/State.h"
#include "checks/ir/Budgets.h"

namespace mpilint {

class Budget {
public:
  void spend(int64_t Steps) { Spent += Steps; }
  /// For work that grows with the state, so that no loop can make it grow for free.
  void chargeFor(const State &S) {
    // A step's own cost covers a state of ordinary size.
    constexpr int64_t OrdinarySize = 128;
    int64_t Size = std::ssize(S.Blocks) + std::ssize(S.Handles) + std::ssize(S.Loans);
    spend(std::max<int64_t>(Size - OrdinarySize, 0) / 4);
  }
  /// Allows this many steps from now on, the first \p Leisurely of them without hurry.
  void renew(int64_t Steps, int64_t Leisurely) {
    Limit = Spent + Steps;
    LeisureLimit = Spent + Leisurely;
  }

  bool exhausted() const { return Spent > Limit; }
  bool inHurry() const { return Spent > LeisureLimit; }
  bool allowsCallees() const { return Spent <= budget::StepsWithCallees; }

private:
  int64_t Spent = 0, Limit = budget::Steps, LeisureLimit = budget::LeisurelySteps;
};

} // namespace mpilint
