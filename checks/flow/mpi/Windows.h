//===- Windows.h - The epochs that one process has open on a window -------===//
#pragma once

#include "checks/flow/Component.h"

namespace mpilint {

class WindowModel : Component {
public:
  using Component::Component;

  /// The handle that stands for an unknown window, if this call or an earlier one opens an epoch
  /// on it.
  Value adoptedWindow(const State &S, const Procedure &Proc, const Value &Given);
  void adoptWindow(State &S, const MpiCall &Call);
  void giveUpAdoptedWindows(State &S, HandleId Except = 0);
  void performOnWindow(State &S, const MpiCall &Call);
};

} // namespace mpilint
