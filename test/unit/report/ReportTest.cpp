#include "Samples.h"
#include "tool/report/Serialize.h"

namespace mpilint::report {
namespace {

Report merged(std::vector<Report> Parts) {
  Report Run;
  for (Report &Part : Parts)
    Run.merge(std::move(Part));
  Run.normalize();
  return Run;
}

TEST(Normalize, KeepsOneWarningPerCheckAndPlace) {
  Warning Four = warningAt("/p/a.h", 9), Two = Four, OtherCheck = Four;
  Four.Ranks.Processes = 4;
  Two.Ranks.Processes = 2;
  Two.Message = "worded so that it sorts last";
  OtherCheck.Check = "mpilint-rma-race";
  Warning Later = warningAt("/p/a.h", 10);
  EXPECT_THAT(reportOf({Later, OtherCheck, Four, Two, Four}).Warnings,
              ElementsAre(Two, OtherCheck, Later));
}

TEST(Normalize, IgnoresTheOrderOfUnits) {
  Report A = fullReport(), B = fullReport(), C = reportOf({warningAt("/p/0.c", 1)});
  B.Warnings[0].Message = "another instantiation";
  B.Units = {{"/p/z.c"}};
  EXPECT_EQ(merged({A, B, C}), merged({C, B, A}));
  EXPECT_EQ(merged({A, B, C}).Gaps, A.Gaps);
}

TEST(Normalize, KeepsOnlyFixesOnWhichAllUnitsAgree) {
  Report Other = fullReport();
  EXPECT_EQ(merged({Other, Other}).Warnings, Other.Warnings);
  Other.Warnings[0].Fix[0].Inserted = "*";
  Other.Warnings[1].Notes[0].Fix.clear();
  for (const Warning &W : merged({fullReport(), Other, fullReport()}).Warnings)
    EXPECT_THAT(W.anyFix(), IsEmpty());
}

TEST(Normalize, HidesOnlyWhatIsPedanticInEveryUnit) {
  Warning Ordinary = warningAt("/p/a.h", 9), Twin = pedanticAt("/p/a.h", 9);
  Ordinary.Message = "worded so that it sorts last";
  Warning Other = pedanticAt("/p/a.h", 2);
  Report Run = merged({{.Hidden = {Twin, Other}}, {.Warnings = {Ordinary}, .Hidden = {Other}}});
  EXPECT_THAT(Run.Warnings, ElementsAre(Ordinary));
  EXPECT_THAT(Run.Hidden, ElementsAre(Other));
}

TEST(Normalize, ShowsWhatAnyUnitAsksFor) {
  Warning Ordinary = warningAt("/p/a.h", 9), Other = pedanticAt("/p/a.h", 2);
  Report Asking{.Hidden = {pedanticAt("/p/a.h", 9), Other}};
  Asking.showPedantic();
  Report Run = merged({Asking, {.Warnings = {Ordinary}, .Hidden = {Other}}});
  EXPECT_THAT(Run.Warnings, ElementsAre(Other, Ordinary));
  EXPECT_THAT(Run.Hidden, IsEmpty());
}

TEST(Normalize, CountsACallInAHeaderOnce) {
  Report Good{.AnalysedCalls = {{"/p/a.h", {1, 2}}}}, Bad{.FailedCalls = {{"/p/a.h", {2, 3}}}};
  Report Run = merged({Good, Bad, Good});
  EXPECT_EQ(Run.AnalysedCalls, Good.AnalysedCalls);
  EXPECT_EQ(Run.FailedCalls, (CallSites{{"/p/a.h", {3}}}));
}

TEST(Normalize, ForgetsThatOneUnitMissedACallThatAnotherAnalysed) {
  const Gap Merged{1, 1, 1, "paths", "f"}, Missed{3, 1, 3, "template", "f"};
  Report Partial{
      .Gaps = {{"/p/a.h",
                {Merged, {1, 1, 1, "unreached", "f"}, {2, 1, 2, "template", "f"}, Missed}}},
      .UnreachedCalls = {{"/p/a.h", {1, 2, 3}}}};
  Report Run = merged({Partial, {.AnalysedCalls = {{"/p/a.h", {1, 2}}}}});
  EXPECT_EQ(Run.Gaps, (GapsByFile{{"/p/a.h", {Merged, Missed}}}));
  EXPECT_EQ(Run.UnreachedCalls, (CallSites{{"/p/a.h", {3}}}));
}

TEST(Serialize, KeepsEveryFieldAndEveryByte) {
  Report Run = fullReport();
  for (int Byte = 0; Byte < 256; ++Byte)
    Run.Warnings[0].Fix[0].Inserted += static_cast<char>(Byte);
  Run.Warnings[0].Where.Source = "/* caf\xE9 café */";
  Run.AnalysedCalls["/p/\xFF.c"] = {1};
  EXPECT_EQ(deserialize(serialize(Run)), Run);
}

TEST(Serialize, RejectsWhatIsNotAReport) {
  Report StrayArrow = fullReport();
  StrayArrow.Warnings[1].Ranks.Arrows[0].To = 2;
  EXPECT_FALSE(deserialize(serialize(StrayArrow)));
  const std::string Whole = serialize(fullReport());
  EXPECT_FALSE(deserialize(Whole + "more"));
  for (size_t Length = 0; Length < Whole.size(); ++Length)
    EXPECT_FALSE(deserialize(Whole.substr(0, Length))) << Length;
}

} // namespace
} // namespace mpilint::report
