//===- Finding.h - What a check has to say, as plain data -----------------===//
// Locations mean something only to the module that they come from.
// Messages are finished text, not format strings.
//===----------------------------------------------------------------------===//
#pragma once

#include "checks/ir/Location.h"
#include "checks/replay/Timeline.h"
#include <bitset>
#include <string>
#include <vector>

namespace mpilint {

enum class Check : uint8_t {
#define CHECK(Id, Name, Summary) Id,
#include "checks/rules/Checks.def"
};

struct CheckInfo {
  Check Id;
  llvm::StringLiteral Name; ///< With its "mpilint-" prefix.
  llvm::StringLiteral Summary;
};

inline constexpr CheckInfo AllChecks[] = {
#define CHECK(Id, Name, Summary) {Check::Id, "mpilint-" Name, Summary},
#include "checks/rules/Checks.def"
};

inline const CheckInfo &infoOf(Check Id) { return AllChecks[static_cast<size_t>(Id)]; }

using CheckSet = std::bitset<std::size(AllChecks)>;
/// Puts a text in place of the characters of a file from Begin up to End, which is not included.
struct Edit {
  Location Begin, End;
  std::string Text;
};
using Fix = std::vector<Edit>;

struct Note {
  Location Loc;
  std::string Message;
  Fix Edits; ///< A fix that needs the author's judgement.
  /// It stands at a program's main, and says how the program fares at each process count.
  bool IsVerdict = false;
};

/// At most one of a finding and its notes has edits.
struct Finding {
  Check Id{};
  Location Loc;
  std::string Message;
  /// The facts that make it this fault and not another on the same line, such as the two types.
  /// Baselines store it, so it stays the same when the message is reworded. It may be empty.
  std::string Cause;
  /// True by the standard's letter, but few would mend it. Front ends show it only on request.
  bool IsPedantic = false;
  /// It lies in the code of another unit, whose own finding there has the better wording and the
  /// fix.
  bool IsImported = false;
  std::string Function; ///< The one around it, if it is imported.
  /// In a template with no instance here: its first MPI call. The finding gives way to any unit
  /// that has analysed that call.
  Location TemplateCall;
  Fix Edits; ///< A fix that has one right answer.
  std::vector<Note> Notes;
  Timeline Ranks; ///< Empty unless the fault lies between ranks.
  /// Compile errors in this range are this finding's own mistake.
  Span ExplainsErrors;
};

} // namespace mpilint
