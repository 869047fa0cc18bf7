//===- Ref.h - A reference to an entry of a module ------------------------===//
// Most of what a unit declares is never looked at, so a front end hands out
// references at once and describes an entry only when it is first read:
//   FunctionRef Callee = Site.Callee;   // costs nothing
//   Callee->IsLibrary                   // describes it, once
// One thing has one entry, so references compare by identity. They must not
// outlive their module.
//===----------------------------------------------------------------------===//
#pragma once

#include "llvm/ADT/DenseMapInfo.h"
#include <cassert>
#include <utility>

namespace mpilint {
namespace ir {

class FrontEnd;

/// Every kind of entry that a module has.
#define MPILINT_IR_ENTRIES(X)                                                                      \
  X(Function)                                                                                      \
  X(Variable)                                                                                      \
  X(Type) X(Record) X(Node) X(Names) X(Spelling) X(Outline) X(Usage) X(Effects) X(Syntax) X(Code)

#define MPILINT_DECLARE(Entry)                                                                     \
  struct Entry;                                                                                    \
  void describe(FrontEnd &From, const void *Origin, Entry &Into);
MPILINT_IR_ENTRIES(MPILINT_DECLARE)
#undef MPILINT_DECLARE

template <typename Entry> struct Slot {
  FrontEnd *Pending = nullptr;  ///< Who has yet to describe it.
  const void *Origin = nullptr; ///< The front end's own name for it, if it has one.
  Entry Value;
  bool IsImported = false;
};

template <typename Entry> class Ref {
public:
  Ref(std::nullptr_t = nullptr) {}
  explicit Ref(Slot<Entry> *Home) : Home(Home) {}

  const Entry &operator*() const {
    assert(Home && "reading through a null reference");
    if (Home->Pending)
      describe(*std::exchange(Home->Pending, nullptr), Home->Origin, Home->Value);
    return Home->Value;
  }
  const Entry *operator->() const { return &**this; }
  explicit operator bool() const { return Home != nullptr; }
  friend bool operator==(Ref A, Ref B) { return A.Home == B.Home; }
  friend bool operator!=(Ref A, Ref B) { return A.Home != B.Home; }

  /// Whether it belongs to another unit, whose text is not at hand.
  bool isImported() const { return Home && Home->IsImported; }
  /// For front ends and for the parser of the text form.
  Slot<Entry> *slot() const { return Home; }

private:
  Slot<Entry> *Home = nullptr;
};

} // namespace ir

using FunctionRef = ir::Ref<ir::Function>;
using VariableRef = ir::Ref<ir::Variable>;
using TypeRef = ir::Ref<ir::Type>;
using RecordRef = ir::Ref<ir::Record>;
using NodeRef = ir::Ref<ir::Node>;

} // namespace mpilint

template <typename Entry> struct llvm::DenseMapInfo<mpilint::ir::Ref<Entry>> {
  using Ref = mpilint::ir::Ref<Entry>;
  using Pointer = DenseMapInfo<mpilint::ir::Slot<Entry> *>;
  static Ref getEmptyKey() { return Ref(Pointer::getEmptyKey()); }
  static Ref getTombstoneKey() { return Ref(Pointer::getTombstoneKey()); }
  static unsigned getHashValue(Ref Key) { return Pointer::getHashValue(Key.slot()); }
  static bool isEqual(Ref A, Ref B) { return A == B; }
};
