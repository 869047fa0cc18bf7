//===- Locations.h - From normalised text to the user's files -------------===//
#pragma once

#include "checks/frontend/fortran/Reading.h"
#include "llvm/ADT/DenseMap.h"

namespace mpilint::fortran {

class Locations {
public:
  explicit Locations(const Reading &Read) : Read(Read) {}

  /// Of the first character; nowhere for an empty text.
  Location at(llvm::StringRef Text) {
    return Text.empty() ? Location() : numberOf(Text.begin(), false);
  }
  /// Just past the last character, where an edit may end.
  Location after(llvm::StringRef Text) { return numberOf(Text.end() - 1, true); }
  Span spanOf(llvm::StringRef Text) { return {at(Text), at(Text.take_back())}; }
  Spot spotOf(Location Loc) const;

  /// As the user wrote it if that is on one line, and else as Flang has normalised it.
  llvm::StringRef spelling(llvm::StringRef Text) const;
  std::string quote(llvm::StringRef Text) const;
  /// Whether it is written out on one line, with no macro.
  bool isPlain(llvm::StringRef Text) const;

private:
  Location numberOf(const char *Character, bool IsAfter);

  const Reading &Read;
  std::vector<std::pair<const char *, unsigned>> Characters;
  llvm::DenseMap<std::pair<const char *, unsigned>, Location> Numbers;
};

} // namespace mpilint::fortran
