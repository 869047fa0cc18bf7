//===- Output.h - Writing a Report for people and for other programs ------===//
#pragma once

#include "tool/report/Report.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/raw_ostream.h"

namespace mpilint::report {

enum class Format : uint8_t { Text, Json, Sarif, GitHub, GitLab, Html };

/// The error names the formats that exist.
llvm::Expected<Format> parseFormat(llvm::StringRef Name);

struct Style {
  std::string WorkingDir; ///< Absolute, links resolved. Paths under it are written relative.
  bool Color = false;     ///< For text, the summary and diffs.
  bool Excerpts = false;  ///< For text: the source line, a caret and the fix.
};

/// The style for a stream of this process: colour (unless NO_COLOR is set) and
/// excerpts if it is a terminal.
Style styleFor(const llvm::raw_ostream &OS);

/// These take a normalized report.
void writeReport(const Report &Run, Format As, const Style &How, llvm::raw_ostream &OS);
/// For standard error: failed units, budgets that ran out, and the totals.
void writeSummary(const Report &Run, const Style &How, llvm::raw_ostream &OS);
/// For --stats: a line for each gap.
void writeGaps(const Report &Run, const Style &How, llvm::raw_ostream &OS);

} // namespace mpilint::report
