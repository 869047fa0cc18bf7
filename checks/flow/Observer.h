//===- Observer.h - What the evaluator tells the checks -------------------===//
// The evaluator never reports. It announces each step of interest before the
// step takes effect, with a query on the path, and observers ask about values.
//===----------------------------------------------------------------------===//
#pragma once

#include "checks/flow/Query.h"

namespace mpilint {

struct Access {
  ByteRange Of;
  bool Writes = false;
  NodeRef Node;
};

/// A counting loop, as it begins.
struct LoopBounds {
  Value First, Limit;
  std::optional<int64_t> Trips;
};

/// Why memory, or a handle in it, is gone.
enum class Ending : uint8_t { Scope, Freed, Resized, Overwritten };

class Observer {
public:
  virtual ~Observer() = default;

  virtual void mpiCall(const Query &Flow, const MpiCall &Call) {}
  /// A call of a library function or of one that is not entered.
  virtual void otherCall(const Query &Flow, const CallSite &Site, llvm::ArrayRef<Value> Args) {}
  /// Only while a buffer is lent, or if the offset depends on a rank, a size or a loop.
  virtual void access(const Query &Flow, const Access &Made) {}
  /// Only while a buffer is lent.
  virtual void objectEnds(const Query &Flow, ObjectId Id, Ending How, Location At) {}
  /// The last copy of a handle that is still live or active has gone.
  virtual void handleLost(const Query &Flow, const HandleState &Handle, Ending How, Location At) {}
  /// A binary operation or a conversion, unless all is constant and nothing overflows. Also an
  /// allocation that some process count may make negative.
  virtual void computed(const Query &Flow, const Instruction &Step, const Value &Left,
                        const Value &Right, const Value &Result) {}
  virtual void stored(const Query &Flow, VariableRef Place, const Value &Stored) {}
  /// Only in replay: the current instruction works on a share or a remainder, or takes one.
  virtual void usedShare(const Query &Flow, const Value &Left, const Value &Right, Lineage Result) {
  }
  /// Only in replay, and where a bound of the innermost loop comes from a rank or size.
  virtual void loopBegins(const Query &Flow, const LoopBounds &Bounds) {}
  /// A branch that the path's guards do not decide.
  virtual void forked(const Query &Flow, Term Condition) {}
  /// \p Leaving is a Return of the entry function, or a Call of exit; null if it is not known.
  virtual void finished(const Query &Flow, const Instruction *Leaving) {}
  /// A path ends the program, or throws.
  virtual void aborted(const Query &Flow) {}
  /// All paths from the entry function have been seen.
  virtual void entryDone(const Evaluation &Flow) {}

  /// A pass through a loop may turn out to have assumed too much; it is then taken back.
  virtual size_t checkpoint() { return 0; }
  virtual void rollBack(size_t Checkpoint) {}
};

} // namespace mpilint
