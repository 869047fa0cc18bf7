//===- Html.cpp - An audit as one page that needs nothing else ------------===//
// All of it can be read without JavaScript; page.js only filters.
//===----------------------------------------------------------------------===//
#include "tool/report/Embedded.h"
#include "tool/report/Explain.h"
#include "tool/report/Paths.h"
#include "tool/report/Wording.h"
#include "tool/report/fix/LineChange.h"
#include "tool/report/formats/Formats.h"
#include "tool/report/formats/TimelineSvg.h"
#include "tool/report/formats/Totals.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Base64.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/SHA256.h"

using namespace llvm;

namespace mpilint::report {
namespace {

/// The page is handed on, so it names files from the top of the project, not of the disk.
StringRef projectFolder(const Report &Run, StringRef WorkingDir) {
  StringRef Folder = Run.Units.empty() ? WorkingDir : StringRef(Run.Units.front().File);
  for (const Unit &U : Run.Units)
    Folder = folderHolding(Folder, U.File);
  for (const Warning &W : Run.Warnings)
    Folder = folderHolding(Folder, W.Where.File);
  return relativeTo(WorkingDir, Folder) != Folder && WorkingDir != "/" ? WorkingDir : Folder;
}

std::string summaryOf(StringRef Name) {
  auto Check = find_if(describeChecks(), [&](const auto &Known) { return Known.Name == Name; });
  return Check == describeChecks().end() ? "" : Check->Summary.str();
}

class PageWriter {
public:
  PageWriter(const Report &Run, const Style &How, raw_ostream &OS)
      : Run(Run), Sum(Run), Root(projectFolder(Run, How.WorkingDir)), OS(OS) {}

  void write() {
    StringRef Script = embeddedFile("page.js");
    std::string Title = "mpilint: " + htmlText(sys::path::filename(Root));
    OS << "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
       << R"(<meta http-equiv="Content-Security-Policy" content="default-src 'none'; )"
       << "style-src 'unsafe-inline'; script-src 'sha256-"
       << encodeBase64(toStringRef(SHA256::hash(arrayRefFromStringRef(Script)))) << "'\">\n"
       << R"(<meta name="viewport" content="width=device-width, initial-scale=1">)"
       << "\n<title>" << Title << "</title>\n<style>" << embeddedFile("page.css")
       << "</style>\n</head>\n<body>\n";
    writeTimelineMarkers(OS);
    OS << "<header><h1>" << Title << "</h1>\n";
    for (const std::string &Line : Sum.sentences())
      OS << "<p>" << htmlText(Line) << "</p>\n";
    writeNotices();
    OS << "</header>\n";
    if (!Run.Warnings.empty())
      writeWarnings();
    OS << "<footer>Made by mpilint " << releaseVersion()
       << ". <code>mpilint --explain CHECK</code> describes a check.</footer>\n<script>" << Script
       << "</script>\n</body>\n</html>\n";
  }

private:
  void writeNotices() {
    constexpr size_t ShownAtOnce = 10;
    std::vector<Notice> Notices = noticesOf(Run);
    if (Notices.empty())
      return;
    OS << "<details class=\"gaps\"" << (Notices.size() <= ShownAtOnce ? " open" : "")
       << "><summary>Failed or cut short: " << counted(Notices.size(), "place")
       << "</summary><ul>\n";
    for (const Notice &Missed : Notices)
      OS << "<li>" << htmlText(Missed.sentence(Root)) << "</li>\n";
    OS << "</ul></details>\n";
  }

  void writeWarnings() {
    OS << R"(<nav><input id="filter" type="search" placeholder="Filter by any text" )"
       << R"(aria-label="Filter by any text"><p id="shown" role="status"></p>)" << '\n';
    writeTally("check", Sum.ByCheck);
    writeTally("file", Sum.ByFile);
    OS << "</nav>\n<main>\n";
    for (auto [Index, W] : enumerate(Run.Warnings))
      writeWarning(W, Index + 1);
    OS << "</main>\n";
  }

  void writeTally(StringRef Facet, const Tally &Counts) {
    OS << "<h2>By " << Facet << "</h2><div class=\"tally\">\n";
    for (auto [Name, Count] : Counts)
      OS << formatv(R"(<button data-facet="{0}" value="{1}" title="{2}" aria-pressed="false">)"
                    "<span>{1}</span><b>{3}</b></button>\n",
                    Facet, htmlText(relativeTo(Root, Name)), htmlText(summaryOf(Name)), Count);
    OS << "</div>\n";
  }

  void writeWarning(const Warning &W, size_t Number) {
    OS << formatv(
              R"(<article id="w{0}" data-check="{1}" data-file="{2}">)"
              R"(<p class="where"><a href="#w{0}">{3}</a> {4} <span class="check">{1}</span></p>)",
              Number, htmlText(W.Check), htmlText(relativeTo(Root, W.Where.File)),
              htmlText(locationOf(W.Where, Root)),
              W.Function.empty() ? "" : "in " + htmlText(W.Function))
       << "\n<h3>" << htmlText(W.Message) << "</h3>\n<pre>";
    writeLines("", W.Where.Line - W.LinesBefore.size(), W.LinesBefore);
    writeMarkedLine("fault", W.Where);
    writeLines("", W.Where.Line + 1, W.LinesAfter);
    OS << "</pre>\n";
    const Place *LastShown = &W.Where;
    for (const Note &N : W.Notes) {
      OS << "<p class=\"note\"><span>" << htmlText(locationOf(N.Where, Root)) << "</span> "
         << htmlText(N.Message) << "</p>\n";
      if (N.Where == *std::exchange(LastShown, &N.Where))
        continue;
      OS << "<pre>";
      writeMarkedLine("", N.Where);
      OS << "</pre>\n";
    }
    writeTimeline(W);
    writeFix(W);
    OS << "</article>\n";
  }

  void writeTimeline(const Warning &W) {
    const Timeline &Ranks = W.Ranks;
    if (Ranks.Steps.empty())
      return;
    OS << "<h4>With " << Ranks.Processes << (Ranks.Processes == 1 ? " process" : " processes")
       << " <span>time runs down; the fault is red and dashed</span></h4><figure>";
    writeTimelineSvg(W, OS);
    OS << "</figure>\n";
  }

  void writeFix(const Warning &W) {
    std::string FixedFile;
    for (const LineChange &Change : previewOf(W.anyFix())) {
      if (std::exchange(FixedFile, Change.File) != Change.File)
        OS << "<h4>" << (W.Fix.empty() ? "Suggested fix" : "Fix") << " <span>in "
           << htmlText(relativeTo(Root, Change.File)) << ", applied by <code>" << optionThatFixes(W)
           << "</code></span></h4>";
      OS << "<pre>";
      writeLines("removed", Change.Line, Change.Removed);
      writeLines("added", Change.Line, Change.Added);
      OS << "</pre>\n";
    }
  }

  void writeLine(StringRef Class, unsigned Number, StringRef Html) {
    OS << "<span data-line=\"" << Number << (Class.empty() ? "" : "\" class=\"") << Class << "\">"
       << Html << "\n</span>";
  }

  void writeLines(StringRef Class, unsigned Number, ArrayRef<std::string> Lines) {
    for (StringRef Line : Lines)
      writeLine(Class, Number++, htmlText(excerptOf(Line).whole()));
  }

  void writeMarkedLine(StringRef Class, const Place &Where) {
    Excerpt Line = excerptOf(Where.Source, Where.Column);
    writeLine(Class, Where.Line,
              htmlText(Line.Before) + "<mark>" + htmlText(Line.Word) + "</mark>" +
                  htmlText(Line.After));
  }

  const Report &Run;
  Totals Sum;
  StringRef Root;
  raw_ostream &OS;
};

} // namespace

void writeHtml(const Report &Run, const Style &How, raw_ostream &OS) {
  PageWriter(Run, How, OS).write();
}

} // namespace mpilint::report
