#include "tool/report/formats/html/TimelineSvg.h"
#include "tool/report/Wording.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace mpilint::report {
namespace {

// In pixels.
constexpr int Margin = 24, RowGap = 26, LaneGap = 56, LineHeight = 17;
constexpr int CharacterWidth = 8, Padding = 12, ArrowOffset = 7;

/// On a narrow screen a picture shrinks this far, and then scrolls.
constexpr double SmallestScale = 0.68;

/// Less the root, if that has a line of its own.
std::string labelOf(const Timeline::Step &Step) {
  StringRef Label = Step.Label;
  Label.consume_back(", " + Step.Difference);
  return Label.str();
}

bool hasDifference(const Timeline::Step &Step) { return !Step.Difference.empty(); }

class Picture {
public:
  explicit Picture(const Warning &W) : Ranks(W.Ranks), WarnedFile(W.Where.File) {
    for (const Timeline::Step &Step : Ranks.Steps) {
      Lanes[Step.Rank];
      for (const std::string &Line : {labelOf(Step), Step.Difference, captionOf(Step)})
        BoxWidth = std::max<int>(BoxWidth, printable(Line).size() * CharacterWidth + Padding);
    }
    int Lane = 0;
    for (auto &Entry : Lanes)
      Entry.second = Lane++;
    assignRows();
  }

  void write(raw_ostream &OS) const {
    int Height = top(*llvm::max_element(Rows) + 1);
    int Width = left(Lanes.size()) - LaneGap + Margin + 2;
    OS << formatv(R"(<svg role="img" aria-label="What each rank does" viewBox="0 0 {0} {1}" )"
                  R"(width="{0}" height="{1}" style="min-width: {2}px">)",
                  Width, Height, static_cast<int>(Width * SmallestScale));
    for (auto [Rank, Lane] : Lanes) {
      int Middle = left(Lane) + BoxWidth / 2;
      OS << formatv(R"(<text class="rank" x="{0}" y="16">rank {1}</text>)", Middle, Rank)
         << formatv(R"(<path class="lane" d="M{0} 24V{1}"/>)", Middle, Height);
    }
    for (size_t Step = 0; Step < Ranks.Steps.size(); ++Step)
      writeBox(Step, OS);
    for (const Timeline::Arrow &Arrow : Ranks.Arrows)
      OS << formatv(R"(<path class="{0}" d="{1}"/>)", arrowClass(Arrow.Faulty), route(Arrow));
    OS << "</svg>";
  }

  /// Explains only what this picture has.
  void writeLegend(raw_ostream &OS) const {
    const auto Entry = [&](bool IsUsed, StringRef Shape, StringRef Meaning) {
      if (IsUsed)
        OS << R"(<li><svg aria-hidden="true" width="30" height="16">)" << Shape << "</svg>"
           << Meaning << "</li>";
    };
    const auto Box = [&](StringRef Class, StringRef Meaning) {
      Entry(
          any_of(Ranks.Steps, [&](const Timeline::Step &Step) { return classOf(Step) == Class; }),
          formatv(R"(<g class="{0}"><rect x="1" y="1" width="28" height="14" rx="3"/></g>)", Class)
              .str(),
          Meaning);
    };
    const auto Line = [&](bool Faulty, StringRef Meaning) {
      Entry(
          any_of(Ranks.Arrows, [&](const Timeline::Arrow &Each) { return Each.Faulty == Faulty; }),
          formatv(R"(<path class="{0}" d="M0 8H29"/>)", arrowClass(Faulty)).str(), Meaning);
    };
    OS << "<ul class=\"legend\">";
    Box("step faulty", "at fault");
    Box("step", "a call");
    Box("step common", "a call that all these ranks make");
    Line(true, "waits for, or does not fit");
    Line(false, "delivered message");
    Entry(hasStep(hasDifference), R"(<rect class="differs" y="1" width="30" height="14" rx="3"/>)",
          "what differs between the ranks");
    Entry(hasStep(&Timeline::Step::FollowsLeftOut), R"(<text class="cut" x="15" y="12">⋮</text>)",
          "earlier calls are left out");
    OS << "</ul>";
  }

private:
  bool hasStep(auto Test) const { return std::ranges::any_of(Ranks.Steps, Test); }

  static StringRef arrowClass(bool Faulty) { return Faulty ? "arrow faulty" : "arrow"; }

  /// What all ranks do alike steps back, so that the rest stands out.
  StringRef classOf(const Timeline::Step &Step) const {
    if (Step.Faulty)
      return "step faulty";
    std::set<unsigned> Making;
    for (const Timeline::Step &Other : Ranks.Steps)
      if (Other.Where == Step.Where && Other.Label == Step.Label)
        Making.insert(Other.Rank);
    return Making.size() == Lanes.size() && Lanes.size() > 1 ? "step common" : "step";
  }

  /// A step goes below the one before it in its lane, and no higher than an earlier partner.
  void assignRows() {
    std::multimap<unsigned, unsigned> EarlierPartners;
    for (const Timeline::Arrow &Arrow : Ranks.Arrows)
      if (Arrow.From != Arrow.To)
        EarlierPartners.emplace(std::max(Arrow.From, Arrow.To), std::min(Arrow.From, Arrow.To));
    std::map<unsigned, int> FreeRow;
    for (auto [Index, Step] : enumerate(Ranks.Steps)) {
      int Row = FreeRow[Step.Rank];
      for (auto [Later, Earlier] : make_range(EarlierPartners.equal_range(Index)))
        Row = std::max(Row, Rows[Earlier]);
      Rows.push_back(Row);
      FreeRow[Step.Rank] = Row + 1;
    }
  }

  /// A file's name in every box would push the later lanes off the page.
  std::string captionOf(const Timeline::Step &Step) const {
    if (Step.Where.File == WarnedFile)
      return formatv("line {0}", Step.Where.Line);
    return formatv("{0}:{1}", sys::path::filename(Step.Where.File), Step.Where.Line);
  }

  int laneOf(size_t Step) const { return Lanes.at(Ranks.Steps[Step].Rank); }
  int left(int Lane) const { return Margin + Lane * (BoxWidth + LaneGap); }
  int top(int Row) const { return HeadHeight + Row * (BoxHeight + RowGap); }

  void writeBox(size_t Index, raw_ostream &OS) const {
    const Timeline::Step &Step = Ranks.Steps[Index];
    const auto Text = [&](StringRef Class, int Y, StringRef Words) {
      OS << formatv(R"(<text class="{0}" x="{1}" y="{2}">{3}</text>)", Class, BoxWidth / 2, Y,
                    htmlText(Words));
    };
    OS << formatv(R"svg(<g class="{0}" transform="translate({1} {2})">)svg", classOf(Step),
                  left(laneOf(Index)), top(Rows[Index]))
       << "<title>" << htmlText(excerptOf(StringRef(Step.Where.Source).trim()).whole())
       << "</title>" << formatv(R"(<rect width="{0}" height="{1}" rx="6"/>)", BoxWidth, BoxHeight);
    const int First = (BoxHeight - (2 + hasDifference(Step)) * LineHeight) / 2 + 13;
    Text("call", First, labelOf(Step));
    if (hasDifference(Step)) {
      OS << formatv(R"(<rect class="differs" x="4" y="{0}" width="{1}" height="{2}" rx="3"/>)",
                    First + 4, BoxWidth - 8, LineHeight);
      Text("difference", First + LineHeight, Step.Difference);
    }
    Text("at", First + (1 + hasDifference(Step)) * LineHeight - 1, captionOf(Step));
    if (Step.FollowsLeftOut)
      Text("cut", -12, "⋮ earlier calls");
    OS << "</g>";
  }

  /// Arrows to the right run above the middle of a box and those to the left
  /// below it, so that the two halves of a cycle stay apart.
  std::string route(const Timeline::Arrow &Arrow) const {
    int From = laneOf(Arrow.From), To = laneOf(Arrow.To), Way = From <= To ? 1 : -1;
    int StartY = top(Rows[Arrow.From]) + BoxHeight / 2 - Way * ArrowOffset;
    int EndY = top(Rows[Arrow.To]) + BoxHeight / 2 - Way * ArrowOffset;
    int StartX = left(From) + (Way > 0 ? BoxWidth : 0), EndX = left(To) + (Way > 0 ? 0 : BoxWidth);
    if (From == To)
      return formatv("M{0} {1}h{2}V{3}H{0}", StartX, StartY, Margin, EndY + 2 * ArrowOffset);
    if (To == From + Way)
      return formatv("M{0} {1}L{2} {3}", StartX, StartY, EndX, EndY);
    int Corridor = top(Rows[Arrow.To]) + BoxHeight / 2 - Way * (BoxHeight / 2 + RowGap / 3);
    // It leaves and enters nearer to the corners than arrows between neighbours.
    return formatv("M{0} {1}h{2}V{3}H{4}V{5}H{6}", StartX, StartY - Way * ArrowOffset,
                   Way * Padding, Corridor, EndX - Way * Margin, EndY - Way * ArrowOffset, EndX);
  }

  const Timeline &Ranks;
  StringRef WarnedFile;
  std::map<unsigned, int> Lanes; ///< By rank. Ranks without steps get none.
  std::vector<int> Rows;         ///< By step.
  int BoxWidth = 120;
  int BoxHeight = (2 + hasStep(hasDifference)) * LineHeight + 6;
  int HeadHeight = hasStep(&Timeline::Step::FollowsLeftOut) ? 60 : 40;
};

} // namespace

void writeTimelineMarkers(raw_ostream &OS) {
  OS << R"(<svg class="markers" aria-hidden="true"><defs>)";
  for (StringRef Id : {"head", "faulty-head"})
    OS << "<marker id=\"" << Id << R"(" markerUnits="userSpaceOnUse" markerWidth="10" )"
       << R"(markerHeight="8" refX="10" refY="4" orient="auto"><path d="M0 0L10 4L0 8z"/></marker>)";
  OS << "</defs></svg>\n";
}

void writeTimelineFigure(const Warning &W, raw_ostream &OS) {
  const Picture Drawn(W);
  OS << "<figure><div class=\"lanes\">";
  Drawn.write(OS);
  OS << "</div><figcaption>";
  Drawn.writeLegend(OS);
  OS << "</figcaption></figure>\n";
}

} // namespace mpilint::report
