//===- Findings.h - One warning for one mistake ---------------------------===//
// Every path, rank and template instance may report the same mistake, and so
// may several checks. Each report names the places that it is about; of those
// that share a place, the earliest check in Checks.def wins. A pedantic report
// never hides another.
//===----------------------------------------------------------------------===//
#pragma once

#include "checks/rules/support/Finding.h"
#include "llvm/Support/FormatVariadic.h"
#include <deque>

namespace mpilint {

struct MpiCall;

struct Report : Finding {
  llvm::SmallVector<clang::SourceLocation, 2> Claims; ///< Others about these places yield to it.
  llvm::SmallVector<clang::SourceLocation, 2> YieldsAt;
  bool IsLastResort = false; ///< Yields to every other check.
  bool IsVoid = false;
  int64_t Weight = 0; ///< Among one check's rival reports, the heaviest wins.

  bool SuitsAllInstances = false; ///< Its fix is right whatever a template's arguments are.
  bool FixIsGuard = false; ///< Its fix refuses process counts, and so vouches for the others.

  /// Adds to the cause.
  template <typename... Facts> Report &because(const Facts &...More) {
    ((Cause += llvm::formatv(Cause.empty() ? "{0}" : "; {0}", More).str()), ...);
    return *this;
  }
  Report &pedanticIf(bool IsSlight) {
    IsPedantic = IsSlight;
    return *this;
  }
  Report &note(clang::SourceLocation At, std::string Text, Fix Judged = {});
  /// Only for an edit that is right on every path, for every caller and in every configuration.
  Report &fix(Fix Safe);
  /// The edit is the fix if that much has been shown, and otherwise hangs on a note.
  Report &offer(Fix Edit, bool IsSafe, clang::SourceLocation At, std::string Advice);
  Report &about(clang::SourceLocation Place);
  /// Makes it a mistake of its own, whatever else is wrong at its place.
  Report &standsAlone();
  /// Yields to findings at a call, or at any call that led to it.
  Report &following(const MpiCall *Call);
};

class Findings {
public:
  Report &add(Check Id, clang::SourceLocation Loc, std::string Message);
  /// The findings that stand, in source order.
  std::vector<Report> settle(const clang::SourceManager &Sources);

  size_t size() const { return Reports.size(); }
  void truncate(size_t Size) { Reports.resize(Size); }

private:
  std::deque<Report> Reports;
};

} // namespace mpilint
