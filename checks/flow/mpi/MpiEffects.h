//===- MpiEffects.h - What an MPI call does to its own process ------------===//
// The table says which arguments are written, made, freed or lent; this applies
// that, and then what is particular to the call. Calls succeed. What comes from
// other processes is unknown here.
//===----------------------------------------------------------------------===//
#pragma once

#include "checks/flow/Component.h"

namespace mpilint {

class MpiEffects : Component {
public:
  using Component::Component;

  /// False if the path ends.
  bool perform(State &S, const MpiCall &Call);

private:
  HandleState &makeHandle(State &S, const MpiCall &Call, int Position);
  void applyParameters(State &S, const MpiCall &Call);
  void noteCallbacks(State &S, const MpiCall &Call);
  /// Gives the call's result.
  Value performAction(State &S, const MpiCall &Call, FunctionRef Callee);
};

} // namespace mpilint
