//===- Step.h - Instructions that neither branch nor call -----------------===//
#pragma once

#include "checks/flow/Component.h"

namespace mpilint {

class Stepper : Component {
public:
  using Component::Component;

  /// False if the path ends.
  bool execute(State &S);
  /// The lineage of what the current instruction makes of two operands.
  Lineage trace(const State &S, const Value &A, const Value &B);

private:
  Value valueOf(const Literal &Known);
};

} // namespace mpilint
