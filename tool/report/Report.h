//===- Report.h - The outcome of a run, free of any AST -------------------===//
// A worker describes one unit as a Report, and the driver merges them. Strings
// hold the bytes of the user's files, which need not be UTF-8. Paths are
// absolute with links resolved; they are shortened only when written.
//===----------------------------------------------------------------------===//
#pragma once

#include "checks/ir/Gap.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringRef.h"
#include <compare>
#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <vector>

namespace mpilint::report {

struct Place {
  std::string File;
  unsigned Line = 0;   ///< From 1.
  unsigned Column = 0; ///< In bytes from 1, not counting a byte order mark.
  std::string Source;  ///< The line, without its end.
  auto operator<=>(const Place &) const = default;
};

/// The lines next to a place's own, without their ends.
struct Surroundings {
  std::vector<std::string> Before, After;
  /// How many of them, from the nearest on, belong to the call or statement at the place.
  unsigned CallAbove = 0, CallBelow = 0;
  auto operator<=>(const Surroundings &) const = default;
};

struct Edit {
  Place Begin, End;
  unsigned Offset = 0; ///< Of Begin, in bytes from the start of the file.
  std::string Removed;
  std::string Inserted; ///< With the file's own line ends.
  std::string FileHash; ///< hashOf() the file as it was analysed.
  Surroundings Around;  ///< Before Begin, and after End.
  auto operator<=>(const Edit &) const = default;
};

/// Edits that are made together or not at all, in file order.
using Edits = std::vector<Edit>;

struct Note {
  Place Where;
  std::string Message;
  Edits Fix; ///< Needs the author's judgement.
  Surroundings Around;
  bool IsVerdict = false; ///< It stands at a program's main, and says how the program fares.
  auto operator<=>(const Note &) const = default;
};

/// See checks/replay/Timeline.h.
struct Timeline {
  struct Step {
    unsigned Rank = 0;
    Place Where;
    std::string Label;
    bool Faulty = false;
    bool FollowsLeftOut = false;
    std::string Difference;
    auto operator<=>(const Step &) const = default;
  };
  struct Arrow {
    unsigned From = 0, To = 0;
    bool Faulty = false;
    auto operator<=>(const Arrow &) const = default;
  };

  unsigned Processes = 0;
  std::vector<Step> Steps;
  std::vector<Arrow> Arrows;
  auto operator<=>(const Timeline &) const = default;
};

struct Warning {
  Place Where;
  std::string Check; ///< With its "mpilint-" prefix.
  std::string Message;
  std::string Cause; ///< See Finding::Cause.
  bool IsPedantic = false;
  bool IsImported = false;   ///< See Finding::IsImported.
  unsigned TemplateCall = 0; ///< The offset of Finding::TemplateCall, if there is one.
  std::string Function;      ///< The enclosing function's qualified name, if any.
  Surroundings Around;
  Edits Fix; ///< Has one right answer.
  std::vector<Note> Notes;
  Timeline Ranks;
  auto operator<=>(const Warning &) const = default;

  /// The warning's own fix, or else that of a note. Empty if there is neither.
  const Edits &anyFix() const;
  void dropFix();
};

struct Unit {
  enum class Outcome : uint8_t { Analysed, Skipped, Failed };

  std::string File;
  Outcome Result = Outcome::Analysed;
  /// Why it was skipped ("not C or C++": units are counted by this text) or
  /// failed ("a.h:3:10: 'b.h' file not found": each is named).
  std::string Reason;
  auto operator<=>(const Unit &) const = default;
};

/// An error or warning of the compiler, or a unit's failure to give any result.
struct Complaint {
  Place Where;
  unsigned Id = 0; ///< Clang's number for it.
  bool IsError = false;
  std::string Message;
  auto operator<=>(const Complaint &) const = default;
};

/// A place in a file where an analysis stopped or lost detail; see checks/ir/Gaps.def.
struct Gap {
  unsigned Line = 0, Column = 0, Offset = 0;
  std::string Kind; ///< Its name.
  std::string Function;
  std::string Source; ///< The line, but only for a spent budget: the others come in thousands.
  auto operator<=>(const Gap &) const = default;

  const GapInfo &info() const;
  bool isSpentBudget() const { return info().Is == GapInfo::Ending; }
  Place placeIn(const std::string &File) const { return {File, Line, Column, Source}; }
};

using GapsByFile = std::map<std::string, std::set<Gap>>;

/// The one kind of gap that no unit can see by itself.
inline constexpr GapInfo RoundsBetweenFiles = {
    "rounds between files", GapInfo::Evaluation, GapInfo::Ending,
    "what the other files say about it did not settle", "faults that depend on other files"};

/// MPI calls as offsets by file, so that a call in a header counts once.
using CallSites = std::map<std::string, std::set<unsigned>>;
void subtract(CallSites &From, const CallSites &Others);

/// A name in a NOLINT comment that was meant for one of mpilint's checks, and fits none.
struct StrayNoLint {
  std::string Name;
  Place Where;
  auto operator<=>(const StrayNoLint &) const = default;
};

/// What one configuration asked for.
struct Setup {
  std::set<std::string> ChecksOff;
  std::string Processes; ///< "2 to 64"
  bool ShowsPedantic = false;
  unsigned Units = 0;
  auto operator<=>(const Setup &) const = default;
};

/// The findings that --changed-since took out. They still count in the numbering of fingerprints.
struct UntouchedFindings {
  std::string Revision; ///< Empty without that option.
  std::vector<Warning> Warnings, Hidden;
  auto operator<=>(const UntouchedFindings &) const = default;
};

using WarningSet = llvm::DenseSet<const Warning *>;
/// Takes the chosen ones out of a list, and returns them.
std::vector<Warning> extract(std::vector<Warning> &From, const WarningSet &Chosen);

struct Report {
  std::vector<Warning> Warnings;
  std::vector<Warning> Hidden; ///< Pedantic findings that were not asked for.
  std::vector<Unit> Units;
  /// Only for judging fixes: from every unit, reported or not, and once for each that makes it.
  std::vector<Complaint> Complaints;
  GapsByFile Gaps;
  CallSites AnalysedCalls; ///< The evaluator reached them in some unit.
  CallSites ReplayedCalls; ///< Those of them that were also checked between ranks.
  CallSites UnreachedCalls;
  CallSites SkippedCalls; ///< In files that the user excluded.
  CallSites FailedCalls;  ///< Seen in a unit that failed.
  unsigned Baselined = 0; ///< Warnings that a baseline took out.
  unsigned Fixed = 0;     ///< Warnings whose fix was applied.
  std::set<StrayNoLint> StrayNoLints;
  // These two describe a whole run, and are not merged.
  std::vector<Setup> Setups;
  UntouchedFindings Untouched;

  void showPedantic();
  /// Warnings, hidden findings and untouched ones of a normalized report, in one order.
  std::vector<const Warning *> findings() const;
  /// One for each program, from the notes of the warnings, less the word that announces it there.
  std::vector<Note> verdicts() const;

  /// Adds the outcome of more units. Call normalize() after the last.
  void merge(Report Other);
  /// Sorts, and keeps one warning per check and place. The result does not
  /// depend on the order in which units were merged. A fix survives only if
  /// every unit that gave the warning proposes it, and a warning is pedantic
  /// or hidden only if it is so in every unit.
  void normalize();
  bool operator==(const Report &) const = default;
};

std::string hashOf(llvm::StringRef FileContents);

} // namespace mpilint::report
