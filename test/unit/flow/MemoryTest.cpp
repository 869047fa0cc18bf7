#include "test/unit/flow/Observed.h"

using testing::ElementsAre;

namespace mpilint {
namespace {

/// %2 points to 16 new bytes, %3 to the second int in them, and %4 is 7.
const std::string Declared = R"(
  %1 = constant 16
  %2 = declare %1, @v
  %3 = offset %2, 4
  %4 = constant 7
)";
/// Shows the first two ints.
const std::string Shown = R"(
  %8 = load %2 : i32
  %9 = call @MPI_Pcontrol(%8)
  %8 = load %3 : i32
  %9 = call @MPI_Pcontrol(%8)
)";

TEST(MemoryTest, AStoreSetsOnlyItsOwnBytes) {
  EXPECT_THAT(observed(Declared + "store %3, %4 : i32" + Shown), ElementsAre("unset", "7"));
}

TEST(MemoryTest, TheLastStoreCounts) {
  EXPECT_THAT(observed(Declared + R"(
    store %2, %4 : i32
    store %3, %4 : i32
    store %2, %1 : i32)" +
                       Shown),
              ElementsAre("16", "7"));
}

TEST(MemoryTest, ZeroedBytesReadAsZeroUntilTheyAreWritten) {
  EXPECT_THAT(observed(Declared + "zero %2, 16\nstore %2, %4 : i32" + Shown),
              ElementsAre("7", "0"));
}

TEST(MemoryTest, ACopyKeepsTheValuesThatItsSourceHad) {
  EXPECT_THAT(observed(Declared + R"(
    %5 = declare %1, @v
    zero %5, 16
    store %5, %4 : i32
    copy %2, %5, 16
    store %5, %1 : i32)" +
                       Shown),
              ElementsAre("7", "0"));
}

TEST(MemoryTest, ForgottenBytesAreUnknownButTheSameEachTime) {
  EXPECT_THAT(observed(Declared + "zero %2, 16\nforget %3" + Shown + Shown),
              ElementsAre("0", "u1", "0", "u1"));
}

TEST(MemoryTest, AStoreAtAnUnknownIndexMayHitAnyElement) {
  EXPECT_THAT(observed(Declared + R"(
    store %2, %1 : i32
    store %3, %1 : i32
    %5 = unknown : i32
    %6 = offset %2, %5, 4
    store %6, %4 : i32
    %7 = load %6 : i32
    %9 = call @MPI_Pcontrol(%7))" +
                       Shown),
              ElementsAre("7", "u1", "u2"));
}

TEST(MemoryTest, UnseenCodeMayWriteWhatItIsGiven) {
  EXPECT_THAT(observed(Declared + "zero %2, 16\n%5 = call @unseen(%2)" + Shown),
              ElementsAre("u1", "u2"));
}

TEST(MemoryTest, UnseenCodeLeavesOtherLocalsAlone) {
  EXPECT_THAT(observed(Declared + "zero %2, 16\n%5 = call @unseen(%4)" + Shown),
              ElementsAre("0", "0"));
}

TEST(MemoryTest, AHelperWritesThroughItsParameter) {
  EXPECT_THAT(observed(Declared + "zero %2, 16\n%5 = call @set(%3)" + Shown, R"(
    function @set Params=[{Kept=Parameter}]
    code Params=[%1]
      %2 = constant 5
      store %1, %2 : i32
      return
    end)"),
              ElementsAre("0", "5"));
}

TEST(MemoryTest, AnExtentCanDependOnTheProcessCount) {
  EXPECT_THAT(observed(Declared + R"(
    %5 = constant MPI_COMM_WORLD
    %9 = call @MPI_Comm_size(%5, %2)
    %5 = load %2 : i32
    %5 = multiply %5, %1 : i64
    %6 = declare %5, @v
    %6 = offset %6, %4, 4
    %9 = call @MPI_Pcontrol(%6))"),
              ElementsAre("byte 28 of 16*size"));
}

} // namespace
} // namespace mpilint
