#include "test/unit/flow/Observed.h"

using testing::ElementsAre;

namespace mpilint {
namespace {

TEST(TermTextTest, WritesSumsProductsAndTests) {
  EXPECT_THAT(observed(R"(
    %1 = constant 8
    %2 = declare %1, @v
    %3 = constant MPI_COMM_WORLD
    %9 = call @MPI_Comm_size(%3, %2)
    %3 = load %2 : i32
    %4 = unknown : i32
    %5 = divide %4, %3 : i64
    %5 = add %5, %3 : i64
    %5 = multiply %5, %1 : i64
    %9 = call @MPI_Pcontrol(%5)
    %5 = subtract %1, %3 : i64
    %9 = call @MPI_Pcontrol(%5)
    %5 = less %3, %1 : i32
    %9 = call @MPI_Pcontrol(%5))"),
              ElementsAre("8*size + 8*(u1 / size)", "-size + 8", "size <= 7"));
}

} // namespace
} // namespace mpilint
