//===- Writer.h - Making, changing and ending objects ---------------------===//
#pragma once

#include "checks/flow/Component.h"

namespace mpilint {

class Writer : Component {
public:
  using Component::Component;

  Value create(State &S, Object Made, std::optional<Term> Extent);
  Value allocate(State &S, NodeRef Node, std::optional<Term> Bytes, bool Zeroed);
  void endObject(State &S, ObjectId Id, Ending How, Location At);

  /// The path's own copy of an object's contents.
  Block &edit(State &S, ObjectId Id);
  void write(State &S, ObjectId Id, const Cell &New);
  void store(State &S, const Value &Address, int64_t Bytes, const Value &Stored);
  void restore(State &S, const Value &Address, const Snapshot &Contents);
  void forget(State &S, const Value &Address, std::optional<Term> Bytes, Term Name);
  /// Accounts for a value that the object \p From held, at a place that is no longer known.
  void spill(State &S, ObjectId From, const Value &Dropped);
  /// Reads, and gives up on whatever the result may be an unknown copy of.
  Value load(State &S, const Value &Address, Shape Type, VariableRef Place = nullptr);
  /// Tells the observer of an access, if it may matter.
  void announce(State &S, const Value &Address, std::optional<Term> Bytes, bool Writes,
                NodeRef Node);
};

} // namespace mpilint
