#include "test/unit/flow/Observed.h"

using testing::ElementsAre;

namespace mpilint {
namespace {

/// `for (%1 = 0; %1 < Bound; %1 += Step) Body`, before which %4 is 10.
std::string loop(const std::string &Bound, const std::string &Body, int Step = 1) {
  const std::string By = std::to_string(Step);
  return "region 1 Is=Loop Begin=enter End=exit\n"
         "loop 0 Region=1 Head=head Body=body Exit=exit Counter=%1 Comparison=head Step=" +
         By + "\n%1 = constant 0\n%2 = " + Bound + "\n%3 = constant " + By + R"(
      %4 = constant 10
    enter:
      loop_enter 0
    head:
      %5 = less %1, %2 : i32
      branch %5, exit
    body:
  )" + Body +
         R"(
      %1 = add %1, %3 : i32
      loop_back 0
    exit:
  )";
}
std::string show(const std::string &Register) {
  return "%9 = call @MPI_Pcontrol(" + Register + ")\n";
}

TEST(LoopTest, AShortLoopIsFollowedExactly) {
  EXPECT_THAT(observed(loop("constant 3", show("%1"))), ElementsAre("0", "1", "2"));
}

TEST(LoopTest, ALoopOfNoTripsIsNotEntered) {
  EXPECT_THAT(observed(loop("constant 0", show("%1")) + show("%4")), ElementsAre("10"));
}

TEST(LoopTest, AShortLoopLeavesExactValues) {
  EXPECT_THAT(observed(loop("constant 4", "%4 = add %4, %1 : i32") + show("%4") + show("%1")),
              ElementsAre("16", "4"));
}

TEST(LoopTest, ALongLoopHasOneExactTripAndAGeneralOne) {
  EXPECT_THAT(observed(loop("constant 1000", show("%1"))), ElementsAre("0", "i1 + 1"));
}

TEST(LoopTest, TheGeneralTripKnowsTheStep) {
  EXPECT_THAT(observed(loop("unknown : i32", show("%1"), 4)), ElementsAre("0", "4*i1 + 4"));
}

TEST(LoopTest, WhatALongLoopAssignsIsUnknown) {
  EXPECT_THAT(observed(loop("constant 1000", show("%4") + "%4 = add %4, %1 : i32") + show("%4")),
              ElementsAre("10", "u1", "u2"));
}

TEST(LoopTest, WhatALongLoopLeavesAloneIsKept) {
  EXPECT_THAT(observed(loop("constant 1000", show("%4")) + show("%4")),
              ElementsAre("10", "10", "10"));
}

TEST(LoopTest, AJumpOutEndsTheLoop) {
  EXPECT_THAT(observed(loop("constant 1000", show("%1") + "jump exit") + show("%1")),
              ElementsAre("0", "0"));
}

TEST(LoopTest, ATripThatTookMemoryForConstantIsTakenBack) {
  EXPECT_THAT(
      observed("%6 = constant 4\n%6 = declare %6, @v\nzero %6, 4\n" + loop("constant 1000", R"(
    %7 = load %6 : i32
    %9 = call @MPI_Pcontrol(%7)
    %7 = add %7, %3 : i32
    store %6, %7 : i32)")),
      ElementsAre("0", "u1"));
}

} // namespace
} // namespace mpilint
