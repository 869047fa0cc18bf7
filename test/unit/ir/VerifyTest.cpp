#include "test/unit/ir/Texts.h"

using testing::EndsWith;

namespace mpilint::ir {
namespace {

std::string faultIn(llvm::StringRef Text) { return llvm::toString(verify(*parsed(Text))); }
std::string faultInCode(const std::string &Code) { return faultIn(functionWith(Code)); }
std::string faultInType(const std::string &Members) {
  return faultIn("module Globals=[{Of={" + Members + "}}]");
}
std::string faultInLoop(const std::string &Members) {
  return faultInCode("region 1 Is=Loop End=4\nloop 0 Region=1 Head=1 Body=3 Exit=4 " + Members + R"(
    loop_enter 0
    %2 = less %1, %1 : i32
    branch %2, 4
    loop_back 0
    return)");
}

TEST(VerifyTest, NamesTheFunctionAndTheInstruction) {
  EXPECT_EQ(faultIn("function @f\ncode Registers=2\nnothing\n%1 = move %2 InUse=%2\nend"),
            "code of 'f': instruction 1 (Move): %2 is not among its 2 registers");
}

TEST(VerifyTest, RejectsMissingOperands) {
  EXPECT_THAT(faultInCode("%1 = load"), EndsWith("it needs an operand"));
  EXPECT_THAT(faultInCode("%1 = add %1"), EndsWith("it needs a second operand"));
  EXPECT_THAT(faultInCode("move %1"), EndsWith("it needs a register for its result"));
  EXPECT_THAT(faultInCode("%1 = global"), EndsWith("it needs a variable"));
  EXPECT_THAT(faultInCode("%1 = literal"), EndsWith("it needs a Node"));
  EXPECT_THAT(faultInCode("%1 = declare %1"), EndsWith("it needs a variable or a Node"));
}

TEST(VerifyTest, RejectsAResultWhereThereIsNone) {
  EXPECT_THAT(faultInCode("%1 = store %1, %1"), EndsWith("it has no result"));
}

TEST(VerifyTest, RejectsIndicesOutOfRange) {
  EXPECT_THAT(faultInCode("%1 = constant 1 Imm=1"), EndsWith("there is no such constant"));
  EXPECT_THAT(faultInCode("%1 = call @f() Imm=-1"), EndsWith("there is no such call"));
  EXPECT_THAT(faultInCode("loop_enter 0"), EndsWith("there is no such loop"));
  EXPECT_THAT(faultInCode("miss_code Goto Imm=200"), EndsWith("there is no such kind of gap"));
}

TEST(VerifyTest, LetsAJumpGoBackOrToTheEnd) {
  EXPECT_EQ(faultInCode("jump 0\njump 2"), "");
  EXPECT_THAT(faultInCode("jump 2"), EndsWith("its target is outside the code"));
  EXPECT_THAT(faultInCode("branch %1, 0"), EndsWith("only a jump may lead backwards"));
}

TEST(VerifyTest, RejectsRegionsThatDoNotNest) {
  const std::string Code = "\nnothing\nnothing\nnothing";
  EXPECT_EQ(faultInCode("region 1 Is=If End=2\nregion 2 Is=If Begin=1 End=2 Parent=1" + Code), "");
  EXPECT_THAT(faultInCode("region 1 Is=If End=4" + Code), EndsWith("it is not inside its parent"));
  EXPECT_THAT(faultInCode("region 1 Is=If Parent=1" + Code),
              EndsWith("it does not come after its parent"));
  EXPECT_THAT(faultInCode("region 1 Is=If End=2\nregion 2 Is=If Begin=1 End=3" + Code),
              EndsWith("it begins before the one before it ends"));
  EXPECT_THAT(faultInCode("region 0 End=1" + Code), EndsWith("its first region is not the whole"));
  EXPECT_THAT(faultInCode("nothing Region=1"), EndsWith("is not the innermost one around it"));
}

TEST(VerifyTest, RequiresTheMarkersThatLinkReplaces) {
  EXPECT_THAT(faultInCode("region 1 Is=Directive IsParallel End=1\nreturn"),
              EndsWith("it does not start with a Nothing"));
  EXPECT_THAT(faultInCode("region 1 Is=Once End=1\nnothing"),
              EndsWith("no Aside follows its Nothing"));
}

TEST(VerifyTest, RejectsMalformedLoops) {
  EXPECT_EQ(faultInLoop("Counter=%1 Step=1 Comparison=1"), "");
  EXPECT_THAT(faultInLoop("Body=4"), EndsWith("its Head, Body and Exit are out of order"));
  EXPECT_THAT(faultInLoop("Head=2"), EndsWith("no LoopEnter stands before its Head"));
  EXPECT_THAT(faultInLoop("Exit=5"), EndsWith("no LoopBack stands before its Exit"));
  EXPECT_THAT(faultInLoop("Region=0"), EndsWith("its region is not a loop that ends with it"));
  EXPECT_THAT(faultInLoop("Counter=%1"), EndsWith("its Counter needs a Step"));
  EXPECT_THAT(faultInLoop("Counter=%1 Step=1 Comparison=2"), EndsWith("a test of a Counter"));
}

TEST(VerifyTest, RequiresANodeOrNullForEachArgument) {
  EXPECT_THAT(faultInCode("%1 = call @f(%1, %1) {ArgNodes=[null]}"),
              EndsWith("it needs one of ArgNodes for each argument"));
}

TEST(VerifyTest, RequiresARegisterForEachParameter) {
  EXPECT_THAT(faultIn("function @f Params=[{}]\ncode\nend"),
              EndsWith("it needs one register for each parameter"));
}

TEST(VerifyTest, RejectsReferencesThatMustNotBeNull) {
  EXPECT_EQ(faultIn("module Functions=[@f]\nfunction @f"),
            "module: it lists a function that has no definition");
  EXPECT_EQ(faultInType("Is=Pointer"), "type 'pointer': it needs a Pointee");
  EXPECT_EQ(faultInType("Is=Array"), "type 'array': it needs an Element");
  EXPECT_THAT(faultInType("Is=Class Members={Fields=[null]}"), EndsWith("Fields holds null"));
  EXPECT_THAT(faultInCode("return Node={Is=Cast}"), EndsWith("it needs an Operand"));
}

TEST(VerifyTest, RejectsChainsThatCouldGoOnForEver) {
  EXPECT_THAT(faultInType("Plain={Plain={}}"), EndsWith("its Plain is not plain"));
  EXPECT_THAT(faultInCode("return Node={ImpliedAddress={ImpliedAddress={}}}"),
              EndsWith("its ImpliedAddress has one of its own"));
}

TEST(VerifyTest, ExemptsCodeThatIsTooDeep) {
  EXPECT_EQ(faultIn("function @f\ncode TooDeep\njump 99\n%7 = load\nend"), "");
}

} // namespace
} // namespace mpilint::ir
