//===- Fixer.h - Editing files in memory, then saving them or a diff ------===//
// It knows whether an edit fits its file, and whether the file may be written.
// Whether the edit does any good is for FixRounds to say.
//===----------------------------------------------------------------------===//
#pragma once

#include "tool/report/Output.h"
#include "tool/report/Report.h"
#include <memory>

namespace mpilint::report {

class Fixer {
public:
  /// No file outside the folders \p Trees is edited. They are absolute, with links resolved.
  Fixer(bool WithNotes, std::vector<std::string> Trees);
  ~Fixer();

  /// Empty if the warning has no fix of a kind that was asked for.
  const Edits &fixOf(const Warning &W) const;
  /// Makes fixes in memory, and returns the warnings that got theirs. A fix that overlaps an
  /// earlier one is left out. Files with a problem are not tried again.
  std::vector<const Warning *> apply(llvm::ArrayRef<const Warning *> Wanted);
  void keep();
  /// Goes back to the last keep().
  void undo();

  /// The new contents by path.
  std::map<std::string, std::string> changedFiles() const;
  /// The line on disk of a place in the edited text. For new text, that is where its edit begins.
  unsigned originalLine(const Place &Where) const;

  /// The edits were judged together, so if one file cannot be replaced, none is, and the result is
  /// false. Either way, editing then starts afresh from what is on disk.
  bool save();
  /// The edits as one patch for `patch -p1` or `git apply`.
  void writeDiff(const Style &How, llvm::raw_ostream &OS) const;

  const std::set<std::string> &savedFiles() const;
  /// One line for each file that could not be fixed, with the cause. Any means exit 2.
  std::vector<std::string> problems(const Style &How) const;

private:
  struct State;
  std::unique_ptr<State> Files;
};

} // namespace mpilint::report
