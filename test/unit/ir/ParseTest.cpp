#include "test/unit/ir/Texts.h"

using testing::ElementsAre;
using testing::StartsWith;

namespace mpilint::ir {
namespace {

std::string errorIn(llvm::StringRef Text) { return llvm::toString(parse(Text).takeError()); }
std::string errorInCode(const std::string &Code) { return errorIn(functionWith(Code)); }

TEST(ParseTest, NamesTheLineOfAnError) {
  EXPECT_EQ(errorIn("; a comment\n\nfunktion @f"),
            "line 3: expected a kind of entry, such as 'function', not 'funktion'");
}

TEST(ParseTest, RejectsUnknownMembers) {
  EXPECT_EQ(errorIn("function @f IsMian"), "line 1: 'IsMian' is no member of function");
}

TEST(ParseTest, RejectsLinkedMembers) {
  EXPECT_EQ(errorInCode("return IsJoin"), "line 3: 'IsJoin' is no member of instruction");
}

TEST(ParseTest, ListsTheEnumeratorsThatItExpects) {
  EXPECT_THAT(errorIn("variable @v Kept=Nowhere"),
              StartsWith("line 1: expected one of Local, Parameter,"));
}

TEST(ParseTest, RejectsUnknownWords) {
  EXPECT_EQ(errorInCode("%1 = plus %1, %1"), "line 3: 'plus' is no instruction");
  EXPECT_EQ(errorInCode("%1 = constant MPI_ITN"), "line 3: 'MPI_ITN' is no constant of MPI");
  EXPECT_THAT(errorInCode("%1 = unknown : i31"), StartsWith("line 3: 'i31' is no shape"));
  EXPECT_EQ(errorIn("function @f Proc=MPI_Sned"), "line 1: 'MPI_Sned' is no procedure of MPI");
}

TEST(ParseTest, RejectsNumbersThatDoNotFit) {
  EXPECT_EQ(errorIn("module Machine={PointerBytes=300}"),
            "line 1: '300' is not a number that fits here");
}

TEST(ParseTest, RejectsEntriesThatAreMissingOrDoubled) {
  EXPECT_EQ(errorInCode("return\n%1 = call @g()"), "line 4: no function is called @g");
  EXPECT_EQ(errorIn("type @t\ntype @t"), "line 2: this type is defined twice");
}

TEST(ParseTest, RejectsLabelsThatAreMissingOrDoubled) {
  EXPECT_EQ(errorInCode("jump out"), "line 3: this code has no label 'out'");
  EXPECT_EQ(errorInCode("a:\nreturn\na:"), "line 5: the label 'a' is defined twice");
}

TEST(ParseTest, RejectsWhatIsNotClosed) {
  EXPECT_EQ(errorIn("function @f\ncode\nreturn"), "line 2: this code has no 'end'");
  EXPECT_EQ(errorIn("function @f Name=\"f"), "line 1: expected '\"' before the end of the line");
  EXPECT_EQ(errorIn("module Functions=[@f"), "line 1: expected ']' before the end of the line");
}

TEST(ParseTest, RejectsWhatFollowsALine) {
  EXPECT_EQ(errorInCode("return )"), "line 3: expected the end of the line, not ')'");
}

TEST(ParseTest, RejectsBadEscapes) {
  EXPECT_THAT(errorIn(R"(function @f Name="\n")"), StartsWith("line 1: a backslash needs"));
}

TEST(ParseTest, RejectsRegionsOutOfTurn) {
  EXPECT_EQ(errorInCode("region 2 Is=If"), "line 3: the next region is number 1");
}

TEST(ParseTest, RejectsEndlessNesting) {
  std::string Text = "node @n ";
  for (int Depth = 0; Depth < 100000; ++Depth)
    Text += "Operand={";
  EXPECT_EQ(errorIn(Text), "line 1: braces nest too deeply");
}

TEST(ParseTest, FillsInWhatIsLeftOut) {
  auto Form = parsed(functionWith(R"(
    region 1 Is=Loop Begin=1 End=exit
    loop 0 Region=1 Head=head Body=head Exit=exit
    %1 = constant MPI_COMM_WORLD
    loop_enter 0
  head:
    %2 = call @MPI_Barrier(%1)
    %1 = move %2
    loop_back 0
  exit:
    return)"));
  ASSERT_EQ(Form->Functions.size(), 1U);
  EXPECT_EQ(llvm::toString(verify(*Form)), "");
  const Function &Only = *Form->Functions.front();
  const Code &Runs = *Only.Instructions;
  EXPECT_EQ(Only.Name, "f");
  EXPECT_EQ(Only.Mentions->OutsideCalls.at(0).Callee->Proc, findProcedure("MPI_Barrier"));
  EXPECT_EQ(Runs.Registers, 3U);
  EXPECT_EQ(Runs.Regions[0].End, 6U);
  EXPECT_EQ(Runs.Body[2].Region, 1U);
  EXPECT_EQ(Runs.Calls[0].ArgNodes.size(), 1U);
  EXPECT_THAT(Runs.Loops[0].Assigned, ElementsAre(1));
}

} // namespace
} // namespace mpilint::ir
