//===- ChangedLines.h - Which findings does a change touch? ---------------===//
// A finding is touched if the call or statement at its warning, or at one of its
// notes, has changed since the checkout forked from a revision. Committed, staged
// and unstaged changes count alike. A fault that comes of removing other lines,
// such as a wait, is not seen as new.
//===----------------------------------------------------------------------===//
#pragma once

#include "tool/cli/Git.h"
#include "tool/driver/Project.h"

namespace mpilint {

class ChangedLines {
public:
  /// Errors, here and below, are one line for the user.
  static llvm::Expected<ChangedLines> since(llvm::StringRef Revision, const Project &Sources,
                                            llvm::StringRef WorkingDir);

  /// Reads the files in which a report has findings or notes, as they are on disk now. The
  /// functions below answer for that report.
  llvm::Error compareFilesOf(const report::Report &Run);
  report::WarningSet untouchedIn(const report::Report &Run) const;
  /// Moves them to Run.Untouched.
  void subtractFrom(report::Report &Run) const;

private:
  ChangedLines(llvm::StringRef Revision, llvm::StringRef Top) : Revision(Revision), Checkout(Top) {}
  llvm::Error readNames();
  llvm::Expected<std::vector<Hunk>> changesIn(llvm::StringRef File) const;
  bool touches(const report::Place &Where, const report::Surroundings &Around) const;

  std::string Revision, ForkPoint;
  Git Checkout;
  llvm::StringSet<> WorkingFiles;
  llvm::StringMap<std::string> OldNames;
  llvm::StringMap<std::vector<Hunk>> ByFile;
};

} // namespace mpilint
