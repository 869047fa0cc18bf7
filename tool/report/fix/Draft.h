//===- Draft.h - A file's text after some rounds of edits -----------------===//
#pragma once

#include "tool/report/Report.h"
#include "clang/Tooling/Core/Replacement.h"
#include <memory>

namespace mpilint::report {

/// Cheap to copy, so that there is always one to go back to.
class Draft {
public:
  explicit Draft(std::string OnDisk);

  llvm::StringRef original() const { return Original->Bytes; }
  llvm::StringRef text() const { return Current->Bytes; }
  bool isChanged() const { return Current->Hash != Original->Hash; }
  /// From original() to text().
  const clang::tooling::Replacements &changes() const { return Made; }

  /// Whether the edit was worked out for this very text.
  bool suits(const Edit &E) const;
  /// The edits suit the text, and do not touch each other.
  void make(llvm::ArrayRef<const Edit *> Round);
  /// For a place in text(). New text counts as where its edit begins.
  unsigned originalLine(const Place &Where) const;

private:
  struct Text {
    explicit Text(std::string Contents);
    std::string Bytes, Hash;
    std::vector<size_t> LineStarts;
  };
  std::shared_ptr<const Text> Original, Current;
  clang::tooling::Replacements Made;
};

} // namespace mpilint::report
