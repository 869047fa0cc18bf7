#include "checks/ir/EnumNames.h"
#include "test/unit/ir/Texts.h"

using testing::HasSubstr;
using testing::Not;

namespace mpilint::ir {
namespace {

/// What is printed for a text, once that has proved to read back as itself.
std::string reprinted(llvm::StringRef Text) {
  llvm::Expected<std::string> Printed = printChecked(*parsed(Text));
  if (Printed)
    return *Printed;
  ADD_FAILURE() << llvm::toString(Printed.takeError());
  return "";
}

TEST(RoundTripTest, KeepsEachFormOfInstruction) {
  for (std::string Line : {
           "%1 = constant -9223372036854775808",
           "%1 = constant -1 {Name=MPI_ANY_SOURCE}",
           "%1 = constant MPI_COMM_WORLD",
           "%1 = constant @f",
           "%1 = constant unset",
           "%1 = unknown : i64.file",
           "%1 = unknown : u64.Comm",
           "%1 = unknown : bool8.unsigned",
           "%1 = add %1, %2 : i32",
           "%1 = less_or_equal %1, %2 : i32 from f64",
           "%1 = equal %1, %2 : i32 from none",
           "%1 = convert %1 : u8 from ptr64",
           "%1 = offset %1, %2, -8",
           "%1 = global @v",
           "%1 = call @MPI_Barrier(%1) {Node=null Loc=a.c:1:2} : i32",
           "%1 = call null() {Node=null Target=%1}",
           "store %1, %2, @v : i32",
           "miss_code CompileError",
           "jump 0",
       })
    EXPECT_THAT(reprinted(functionWith(Line) + "variable @v"), HasSubstr("\n  " + Line));
}

TEST(RoundTripTest, NamesLabelsByPosition) {
  EXPECT_THAT(reprinted(functionWith("jump out\nnothing\nout:\nreturn")),
              HasSubstr("  jump L2 InUse=%1\n  nothing InUse=%1\nL2:\n  return"));
}

TEST(RoundTripTest, LeavesOutDefaultsAndWhatNothingMentions) {
  std::string Text = reprinted("function @f IsInline=false Is=Free\ncode\nend\nvariable @unused");
  EXPECT_THAT(Text, Not(HasSubstr("IsInline")));
  EXPECT_THAT(Text, Not(HasSubstr("Free")));
  EXPECT_THAT(Text, Not(HasSubstr("unused")));
}

TEST(RoundTripTest, KeepsEveryByteOfAName) {
  Module Form;
  std::string Name;
  for (int Byte = 0; Byte <= UINT8_MAX; ++Byte)
    Name += static_cast<char>(Byte);
  Form.Globals.push_back(Form.add(Variable{.Name = Name}));
  EXPECT_EQ(parsed(print(Form))->Globals.at(0)->Name, Name);
}

TEST(RoundTripTest, KeepsEntriesOfOneNameApart) {
  auto Form = parsed(reprinted(R"(module Globals=[@a, @b, @a, @c]
    variable @a Name="x"
    variable @b Name="x"
    variable @c Name="")"));
  ASSERT_EQ(Form->Globals.size(), 4U);
  EXPECT_TRUE(Form->Globals[0] != Form->Globals[1] && Form->Globals[0] == Form->Globals[2]);
  EXPECT_EQ(Form->Globals[1]->Name, "x");
  EXPECT_EQ(Form->Globals[3]->Name, "");
}

TEST(RoundTripTest, KeepsLocationsWithOnePositionApart) {
  Module Form;
  const Position Where{"/some folder/a:b.h", 3, 4, 9, false};
  Location First = Form.addLocation(Where), Second = Form.addLocation(Where);
  Form.GenericCalls = {{First}, {Second}, {First}};
  auto Copy = parsed(print(Form));
  const auto &Calls = Copy->GenericCalls;
  ASSERT_EQ(Calls.size(), 3U);
  EXPECT_TRUE(Calls[0].Loc != Calls[1].Loc && Calls[0].Loc == Calls[2].Loc);
  Position Read = Copy->locate(Calls[1].Loc);
  EXPECT_EQ(Read.File, Where.File);
  EXPECT_EQ(Read.ExpansionLine, 9U);
  EXPECT_FALSE(Read.IsInMainFile);
}

TEST(RoundTripTest, KeepsFilesOfOneNameApart) {
  Module Form;
  for (llvm::StringRef File : {"x/a.h", "y/a.h", "a.h", ""})
    Form.GenericCalls.push_back({Form.addLocation({File, 1, 1})});
  auto Copy = parsed(print(Form));
  for (auto [Before, After] : llvm::zip_equal(Form.GenericCalls, Copy->GenericCalls))
    EXPECT_EQ(Copy->locate(After.Loc).File, Form.locate(Before.Loc).File);
}

TEST(RoundTripTest, KeepsTheModulesOwnMembers) {
  std::string Line = "module Machine={LongBytes=4 StatusBytes=24} Numbers=[MPI_ANY_SOURCE=-2]\n";
  EXPECT_EQ(reprinted(Line), Line);
}

TEST(RoundTripTest, FollowsCycles) {
  EXPECT_THAT(reprinted(R"(module Globals=[@head]
    variable @head Of=@link
    type @link Is=Pointer Pointee={Is=Class Members=@list}
    record @list Fields=[@next]
    variable @next Kept=Member Owner=@list Of=@link)"),
              HasSubstr("record @list Fields=[@next]"));
}

TEST(RoundTripTest, FollowsAChainOfAnyLength) {
  std::string Text = "function @f Body=@n0\ncode\nend\n";
  constexpr int Length = 30000;
  for (int Each = 0; Each < Length; ++Each)
    Text += "node @n" + std::to_string(Each) + " Operand=@n" + std::to_string(Each + 1) + "\n";
  EXPECT_THAT(reprinted(Text + "node @n" + std::to_string(Length)), HasSubstr("node @node.30001"));
}

TEST(RoundTripTest, KnowsTheNamesOfEnumerators) {
  EXPECT_EQ(nameOf(Op::LoopEnter), "LoopEnter");
  EXPECT_EQ(nameOf(Type::Class), "Class");
  EXPECT_EQ(enumeratorNames<HandleKind>().size(), HandleKinds);
  EXPECT_EQ(flagNames<Trait>()[1], "Messages");
}

} // namespace
} // namespace mpilint::ir
