//===- Findings.h - One warning for one mistake ---------------------------===//
// Every path, rank and template instance may report the same mistake, and so
// may several checks. Each report names the subjects that it is about; of those
// that share a subject, the earliest check in Checks.def wins. A pedantic report
// never hides another.
//===----------------------------------------------------------------------===//
#pragma once

#include "checks/ir/Module.h"
#include "checks/rules/support/Finding.h"
#include "checks/rules/support/Harm.h"
#include "llvm/Support/FormatVariadic.h"
#include <deque>

namespace mpilint {

struct MpiCall;

/// What several reports may be about.
struct Subject {
  enum Kind : uint8_t {
    Place,        ///< The code at this location.
    OwnMistake,   ///< A mistake there that no other one explains.
    Matching,     ///< Whom the call there meets, whatever its data is.
                  // These belong to the function at this location.
    AtMostGuard,  ///< The guard that would refuse too many processes.
    AtLeastGuard, ///< The guard that would refuse too few.
    CountGuard,   ///< The guard that would refuse the unsuitable counts in between.
    TagScheme,
    MpiStart, ///< The call of MPI_Init that it has yet to make.
  };
  Location At;
  Kind Is = Place;

  bool operator<(const Subject &Other) const {
    return std::pair(At.Number, Is) < std::pair(Other.At.Number, Other.Is);
  }
};

struct Report : Finding {
  llvm::SmallVector<Subject, 2> Claims; ///< Others about these yield to it.
  llvm::SmallVector<Subject, 2> YieldsOn;
  bool IsLastResort = false; ///< Yields to every other check.
  bool IsVoid = false;
  int64_t Weight = 0; ///< Among one check's rival reports, the heaviest wins.

  Strikes When;

  bool SuitsAllInstances = false; ///< Its fix is right whatever a template's arguments are.
  bool FixIsGuard = false; ///< Its fix refuses process counts, and so vouches for the others.

  /// Adds to the cause.
  template <typename... Facts> Report &because(const Facts &...More) {
    ((Cause += llvm::formatv(Cause.empty() ? "{0}" : "; {0}", More).str()), ...);
    return *this;
  }
  Report &pedanticIf(bool IsSlight) {
    IsPedantic |= IsSlight;
    return *this;
  }
  /// Says what the fault does to a run, and at which process counts.
  Report &strikes(Harm Does, const Witness &Example);
  Report &strikes(Harm Does, int Processes) {
    return strikes(Does, {.Processes = Processes, .IsFromOneRun = true});
  }
  Report &note(Location At, std::string Text, Fix Judged = {});
  /// Only for an edit that is right on every path, for every caller and in every configuration.
  Report &fix(Fix Safe);
  /// The edit is the fix if that much has been shown, and otherwise hangs on a note.
  Report &offer(Fix Proposed, bool IsSafe, Location At, std::string Advice);
  Report &about(Location At, Subject::Kind Is = Subject::Place);
  /// Yields to another check's finding about a subject, without claiming it.
  Report &yieldsOn(Location At, Subject::Kind Is = Subject::Place);
  /// Makes it a mistake of its own, whatever else is wrong at its place.
  Report &standsAlone();
  /// Yields to findings at a call, or at any call that led to it.
  Report &following(const MpiCall *Call, Subject::Kind Is = Subject::Place);
};

class Findings {
public:
  Report &add(Check Id, Location Loc, std::string Message);
  void add(Report Finished) { Reports.push_back(std::move(Finished)); }
  /// The findings that stand, in source order.
  std::vector<Report> settle(const ir::Module &Form) const;

  size_t size() const { return Reports.size(); }
  void truncate(size_t Size) { Reports.resize(Size); }
  auto since(size_t First) { return llvm::drop_begin(Reports, First); }
  /// Marks those from \p First on as found in a template with no instance.
  void assignToTemplate(size_t First, Location Call);

private:
  std::vector<Report> settleRivals() const;

  std::deque<Report> Reports;
};

} // namespace mpilint
