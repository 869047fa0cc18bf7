#include "test/unit/flow/Observed.h"

using testing::ElementsAre;
using testing::UnorderedElementsAre;

namespace mpilint {
namespace {

/// `%2 = %1 ? Then : Else`
std::string choice(const std::string &Condition, int Then, int Else) {
  return "%1 = " + Condition + "\n%2 = constant " + std::to_string(Else) +
         "\nbranch %1, joined\n%2 = constant " + std::to_string(Then) + "\njoined:\n";
}
const std::string Shown = "%9 = call @MPI_Pcontrol(%2)\n";

/// %7 and %8 point to values that the caller has supplied.
const std::string Outside = "%7 = global @v\n%8 = offset %7, 4\n";

/// %5 is the rank, and %6 is 0.
const std::string Ranked = R"(
  %3 = constant 4
  %3 = declare %3, @v
  %4 = constant MPI_COMM_WORLD
  %9 = call @MPI_Comm_rank(%4, %3)
  %5 = load %3 : i32
  %6 = constant 0
)";

TEST(MergeTest, AKnownConditionTakesOneSide) {
  EXPECT_THAT(observed(choice("constant 1", 3, 4) + Shown), ElementsAre("3"));
  EXPECT_THAT(observed(choice("constant 0", 3, 4) + Shown), ElementsAre("4"));
}

TEST(MergeTest, PathsStayApartWhileMpiCanTellThem) {
  EXPECT_THAT(observed(Outside + choice("load %7 : i32", 3, 4) + Shown),
              UnorderedElementsAre("3", "4"));
}

TEST(MergeTest, AConditionThatWeMayOnceHaveKnownKeepsNoPathsApart) {
  EXPECT_THAT(observed(choice("unknown : i32", 3, 4) + Shown), ElementsAre("u1"));
}

TEST(MergeTest, PathsThatAgreeBecomeOne) {
  EXPECT_THAT(observed(Outside + choice("load %7 : i32", 3, 3) + Shown), ElementsAre("3"));
}

TEST(MergeTest, ADifferenceThatIsNeverReadDoesNotKeepPathsApart) {
  EXPECT_THAT(observed(Outside + choice("load %7 : i32", 3, 4) + "%2 = constant 5\n" + Shown),
              ElementsAre("5"));
}

TEST(MergeTest, AGuardDecidesTheSameConditionLater) {
  EXPECT_THAT(observed(Ranked + choice("equal %5, %6 : i32", 3, 4) + R"(
    %7 = greater %5, %6 : i32
    branch %7, done
    %9 = call @MPI_Pcontrol(%2)
  done:)"),
              ElementsAre("4"));
}

TEST(MergeTest, PathsOfOneUnknownAreMergedBeforeAnotherIsTested) {
  EXPECT_THAT(observed(Outside + choice("load %7 : i32", 3, 4) + R"(
    %3 = load %8 : i32
    branch %3, done
    %9 = call @MPI_Pcontrol(%2)
  done:)"),
              ElementsAre("u1"));
}

TEST(MergeTest, APathThatHaltsNeverJoins) {
  EXPECT_THAT(observed(R"(
    %1 = unknown : i32
    %2 = constant 4
    branch %1, joined
    %2 = constant 3
    halt
  joined:
  )" + Shown),
              ElementsAre("4"));
}

TEST(MergeTest, PathsStayApartForADifferenceInMemory) {
  EXPECT_THAT(observed(Outside + R"(
    %1 = constant 4
    %2 = declare %1, @v
    store %2, %1 : i32
    %3 = load %7 : i32
    branch %3, joined
    %4 = constant 3
    store %2, %4 : i32
  joined:
    %2 = load %2 : i32
  )" + Shown),
              UnorderedElementsAre("3", "4"));
}

} // namespace
} // namespace mpilint
