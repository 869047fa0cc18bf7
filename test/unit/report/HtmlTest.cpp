#include "Samples.h"
#include "tool/report/Fingerprint.h"

namespace mpilint::report {
namespace {

std::string pageOf(Warning W) { return written(reportOf({std::move(W)}), Format::Html); }

TEST(HtmlFormat, ShowsTotalsSourceNotesFixesAndRanks) {
  std::string Page = written(fullReport(), Format::Html);
  for (const char *Part : {"<span>src/a.c</span><b>1</b>", "<span>mpilint-deadlock</span><b>1</b>",
                           "MPI_Bcast(<mark>n</mark>, 1);", "is declared here",
                           "MPI_Bcast(<ins>&amp;</ins>n, 1);", "<del>MPI_Send</del>(x);",
                           "src/c.c: not fully analysed", ">rank 1</text>", "With 2 processes"})
    EXPECT_THAT(Page, HasSubstr(Part));
  EXPECT_THAT(Page, HasSubstr("<article id=\"" + fingerprintsOf(fullReport(), "/p")[1]));
  EXPECT_THAT(Page, Not(testing::ContainsRegex("https?:| src=|<link|/p/")));
}

TEST(HtmlFormat, SaysWhatWasCovered) {
  Report Run = fullReport();
  Run.Untouched.Revision = "<main>";
  std::string Page = written(Run, Format::Html);
  for (const char *Part :
       {"without pedantic findings. Switched off: mpilint-handle-leak.", "counts:</b> 2 to 64,",
        "2 units analysed</summary><ul>\n<li>src/a.c</li>", "<li>src/d.f90: not C or C++</li>",
        "changed since <code>&lt;main&gt;</code>", "<li><b>mpilint-rma-race</b> finds"})
    EXPECT_THAT(Page, HasSubstr(Part));
  EXPECT_THAT(Page, Not(HasSubstr("<b>mpilint-handle-leak")));
}

TEST(HtmlFormat, ShowsAFixFarIntoAVeryLongLine) {
  const std::string Padding(9000, ';'), Code = Padding + "old" + Padding;
  Warning W = warningAt("/p/a.c", 1, Code);
  const size_t Without = pageOf(W).size();
  W.Fix = {editAt("/p/a.c", Code, Padding.size(), 3, std::string(700, 'n'))};
  EXPECT_THAT(pageOf(W), HasSubstr(";<ins>" + std::string(700, 'n') + "</ins>;"));
  EXPECT_LT(pageOf(W).size() - Without, 3000u);
}

TEST(HtmlFormat, MarksTheLinesThatAPreviewSkips) {
  const StringRef Code = "a;\nb;\nc;\nd;\ne;\n";
  Warning W = warningAt("/p/a.c", 1, "a;");
  W.Fix = {editAt("/p/a.c", Code, 0, 0, "x;\n"), editAt("/p/a.c", Code, Code.find('e'), 1, "y")};
  EXPECT_THAT(pageOf(W), HasSubstr("<pre><span class=\"added\"><ins>x;</ins>\n</span>"
                                   "<span data-line=\"1\">a;\n</span>"
                                   "<span class=\"skipped\">\n</span>"
                                   "<span data-line=\"5\" class=\"removed\"><del>e</del>;"));
}

TEST(HtmlFormat, ExplainsOnlyWhatAPictureHas) {
  Warning W = fullReport().Warnings[1];
  EXPECT_THAT(pageOf(W), HasSubstr("waits for, or does not fit</li>"));
  EXPECT_THAT(pageOf(W),
              Not(testing::ContainsRegex("delivered message<|what differs|left out</li")));
  W.Ranks.Steps[0].FollowsLeftOut = true;
  W.Ranks.Steps[0].Label = "MPI_Bcast, root 1";
  W.Ranks.Steps[0].Difference = "root 1";
  for (const char *Part : {">MPI_Bcast</text>", ">root 1</text>", "earlier calls</text>",
                           "what differs between the ranks</li>", "are left out</li>"})
    EXPECT_THAT(pageOf(W), HasSubstr(Part));
}

} // namespace
} // namespace mpilint::report
