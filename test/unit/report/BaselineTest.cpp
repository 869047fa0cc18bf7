#include "tool/report/Baseline.h"
#include "Samples.h"

namespace mpilint::report {
namespace {

class BaselineTest : public InFolder {
protected:
  void record(std::vector<Warning> Warnings) {
    ASSERT_EQ(toString(Baseline::write(reportOf(std::move(Warnings)), path("known.json"))), "");
  }
  std::vector<Warning> newAmong(std::vector<Warning> Warnings) {
    Report Run = reportOf(Warnings);
    llvm::cantFail(Baseline::read(path("known.json"))).subtractFrom(Run);
    EXPECT_EQ(Run.Baselined + Run.Warnings.size(), Warnings.size());
    return Run.Warnings;
  }
  std::string errorFor(StringRef Contents) {
    put("known.json", Contents);
    return toString(Baseline::read("known.json").takeError());
  }
};

// Users have files like these. Never change them; add another for a new version.
constexpr llvm::StringLiteral Version1 = R"({
  "mpilint-baseline": 1,
  "warnings": [
    {
      "file": "src/a.c",
      "function": "step",
      "check": "mpilint-deadlock",
      "code": "MPI_Barrier(comm);",
      "message": "it waits"
    }
  ]
}
)";

constexpr llvm::StringLiteral Version2 = R"({
  "mpilint-baseline": 2,
  "warnings": [
    {
      "file": "src/a.c",
      "function": "step",
      "check": "mpilint-deadlock",
      "code": "MPI_Barrier(comm);",
      "message": "it waits"
    },
    {
      "file": "src/a.c",
      "function": "step",
      "check": "mpilint-deadlock",
      "code": "MPI_Barrier(comm);",
      "cause": "1024",
      "message": "it waits"
    }
  ]
}
)";

Warning because(StringRef Cause, Warning W) {
  W.Cause = Cause;
  return W;
}

TEST_F(BaselineTest, Version1ExcusesItsLineWhateverTheCause) {
  put("known.json", Version1);
  Warning Old = warningAt(path("src/a.c"), 5);
  EXPECT_THAT(newAmong({Old}), IsEmpty());
  Old.Message = "reworded";
  EXPECT_THAT(newAmong({because("1024", Old)}), IsEmpty());
}

TEST_F(BaselineTest, WritesAndReadsVersion2) {
  std::vector Old = {because("1024", warningAt(path("src/a.c"), 5)), warningAt(path("src/a.c"), 6)};
  record(Old);
  EXPECT_EQ(get("known.json"), Version2.str());
  EXPECT_THAT(newAmong(Old), IsEmpty());
}

TEST_F(BaselineTest, ReportsAKnownLineWhoseFaultBecameAnother) {
  Warning Old = because("caf\xE9[1024]", warningAt(path("a.c"), 5));
  record({Old});
  Old.Message = "reworded";
  EXPECT_THAT(newAmong({Old}), IsEmpty());
  for (const Warning &New : {because("caf\xE9[1]", Old), because("", Old)})
    EXPECT_THAT(newAmong({New}), ElementsAre(New));
}

TEST_F(BaselineTest, SpendsAnEntryWithoutACauseLast) {
  put("known.json", Version2);
  std::vector Now = {because("1024", warningAt(path("src/a.c"), 5)),
                     because("1", warningAt(path("src/a.c"), 6))};
  EXPECT_THAT(newAmong(Now), IsEmpty());
}

TEST_F(BaselineTest, ReadsAFileSavedOnWindows) {
  std::string Saved = "\xEF\xBB\xBF";
  for (char C : Version1)
    Saved += C == '\n' ? "\r\n" : std::string(1, C);
  put("known.json", Saved);
  EXPECT_THAT(newAmong({warningAt(path("src/a.c"), 5)}), IsEmpty());
}

TEST_F(BaselineTest, SurvivesMovedLinesSpacingAndRewording) {
  record({warningAt(path("a.c"), 5, "MPI_Barrier(comm); // caf\xE9")});
  Warning Moved = warningAt(path("a.c"), 50, "\tMPI_Barrier( comm );  // caf\xE9");
  Moved.Message = "reworded";
  EXPECT_THAT(newAmong({Moved}), IsEmpty());
}

TEST_F(BaselineTest, StaysTheSameFileWhenCodeMoves) {
  record({warningAt(path("a.c"), 1, "f();"), warningAt(path("a.c"), 2, "g();")});
  std::string Before = get("known.json");
  record({warningAt(path("a.c"), 9, "f();"), warningAt(path("a.c"), 8, "g();")});
  EXPECT_EQ(get("known.json"), Before);
}

TEST_F(BaselineTest, SurvivesAnotherCheckout) {
  enter("one");
  record({warningAt(put("one/src/a.c", ""), 5)});
  enter("two");
  EXPECT_THAT(newAmong({warningAt(put("two/src/a.c", ""), 5)}), IsEmpty());
}

TEST_F(BaselineTest, SurvivesAnotherCheckoutSeenFromOutside) {
  enter("elsewhere");
  record({warningAt(put("one/src/a.c", ""), 5), warningAt(put("one/lib/b.c", ""), 5)});
  EXPECT_THAT(newAmong({warningAt(put("two/src/a.c", ""), 5)}), IsEmpty());
}

TEST_F(BaselineTest, SurvivesAnotherWorkingDirectory) {
  Warning Old = warningAt(put("src/a.c", ""), 5);
  for (auto [From, To] : {std::pair{"src", "."}, {".", "src"}, {"build", "."}, {".", "build"}}) {
    enter(From);
    record({Old});
    enter(To);
    EXPECT_THAT(newAmong({Old}), IsEmpty()) << From << " to " << To;
  }
}

TEST_F(BaselineTest, ExcusesNothingElse) {
  Warning Old = warningAt(put("a.c", ""), 5);
  record({Old});
  std::vector<Warning> Others(5, Old);
  Others[0].Where.File = put("b.c", "");
  Others[1].Where.File = put("copy/a.c", "");
  Others[2].Function = "other";
  Others[3].Check = "mpilint-rma-race";
  Others[4].Where.Source = "  MPI_Barrier(other);";
  for (const Warning &New : Others)
    EXPECT_THAT(newAmong({New}), ElementsAre(New));
}

TEST_F(BaselineTest, ReportsASecondCopyOfAKnownLine) {
  Warning Old = warningAt(path("a.c"), 5), Copy = warningAt(path("a.c"), 6);
  record({Old});
  EXPECT_THAT(newAmong({Old, Copy}), ElementsAre(Copy));
  Copy.Where.Line = 1;
  Copy.Message = "it waits for another rank";
  EXPECT_THAT(newAmong({Old, Copy}), ElementsAre(Copy));
}

TEST_F(BaselineTest, RecordsOnlyWhatIsShown) {
  Warning Above = pedanticAt(path("a.c"), 1), Below = warningAt(path("a.c"), 2);
  ASSERT_EQ(toString(Baseline::write(reportOf({Below}, {Above}), path("known.json"))), "");
  EXPECT_THAT(newAmong({Above, Below}), ElementsAre(Above));
}

TEST_F(BaselineTest, LeavesTheEntryOfAHiddenFindingToThatFinding) {
  Warning Old = pedanticAt(path("a.c"), 5), New = warningAt(path("a.c"), 1);
  New.Message = "it waits for another rank";
  record({Old});
  Report Run = reportOf({New}, {Old});
  llvm::cantFail(Baseline::read(path("known.json"))).subtractFrom(Run);
  EXPECT_THAT(Run.Warnings, ElementsAre(New));
  EXPECT_THAT(Run.Hidden, IsEmpty());
}

TEST_F(BaselineTest, RefusesADamagedFile) {
  for (StringRef Damaged :
       {StringRef(""), Version1.drop_back(9), StringRef("[]"), StringRef(R"({"warnings": []})"),
        StringRef(R"({"mpilint-baseline": 1})"), StringRef("<<<<<<< HEAD\n"),
        StringRef(R"({"mpilint-baseline": 1, "warnings": [7]})"),
        StringRef(R"({"mpilint-baseline": 1, "warnings": [{"file": "a.c"}]})")})
    EXPECT_THAT(
        errorFor(Damaged),
        testing::MatchesRegex("cannot read the baseline 'known.json': it is damaged[^\n]*"));
}

TEST_F(BaselineTest, RefusesANewerOrMissingFile) {
  EXPECT_THAT(errorFor(R"({"mpilint-baseline": 3})"), HasSubstr("it has version 3"));
  EXPECT_EQ(toString(Baseline::read("none.json").takeError()),
            "cannot read the baseline 'none.json': No such file or directory");
}

TEST_F(BaselineTest, OverwritesNoOtherKindOfFile) {
  EXPECT_THAT(toString(Baseline::write({}, put("prog.c", "int x;"))), HasSubstr("not a baseline"));
  EXPECT_EQ(get("prog.c"), "int x;");
  EXPECT_THAT(toString(Baseline::write({}, Folder)), HasSubstr("not a regular file"));
}

} // namespace
} // namespace mpilint::report
