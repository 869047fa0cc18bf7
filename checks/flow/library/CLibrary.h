//===- CLibrary.h - Functions of the system's libraries -------------------===//
// Those with a model in the table follow it. Any other function may write through
// its non-const pointers, and is taken to give the same answer on every rank when
// it is given the same arguments, unless it reads a clock or the like.
//===----------------------------------------------------------------------===//
#pragma once

#include "checks/flow/Component.h"

namespace mpilint {

class LibraryModel : Component {
public:
  using Component::Component;

  Value callLibrary(State &S, const CallSite &Site, FunctionRef Callee, llvm::ArrayRef<Value> Args);

private:
  /// What a call that has no model may do through its arguments.
  struct Reach;
  std::optional<Value> callModelled(State &S, const CallSite &Site, const LibraryFunction &Row,
                                    llvm::ArrayRef<Value> Args);
  std::optional<Value> compute(const LibraryFunction &Row, llvm::ArrayRef<Value> Args);
  std::optional<Value> callGpuRuntime(State &S, const CallSite &Site, const LibraryFunction &Row,
                                      llvm::ArrayRef<Value> Args);
  void release(State &S, const CallSite &Site, const Value &Pointer);
  // Arrays.cpp
  Value pack(State &S, const CallSite &Site, llvm::ArrayRef<Value> Args);
  void unpack(State &S, const CallSite &Site, llvm::ArrayRef<Value> Args);
  Value refit(State &S, const CallSite &Site, const Value &Old, Term Bytes);
  Value length(State &S, const Value &Array, Term ElementBytes);

  /// Returns the number of bytes.
  Term announceMove(State &S, const CallSite &Site, llvm::ArrayRef<Value> Args, bool Copies);
  Value moveBytes(State &S, const CallSite &Site, llvm::ArrayRef<Value> Args, bool Copies);
  void lendHandles(State &S, FunctionRef Callee, llvm::ArrayRef<Value> Args, bool Prints);
  FunctionRef noteCallback(State &S, const Value &Arg, RecordRef Class);
  bool runClosure(State &S, const Value &Closure, FunctionRef Callback);
  Reach reachOf(State &S, const CallSite &Site, FunctionRef Callee, llvm::ArrayRef<Value> Args,
                bool Prints);
  Value callUnmodelled(State &S, const CallSite &Site, FunctionRef Callee,
                       llvm::ArrayRef<Value> Args);
};

} // namespace mpilint
