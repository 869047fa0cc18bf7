//===- Edits.h - Changing Fortran's text within its line length -----------===//
// Only the unit's own file is changed, and only where no macro is involved.
//===----------------------------------------------------------------------===//
#pragma once

#include "checks/frontend/fortran/Locations.h"
#include "checks/rules/support/Finding.h"

namespace mpilint::fortran {

class Editor {
public:
  Editor(Locations &Places, const Source &Main) : Places(Places), Main(Main) {}

  /// Each gives nothing where it cannot be done. A line that grows too long is continued.
  Fix replace(llvm::StringRef Text, const llvm::Twine &New) const;
  Fix insertBefore(llvm::StringRef Text, const llvm::Twine &New) const;
  /// Adds a line after the one that \p Statement ends, if nothing else follows on that.
  Fix addStatement(llvm::StringRef Statement, const llvm::Twine &New) const;
  /// \p Word in the case of the first letter of \p Example.
  std::string inCaseOf(llvm::StringRef Example, llvm::StringRef Word) const;

private:
  bool isEditable(llvm::StringRef Text) const;
  bool fits(llvm::StringRef Line) const;
  Fix edit(Location Begin, Location End, const std::string &New) const;

  Locations &Places;
  const Source &Main;
};

} // namespace mpilint::fortran
