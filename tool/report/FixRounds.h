//===- FixRounds.h - Which fixes make the program better, and no worse? ---===//
// Fixes are made in memory and the result is analysed. They are kept only if
// their warnings are gone and no flaw has come, at once or after the fixes of
// the warnings that they uncovered. Otherwise they are undone and tried in
// smaller groups, until those at fault stand alone.
// Harm that neither the compiler nor a check can see goes unnoticed.
//===----------------------------------------------------------------------===//
#pragma once

#include "tool/report/Fixer.h"

namespace mpilint::report {

struct UndoneFix {
  Place Where; ///< Of its warning.
  std::string Reason;
};

struct FixOutcome {
  /// The analysis of what is on disk now. A warning whose fix was undone has none.
  Report Left;
  std::vector<UndoneFix> Undone;
};

struct FixRounds {
  /// Leaves the edits in Edited, for a diff. \p Run is the analysis of the files on disk.
  FixOutcome draft(const Report &Run) const;
  /// Makes the same edits and saves them, less those that need a file that cannot be written.
  FixOutcome save(Report Run) const;

  Fixer &Edited;
  /// A normalized report with complaints, given the contents that stand in for files on disk.
  std::function<Report(const std::map<std::string, std::string> &)> Analyse;
  /// Those of the findings on disk that the user is not shown, and so are not to be fixed.
  std::function<WarningSet(const Report &)> LeftAlone;
};

} // namespace mpilint::report
