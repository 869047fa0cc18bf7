//===- Merge.h - Joining paths --------------------------------------------===//
// Paths stay apart while they differ in something definite that can reach MPI.
// A merged value is named after the values that went into it, so ranks that
// merge the same values get the same symbol.
//===----------------------------------------------------------------------===//
#pragma once

#include "checks/flow/Component.h"

namespace mpilint {

class Merger : Component {
public:
  using Component::Component;

  /// Merges those that are not worth keeping apart, or are too many.
  void settle(Paths &Here);
  /// Merges those that a guard with one of these marks has parted.
  void mergeRelated(Paths &Here, Marks Relation);
  State mergeAll(Paths &&Many);
  void merge(State &Into, const State &Other);
  /// A merge that stands for any number of further trips of a loop.
  void widen(State &Into, const State &Other);

private:
  bool worthKeepingApart(const State &A, const State &B);
  Value mergeValues(State &Into, const State &Other, const Value &A, const Value &B, Key Name,
                    Marks Control, llvm::SmallVectorImpl<Value> &Lost);
  void mergeMemory(State &Into, const State &Other, Key Name, Marks Control,
                   llvm::SmallVectorImpl<Value> &Lost);
  void mergeHandles(State &Into, const State &Other);

  bool isAlternative(const Value &Address) const;
  bool usesMpi(TypeRef Class) const;

  llvm::SmallVector<ObjectId> OneSided; ///< What only one of the paths now being merged has made.
  bool Widening = false;
};

} // namespace mpilint
