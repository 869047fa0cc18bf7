#include "tool/tidy/Options.h"
#include "clang-tidy/ClangTidyOptions.h"
#include <gmock/gmock.h>

namespace mpilint {
namespace {

using testing::HasSubstr;

CheckSet inOwnFrontEnds(llvm::StringRef Globs) { return enabledChecks(withDefaultChecks(Globs)); }

CheckSet onlyDeadlock() { return CheckSet().set(static_cast<size_t>(Check::Deadlock)); }

llvm::Expected<Settings> readOption(llvm::StringRef Key, const char *Value) {
  clang::tidy::ClangTidyOptions Options;
  Options.CheckOptions[Key] = Value;
  return readSettings(Options);
}

std::string errorOf(llvm::StringRef Key, const char *Value) {
  return llvm::toString(readOption(Key, Value).takeError());
}

TEST(Options, ProjectThatNeverMentionsUsGetsEveryCheck) {
  EXPECT_TRUE(inOwnFrontEnds("").all());
  EXPECT_TRUE(inOwnFrontEnds("-*,bugprone-*,mpi-*").all());
}

TEST(Options, SwitchingOneCheckOffLeavesTheOthersOn) {
  EXPECT_EQ(inOwnFrontEnds("-mpilint-deadlock"), ~onlyDeadlock());
  EXPECT_EQ(inOwnFrontEnds("-*,\n  bugprone-*,\n  -mpilint-deadlock"), ~onlyDeadlock());
}

TEST(Options, ProjectMayChooseAmongTheChecks) {
  EXPECT_EQ(inOwnFrontEnds("-*,mpilint-deadlock"), onlyDeadlock());
  EXPECT_TRUE(inOwnFrontEnds("mpilint-deadlock").all());
  EXPECT_TRUE(inOwnFrontEnds("*,-mpilint-*").none());
}

TEST(Options, GlobNeedNotSpellOurName) {
  EXPECT_EQ(inOwnFrontEnds("*,-*-deadlock"), ~onlyDeadlock());
  EXPECT_EQ(inOwnFrontEnds("-*\nbugprone-*\n-*lock"), ~onlyDeadlock());
  EXPECT_EQ(inOwnFrontEnds("-*,*-deadlock"), onlyDeadlock());
  EXPECT_TRUE(inOwnFrontEnds("-mpi*").none());
  EXPECT_TRUE(inOwnFrontEnds("-*-deadlock,*").all());
}

TEST(Options, MisspeltChoiceDoesNotSwitchEverythingOn) {
  EXPECT_TRUE(inOwnFrontEnds("-*,mpilint-dedlock").none());
}

TEST(Options, ReadsProcessCounts) {
  const Settings Read = llvm::cantFail(readOption(option::Processes, "2-64"));
  EXPECT_EQ(Read.Processes.smallest(), 2);
  EXPECT_EQ(Read.Processes.largest(), 64);
}

TEST(Options, ReadsFlagsAsClangTidyDoes) {
  EXPECT_TRUE(llvm::cantFail(readOption(option::StrictCounts, "true")).StrictCounts);
  EXPECT_TRUE(llvm::cantFail(readOption(option::StrictCounts, "1")).StrictCounts);
  EXPECT_FALSE(llvm::cantFail(readOption(option::StrictCounts, "False")).StrictCounts);
}

TEST(Options, PedanticIsOffUnlessAskedFor) {
  clang::tidy::ClangTidyOptions Options;
  EXPECT_FALSE(llvm::cantFail(showsPedantic(Options)));
  Options.CheckOptions[option::Pedantic] = "true";
  EXPECT_TRUE(llvm::cantFail(showsPedantic(Options)));
  Options.CheckOptions[option::Pedantic] = "very";
  EXPECT_THAT(llvm::toString(showsPedantic(Options).takeError()), HasSubstr("'mpilint.Pedantic'"));
}

TEST(Options, BadValueNamesItsOption) {
  EXPECT_THAT(errorOf(option::Processes, "many"),
              HasSubstr("'many' for option 'mpilint.Processes'"));
  EXPECT_THAT(errorOf(option::StrictCounts, "very"), HasSubstr("expected true or false"));
}

TEST(Options, MisspeltKeyIsAnError) {
  EXPECT_THAT(errorOf("mpilint.Proceses", "4"), HasSubstr("unknown option 'mpilint.Proceses'"));
  EXPECT_EQ(errorOf("bugprone-other.Option", "4"), "");
}

} // namespace
} // namespace mpilint
