//===- Reader.h - What does memory hold? ----------------------------------===//
// Reading changes no state. What is known of a member, such as "it holds the rank
// in that member", is known of one object of its class: the first that the entry
// function reads. Any other object has a communicator of its own.
//===----------------------------------------------------------------------===//
#pragma once

#include "checks/flow/Component.h"

namespace mpilint {

class Reader : Component {
public:
  using Component::Component;

  /// The contents of an object that this path has not written.
  Block outsideBlock(const State &S, ObjectId Id);
  std::optional<Term> extentOf(const State &S, ObjectId Id);
  Value peek(const State &S, const Value &Address, Shape Type, VariableRef Place = nullptr);
  Value element(const State &S, const Value &Array, int64_t Index, Shape Type);
  Snapshot snapshot(const State &S, const Value &Address, int64_t Bytes);
  /// Forgotten if a different symbol has already stood for the same member or function.
  Marks seenBefore(Key Place, Key Name);

private:
  Value materialize(const State &S, const Value &At, const Value &Read, Shape Type,
                    VariableRef Place);
  /// Names an object by the way to it, which stays the same when its address is forgotten.
  Key routeTo(ObjectId Id) const;
  std::optional<Value> heldAt(const State &S, const Value &At, Shape Type, VariableRef Place);

  llvm::DenseMap<Key, Key> FirstSeen, Routes;
  llvm::DenseMap<RecordRef, Key> FirstInstances;
};

} // namespace mpilint
