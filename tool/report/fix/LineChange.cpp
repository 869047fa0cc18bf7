#include "tool/report/fix/LineChange.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace mpilint::report {

std::vector<StringRef> splitLines(StringRef Text) {
  std::vector<StringRef> Lines;
  for (; !Text.empty(); Text = Text.substr(Lines.back().size()))
    Lines.push_back(Text.take_front(std::min(Text.find('\n'), Text.size()) + 1));
  return Lines;
}

LineChange::LineChange(StringRef File, unsigned FirstLine, StringRef Before, StringRef After)
    : File(File), Line(FirstLine) {
  std::vector<StringRef> OldLines = splitLines(Before), NewLines = splitLines(After);
  ArrayRef<StringRef> Old = OldLines, New = NewLines;
  for (; !Old.empty() && !New.empty() && Old.front() == New.front(); ++Line)
    Old = Old.drop_front(), New = New.drop_front();
  while (!Old.empty() && !New.empty() && Old.back() == New.back())
    Old = Old.drop_back(), New = New.drop_back();
  for (StringRef Text : Old)
    Removed.push_back(Text.str());
  for (StringRef Text : New)
    Added.push_back(Text.str());
}

/// The text of a line from a place up to a column.
static std::string textFrom(const Place &Start, size_t EndColumn) {
  return StringRef(Start.Source).slice(Start.Column - 1, EndColumn - 1).str();
}

namespace {
/// Whole lines before or after their edits, and the same lines as marks.
struct MarkedText {
  void append(StringRef Part, char Mark) {
    for (const char Byte : Part)
      if (Byte != '\r') {
        Text += Byte;
        Marks += Byte == '\n' ? Byte : Mark;
      }
  }

  /// Takes the ends off Lines, which follow the first Skipped, and returns their marks.
  std::vector<std::string> finish(std::vector<std::string> &Lines, unsigned Skipped) const {
    std::vector<std::string> Result;
    const std::vector<StringRef> All = splitLines(Marks);
    for (auto [Line, Mark] : zip(Lines, drop_begin(All, Skipped))) {
      Line.pop_back();
      Result.push_back(Mark.drop_back().str());
    }
    return Result;
  }

  std::string Text, Marks;
};
} // namespace

std::vector<LineChange> previewOf(const Edits &Fix) {
  std::vector<LineChange> Changes;
  for (auto At = Fix.begin(); At != Fix.end();) {
    const Place &Start = At->Begin;
    MarkedText Before, After;
    const auto Keep = [&](StringRef Part) { Before.append(Part, ' '), After.append(Part, ' '); };
    Keep(StringRef(Start.Source).take_front(Start.Column - 1));
    for (bool SharesLine = true; SharesLine;) {
      const Edit &E = *At++;
      SharesLine = At != Fix.end() && At->Begin.File == E.End.File && At->Begin.Line == E.End.Line;
      Before.append(E.Removed, '^');
      After.append(E.Inserted, '^');
      Keep(textFrom(E.End, SharesLine ? At->Begin.Column : StringRef::npos));
    }
    Keep("\n");
    LineChange &Change = Changes.emplace_back(Start.File, Start.Line, Before.Text, After.Text);
    Change.RemovedMarks = Before.finish(Change.Removed, Change.Line - Start.Line);
    Change.AddedMarks = After.finish(Change.Added, Change.Line - Start.Line);
  }
  return Changes;
}

StringRef optionThatFixes(const Warning &W) { return W.Fix.empty() ? "--fix-notes" : "--fix"; }

} // namespace mpilint::report
