#include "tool/report/formats/html/Appendix.h"
#include "tool/report/Explain.h"
#include "tool/report/Paths.h"
#include "tool/report/Wording.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace mpilint::report {

static void writeSetup(const Setup &Asked, bool IsOneOfSeveral, raw_ostream &OS) {
  const size_t All = describeChecks().size();
  if (IsOneOfSeveral)
    OS << "<h3>In " << counted(Asked.Units, "unit") << "</h3>\n";
  OS << "<p><b>Checks:</b> "
     << (Asked.ChecksOff.empty() ? "all " : utostr(All - Asked.ChecksOff.size()) + " of ") << All
     << (Asked.ShowsPedantic ? ", with" : ", without") << " pedantic findings.";
  // Whichever list is shorter.
  if (Asked.ChecksOff.size() > All / 2) {
    OS << " Only these ran: ";
    ListSeparator Comma;
    for (const CheckDescription &Check : describeChecks())
      if (!Asked.ChecksOff.contains(Check.Name.str()))
        OS << Comma << Check.Name;
    OS << '.';
  } else if (!Asked.ChecksOff.empty()) {
    OS << " Switched off: " << join(Asked.ChecksOff, ", ") << '.';
  }
  OS << "</p>\n<p><b>Process counts:</b> " << Asked.Processes
     << ", less any that the code refuses. Hangs and other faults between ranks are sought only "
        "at a few small ones.</p>\n";
}

static void writeUnits(const Report &Run, Unit::Outcome Result, StringRef Word, StringRef Root,
                       raw_ostream &OS) {
  const auto Units =
      make_filter_range(Run.Units, [&](const Unit &U) { return U.Result == Result; });
  if (Units.empty())
    return;
  OS << "<details><summary>" << counted(range_size(Units), "unit") << ' ' << Word
     << "</summary><ul>\n";
  for (const Unit &U : Units)
    OS << "<li>" << htmlText(relativeTo(Root, U.File))
       << (U.Reason.empty() ? "" : ": " + htmlText(U.Reason)) << "</li>\n";
  OS << "</ul></details>\n";
}

static void writeCoverage(const Report &Run, StringRef Root, raw_ostream &OS) {
  OS << R"(<section id="coverage" tabindex="-1"><h2>What was covered</h2><div class="panel">)";
  for (const Setup &Asked : Run.Setups)
    writeSetup(Asked, Run.Setups.size() > 1, OS);
  if (!Run.Untouched.Revision.empty())
    OS << "<p><b>Lines:</b> only findings on those changed since <code>"
       << htmlText(Run.Untouched.Revision) << "</code> are shown.</p>\n";
  writeUnits(Run, Unit::Outcome::Analysed, "analysed", Root, OS);
  writeUnits(Run, Unit::Outcome::Skipped, "skipped", Root, OS);
  writeUnits(Run, Unit::Outcome::Failed, "failed", Root, OS);
  OS << "</div></section>\n";
}

/// Those with findings come first, and with their whole page.
static void writeChecks(const Totals &Sum, raw_ostream &OS) {
  OS << "<section id=\"checks\"><h2>The checks</h2><div class=\"panel\">\n";
  std::vector<const CheckDescription *> Silent;
  for (const CheckDescription &Check : describeChecks()) {
    const auto IsOff = [&](const Setup &Asked) {
      return Asked.ChecksOff.contains(Check.Name.str());
    };
    if (is_contained(make_first_range(Sum.ByCheck), Check.Name))
      OS << formatv(R"(<details id="{0}"><summary>{0} <span>finds {1}</span></summary>)"
                    R"(<div class="manual">)",
                    Check.Name, htmlText(Check.Summary))
         << standaloneHtmlOf(Check.Name) << "</div></details>\n";
    else if (!all_of(Sum.Run.Setups, IsOff))
      Silent.push_back(&Check);
  }
  if (!Silent.empty()) {
    OS << "<details><summary>" << counted(Silent.size(), "check")
       << " ran with no finding to show</summary><ul>\n";
    for (const CheckDescription *Check : Silent)
      OS << "<li><b>" << Check->Name << "</b> finds " << htmlText(Check->Summary) << "</li>\n";
    OS << "</ul></details>\n";
  }
  OS << "</div></section>\n";
}

void writeAppendix(const Totals &Sum, StringRef Root, raw_ostream &OS) {
  writeCoverage(Sum.Run, Root, OS);
  writeChecks(Sum, OS);
}

} // namespace mpilint::report
