#include "tool/report/Fixer.h"
#include "Samples.h"
#include "llvm/Support/Program.h"
#include <csignal>
#include <random>
#include <sys/resource.h>
#ifdef __linux__
#include <sys/xattr.h>
#endif

namespace mpilint::report {
namespace {

namespace fs = llvm::sys::fs;

class FixerTest : public InFolder {
protected:
  /// Replaces the first Old in the file as it is on disk.
  Edit replacing(StringRef Name, StringRef Old, StringRef New) const {
    std::string Text = get(Name);
    return editAt(path(Name), Text, Text.find(Old), Old.size(), New);
  }
  void SetUp() override {
    InFolder::SetUp();
    Fixes.emplace(/*WithNotes=*/false, std::vector{Folder});
  }
  size_t apply(const std::vector<Edits> &Wanted) {
    std::vector<Warning> Warnings;
    for (const Edits &Fix : Wanted)
      Warnings.push_back({.Fix = Fix});
    return Fixes->apply(llvm::to_vector_of<const Warning *>(llvm::make_pointer_range(Warnings)))
        .size();
  }
  size_t fix(const std::vector<Edits> &Wanted) {
    size_t Count = apply(Wanted);
    Fixes->save();
    return Count;
  }
  std::vector<std::string> problems() const { return Fixes->problems({Folder}); }
  std::string diffOf(const Fixer &Made) const {
    std::string Text;
    llvm::raw_string_ostream OS(Text);
    Made.writeDiff({workingDirectory()}, OS);
    return Text;
  }
  size_t filesInFolder() const {
    std::error_code Failure;
    size_t Count = 0;
    for (fs::directory_iterator At(Folder, Failure), End; At != End; At.increment(Failure))
      ++Count;
    return Count;
  }

  std::optional<Fixer> Fixes;
};

/// Makes writes past four bytes fail, as on a full disk, and raise SIGXFSZ.
struct TinyDisk {
  explicit TinyDisk(void (*OnFull)(int)) : Handler(signal(SIGXFSZ, OnFull)) {
    getrlimit(RLIMIT_FSIZE, &Earlier);
    rlimit Tiny{4, Earlier.rlim_max};
    setrlimit(RLIMIT_FSIZE, &Tiny);
  }
  ~TinyDisk() {
    setrlimit(RLIMIT_FSIZE, &Earlier);
    signal(SIGXFSZ, Handler);
  }
  void (*Handler)(int);
  rlimit Earlier;
};

TEST_F(FixerTest, KeepsAllOtherBytesAndTheMode) {
  StringRef Name = "50% é/a b.c";
  EXPECT_FALSE(fs::setPermissions(put(Name, "\xEF\xBB\xBF// caf\xE9\r\n\tf(n)"),
                                  static_cast<fs::perms>(0750)));
  EXPECT_EQ(fix({{replacing(Name, "n", "&n")}}), 1u);
  EXPECT_EQ(get(Name), "\xEF\xBB\xBF// caf\xE9\r\n\tf(&n)");
  EXPECT_EQ(*fs::getPermissions(path(Name)), 0750);
  EXPECT_THAT(problems(), IsEmpty());
}

#ifdef __linux__
TEST_F(FixerTest, KeepsExtendedAttributes) {
  std::string File = put("a.c", "f(n)"), Value = "???";
  if (setxattr(File.c_str(), "user.tag", "yes", 3, 0) != 0)
    GTEST_SKIP() << "the file system has no extended attributes";
  fix({{replacing("a.c", "n", "&n")}});
  getxattr(File.c_str(), "user.tag", Value.data(), Value.size());
  EXPECT_EQ(Value, "yes");
}
#endif

TEST_F(FixerTest, KeepsTheOwner) {
  if (chown(put("a.c", "f(n)").c_str(), 1234, 5678) != 0)
    GTEST_SKIP() << "only root can give a file away";
  EXPECT_EQ(fix({{replacing("a.c", "n", "&n")}}), 1u);
  fs::file_status Status;
  EXPECT_FALSE(fs::status("a.c", Status));
  EXPECT_EQ(std::pair(Status.getUser(), Status.getGroup()), std::pair(1234u, 5678u));
}

TEST_F(FixerTest, AppliesFixesOfNotesOnlyWhenAsked) {
  put("a.c", "f(n)");
  const Warning W{.Notes = {{}, {.Fix = {replacing("a.c", "n", "&n")}}}};
  EXPECT_THAT(Fixes->apply(&W), IsEmpty());
  EXPECT_THAT(Fixer(/*WithNotes=*/true, {Folder}).apply(&W), ElementsAre(&W));
}

TEST_F(FixerTest, MakesTheFixThatTwoWarningsShareOnce) {
  Edit Ampersand = editAt(put("a.c", "f(n)"), "f(n)", 2, 0, "&");
  EXPECT_EQ(fix({{Ampersand}, {Ampersand}}), 2u);
  EXPECT_EQ(get("a.c"), "f(&n)");
}

TEST_F(FixerTest, LeavesAllOfAnOverlappingFixForTheNextRound) {
  put("a.c", "int i; f(a + b);");
  EXPECT_EQ(fix({{replacing("a.c", "a + b", "sum")},
                 {replacing("a.c", "int", "long"), replacing("a.c", "b", "c")},
                 {replacing("a.c", ")", ", 0)")}}),
            1u);
  EXPECT_EQ(get("a.c"), "int i; f(sum);");
  EXPECT_EQ(fix({{replacing("a.c", ")", ", 0)")}}), 1u);
  EXPECT_EQ(get("a.c"), "int i; f(sum, 0);");
}

TEST_F(FixerTest, LeavesAFileThatChangedAfterTheAnalysis) {
  put("a.c", "f(n)");
  Edit Stale = replacing("a.c", "n", "&n");
  put("a.c", "f(n); g(m)");
  EXPECT_EQ(fix({{replacing("a.c", "m", "&m")}, {Stale}}), 0u);
  EXPECT_EQ(get("a.c"), "f(n); g(m)");
  EXPECT_THAT(problems(), ElementsAre("cannot fix 'a.c': it changed after it was analysed"));
}

TEST_F(FixerTest, LeavesAFileThatChangesJustBeforeSaving) {
  put("a.c", "f(n)");
  apply({{replacing("a.c", "n", "&n")}});
  put("a.c", "g(n)");
  Fixes->save();
  EXPECT_EQ(get("a.c"), "g(n)");
  EXPECT_THAT(Fixes->savedFiles(), IsEmpty());
  EXPECT_EQ(filesInFolder(), 1u);
}

TEST_F(FixerTest, NamesAFileThatIsGone) {
  EXPECT_EQ(fix({{editAt(path("a.c"), "f(n)", 2, 0, "&")}}), 0u);
  EXPECT_THAT(problems(), ElementsAre("cannot fix 'a.c': No such file or directory"));
}

TEST_F(FixerTest, SavesNothingWithAReadOnlyFileAndThenSkipsItsFixes) {
  for (const char *Name : {"a.c", "a.h", "b.c"})
    put(Name, "int n");
  EXPECT_FALSE(fs::setPermissions("a.h", fs::all_read));
  std::vector<Edits> Wanted = {{replacing("a.c", "int", "long"), replacing("a.h", "int", "long")},
                               {replacing("b.c", "int", "long")}};
  fix(Wanted);
  EXPECT_EQ(get("a.c") + get("a.h") + get("b.c"), "int nint nint n");
  EXPECT_EQ(fix(Wanted), 1u);
  EXPECT_EQ(get("a.c") + get("a.h") + get("b.c"), "int nint nlong n");
  EXPECT_THAT(Fixes->savedFiles(), ElementsAre(path("b.c")));
  EXPECT_THAT(problems(), ElementsAre("cannot fix 'a.h': it is read-only"));
}

TEST_F(FixerTest, EditsNothingOutsideItsTrees) {
  for (const char *Name : {"copy/a.c", "copy/b.c", "copy-of/a.h"})
    put(Name, "int n");
  Fixes.emplace(/*WithNotes=*/false, std::vector{path("copy")});
  fix({{replacing("copy/a.c", "int", "long"), replacing("copy-of/a.h", "int", "long")},
       {replacing("copy/b.c", "int", "long")}});
  EXPECT_EQ(get("copy/a.c") + get("copy-of/a.h") + get("copy/b.c"), "int nint nlong n");
  EXPECT_THAT(problems(), ElementsAre(HasSubstr("'copy-of/a.h': it lies outside the tree")));
}

TEST_F(FixerTest, TracesEditedLinesBackToTheDisk) {
  StringRef Text = "\xEF\xBB\xBFone\r\ntwo\rthree\nfour\n";
  std::string File = put("a.c", Text);
  apply({{replacing("a.c", "one", "1\n1\n1")}, {replacing("a.c", "three\n", "")}});
  std::vector<unsigned> Lines;
  for (unsigned Line = 1; Line <= 5; ++Line)
    Lines.push_back(Fixes->originalLine({File, Line, 1}));
  EXPECT_THAT(Lines, ElementsAre(1, 1, 1, 2, 4));
}

TEST_F(FixerTest, WritesThroughASymbolicLink) {
  ASSERT_EQ(symlink(put("real.c", "f(n)").c_str(), "link.c"), 0);
  fix({{replacing("link.c", "n", "&n")}});
  EXPECT_EQ(get("real.c"), "f(&n)");
  EXPECT_TRUE(fs::is_symlink_file("link.c"));
}

TEST_F(FixerTest, BreaksNoHardLink) {
  EXPECT_FALSE(fs::create_hard_link(put("a.c", "f(n)"), "b.c"));
  fix({{replacing("a.c", "n", "&n")}});
  EXPECT_TRUE(fs::equivalent("a.c", "b.c"));
  EXPECT_THAT(problems(), ElementsAre(HasSubstr("hard links")));
}

TEST_F(FixerTest, LosesNothingOnAFullDisk) {
  put("a.c", "f(n); g();");
  // LLVM installs its own signal handlers the first time that a file is staged.
  llvm::cantFail(StagedFile::create("a.c", ""));
  {
    TinyDisk Full(SIG_IGN);
    fix({{replacing("a.c", "n", "&n")}});
  }
  EXPECT_EQ(get("a.c"), "f(n); g();");
  EXPECT_EQ(filesInFolder(), 1u);
  EXPECT_THAT(problems(), ElementsAre("cannot fix 'a.c': File too large"));
}

TEST_F(FixerTest, LosesNothingWhenInterruptedWhileWriting) {
  put("a.c", "f(n); g();");
  auto Interrupted = [&] {
    llvm::cantFail(StagedFile::create("a.c", ""));
    TinyDisk Full([](int) { raise(SIGTERM); });
    fix({{replacing("a.c", "n", "&n")}});
  };
  EXPECT_EXIT(Interrupted(), testing::KilledBySignal(SIGTERM), "");
  EXPECT_EQ(get("a.c"), "f(n); g();");
  EXPECT_EQ(filesInFolder(), 1u);
}

TEST_F(FixerTest, ShowsADiffWithoutWriting) {
  StringRef Text = "1\n2\n3\n4\n5\n6\n7\n8\n9\nf(n)";
  std::string File = put("src/a b.c", Text);
  enter("build");
  apply({{editAt(File, Text, 2, 0, "new\n")}, {replacing("src/a b.c", "n", "&n")}});
  EXPECT_EQ(diffOf(*Fixes), "--- a/src/a b.c\t\n+++ b/src/a b.c\t\n"
                            "@@ -1,4 +1,5 @@\n 1\n+new\n 2\n 3\n 4\n"
                            "@@ -7,4 +8,4 @@\n 7\n 8\n 9\n-f(n)\n\\ No newline at end of file\n"
                            "+f(&n)\n\\ No newline at end of file\n");
  EXPECT_EQ(get("src/a b.c"), Text);
}

TEST_F(FixerTest, PatchTurnsTheDiffOfRandomRoundsIntoTheFixedFiles) {
  auto Patch = llvm::sys::findProgramByName("patch");
  if (!Patch)
    GTEST_SKIP() << "patch is not installed";
  std::mt19937 Random(1);
  auto Noise = [&](unsigned Longest) {
    std::string Text;
    for (unsigned Left = Random() % (Longest + 1); Left; --Left)
      Text += std::array{"a", "b", "\xE9", "\n", "\n", "\r\n"}[Random() % 6];
    return Text;
  };
  std::map<std::string, std::string> Files;
  for (int Number = 0; Number < 200; ++Number) {
    std::string Text = Noise(Number);
    Files[put(std::array{"f", "f ", "f\"\xE9"}[Number % 3] + std::to_string(Number), Text)] = Text;
  }
  for (int Round = 0; Round < 3; ++Round) {
    std::vector<Edits> Wanted;
    for (const auto &[File, Text] : Files)
      for (int Count = 0; Count < 3; ++Count) {
        size_t Offset = Random() % (Text.size() + 1);
        Wanted.push_back({editAt(File, Text, Offset, Random() % 5, Noise(4))});
      }
    apply(Wanted);
    for (auto &[File, Text] : Files)
      Text = llvm::cantFail(readFile(File));
    for (const auto &[File, Text] : Fixes->changedFiles())
      Files[File] = Text;
  }
  EXPECT_THAT(problems(), IsEmpty());
  put("all.diff", diffOf(*Fixes));
  ASSERT_EQ(llvm::sys::ExecuteAndWait(*Patch, {"patch", "-sfp1", "-F0", "--binary", "-iall.diff"}),
            0);
  for (const auto &[File, Text] : Files)
    EXPECT_EQ(llvm::cantFail(readFile(File)), Text) << File;
}

} // namespace
} // namespace mpilint::report
