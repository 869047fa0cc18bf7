#include "Samples.h"
#include "tool/report/Serialize.h"
#include "llvm/Support/FormatVariadic.h"

namespace mpilint::report {
namespace {

Report merged(std::vector<Report> Parts) {
  Report Run;
  for (Report &Part : Parts)
    Run.merge(std::move(Part));
  Run.normalize();
  return Run;
}

llvm::Expected<Report> throughJson(const llvm::json::Value &Encoded) {
  return llvm::json::parse<Report>(llvm::formatv("{0}", Encoded).str());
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
  EXPECT_EQ(merged({A, B, C}).Shortfalls.size(), 1u);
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

TEST(Serialize, KeepsEveryFieldAndEveryByte) {
  Report Run = fullReport();
  for (int Byte = 0; Byte < 256; ++Byte)
    Run.Warnings[0].Fix[0].Inserted += static_cast<char>(Byte);
  Run.Warnings[0].Where.Source = "/* caf\xE9 café */";
  Run.AnalysedCalls["/p/\xFF.c"] = {1};
  EXPECT_EQ(llvm::cantFail(throughJson(toJSON(Run))), Run);
}

TEST(Serialize, RejectsWhatIsNotAReport) {
  Report StrayArrow = fullReport();
  StrayArrow.Warnings[1].Ranks.Arrows[0].To = 2;
  llvm::json::Value Negative = toJSON(fullReport()), Short = Negative;
  Negative.getAsArray()->back() = -1;
  Short.getAsArray()->pop_back();
  for (const auto &Damaged : {toJSON(StrayArrow), Negative, Short, llvm::json::Value("text")})
    EXPECT_THAT(toString(throughJson(Damaged).takeError()), HasSubstr("expected a report"));
}

} // namespace
} // namespace mpilint::report
