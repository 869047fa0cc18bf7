//===- Location.h - Where is this in the source? --------------------------===//
#pragma once

#include "llvm/ADT/DenseMapInfo.h"
#include "llvm/ADT/StringRef.h"

namespace mpilint {

/// A token, by a number that only its module can turn into a Position. Each expansion of a macro
/// has locations of its own.
struct Location {
  /// Those of other units start here, above all of a front end's own.
  static constexpr uint64_t FirstImported = uint64_t{1} << 32;
  uint64_t Number = 0; ///< 0 is nowhere.

  bool isValid() const { return Number != 0; }
  bool isImported() const { return Number >= FirstImported; }
  friend bool operator==(Location A, Location B) { return A.Number == B.Number; }
  friend bool operator!=(Location A, Location B) { return A.Number != B.Number; }
};

/// From one token to another, both included.
struct Span {
  Location Begin, End;
};

struct Position {
  /// Where the user can see the token: in a macro's argument, or else where the macro is used.
  llvm::StringRef File;
  unsigned Line = 0, Column = 0;
  unsigned ExpansionLine = 0; ///< Where the outermost macro around it is used; else Line.
  bool IsInMainFile = false;  ///< That use is in the unit's own file.
};

} // namespace mpilint

template <> struct llvm::DenseMapInfo<mpilint::Location> {
  using Number = DenseMapInfo<uint64_t>;
  static mpilint::Location getEmptyKey() { return {Number::getEmptyKey()}; }
  static mpilint::Location getTombstoneKey() { return {Number::getTombstoneKey()}; }
  static unsigned getHashValue(mpilint::Location Key) { return Number::getHashValue(Key.Number); }
  static bool isEqual(mpilint::Location A, mpilint::Location B) { return A == B; }
};
