//===- Samples.h - Reports and folders for the tests of tool/report -------===//
#pragma once

#include "tool/report/Output.h"
#include "tool/report/Paths.h"
#include "tool/report/fix/StagedFile.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <gmock/gmock.h>

namespace mpilint::report {

using llvm::StringRef;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

inline Warning warningAt(std::string File, unsigned Line,
                         std::string Source = "  MPI_Barrier(comm);") {
  return {.Where = {std::move(File), Line, 3, std::move(Source)},
          .Check = "mpilint-deadlock",
          .Message = "it waits",
          .Function = "step"};
}

inline Warning pedanticAt(std::string File, unsigned Line) {
  Warning W = warningAt(std::move(File), Line);
  W.IsPedantic = true;
  return W;
}

inline Report reportOf(std::vector<Warning> Warnings, std::vector<Warning> Hidden = {}) {
  Report Run{.Warnings = std::move(Warnings), .Hidden = std::move(Hidden)};
  Run.normalize();
  return Run;
}

inline Place placeIn(StringRef File, StringRef Text, size_t Offset) {
  size_t Start = Text.take_front(Offset).rfind('\n') + 1;
  return {File.str(), static_cast<unsigned>(Text.take_front(Offset).count('\n') + 1),
          static_cast<unsigned>(Offset - Start + 1),
          Text.substr(Start).split('\n').first.rtrim('\r').str()};
}

inline Edit editAt(StringRef File, StringRef Text, size_t Offset, size_t Length, StringRef New) {
  return {placeIn(File, Text, Offset),
          placeIn(File, Text, Offset + Length),
          static_cast<unsigned>(Offset),
          Text.substr(Offset, Length).str(),
          New.str(),
          hashOf(Text)};
}

/// Has something in every field.
inline Report fullReport() {
  StringRef Code = "void f(int n) {\n  MPI_Bcast(n, 1);\n}\n";
  Warning Scalar{.Where = placeIn("/p/src/a.c", Code, Code.find("n, ")),
                 .Check = "mpilint-scalar-buffer",
                 .Message = "'n' is a value",
                 .Cause = "int",
                 .Function = "f",
                 .Around = {{"void f(int n) {"}, {"}"}},
                 .Fix = {editAt("/p/src/a.c", Code, Code.find("n, "), 0, "&")},
                 .Notes = {{placeIn("/p/src/a.c", Code, Code.find("n)")), "'n' is declared here"}}};
  Warning Cycle = warningAt("/p/src/b.c", 1, "  MPI_Send(x);");
  Cycle.Notes = {
      {Cycle.Where, "swap", {editAt("/p/src/b.c", "  MPI_Send(x);", 2, 8, "MPI_Sendrecv")}}};
  Cycle.Ranks = {2,
                 {{0, Cycle.Where, "MPI_Send to 1", true}, {1, Cycle.Where, "MPI_Send to 0", true}},
                 {{0, 1, true}, {1, 0, true}}};
  return {
      .Warnings = {Scalar, Cycle},
      .Hidden = {pedanticAt("/p/src/b.c", 20)},
      .Units = {{"/p/src/a.c"},
                {"/p/src/b.c"},
                {"/p/src/c.c", Unit::Outcome::Failed, "'gen.h' file not found"},
                {"/p/src/d.f90", Unit::Outcome::Skipped, "not C or C++"}},
      .Complaints = {{{"/p/src/c.c", 3, 10, "#include <gen.h>"}, 7, true, "file not found"}},
      .Gaps = {{"/p/src/b.c",
                {{40, 6, 500, "steps", "big", "void big() {"}, {50, 3, 600, "unreached", "big"}}}},
      .AnalysedCalls = {{"/p/src/a.c", {18}}, {"/p/src/b.c", {2, 90}}},
      .ReplayedCalls = {{"/p/src/b.c", {2}}},
      .UnreachedCalls = {{"/p/src/b.c", {600}}},
      .SkippedCalls = {{"/p/vendor/v.h", {7}}},
      .FailedCalls = {{"/p/src/c.c", {5, 6}}},
      .Baselined = 4,
      .Fixed = 1,
      .StrayNoLints = {{"mpilint-dedlock", {"/p/src/b.c", 9, 30}}},
      .Setups = {{{"mpilint-handle-leak"}, "2 to 64", false, 3}}};
}

inline std::string written(const Report &Run, Format As, const Style &How = {"/p"}) {
  std::string Text;
  llvm::raw_string_ostream OS(Text);
  writeReport(Run, As, How, OS);
  return Text;
}

/// Runs each test inside an empty folder of its own.
class InFolder : public testing::Test {
protected:
  void SetUp() override {
    llvm::SmallString<128> Made;
    ASSERT_FALSE(llvm::sys::fs::createUniqueDirectory("mpilint-test", Made));
    ASSERT_FALSE(llvm::sys::fs::set_current_path(Made));
    Folder = workingDirectory();
  }
  void TearDown() override {
    EXPECT_FALSE(llvm::sys::fs::set_current_path(Earlier));
    EXPECT_FALSE(llvm::sys::fs::remove_directories(Folder));
  }

  std::string path(StringRef Name) const { return Folder + "/" + Name.str(); }
  void enter(StringRef Name) const {
    EXPECT_FALSE(llvm::sys::fs::create_directories(path(Name)));
    ASSERT_FALSE(llvm::sys::fs::set_current_path(path(Name)));
  }
  std::string put(StringRef Name, StringRef Contents) const {
    EXPECT_FALSE(llvm::sys::fs::create_directories(llvm::sys::path::parent_path(path(Name))));
    std::error_code Failure;
    llvm::raw_fd_ostream(path(Name), Failure) << Contents;
    EXPECT_FALSE(Failure);
    return path(Name);
  }
  std::string get(StringRef Name) const { return llvm::cantFail(readFile(path(Name))); }

  std::string Earlier = workingDirectory(), Folder;
};

} // namespace mpilint::report
