#include "tool/report/Convert.h"
#include "Samples.h"
#include "checks/analysis/Analysis.h"
#include "checks/frontend/clang/Locations.h"
#include "tool/report/fix/LineChange.h"
#include "clang/Frontend/ASTUnit.h"
#include "clang/Tooling/Tooling.h"

namespace mpilint::report {
namespace {

mpilint::Edit insertion(Location At, StringRef Text) { return {At, At, Text.str()}; }

mpilint::Edit replacement(Location At, uint32_t Length, StringRef Text) {
  return {At, {At.Number + Length}, Text.str()};
}

class ConvertTest : public testing::Test {
protected:
  void parse(StringRef Source) {
    Code = Source;
    Unit = clang::tooling::buildASTFromCodeWithArgs(Code, {"-std=c++17", "-w"}, "/p/a.cpp");
  }
  Location at(StringRef Text) const {
    return locationOf(Unit->getStartOfMainFileID().getLocWithOffset(Code.find(Text)));
  }
  Warning convertedAt(Location Loc, Fix Changes = {}) const {
    Finding Found{.Id = Check::Deadlock, .Loc = Loc, .Edits = std::move(Changes)};
    return convert({.Findings = {Found}}, Unit->getSourceManager(), &Unit->getASTContext())
        .Warnings.at(0);
  }
  const clang::Expr *initializerOf(StringRef Name) const {
    clang::ASTContext &Context = Unit->getASTContext();
    auto Found = Context.getTranslationUnitDecl()->lookup(&Context.Idents.get(Name));
    return Found.find_first<clang::VarDecl>()->getInit()->IgnoreImpCasts();
  }

  std::string Code;
  std::unique_ptr<clang::ASTUnit> Unit;
};

TEST_F(ConvertTest, GivesThePlaceAndTheLinesAround) {
  parse("int a;\r\n\r\nint b; // caf\xE9\r\n\tint here;\r\nint c;\r\n");
  Warning W = convertedAt(at("here"));
  EXPECT_EQ(W.Check, "mpilint-deadlock");
  EXPECT_EQ(W.Where, (Place{"/p/a.cpp", 4, 6, "\tint here;"}));
  EXPECT_THAT(W.Around.Before, ElementsAre("", "int b; // caf\xE9"));
  EXPECT_THAT(W.Around.After, ElementsAre("int c;"));
}

TEST_F(ConvertTest, KnowsTheLinesOfTheWholeCall) {
  parse(R"(template <class... T> int f(T...) { return 0; }
           #define OPEN (
           void g(int plain, int tested, int last, int inner, int outer) {
             if (tested + 0)
               f(plain + 0, ") ", // );
           #if 1
                 2,
           #endif
                 last + 0);
             else
               f([&] {
                   f(inner + 0);
                 },
                 outer + 0);
           })");
  const auto ReachAt = [&](StringRef Text) {
    const Surroundings Around = convertedAt(at(Text)).Around;
    return std::pair<int, int>(Around.CallAbove, Around.CallBelow);
  };
  EXPECT_EQ(ReachAt("tested +"), std::pair(0, 0));
  EXPECT_EQ(ReachAt("f(plain"), std::pair(0, 4));
  EXPECT_EQ(ReachAt("last +"), std::pair(4, 0));
  EXPECT_EQ(ReachAt("inner +"), std::pair(0, 0));
  EXPECT_EQ(ReachAt("outer +"), std::pair(3, 0));
}

TEST_F(ConvertTest, KeepsAByteOrderMarkFirstAndOutOfColumns) {
  parse("\xEF\xBB\xBFint here;");
  Warning W = convertedAt(at("here"), {insertion(at(""), "static ")});
  EXPECT_EQ(W.Where, (Place{"/p/a.cpp", 1, 5, "int here;"}));
  EXPECT_EQ(W.Fix.at(0).Offset, 3u);
}

TEST_F(ConvertTest, NamesTheEnclosingFunction) {
  parse(R"(namespace ns { namespace {
             template <class T> struct Grid {
               Grid() { int made; }
               template <class U> void swap();
               friend void show(Grid) { int shown; }
             };
             template <class T> template <class U> void Grid<T>::swap() { [] { int inner; }; }
           } }
           int global;
           extern "C" { void plain() { int local; } })");
  EXPECT_EQ(convertedAt(at("made")).Function, "ns::Grid::Grid");
  EXPECT_EQ(convertedAt(at("shown")).Function, "ns::show");
  EXPECT_EQ(convertedAt(at("inner")).Function, "ns::Grid::swap");
  EXPECT_EQ(convertedAt(at("global")).Function, "");
  EXPECT_EQ(convertedAt(at("local")).Function, "plain");
}

TEST_F(ConvertTest, GivesInsertedLinesTheLineEndsOfTheFile) {
  for (auto [Source, Expected] : {std::pair{"int a;\r\nint b;\r\n", "x;\r\ny;\r\n"},
                                  {"int a;\r\nint b;", "x;\r\ny;\r\n"},
                                  {"int a;\r\nint b;\nint c;\r\n", "x;\ny;\n"},
                                  {"int b;", "x;\ny;\n"}}) {
    parse(Source);
    Warning W = convertedAt(at("b"), {insertion(at("int b"), "x;\ny;\r\n")});
    EXPECT_EQ(W.Fix.at(0).Inserted, Expected);
    EXPECT_EQ(W.Fix.at(0).FileHash, hashOf(Source));
  }
}

TEST_F(ConvertTest, JoinsEditsThatTouch) {
  parse("int a, b;\nlong c = a * b;\n");
  Warning W = convertedAt(at("c"), {insertion(at(" * b"), ")"), insertion(at(";\n"), " = 1"),
                                    replacement(at("a *"), 1, "b"), insertion(at("a *"), "long"),
                                    insertion(at("a *"), "(")});
  ASSERT_EQ(W.Fix.size(), 2u);
  EXPECT_THAT(previewOf(W.Fix).at(0).Added, ElementsAre("int a, b = 1;"));
  EXPECT_THAT(previewOf(W.Fix).at(1).Added, ElementsAre("long c = long(b) * b;"));
  EXPECT_THAT(previewOf(W.Fix).at(1).AddedMarks, ElementsAre("         ^^^^^^^     "));
  EXPECT_THAT(previewOf(W.Fix).at(1).RemovedMarks, ElementsAre("         ^     "));
}

TEST_F(ConvertTest, DropsAFixWhoseEditsOverlap) {
  parse("int a = 1 + 2;");
  EXPECT_THAT(
      convertedAt(at("a"), {replacement(at("1"), 5, "3"), replacement(at("+"), 1, "-")}).Fix,
      IsEmpty());
}

TEST_F(ConvertTest, EditsAMacrosArgumentButNotItsBody) {
  parse("#define ADD(x) (x + 1)\nint n;\nint sum = ADD(n);");
  const auto *Sum = cast<clang::BinaryOperator>(initializerOf("sum")->IgnoreParens());
  Location Left = locationOf(Sum->getLHS()->getBeginLoc()),
           Plus = locationOf(Sum->getOperatorLoc());
  auto Argument = insertion(Left, "-");
  Warning W = convertedAt(Left, {Argument});
  EXPECT_EQ(W.Where.Column, 15u);
  EXPECT_THAT(previewOf(W.Fix).at(0).Added, ElementsAre("int sum = ADD(-n);"));

  W = convertedAt(Plus, {Argument, replacement(Plus, 1, "-")});
  EXPECT_EQ(W.Where.Column, 11u);
  EXPECT_THAT(W.Fix, IsEmpty());
}

TEST_F(ConvertTest, PutsANoteWithoutAPlaceAtItsWarning) {
  parse("int here;");
  Finding Found{.Loc = at("here"), .Notes = {{{}, "why"}}};
  Report Run = convert({.Findings = {Found}}, Unit->getSourceManager(), &Unit->getASTContext());
  EXPECT_EQ(Run.Warnings.at(0).Notes.at(0).Where, Run.Warnings[0].Where);
}

TEST_F(ConvertTest, CountsACallAsAnalysedOnlyIfItWasReached) {
  parse("int x, y, z;");
  Report Run = convert({.CallSites = {at("x"), {}, at("x"), at("y"), at("z")},
                        .EvaluatedCalls = {at("x"), at("y")},
                        .ReplayedCalls = {at("y")},
                        .Gaps = {{GapKind::Unreached, at("z"), "f"}}},
                       Unit->getSourceManager(), &Unit->getASTContext());
  EXPECT_EQ(Run.AnalysedCalls, (CallSites{{"/p/a.cpp", {4, 7}}}));
  EXPECT_EQ(Run.ReplayedCalls, (CallSites{{"/p/a.cpp", {7}}}));
  EXPECT_EQ(Run.UnreachedCalls, (CallSites{{"/p/a.cpp", {10}}}));
  EXPECT_EQ(Run.Gaps, (GapsByFile{{"/p/a.cpp", {{1, 11, 10, "unreached", "f"}}}}));
}

} // namespace
} // namespace mpilint::report
