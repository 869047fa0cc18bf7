//===- Evaluator.h - What are values, buffers and handles at this point? --===//
// One abstract evaluator serves every check. run() explores a function with a
// symbolic rank and size; replay drives the same parts under another policy.
// An evaluator lives for one entry function; its terms and calls die with it.
// It only holds the parts together, each of which has one job.
//===----------------------------------------------------------------------===//
#pragma once

#include "checks/flow/Budget.h"
#include "checks/flow/engine/Arithmetic.h"
#include "checks/flow/engine/Asides.h"
#include "checks/flow/engine/Calls.h"
#include "checks/flow/engine/Explore.h"
#include "checks/flow/engine/Loops.h"
#include "checks/flow/engine/Merge.h"
#include "checks/flow/engine/Step.h"
#include "checks/flow/engine/UnseenCode.h"
#include "checks/flow/library/CLibrary.h"
#include "checks/flow/memory/Escapes.h"
#include "checks/flow/memory/ObjectTable.h"
#include "checks/flow/memory/Ownership.h"
#include "checks/flow/memory/Reader.h"
#include "checks/flow/memory/Writer.h"
#include "checks/flow/mpi/Arguments.h"
#include "checks/flow/mpi/Buffers.h"
#include "checks/flow/mpi/Communicators.h"
#include "checks/flow/mpi/Datatypes.h"
#include "checks/flow/mpi/Groups.h"
#include "checks/flow/mpi/MpiEffects.h"
#include "checks/flow/mpi/Requests.h"
#include "checks/flow/mpi/Windows.h"

namespace mpilint {

/// What is known of how an entry function is called.
struct Circumstances {
  /// Other threads share its statics, and may be the other end of its messages.
  bool IsThread = false;
  /// Code that ran earlier may have refused some process counts.
  bool IsGuardedElsewhere = false;
};

class Evaluator {
  Policy Followed;
  Observer *Watcher;

public:
  Evaluator(Program &Unit, FunctionRef Entry, const ProcessCounts &Counts, Observer &Watcher,
            Circumstances Given = {});

  /// Follows all paths from the entry function.
  void run();
  State initialState();

  bool isWholeProgram() const { return Entry->IsMain; }
  llvm::ArrayRef<Value> arguments() const { return Arguments; }
  const Policy &policy() const { return Followed; }
  void follow(const Policy &New) { Followed = New; }
  Observer &watcher() const { return *Watcher; }
  /// Tells \p Other in place of the present observer, for as long as the result lives.
  [[nodiscard]] llvm::SaveAndRestore<Observer *> watchedBy(Observer &Other) {
    return {Watcher, &Other};
  }

  Program &Unit;
  const FunctionRef Entry;
  const Circumstances Given;
  TermPool Pool;
  CountFilter Counts;
  Budget Work;
  Coverage Covered;

  ObjectTable Objects{*this};
  Reader Reads{*this};
  Writer Writes{*this};
  Escapes Outside{*this};
  Ownership Owners{*this};

  MpiArguments Operands{*this};
  CommunicatorModel Comms{*this};
  BufferModel Buffers{*this};
  DatatypeModel Datatypes{*this};
  RequestModel Requests{*this};
  WindowModel Windows{*this};
  GroupModel Groups{*this};
  MpiEffects Mpi{*this};

  LibraryModel Library{*this};
  Arithmetic Math{*this};
  Stepper Steps{*this};
  Merger Joins{*this};
  Explorer Walk{*this};
  LoopExplorer Loops{*this};
  AsideExplorer Asides{*this};
  Dispatcher Calls{*this};
  UnseenCode Skipping{*this};

private:
  void findIntercommunicators();

  LinkedCode Startup;
  std::vector<Value> Arguments;
};

const Policy &Component::policy() const { return Flow.policy(); }
Observer &Component::watcher() const { return Flow.watcher(); }
const Object &Component::object(ObjectId Id) const { return Flow.Objects[Id]; }
Term Component::identity(const State &S, const Value &Of) const {
  return Flow.Objects.identity(S, Of);
}
Value Component::asPointer(const Value &Address) const { return Flow.Objects.asPointer(Address); }
void Component::noteGap(GapKind Kind, const State &S) const {
  Flow.Covered.noteGap(Kind, S.top().loc());
}

} // namespace mpilint
