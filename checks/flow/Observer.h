//===- Observer.h - What the evaluator tells the checks -------------------===//
// The evaluator never reports. It announces each step of interest before the
// step takes effect, with the state of the path, and observers ask about values.
//===----------------------------------------------------------------------===//
#pragma once

#include "checks/flow/domain/State.h"

namespace mpilint {

class Evaluator;

struct Access {
  ByteRange Of;
  bool Writes = false;
  const clang::Stmt *Node = nullptr;
};

/// Why memory, or a handle in it, is gone.
enum class Ending : uint8_t { Scope, Freed, Resized, Overwritten };

class Observer {
public:
  virtual ~Observer() = default;

  virtual void mpiCall(Evaluator &Flow, const State &Now, const MpiCall &Call) {}
  /// A call of a library function or of one that is not entered.
  virtual void otherCall(Evaluator &Flow, const State &Now, const CallSite &Site,
                         llvm::ArrayRef<Value> Args) {}
  /// Only while a buffer is lent, or if the offset depends on a rank, a size or a loop.
  virtual void access(Evaluator &Flow, const State &Now, const Access &Made) {}
  /// Only while a buffer is lent.
  virtual void objectEnds(Evaluator &Flow, const State &Now, ObjectId Id, Ending How,
                          clang::SourceLocation At) {}
  /// The last copy of a handle that is still live or active has gone.
  virtual void handleLost(Evaluator &Flow, const State &Now, const HandleState &Handle, Ending How,
                          clang::SourceLocation At) {}
  /// A binary operation or a conversion, unless all is constant and nothing overflows.
  virtual void computed(Evaluator &Flow, const State &Now, const Instruction &Step,
                        const Value &Left, const Value &Right, const Value &Result) {}
  virtual void stored(Evaluator &Flow, const State &Now, const clang::ValueDecl &Place,
                      const Value &Stored) {}
  /// A branch that the path's guards do not decide.
  virtual void forked(Evaluator &Flow, const State &Now, Term Condition) {}
  /// The entry function is left through \p Node, or the program calls exit there.
  virtual void finished(Evaluator &Flow, const State &Now, const clang::Stmt *Node) {}
  /// A path ends the program, or throws.
  virtual void aborted(Evaluator &Flow, const State &Now) {}
  /// All paths from the entry function have been seen.
  virtual void entryDone(Evaluator &Flow) {}

  /// A pass through a loop may turn out to have assumed too much; it is then taken back.
  virtual size_t checkpoint() { return 0; }
  virtual void rollBack(size_t Checkpoint) {}
};

} // namespace mpilint
