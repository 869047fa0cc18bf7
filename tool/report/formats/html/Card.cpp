#include "tool/report/formats/html/Card.h"
#include "tool/report/Paths.h"
#include "tool/report/Wording.h"
#include "tool/report/fix/LineChange.h"
#include "tool/report/formats/Formats.h"
#include "tool/report/formats/html/Listing.h"
#include "tool/report/formats/html/TimelineSvg.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace mpilint::report {

static void writeNotes(const Warning &W, StringRef Root, raw_ostream &OS) {
  const Place *LastShown = &W.Where;
  for (const Note &N : W.Notes) {
    OS << formatv(R"(<p class="note"><span class="place">{0}</span> {1}</p>)",
                  htmlText(locationOf(N.Where, Root)), htmlText(N.Message))
       << '\n';
    if (N.Where != *std::exchange(LastShown, &N.Where) && !N.IsVerdict)
      writeExcerpt(N.Where, N.Around, /*IsFault=*/false, OS);
  }
}

static void writeTimeline(const Warning &W, raw_ostream &OS) {
  const Timeline &Ranks = W.Ranks;
  if (Ranks.Steps.empty())
    return;
  OS << "<h4>With " << Ranks.Processes << (Ranks.Processes == 1 ? " process" : " processes")
     << " <span>time runs down</span></h4>";
  writeTimelineFigure(W, OS);
}

static void writeFix(const Warning &W, StringRef Root, raw_ostream &OS) {
  std::map<StringRef, Edits> ByFile;
  for (const Edit &E : W.anyFix())
    ByFile[E.Begin.File].push_back(E);
  for (const auto &[File, InFile] : ByFile) {
    OS << formatv("<h4>{0} <span>in {1}, applied by <code>{2}</code></span></h4>",
                  W.Fix.empty() ? "Suggested fix" : "Fix", htmlText(relativeTo(Root, File)),
                  optionThatFixes(W));
    writePreview(InFile, OS);
  }
}

void writeCard(const Warning &W, StringRef Fingerprint, StringRef Root, raw_ostream &OS) {
  OS << formatv(
            R"(<article id="{0}" tabindex="-1" data-check="{1}" data-file="{2}">)"
            R"(<p class="where place"><span><a href="#{0}" title="Link to this finding">{3}</a>)"
            R"({4}{5}</span> <a href="#{1}" title="What this check finds, and why">{1}</a></p>)",
            Fingerprint, htmlText(W.Check), htmlText(relativeTo(Root, W.Where.File)),
            htmlText(locationOf(W.Where, Root)),
            W.Function.empty() ? "" : " in " + htmlText(W.Function),
            W.IsPedantic ? " (pedantic)" : "")
     << "\n<h3>" << htmlText(W.Message) << "</h3>\n";
  writeExcerpt(W.Where, W.Around, /*IsFault=*/true, OS);
  writeNotes(W, Root, OS);
  writeTimeline(W, OS);
  writeFix(W, Root, OS);
  OS << "</article>\n";
}

} // namespace mpilint::report
