//===- ObjectTable.h - Which objects are there, and what points to them? --===//
// Objects behind different unknown pointers are taken to be distinct.
//===----------------------------------------------------------------------===//
#pragma once

#include "checks/flow/Component.h"
#include "checks/flow/domain/KnownReals.h"
#include "checks/flow/domain/Totals.h"
#include <deque>

namespace mpilint {

class ObjectTable : Component {
public:
  using Component::Component;

  const Object &operator[](ObjectId Id) const { return Objects[Id]; }
  /// One name and kind give one object.
  ObjectId intern(Object Made);
  void setType(ObjectId Id, TypeRef Type) { Objects[Id].Type = Type; }
  /// Whether a number has ever been used as a pointer.
  bool isAddress(Term Number) const;

  Value unknown(Shape Type, Key Name, Marks From);
  /// A term that is equal for equal values of any kind.
  Term identity(const State &S, const Value &Of);
  Value asPointer(Value Address);
  Value advance(const Value &Address, Term Bytes);

  Value addressOf(FunctionRef Function);
  FunctionRef functionAt(const Value &Address) const;

  KnownReals Reals;
  Totals Inputs;

private:
  std::deque<Object> Objects{1};
  llvm::DenseMap<Key, ObjectId> ObjectIds;
  llvm::DenseMap<uint32_t, FunctionRef> Functions;
};

} // namespace mpilint
