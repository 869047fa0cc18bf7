//===- EnumNames.h - What is this enumerator called? ----------------------===//
// The compiler supplies the names, as it does for llvm::getTypeName, so that no
// list of them can go stale:
//   nameOf(Op::LoopEnter)   // "LoopEnter"
// An enumeration needs a fixed underlying type, and has to count from 0.
//===----------------------------------------------------------------------===//
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/TypeName.h"
#include <vector>

namespace mpilint::ir {
namespace detail {

template <auto Value> struct Tag {};

/// The compiler writes "Tag<Op::Call>", or "Tag<(Op)40>" for a value that has no name.
inline llvm::StringRef enumeratorIn(llvm::StringRef Tagged) {
  return Tagged.contains('(') ? "" : Tagged.rsplit("::").second.rtrim("> ");
}

template <typename Enum, size_t... Values>
std::vector<llvm::StringRef> namesUpToFirstGap(std::index_sequence<Values...>) {
  std::vector<llvm::StringRef> Names{
      enumeratorIn(llvm::getTypeName<Tag<static_cast<Enum>(Values)>>())...};
  Names.erase(llvm::find(Names, ""), Names.end());
  return Names;
}

template <typename Enum, size_t... Bits> constexpr auto valuesOf(std::index_sequence<Bits...>) {
  return std::index_sequence<(size_t{1} << Bits)...>();
}

} // namespace detail

/// In the order of their values.
template <typename Enum> llvm::ArrayRef<llvm::StringRef> enumeratorNames() {
  constexpr size_t Limit = 48;
  static const auto Names = detail::namesUpToFirstGap<Enum>(std::make_index_sequence<Limit>());
  assert(Names.size() < Limit && "the enumeration may have more values than were tried");
  return Names;
}

/// For an enumeration of single bits, from the lowest.
template <typename Enum> llvm::ArrayRef<llvm::StringRef> flagNames() {
  static const auto Names = detail::namesUpToFirstGap<Enum>(
      detail::valuesOf<Enum>(std::make_index_sequence<8 * sizeof(Enum)>()));
  return Names;
}

template <typename Enum> llvm::StringRef nameOf(Enum Value) {
  return enumeratorNames<Enum>()[static_cast<size_t>(Value)];
}

} // namespace mpilint::ir
