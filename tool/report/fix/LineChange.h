//===- LineChange.h - Edits as whole lines, the way people read them ------===//
#pragma once

#include "tool/report/Report.h"

namespace mpilint::report {

/// Each line keeps its '\n', if it has one.
std::vector<llvm::StringRef> splitLines(llvm::StringRef Text);

struct LineChange {
  /// Leaves out the lines with which Before and After both begin or end.
  LineChange(llvm::StringRef File, unsigned FirstLine, llvm::StringRef Before,
             llvm::StringRef After);

  std::string File;
  unsigned Line; ///< Of the first removed line, or the line before which the others are added.
  std::vector<std::string> Removed, Added;
  /// In a preview, one for each of those lines: '^' under the bytes that go or come, else ' '.
  std::vector<std::string> RemovedMarks, AddedMarks;
};

/// What a fix would do, without reading its files. The lines have no ends.
std::vector<LineChange> previewOf(const Edits &Fix);

/// The option that applies the warning's anyFix().
llvm::StringRef optionThatFixes(const Warning &W);

} // namespace mpilint::report
