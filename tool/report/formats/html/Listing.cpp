#include "tool/report/formats/html/Listing.h"
#include "tool/report/Wording.h"
#include "tool/report/fix/LineChange.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace mpilint::report {
namespace {

struct Row {
  unsigned Line = 0; ///< 0 if the file does not have it.
  std::string Text;
  StringRef Class;
  std::string Marks; ///< As in LineChange. It may end before the text does.
  StringRef Element; ///< For what is marked.
};

using Lines = std::map<unsigned, Row>;

void addLines(Lines &To, unsigned First, ArrayRef<std::string> Texts) {
  for (auto [Index, Text] : enumerate(Texts))
    To[First + Index] = {static_cast<unsigned>(First + Index), Text};
}

Lines linesAround(const Place &Begin, const Place &End, const Surroundings &Around) {
  Lines Known;
  addLines(Known, Begin.Line - Around.Before.size(), Around.Before);
  addLines(Known, Begin.Line, Begin.Source);
  addLines(Known, End.Line, End.Source);
  addLines(Known, End.Line + 1, Around.After);
  return Known;
}

size_t sharedIndentation(ArrayRef<Row> Rows) {
  std::optional<StringRef> Shared;
  for (const StringRef Text : map_range(Rows, [](const Row &Each) { return StringRef(Each.Text); }))
    if (const size_t Blanks = Text.find_first_not_of(" \t"); Blanks != StringRef::npos) {
      Shared = Shared.value_or(Text.take_front(Blanks));
      while (!Text.starts_with(*Shared))
        Shared = Shared->drop_back();
    }
  return Shared.value_or("").size();
}

void writeText(StringRef Text, StringRef Marks, StringRef Element, raw_ostream &OS) {
  while (!Text.empty()) {
    const bool IsMarked = Marks.starts_with("^");
    const size_t Length = IsMarked ? Marks.size() - Marks.ltrim('^').size() : Marks.find('^');
    if (const StringRef Part = Text.take_front(Length); IsMarked)
      OS << '<' << Element << '>' << htmlText(Part) << "</" << Element << '>';
    else
      OS << htmlText(withoutLongMiddle(Part));
    Text = Text.substr(Length);
    Marks = Marks.substr(Length);
  }
}

void writeRows(ArrayRef<Row> Rows, raw_ostream &OS) {
  const size_t Indent = sharedIndentation(Rows);
  OS << "<pre>";
  unsigned Last = 0;
  for (const Row &Each : Rows) {
    if (Last && Each.Line > Last + 1)
      OS << "<span class=\"skipped\">\n</span>";
    Last = std::max(Last, Each.Line);
    OS << "<span";
    if (Each.Line)
      OS << " data-line=\"" << Each.Line << '"';
    if (!Each.Class.empty())
      OS << " class=\"" << Each.Class << '"';
    OS << '>';
    writeText(StringRef(Each.Text).substr(Indent), StringRef(Each.Marks).substr(Indent),
              Each.Element, OS);
    OS << "\n</span>";
  }
  OS << "</pre>\n";
}

} // namespace

void writeExcerpt(const Place &Where, const Surroundings &Around, bool IsFault, raw_ostream &OS) {
  std::vector<Row> Rows;
  for (auto &[Line, Each] : linesAround(Where, Where, Around)) {
    if (IsFault && Line + Around.CallAbove >= Where.Line && Line <= Where.Line + Around.CallBelow)
      Each.Class = "fault";
    if (Line == Where.Line) {
      Each.Marks = std::string(Where.Column - 1, ' ') +
                   std::string(wordAt(Where.Source, Where.Column).size(), '^');
      Each.Element = "mark";
    }
    Rows.push_back(std::move(Each));
  }
  writeRows(Rows, OS);
}

void writePreview(const Edits &InOneFile, raw_ostream &OS) {
  Lines Kept;
  for (const Edit &E : InOneFile)
    Kept.merge(linesAround(E.Begin, E.End, E.Around));
  std::vector<Row> Rows;
  const auto KeepUpTo = [&](unsigned Line) {
    while (!Kept.empty() && Kept.begin()->first < Line)
      Rows.push_back(std::move(Kept.extract(Kept.begin()).mapped()));
  };
  for (const LineChange &Change : previewOf(InOneFile)) {
    KeepUpTo(Change.Line);
    unsigned Line = Change.Line;
    for (auto [Text, Marks] : zip(Change.Removed, Change.RemovedMarks)) {
      Kept.erase(Line);
      Rows.push_back({Line++, Text, "removed", Marks, "del"});
    }
    for (auto [Text, Marks] : zip(Change.Added, Change.AddedMarks))
      Rows.push_back({0, Text, "added", Marks, "ins"});
  }
  KeepUpTo(std::numeric_limits<unsigned>::max());
  writeRows(Rows, OS);
}

} // namespace mpilint::report
