//===- Flaws.h - What is wrong with a program that was not before? --------===//
// A flaw is a warning of ours or a complaint of the compiler. It stays the same
// flaw while it has the same kind and lies on the same line of the file on disk,
// so edits may move it and reword it. One that moves to other code is new.
//===----------------------------------------------------------------------===//
#pragma once

#include "tool/report/Fixer.h"

namespace mpilint::report {

struct Flaw {
  struct Identity {
    std::string File;
    unsigned Line = 0; ///< On disk.
    std::string Kind;
    auto operator<=>(const Identity &) const = default;
  };
  /// Tells apart flaws of one kind on one line, as long as they are not reworded.
  using Name = std::pair<Identity, std::string>;

  Name name() const { return {Is, Message}; }

  Identity Is;
  std::string Message;
  llvm::StringRef Noun;          ///< Such as "compile error".
  const Warning *Ours = nullptr; ///< Null for the compiler's.
};

/// \p Run is the analysis of what \p Edited holds now, and must outlive the result.
std::vector<Flaw> flawsOf(const Report &Run, const Fixer &Edited);

/// Those of \p Now that are left when each of \p Expected has accounted for one.
std::vector<Flaw> flawsBeyond(std::multiset<Flaw::Name> Expected, llvm::ArrayRef<Flaw> Now);

} // namespace mpilint::report
