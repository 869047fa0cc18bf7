//===- Baseline.h - Warnings that a project has chosen to live with -------===//
#pragma once

#include "tool/report/Report.h"
#include "llvm/Support/Error.h"

namespace mpilint::report {

class Baseline {
public:
  /// A missing, damaged or newer file is an error, in one line that names it.
  static llvm::Expected<Baseline> read(llvm::StringRef Path);
  /// Records every warning of a normalized report. An older baseline is replaced
  /// whole or not at all; any other file is left alone.
  static llvm::Error write(const Report &Run, llvm::StringRef Path);

  /// The findings of a normalized report, shown or hidden, that are recorded.
  WarningSet knownIn(const Report &Run) const { return match(Run).Known; }
  /// Takes them out, and counts them in Run.Baselined.
  void subtractFrom(Report &Run) const;

  struct Entry {
    std::string File, Function, Check, Code;
    std::string Cause; ///< Empty for any, as in every entry of version 1.
    std::string Message;
    auto operator<=>(const Entry &) const = default;
  };

  /// The entries that excuse no finding of a normalized report.
  std::vector<const Entry *> unusedIn(const Report &Run) const { return match(Run).Unused; }

private:
  struct Match {
    WarningSet Known;
    std::vector<const Entry *> Unused; ///< In the order of the file.
  };
  Match match(const Report &Run) const;

  std::vector<Entry> Entries;
};

} // namespace mpilint::report
