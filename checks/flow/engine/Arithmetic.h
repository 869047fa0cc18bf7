//===- Arithmetic.h - Operators and conversions on terms ------------------===//
// Constants wrap as they do in the machine. Other terms keep their exact value,
// and the step at which the machine might have lost it is noted as a Hazard.
//===----------------------------------------------------------------------===//
#pragma once

#include "checks/flow/Component.h"
#include <deque>

namespace mpilint {

class Arithmetic : Component {
public:
  using Component::Component;

  Value binary(State &S, const Instruction &Step, const Value &Left, const Value &Right);
  Value convert(State &S, const Instruction &Step, const Value &Operand);

private:
  Value onReals(State &S, const Instruction &Step, Operator Kind, const Value &Left,
                const Value &Right);
  Value compare(State &S, const Instruction &Step, const Value &Left, const Value &Right);
  Value compute(State &S, const Instruction &Step, Operator Kind, const Value &Left,
                const Value &Right);
  const Hazard *hazard(Hazard::Kind Is, const Instruction &Step, Term Exact, const Hazard *Earlier);

  std::deque<Hazard> Hazards;
};

} // namespace mpilint
