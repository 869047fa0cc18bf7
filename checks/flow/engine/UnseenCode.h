//===- UnseenCode.h - Calls of the project's functions that are not entered ===//
// They do what their summary says, and otherwise anything that they can.
//===----------------------------------------------------------------------===//
#pragma once

#include "checks/flow/Component.h"

namespace mpilint {

class UnseenCode : Component {
public:
  using Component::Component;

  /// Believes the checks that a callee makes, or may make, on its arguments. False if one fails.
  bool passChecks(State &S, FunctionRef Callee, llvm::ArrayRef<Value> Args);
  /// `if (size != 2) fail("needs two")` may well refuse those counts, though we cannot see into it.
  void noteComplaint(const State &S, FunctionRef Callee, llvm::ArrayRef<Value> Args);
  Value callUnseen(State &S, const CallSite &Site, FunctionRef Callee, llvm::ArrayRef<Value> Args);
  /// Whether such code has been given a test of the size, and may refuse some counts.
  bool hasCheckedSize() const { return HasCheckedSize; }

private:
  /// Objects of the program's own classes go to \p Objects instead, if that is given.
  void escapeArguments(State &S, const CallSite &Site, FunctionRef Callee,
                       llvm::ArrayRef<Value> Args, llvm::SmallVectorImpl<Value> *Objects = nullptr);
  void forgetEffects(State &S, const CallSite &Site, FunctionRef Callee, llvm::ArrayRef<Value> Args,
                     bool IsSourceless);
  void noteMpiEffects(State &S, FunctionRef Callee, llvm::ArrayRef<Value> Args, bool IsSourceless);
  bool isGivenText(llvm::ArrayRef<Value> Args) const;

  bool HasCheckedSize = false;
};

} // namespace mpilint
