//===- Component.h - What the parts of an evaluator share -----------------===//
#pragma once

#include "checks/flow/Observer.h"
#include "checks/flow/Policy.h"
#include "checks/link/Program.h"

namespace mpilint {

/// Paths that wait, by the position of their next instruction.
using Frontier = std::map<unsigned, Paths>;

/// Names a function or a variable.
template <typename Entry> Key keyOf(Program &Unit, ir::Ref<Entry> Named) {
  return mix(Key{0}, Salt::Declaration, Unit.numberFor(Named));
}

/// Gives a part its evaluator, and the few operations on values that all parts use.
class Component {
public:
  explicit Component(Evaluator &Flow);

protected:
  inline const Policy &policy() const;
  inline Observer &watcher() const;
  inline const Object &object(ObjectId Id) const;
  inline Term identity(const State &S, const Value &Of) const;
  inline Value asPointer(const Value &Address) const;
  inline void noteGap(GapKind Kind, const State &S) const;
  Range rangeOf(const State &S, Term Of) const { return S.Path.rangeOf(Pool, Of); }
  bool holds(const State &S, Term Condition) const {
    return S.Path.decide(Pool, Condition) == true;
  }

  Evaluator &Flow;
  Program &Unit;
  TermPool &Pool;
};

} // namespace mpilint
