//===- Query.h - What may an observer ask? --------------------------------===//
// Nothing here changes a path. Terms, objects and calls live as long as the
// evaluation that they come from.
//===----------------------------------------------------------------------===//
#pragma once

#include "checks/flow/Coverage.h"
#include "checks/flow/domain/State.h"
#include "checks/flow/domain/Totals.h"
#include "checks/flow/domain/Witness.h"

namespace mpilint {

class Evaluator;
class Program;

/// What holds for all paths from one entry function.
class Evaluation {
public:
  explicit Evaluation(Evaluator &Engine) : Engine(Engine) {}

  Program &unit() const;
  FunctionRef entry() const;
  llvm::ArrayRef<Value> arguments() const; ///< Of the entry function.
  bool isWholeProgram() const { return entry()->IsMain; }
  /// Whether a path is one process of a run, with numbers for its rank and size.
  bool knowsRanks() const;
  bool exhausted() const;
  const Coverage &coverage() const;
  const CountFilter &counts() const;
  TermPool &terms() const;
  const Totals &totals() const;

  const Object &object(ObjectId Id) const;
  Value asPointer(const Value &Address) const;
  /// The type that an argument points to.
  Shape pointeeOf(const MpiCall &Call, int Position) const;
  /// Whether some path has completed, freed or passed on a handle that this call made.
  bool isReleased(const MpiCall &Maker) const;
  /// The name by which other units know a communicator; empty if there is none.
  std::string nameOfCommunicator(Key Comm) const;

protected:
  Evaluator &Engine;
};

/// What holds on one path, at its current instruction.
class Query : public Evaluation {
public:
  Query(Evaluator &Engine, const State &Now) : Evaluation(Engine), Now(Now) {}

  Range rangeOf(Term Of) const { return Now.Path.rangeOf(terms(), Of); }
  std::optional<bool> decide(Term Condition) const { return Now.Path.decide(terms(), Condition); }
  bool holds(Term Condition) const { return decide(Condition) == true; }
  /// Whether no guard keeps a value within \p Limit, not even one with an unknown bound.
  bool mayExceed(Term Of, int64_t Limit) const { return Now.Path.mayExceed(terms(), Of, Limit); }
  /// Looks for a witness among the process counts that matter, or at the one that is being run.
  std::optional<Witness> refute(llvm::ArrayRef<Term> Terms, Violation Breaks) const;
  /// A term that is equal for equal values of any kind.
  Term identity(const Value &Of) const;

  std::optional<Term> extentOf(ObjectId Id) const;
  Value peek(const Value &Address, Shape Type) const;
  Value element(const Value &Array, int64_t Index, Shape Type) const;
  /// The first \p Count elements of an array argument, if all are constants.
  std::optional<llvm::SmallVector<int64_t>> constants(const MpiCall &Call, int Position,
                                                      std::optional<int64_t> Count) const;

  /// The handle at \p Position, whether it is passed by value or by address.
  Value handleAt(const MpiCall &Call, int Position, int64_t Index = 0) const;
  Communicator communicator(const Value &Handle) const;
  /// That of the call's communicator, window or file.
  Communicator communicatorOf(const MpiCall &Call) const;
  const TypeMap *typeMap(const Value &Datatype) const;
  /// The handle that stands for an unknown window, or else \p Given.
  Value adoptedWindow(const Procedure &Proc, const Value &Given) const;

  /// True where the calling process uses the buffer, which for some is only at the root.
  Term usesBuffer(const MpiCall &Call, const Transfer &Side) const;
  /// The number of elements, over all processes' shares.
  std::optional<Term> elementsOf(const MpiCall &Call, const Transfer &Side) const;
  ByteRange bytesOf(const MpiCall &Call, const Transfer &Side) const;
  /// Where MPI_Pack or MPI_Unpack leaves its position.
  std::optional<Term> positionAfter(const MpiCall &Call) const;
  /// Whether two ranges are sure to share a byte.
  bool overlap(const ByteRange &A, const ByteRange &B) const;

  const State &Now;
};

} // namespace mpilint
