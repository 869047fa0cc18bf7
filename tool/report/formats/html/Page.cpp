//===- Html.cpp - An audit as one page that needs nothing else ------------===//
// All of it can be read without JavaScript; page.js filters and finds the way.
//===----------------------------------------------------------------------===//
#include "tool/report/Embedded.h"
#include "tool/report/Explain.h"
#include "tool/report/Fingerprint.h"
#include "tool/report/Paths.h"
#include "tool/report/Wording.h"
#include "tool/report/formats/Formats.h"
#include "tool/report/formats/Totals.h"
#include "tool/report/formats/html/Appendix.h"
#include "tool/report/formats/html/Card.h"
#include "tool/report/formats/html/TimelineSvg.h"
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
      : Run(Run), Sum(Run), Root(projectFolder(Run, How.WorkingDir)),
        Fingerprints(fingerprintsOf(Run, How.WorkingDir)), OS(OS) {}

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
    OS << "<p class=\"jumps\">"
       << (Run.Warnings.empty() ? "" : "<a href=\"#findings\">Findings</a> ")
       << "<a href=\"#coverage\">What was covered</a></p>\n";
    writeVerdicts();
    writeNotices();
    OS << R"(<p id="missing" class="alert" role="alert" hidden>The finding that this link names )"
       << "is not in this report. It may have been mended, or its line edited.</p>\n</header>\n";
    if (!Run.Warnings.empty())
      writeFilters();
    OS << "<main>\n";
    if (!Run.Warnings.empty())
      writeFindings();
    writeAppendix(Sum, Root, OS);
    OS << "</main>\n<footer>Made by mpilint " << releaseVersion() << ".</footer>\n<script>"
       << Script << "</script>\n</body>\n</html>\n";
  }

private:
  /// A box that starts out folded if its list would push the findings off the screen.
  void writeBox(StringRef Class, StringRef Title, ArrayRef<std::string> Items) {
    constexpr size_t ShownAtOnce = 10;
    if (Items.empty())
      return;
    OS << formatv(R"(<details class="{0}"{1}><summary>{2}</summary><ul>)", Class,
                  Items.size() <= ShownAtOnce ? " open" : "", Title);
    for (const std::string &Item : Items)
      OS << "\n<li>" << Item << "</li>";
    OS << "</ul></details>\n";
  }

  void writeVerdicts() {
    std::vector<std::string> Items;
    for (const Note &Verdict : Run.verdicts())
      Items.push_back(formatv(R"(<span class="place">{0}</span> {1})",
                              htmlText(locationOf(Verdict.Where, Root)),
                              htmlText(Verdict.Message)));
    writeBox("verdicts", "Verdict by process count: " + counted(Items.size(), "program"), Items);
  }

  void writeNotices() {
    std::vector<std::string> Items;
    for (const Notice &Missed : noticesOf(Run))
      Items.push_back(htmlText(Missed.sentence(Root)));
    writeBox("alert", "Failed or cut short: " + counted(Items.size(), "place"), Items);
  }

  void writeFilters() {
    OS << R"(<nav aria-label="Filters"><div class="search"><input id="filter" type="search" )"
       << R"(autocomplete="off" placeholder="Filter by any text" aria-label="Filter by any text">)"
       << R"(<button id="reset" disabled>Reset</button></div><p id="shown" role="status"></p>)"
       << '\n';
    writeTally("check", Sum.ByCheck);
    writeTally("file", Sum.ByFile);
    OS << R"(<p class="keys"><kbd>/</kbd> filter <kbd>Esc</kbd> reset <kbd>j</kbd> next )"
       << "<kbd>k</kbd> previous</p></nav>\n";
  }

  void writeTally(StringRef Facet, const Tally &Counts) {
    OS << "<details open><summary>By " << Facet << "</summary><div class=\"tally\">\n";
    for (auto [Name, Count] : Counts)
      OS << formatv(R"(<button data-facet="{0}" value="{1}" title="{2}" aria-pressed="false">)"
                    "<span>{1}</span><b>{3}</b></button>\n",
                    Facet, htmlText(relativeTo(Root, Name)), htmlText(summaryOf(Name)), Count);
    OS << "</div></details>\n";
  }

  void writeFindings() {
    OS << R"(<section id="findings" tabindex="-1"><h2 class="unseen">Findings</h2>)" << '\n';
    for (auto [W, Fingerprint] : zip(Run.Warnings, Fingerprints))
      writeCard(W, Fingerprint, Root, OS);
    OS << R"(<p id="none" hidden>No finding passes the filters.</p></section>)" << '\n';
  }

  const Report &Run;
  Totals Sum;
  StringRef Root;
  std::vector<std::string> Fingerprints;
  raw_ostream &OS;
};

} // namespace

void writeHtml(const Report &Run, const Style &How, raw_ostream &OS) {
  PageWriter(Run, How, OS).write();
}

} // namespace mpilint::report
