#include "Samples.h"
#include "tool/report/Explain.h"
#include "tool/report/Fingerprint.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"

namespace mpilint::report {
namespace {

/// The value at a path such as "runs/0/tool": a string as it is, anything else as JSON.
std::string at(StringRef Document, StringRef Path) {
  llvm::json::Value Root = llvm::cantFail(llvm::json::parse(Document));
  const llvm::json::Value *Value = &Root;
  for (StringRef Key : llvm::split(Path, '/')) {
    size_t Index = 0;
    if (const auto *Array = Value->getAsArray(); Array && llvm::to_integer(Key, Index))
      Value = Index < Array->size() ? &(*Array)[Index] : nullptr;
    else
      Value = Value->getAsObject() ? Value->getAsObject()->get(Key) : nullptr;
    if (!Value)
      return "(missing)";
  }
  return Value->getAsString() ? Value->getAsString()->str() : llvm::formatv("{0}", *Value).str();
}

std::string summaryOf(const Report &Run) {
  std::string Text;
  llvm::raw_string_ostream OS(Text);
  writeSummary(Run, {"/p"}, OS);
  return Text;
}

/// Has Text wherever the user's own words can appear.
Report reportSaying(const std::string &Text) {
  Warning W = warningAt("/p/" + Text, 1, "  " + Text);
  W.Message = W.Function = Text;
  W.Around.After = {Text};
  W.Notes = {{W.Where, Text, {editAt(W.Where.File, Text, 0, 0, Text)}}};
  W.Ranks = {1, {{0, W.Where, Text, false, false, Text}}};
  return {.Warnings = {W},
          .Units = {{W.Where.File, Unit::Outcome::Failed, Text},
                    {W.Where.File, Unit::Outcome::Skipped, Text}},
          .Gaps = {{W.Where.File, {{1, 3, 2, "steps", Text, W.Where.Source}}}}};
}

const Style Terminal{.WorkingDir = "/p", .Excerpts = true};

TEST(TextFormat, ReadsLikeACompiler) {
  EXPECT_EQ(written(fullReport(), Format::Text),
            "src/a.c:2:13: warning: 'n' is a value [mpilint-scalar-buffer]\n"
            "src/a.c:1:12: note: 'n' is declared here\n"
            "src/b.c:1:3: warning: it waits [mpilint-deadlock]\n"
            "src/b.c:1:3: note: swap\n");
}

TEST(TextFormat, ShortensOnlyPathsBelowTheWorkingDirectory) {
  EXPECT_THAT(written(fullReport(), Format::Text, {"/p/sr"}), testing::StartsWith("/p/src/a.c:2"));
}

TEST(TextFormat, ShowsSourceAndFixesOnATerminal) {
  EXPECT_EQ(written(fullReport(), Format::Text, Terminal),
            R"(src/a.c:2:13: warning: 'n' is a value [mpilint-scalar-buffer]
     2 |   MPI_Bcast(n, 1);
       |             ^
  --fix changes src/a.c:
     2 -   MPI_Bcast(n, 1);
     2 +   MPI_Bcast(&n, 1);
src/a.c:1:12: note: 'n' is declared here
     1 | void f(int n) {
       |            ^

src/b.c:1:3: warning: it waits [mpilint-deadlock]
     1 |   MPI_Send(x);
       |   ^~~~~~~~
src/b.c:1:3: note: swap
  --fix-notes changes src/b.c:
     1 -   MPI_Send(x);
     1 +   MPI_Sendrecv(x);

)");
  EXPECT_THAT(written(fullReport(), Format::Text, {"/p", true}),
              HasSubstr("\033[35mwarning:\033[0m"));
}

TEST(TextFormat, AlignsTheCaretAfterTabsAndWideCharacters) {
  Warning W = warningAt("/p/a.c", 1, "\t/*é漢\xE9*/ buf");
  W.Where.Column = W.Where.Source.find("buf") + 1;
  EXPECT_THAT(written(reportOf({W}), Format::Text, Terminal),
              HasSubstr("|         /*é漢<E9>*/ buf\n       |                     ^~~\n"));
}

TEST(TextFormat, CutsAVeryLongLineAroundTheColumn) {
  Warning W = warningAt("/p/a.c", 1, std::string(9000, ';') + "buf" + std::string(9000, ';'));
  W.Where.Column = 9001;
  std::string Text = written(reportOf({W}), Format::Text, Terminal);
  EXPECT_THAT(Text, HasSubstr(";buf;"));
  EXPECT_LT(Text.size(), 1000u);
}

TEST(Summary, SaysWhatWasFoundAndWhatWasNotAnalysed) {
  EXPECT_EQ(
      summaryOf(fullReport()),
      "mpilint: error: src/c.c: not fully analysed: 'gen.h' file not found\n"
      "mpilint: src/b.c:40: 'big' was analysed only in part: the function took too many steps\n"
      "2 new warnings in 2 files; 1 fixable with --fix; 1 fixable with --fix-notes; 1 fixed; "
      "4 in the baseline; 1 more with --pedantic\n"
      "     1  mpilint-deadlock\n"
      "     1  mpilint-scalar-buffer\n"
      "Units: 2 analysed, 1 skipped (not C or C++), 1 failed\n"
      "MPI call sites: 3 analysed, 1 skipped (in excluded files), 2 failed, 1 not reached; 1 also "
      "checked between ranks\n"
      "Budgets: ran out 1 time\n"
      "Gaps: 2; --stats lists them\n");
}

TEST(Summary, SaysThatNoCallWasSeenOnlyIfNoneWas) {
  EXPECT_THAT(summaryOf({}), HasSubstr("no MPI call was seen"));
  EXPECT_THAT(summaryOf({.UnreachedCalls = {{"/p/a.c", {1}}}}),
              HasSubstr("MPI call sites: 0 analysed, 1 not reached\n"));
}

TEST(Summary, SaysWhenOnlyTheCheckBetweenRanksFellShort) {
  EXPECT_THAT(summaryOf({.Gaps = {{"/p/a.c", {{3, 5, 0, "replayed ranks", "main"}}}}}),
              HasSubstr("a.c:3: 'main' was not fully checked between ranks: " +
                        infoOf(GapKind::ReplayedRanks).Reason.str()));
}

TEST(Stats, GiveEachGapWithWhatMayBeMissed) {
  std::string Text;
  llvm::raw_string_ostream OS(Text);
  writeGaps(fullReport(), {"/p"}, OS);
  const GapInfo &Unreached = infoOf(GapKind::Unreached);
  EXPECT_EQ(StringRef(Text).count('\n'), 2u);
  EXPECT_THAT(Text, testing::EndsWith(("\nsrc/b.c:50:3: gap: 'big' was analysed only in part: " +
                                       Unreached.Reason + "; may miss " + Unreached.MayMiss +
                                       " [evaluation: unreached]\n")
                                          .str()));
}

TEST(Summary, NamesOnlyTheFirstBudgetsThatRanOut) {
  Report Run;
  for (unsigned Line = 1; Line <= 8; ++Line)
    Run.Gaps["/p/a.c"].insert({Line, 1, 0, "steps", "big"});
  EXPECT_EQ(StringRef(summaryOf(Run)).count("'big'"), 5u);
  EXPECT_THAT(summaryOf(Run), HasSubstr("and 3 more"));
}

TEST(JsonFormat, HoldsTheWholeReport) {
  std::string Json = written(fullReport(), Format::Json);
  EXPECT_EQ(at(Json, "version"), "1");
  EXPECT_EQ(at(Json, "warnings/0/notes"),
            R"([{"column":12,"file":"src/a.c","line":1,"message":"'n' is declared here"}])");
  EXPECT_EQ(at(Json, "warnings/0/fix/edits"),
            R"([{"column":13,"file":"src/a.c","length":0,"line":2,"offset":28,"text":"&"}])");
  EXPECT_EQ(at(Json, "warnings/1/fix/option"), "--fix-notes");
  EXPECT_EQ(at(Json, "warnings/1/timeline/arrows/1"), R"({"faulty":true,"from":1,"to":0})");
  EXPECT_EQ(at(Json, "warnings/2"), "(missing)");
  EXPECT_EQ(at(Json, "summary/hiddenPedantic"), "1");
  EXPECT_EQ(at(Json, "failedUnits/0/file"), "src/c.c");
  EXPECT_EQ(at(Json, "exhaustedBudgets/0/budget"), "steps");
  EXPECT_EQ(at(Json, "summary/callSites"),
            R"({"analysed":3,"failed":2,"replayed":1,"skipped":1,"unreached":1})");
  EXPECT_EQ(at(Json, "exhaustedBudgets/1"), "(missing)");
  EXPECT_EQ(
      at(Json, "gaps/0"),
      R"({"column":6,"file":"src/b.c","function":"big","kind":"steps","line":40,)"
      R"("mayMiss":"any fault in the rest of it","reason":"the function took too many steps",)"
      R"("stage":"evaluation"})");
  EXPECT_EQ(at(Json, "gaps/1/kind"), "unreached");
}

TEST(SarifFormat, CarriesRulesNotesFixesAndRanks) {
  std::string Run = at(written(fullReport(), Format::Sarif), "runs/0");
  std::string Rule = at(Run, "tool/driver/rules/" + at(Run, "results/0/ruleIndex"));
  EXPECT_EQ(at(Rule, "id"), "mpilint-scalar-buffer");
  EXPECT_THAT(at(Rule, "help/markdown"), testing::StartsWith("# mpilint-scalar-buffer\n"));
  EXPECT_EQ(at(Run, "results/0/locations/0/physicalLocation/artifactLocation"),
            R"({"uri":"src/a.c","uriBaseId":"SRCROOT"})");
  EXPECT_EQ(at(Run, "originalUriBaseIds/SRCROOT/uri"), "file:///p/");
  EXPECT_EQ(at(Run, "results/0/relatedLocations/0/message/text"), "'n' is declared here");
  EXPECT_EQ(at(Run, "results/1/fixes/0/artifactChanges/0/replacements/0"),
            R"({"deletedRegion":{"byteLength":8,"byteOffset":2,"endColumn":11,"endLine":1,)"
            R"("startColumn":3,"startLine":1},"insertedContent":{"text":"MPI_Sendrecv"}})");
  EXPECT_EQ(at(Run, "results/1/codeFlows/0/threadFlows/1/id"), "rank 1");
  EXPECT_EQ(at(Run, "invocations/0/executionSuccessful"), "false");
  EXPECT_EQ(at(Run, "invocations/0/toolExecutionNotifications/0/level"), "error");
  EXPECT_THAT(at(Run, "invocations/0/toolExecutionNotifications/2/message/text"),
              HasSubstr("1 not reached"));
}

TEST(SarifFormat, CountsColumnsInCharactersAndEncodesPaths) {
  Warning W = warningAt("/elsewhere/a b#é.c", 1, "/*é\xE9漢*/x");
  W.Where.Column = W.Where.Source.size();
  std::string Where =
      at(written(reportOf({W}), Format::Sarif), "runs/0/results/0/locations/0/physicalLocation");
  EXPECT_EQ(at(Where, "region/startColumn"), "8");
  EXPECT_EQ(at(Where, "artifactLocation"), R"({"uri":"file:///elsewhere/a%20b%23%C3%A9.c"})");
}

TEST(SarifFormat, MakesNoLinksOrPlaceholdersOfCode) {
  auto MessageFor = [](const char *Text) {
    return at(written(reportSaying(Text), Format::Sarif), "runs/0/results/0/message/text");
  };
  EXPECT_EQ(MessageFor("'f[i](0)' = {0}"), R"('f\[i\](0)' = {{0}})");
  EXPECT_EQ(MessageFor("'a[i]'"), "'a[i]'");
}

TEST(GitHubFormat, GivesOneCommandPerWarning) {
  EXPECT_EQ(
      written(reportSaying("a,b:\n50%"), Format::GitHub),
      "::warning file=a%2Cb%3A<U+000A>50%25,line=1,col=3,title=mpilint-deadlock::a,b:<U+000A>50%25"
      "%0Aa,b:<U+000A>50%25:1:3: note: a,b:<U+000A>50%25\n"
      "::error file=a%2Cb%3A<U+000A>50%25,title=mpilint::not fully analysed: a,b:<U+000A>50%25\n"
      "::notice file=a%2Cb%3A<U+000A>50%25,line=1,col=3,title=mpilint::'a,b:<U+000A>50%25' was "
      "analysed only in part: the function took too many steps\n");
}

TEST(GitHubFormat, GivesOneNoticeForAllBudgets) {
  Report Run;
  for (unsigned Line = 1; Line <= 30; ++Line)
    Run.Gaps["/p/a.c"].insert({Line, 1, 0, "steps", "big"});
  const std::string Commands = written(Run, Format::GitHub);
  EXPECT_EQ(StringRef(Commands).count('\n'), 1u);
  EXPECT_THAT(Commands, testing::StartsWith(
                            "::notice title=mpilint::Budgets ran out 30 times:%0Aa.c:1: 'big'"));
  EXPECT_THAT(Commands, testing::EndsWith("%0Aand 25 more; --format=json lists them\n"));
}

TEST(GitLabFormat, HasTheFieldsThatCodeQualityNeeds) {
  std::string Issue = at(written(fullReport(), Format::GitLab), "0");
  EXPECT_EQ(at(Issue, "description"), "'n' is a value");
  EXPECT_EQ(at(Issue, "check_name"), "mpilint-scalar-buffer");
  EXPECT_EQ(at(Issue, "severity"), "major");
  EXPECT_EQ(at(Issue, "fingerprint"), fingerprintsOf(fullReport(), "/p")[0]);
  EXPECT_EQ(at(Issue, "location"), R"({"lines":{"begin":2},"path":"src/a.c"})");
  EXPECT_EQ(written({}, Format::GitLab), "[]\n");
}

using CiFormats = InFolder;

TEST_F(CiFormats, CountPathsFromTheTopOfTheCheckout) {
  put(".git/HEAD", "");
  Report Run = reportOf({warningAt(path("src/a.c"), 1)});
  for (Format As : {Format::Sarif, Format::GitHub, Format::GitLab}) {
    EXPECT_THAT(written(Run, As, {path("build")}), testing::ContainsRegex("[\"=]src/a.c"));
    EXPECT_EQ(written(Run, As, {path("build")}), written(Run, As, {path("src")}));
  }
}

TEST(HtmlFormat, KeepsMarkupInTheSourceAsText) {
  std::string Page = written(reportSaying("<i a=\"&\">"), Format::Html);
  EXPECT_THAT(Page, HasSubstr("<h3>&lt;i a=&quot;&amp;&quot;&gt;</h3>"));
  EXPECT_THAT(Page, Not(testing::ContainsRegex("<i |a=\"")));
}

TEST(EveryFormat, IsUtf8WithoutControlCharacters) {
  Report Run = reportSaying(std::string("caf\xE9 \033[2J \r \0 \xF0\x9F", 16));
  std::vector<std::string> Outputs = {summaryOf(Run)};
  for (const char *Name : {"text", "json", "sarif", "github", "gitlab", "html"})
    Outputs.push_back(written(Run, llvm::cantFail(parseFormat(Name)), Terminal));
  for (const std::string &Output : Outputs) {
    EXPECT_THAT(Output, HasSubstr("caf"));
    EXPECT_TRUE(llvm::json::isUTF8(Output));
    EXPECT_EQ(Output.find_first_of("\033\r\0", 0, 3), std::string::npos);
  }
}

TEST(EveryFormat, IsNamedWhenTheUserMistypesOne) {
  EXPECT_EQ(toString(parseFormat("xml").takeError()),
            "there is no format 'xml'; choose from text, json, sarif, github, gitlab, html");
}

TEST(Fingerprint, SurvivesMovesSpacingRewordingAndAnotherCheckout) {
  Warning Moved = warningAt("/q/src/a.c", 70, "\tMPI_Barrier( comm );");
  Moved.Message = "reworded";
  EXPECT_EQ(fingerprintsOf(reportOf({Moved}), "/q"),
            fingerprintsOf(reportOf({warningAt("/p/src/a.c", 7)}), "/p"));
}

TEST(Fingerprint, TellsLikeWarningsApart) {
  auto Prints = fingerprintsOf(
      reportOf({warningAt("/p/a.c", 1), warningAt("/p/a.c", 2), warningAt("/p/b.c", 1)}), "/p");
  EXPECT_EQ(std::set(Prints.begin(), Prints.end()).size(), 3u);
}

TEST(Fingerprint, IsTheSameWithAndWithoutPedantic) {
  Warning Above = pedanticAt("/p/a.c", 1), Below = warningAt("/p/a.c", 2);
  EXPECT_THAT(fingerprintsOf(reportOf({Below}, {Above}), "/p"),
              ElementsAre(fingerprintsOf(reportOf({Above, Below}), "/p")[1]));
}

// Services keep dismissed alerts under this value.
TEST(Fingerprint, IsTheSameInEveryRelease) {
  EXPECT_THAT(fingerprintsOf(reportOf({warningAt("/p/a.c", 1)}), "/p"),
              ElementsAre("3ea8a95a29390dd3"));
}

TEST(Explain, ListsAndExplainsEveryCheck) {
  std::string List;
  llvm::raw_string_ostream OS(List);
  listChecks(OS);
  for (const CheckDescription &Check : describeChecks()) {
    EXPECT_THAT(List, testing::ContainsRegex((Check.Name + "  +" + Check.Summary + "\n").str()));
    EXPECT_THAT(llvm::cantFail(explainCheck(Check.Name)), HasSubstr(Check.Name.str()));
  }
}

TEST(Explain, HasPagesThatLeadToNoOtherFile) {
  for (const CheckDescription &Check : describeChecks()) {
    EXPECT_THAT(standaloneMarkdownOf(Check.Name).str(),
                Not(testing::ContainsRegex("[.]md[#)]|]\\(#")));
    EXPECT_THAT(standaloneHtmlOf(Check.Name).str(), HasSubstr("<h4>Why it matters</h4>"));
    EXPECT_THAT(standaloneHtmlOf(Check.Name).str(), Not(testing::ContainsRegex("<a |raw HTML")));
  }
  EXPECT_THAT(standaloneMarkdownOf("mpilint-deadlock").str(),
              HasSubstr("(`mpilint --explain collective-mismatch`)"));
}

TEST(Explain, SuggestsANameOnlyIfItIsNear) {
  EXPECT_EQ(toString(explainCheck("dedlock").takeError()),
            "there is no check 'dedlock'; did you mean 'mpilint-deadlock'?");
  EXPECT_EQ(toString(explainCheck("../x").takeError()),
            "there is no check '../x'; --list-checks names them all");
}

} // namespace
} // namespace mpilint::report
