//===- Totals.h - How much was found, and how much was looked at ----------===//
#pragma once

#include "tool/report/Report.h"

namespace mpilint::report {

struct Coverage {
  size_t Analysed = 0, Skipped = 0, Failed = 0;
};

/// Names with their counts, the most frequent first.
using Tally = std::vector<std::pair<llvm::StringRef, size_t>>;

/// Points into the report.
struct Totals {
  explicit Totals(const Report &Run);

  /// "3 warnings in 2 files; 1 fixable with --fix", "Units: ...", "MPI call sites: ...".
  std::vector<std::string> sentences() const;

  /// "MPI call sites: ...", or that there are none.
  std::string describeCalls() const;

  const Report &Run;
  Tally ByCheck, ByFile, SkippedByReason;
  Coverage Units, Calls;
  size_t UnreachedCalls = 0, ReplayedCalls = 0;
  size_t Gaps = 0, SpentBudgets = 0; ///< The second are among the first.
  size_t Fixable = 0, FixableByNotes = 0;
};

/// A failed unit or a spent budget, which users are told of unasked.
struct Notice {
  Place Where; ///< A failed unit has only a File.
  std::string Message;
  bool isFailedUnit() const { return Where.Line == 0; }
  /// The message after the place, printable.
  std::string sentence(llvm::StringRef Root) const;
};

/// Failed units, then budgets that ran out.
std::vector<Notice> noticesOf(const Report &Run);

/// The first few lines, and one that counts the rest: all would crowd out the findings.
std::vector<std::string> firstOf(std::vector<std::string> Lines, llvm::StringRef WhereTheRestIs);
/// firstOf() the sentences for budgets that ran out.
std::vector<std::string> nameFirstBudgets(const Report &Run, llvm::StringRef Root);

} // namespace mpilint::report
