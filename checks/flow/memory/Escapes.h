//===- Escapes.h - What may code that we cannot see do to memory? ---------===//
#pragma once

#include "checks/flow/Component.h"

namespace mpilint {

class Escapes : Component {
public:
  using Component::Component;

  /// Hands a value to such code.
  void escape(State &S, const Value &Given, bool MayWrite);
  /// Such code runs, and may change all that it can reach.
  void forgetOutside(State &S, bool Statics);
  /// Such code runs, and may communicate.
  void noteUnseenCall(State &S, Key Code);
  /// A callee that is handed an object may change the rank or size in it, unless the project's
  /// source shows that nothing does.
  void doubtProcessIds(State &S, const Value &At, TypeRef Record, FunctionRef Callee);
};

} // namespace mpilint
