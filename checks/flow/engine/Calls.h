//===- Calls.h - What does the current instruction call, and is it entered? ===//
#pragma once

#include "checks/flow/Component.h"
#include <deque>

namespace mpilint {

class Dispatcher : Component {
public:
  using Component::Component;

  FunctionRef calleeOf(const State &S, const CallSite &Site);
  /// Null unless the current call is MPI's, directly or through a known wrapper.
  const MpiCall *asMpiCall(const State &S, FunctionRef Callee);
  const LinkedCode *codeToEnter(const State &S, FunctionRef Callee);
  void enter(State &S, const LinkedCode &Callee);
  void leave(State &S);
  /// False if the callee does not return.
  bool callWithoutEntering(State &S, FunctionRef Callee);

private:
  Value argumentOf(const State &S, const MpiCall &Call, FunctionRef Callee, int Position,
                   Forwarded From);
  Value boundHandle(const State &S, const Value &Object, HandleKind Kind);
  bool isWorthEntering(const State &S, FunctionRef Definition);

  llvm::DenseMap<std::pair<const CallChain *, const CallSite *>, const CallChain *> ChainsBySite;
  std::deque<CallChain> Chains;
  std::deque<MpiCall> MpiCalls;
};

} // namespace mpilint
