#include "tool/report/FixRounds.h"
#include "Samples.h"
#include "tool/report/Baseline.h"
#include "llvm/ADT/StringExtras.h"

namespace mpilint::report {
namespace {

/// A made-up analysis: each word below draws a warning, whose fix replaces it.
class FixRoundsTest : public InFolder {
protected:
  void SetUp() override {
    InFolder::SetUp();
    Edited.emplace(/*WithNotes=*/false, std::vector{Folder});
  }

  void analyseFile(const std::string &File, StringRef Text, Report &Run) const {
    llvm::SmallVector<StringRef> Words;
    llvm::SplitString(Text, Words);
    for (StringRef Word : Words) {
      const size_t Offset = Word.data() - Text.data();
      const Place Where = placeIn(File, Text, Offset);
      if (Word == "ERROR" || Word == "UNUSED")
        Run.Complaints.push_back({Where, Word == "ERROR", Word == "ERROR", Word.lower()});
      const auto Rule = Rules.find(Word.rtrim('+'));
      if (Rule == Rules.end() || (Word == "lonely" && Text.contains("company")))
        continue;
      Warning W{.Where = Where, .Check = Rule->first.str(), .Message = Word.str()};
      if (const StringRef New = Rule->second; !New.empty())
        W.Fix = {
            editAt(File, Text, Offset, Word.size(), New == "+" ? Word.str() + "+" : New.str())};
      Run.Warnings.push_back(W);
    }
  }

  Report analyse(const std::map<std::string, std::string> &Overlay = {}) {
    ++Analyses;
    Report Run;
    for (const auto &[Name, Text] : Written) {
      EXPECT_TRUE(get(Name) == Text) << "written before it was judged";
      const auto Found = Overlay.find(path(Name));
      analyseFile(path(Name), Found == Overlay.end() ? get(Name) : Found->second, Run);
    }
    Run.normalize();
    return Run;
  }

  void write(const std::string &Name, const std::string &Text) { put(Name, Written[Name] = Text); }
  FixRounds rounds(std::function<WarningSet(const Report &)> LeftAlone = {}) {
    return {*Edited, [this](const auto &Overlay) { return analyse(Overlay); },
            std::move(LeftAlone)};
  }
  std::string fixed(const std::string &Text) {
    write("a.c", Text);
    Done = rounds().save(analyse());
    return get("a.c");
  }
  std::vector<std::string> undone() const {
    std::vector<std::string> Lines;
    for (const UndoneFix &Each : Done.Undone)
      Lines.push_back(llvm::utostr(Each.Where.Line) + ": " + Each.Reason);
    return Lines;
  }

  const std::map<StringRef, StringRef> Rules = {
      {"good", "fine"},     {"grows", "fine\nfine"},  {"unfixable", ""},    {"breaks", "ERROR"},
      {"sloppy", "UNUSED"}, {"worsens", "unfixable"}, {"uncovers", "good"}, {"deeper", "worsens"},
      {"stacks", "+"},      {"ping", "pong"},         {"pong", "ping"},     {"lonely", ""},
      {"leaves", "lonely"}, {"invites", "company"}};
  std::map<std::string, std::string> Written;
  std::optional<Fixer> Edited;
  FixOutcome Done;
  unsigned Analyses = 0;
};

TEST_F(FixRoundsTest, JudgesGoodFixesWithOneAnalysis) {
  EXPECT_EQ(fixed("good\ngood good\nunfixable"), "fine\nfine fine\nunfixable");
  EXPECT_EQ(Done.Left.Fixed, 3u);
  EXPECT_EQ(Done.Left.Warnings.size(), 1u);
  EXPECT_EQ(Analyses, 2u);
}

TEST_F(FixRoundsTest, UndoesEachKindOfHarmAndKeepsTheRest) {
  EXPECT_EQ(fixed("grows\nbreaks\ngood\nsloppy\nworsens good"),
            "fine\nfine\nbreaks\nfine\nsloppy\nworsens fine");
  EXPECT_THAT(undone(), ElementsAre("3: it would add a compile error: error",
                                    "5: it would add a compiler warning: unused",
                                    "6: it would add a warning: unfixable"));
  EXPECT_EQ(Done.Left.Fixed, 3u);
  for (const Warning &W : Done.Left.Warnings)
    EXPECT_THAT(W.anyFix(), IsEmpty());
}

TEST_F(FixRoundsTest, BlamesNoFixForWhatWasThereBefore) {
  EXPECT_EQ(fixed("grows ERROR\nUNUSED unfixable"), "fine\nfine ERROR\nUNUSED unfixable");
  EXPECT_THAT(undone(), IsEmpty());
}

TEST_F(FixRoundsTest, SeesASecondErrorLikeAnOldOne) {
  EXPECT_EQ(fixed("ERROR breaks"), "ERROR breaks");
}

TEST_F(FixRoundsTest, FollowsAFixThatUncoversAnotherMistake) {
  EXPECT_EQ(fixed("uncovers\ndeeper"), "fine\ndeeper");
  EXPECT_EQ(Done.Left.Fixed, 2u);
  EXPECT_THAT(undone(), ElementsAre("2: it would add a warning: unfixable"));
}

TEST_F(FixRoundsTest, UndoesFixesThatNeverSettle) {
  EXPECT_EQ(fixed("stacks\nping\ngood"), "stacks\nping\nfine");
  EXPECT_THAT(undone(), ElementsAre("1: it does not remove the warning",
                                    "2: it does not remove the warning"));
}

TEST_F(FixRoundsTest, TriesAFixAgainAfterOthersWereMade) {
  EXPECT_EQ(fixed("leaves\nbreaks invites"), "lonely\nbreaks company");
  EXPECT_THAT(undone(), ElementsAre(HasSubstr("compile error")));
}

TEST_F(FixRoundsTest, FindsOneBadFixAmongManyInAFewAnalyses) {
  for (int Number = 0; Number < 64; ++Number)
    write(std::to_string(Number) + ".c", "good\ngood");
  EXPECT_EQ(fixed("good\nbreaks\ngood"), "fine\nbreaks\nfine");
  EXPECT_EQ(Edited->savedFiles().size(), 65u);
  EXPECT_LE(Analyses, 7u);
}

TEST_F(FixRoundsTest, DraftsWhatItWouldSave) {
  write("a.c", "grows\nbreaks\nuncovers");
  Done = rounds().draft(analyse());
  EXPECT_EQ(Edited->changedFiles().at(path("a.c")), "fine\nfine\nbreaks\nfine");
  EXPECT_EQ(get("a.c"), "grows\nbreaks\nuncovers");
  EXPECT_EQ(Done.Left.Warnings.size(), 3u);
  EXPECT_THAT(undone(), ElementsAre(HasSubstr("2: it would add")));
}

TEST_F(FixRoundsTest, FixesTheOtherFilesWhenOneCannotBeWritten) {
  write("locked.c", "good");
  EXPECT_FALSE(llvm::sys::fs::setPermissions("locked.c", llvm::sys::fs::all_read));
  EXPECT_EQ(fixed("good"), "fine");
  EXPECT_EQ(Done.Left.Fixed, 1u);
  EXPECT_EQ(Done.Left.Warnings.at(0).Where.File, path("locked.c"));
}

TEST_F(FixRoundsTest, NeitherFixesNorBlamesWhatABaselineRecords) {
  write("a.c", "good grows");
  Report Old = analyse();
  Old.Warnings.pop_back();
  ASSERT_EQ(toString(Baseline::write(Old, path("known.json"))), "");
  const Baseline Known = llvm::cantFail(Baseline::read(path("known.json")));
  rounds(std::bind_front(&Baseline::knownIn, Known)).save(analyse());
  EXPECT_EQ(get("a.c"), "good fine\nfine");
}

} // namespace
} // namespace mpilint::report
