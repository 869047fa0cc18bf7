//===- Description.h - Visiting the members of any entry ------------------===//
// Members.h lists the members of each struct of the form once. The printer, the
// parser and the verifier all work from those lists.
//===----------------------------------------------------------------------===//
#pragma once

#include "checks/ir/Ref.h"
#include "llvm/ADT/DenseSet.h"
#include <deque>
#include <optional>
#include <tuple>
#include <variant>

namespace mpilint::ir {

/// What a member means, where its type does not say.
enum class Meaning : uint8_t {
  Plain,
  Register,
  Label, ///< The position of an instruction.
  TraitSet,
  Linked, ///< Derived by link/, and so never stored.
};

template <Meaning How, typename Owner, typename Value> struct MemberInfo {
  static constexpr Meaning Means = How;
  const char *Name;
  Value Owner::*Field;
};

/// Has a tuple of MemberInfo called Members.
template <typename Struct> struct Description {};

template <typename Struct, typename = void> inline constexpr bool IsDescribed = false;
template <typename Struct>
inline constexpr bool IsDescribed<Struct, std::void_t<decltype(Description<Struct>::Members)>> =
    true;

/// Calls \p Visit with the MemberInfo of each member that is stored.
template <typename Struct, typename Visitor> void forEachMember(Visitor Visit) {
  auto VisitIfStored = [&](auto Each) {
    if constexpr (decltype(Each)::Means != Meaning::Linked)
      Visit(Each);
  };
  std::apply([&](auto... Each) { (VisitIfStored(Each), ...); }, Description<Struct>::Members);
}

namespace detail {

template <size_t> struct Anything {
  template <typename Value> operator Value() const;
};

template <typename Struct, size_t... Each>
constexpr auto takes(std::index_sequence<Each...>) -> decltype(Struct{Anything<Each>()...}, true) {
  return true;
}
template <typename Struct> constexpr bool takes(...) { return false; }

} // namespace detail

/// An aggregate takes as many initialisers as it has members, and no more.
template <typename Struct, size_t Count>
inline constexpr bool HasMembers = detail::takes<Struct>(std::make_index_sequence<Count>()) &&
                                   !detail::takes<Struct>(std::make_index_sequence<Count + 1>());

/// Entries that are still to be visited. Each is visited once, in the order of first mention.
class Worklist {
public:
  template <typename Entry> void add(Ref<Entry> Mentioned) {
    if (Mentioned && Seen.insert(Mentioned.slot()).second)
      Waiting.emplace_back(Mentioned);
  }

  /// \p Visit takes any kind of Ref, may add more, and returns whether to go on.
  template <typename Visitor> void drain(Visitor Visit) {
    for (bool GoesOn = true; GoesOn && !Waiting.empty(); Waiting.pop_front())
      std::visit(
          [&](auto Next) {
            if constexpr (!std::is_same_v<decltype(Next), std::monostate>)
              GoesOn = Visit(Next);
          },
          Waiting.front());
  }

private:
#define MPILINT_ALTERNATIVE(Entry) , Ref<Entry>
  std::deque<std::variant<std::monostate MPILINT_IR_ENTRIES(MPILINT_ALTERNATIVE)>> Waiting;
#undef MPILINT_ALTERNATIVE
  llvm::DenseSet<const void *> Seen;
};

} // namespace mpilint::ir
