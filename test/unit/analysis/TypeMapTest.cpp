#include "checks/flow/domain/TypeMap.h"
#include "RandomTerms.h"
#include <gtest/gtest.h>
#include <set>

namespace mpilint::test {
namespace {

constexpr int64_t IntBytes = 4;

/// A datatype of ints, with the offset of every entry written out.
struct Expanded {
  TypeMap Map;
  std::vector<int64_t> Offsets;

  int64_t lower() const { return *llvm::min_element(Offsets); }
  int64_t upper() const { return *llvm::max_element(Offsets) + IntBytes; }
  void append(const Expanded &Of, int64_t Start, int64_t Copies) {
    for (int64_t Copy = 0; Copy < Copies; ++Copy)
      for (int64_t Offset : Of.Offsets)
        Offsets.push_back(Start + Copy * (Of.upper() - Of.lower()) + Offset);
  }
};

Expanded oneInt() {
  Expanded Int{{}, {0}};
  Int.Map.Size = Int.Map.Upper = Int.Map.TrueUpper = Int.Map.Alignment = IntBytes;
  Int.Map.Runs = {{0, 1, IntBytes, Mpi_INT}};
  Int.Map.Element = Mpi_INT;
  return Int;
}

Expanded randomType(TermPool &Pool, Dice &Random, unsigned Depth) {
  if (Depth == 0)
    return oneInt();
  Expanded Whole, Of = randomType(Pool, Random, Depth - 1);
  int64_t Count = Random.roll(1, 3);
  if (Random.roll(0, 1)) {
    int64_t Length = Random.roll(1, 3), Stride = IntBytes * Random.roll(-20, 40);
    for (int64_t Block = 0; Block < Count; ++Block)
      Whole.append(Of, Block * Stride, Length);
    Whole.Map = TypeMap::strided(Pool, Count, Length, Stride, Of.Map).value();
    return Whole;
  }
  std::vector<TypeMap::Block> Blocks;
  for (int64_t Block = 0; Block < Count; ++Block) {
    int64_t Start = IntBytes * Random.roll(-20, 40), Length = Random.roll(Block ? 0 : 1, 3);
    Whole.append(Of, Start, Length);
    Blocks.push_back({Start, Length, &Of.Map});
  }
  Whole.Map = TypeMap::ofBlocks(Pool, Blocks).value();
  return Whole;
}

TEST(TypeMapTest, AgreesWithTheExpandedEntries) {
  for (unsigned Seed = 0; Seed < 600; ++Seed) {
    SCOPED_TRACE(Seed);
    TermPool Pool;
    Dice Random(Seed);
    Expanded Type = randomType(Pool, Random, 1 + Seed % 3);
    const TypeMap &Map = Type.Map;
    ASSERT_EQ(Map.Size.constant(), IntBytes * std::ssize(Type.Offsets));
    ASSERT_EQ(Map.TrueLower.constant(), Type.lower());
    ASSERT_EQ(Map.TrueUpper.constant(), Type.upper());
    ASSERT_EQ(Map.extent(Pool).constant(), Type.upper() - Type.lower());

    bool Overlaps = std::set(Type.Offsets.begin(), Type.Offsets.end()).size() < Type.Offsets.size();
    ASSERT_TRUE(Overlaps || !Map.Overlaps);
    if (!Map.HasAllRuns)
      continue;
    ASSERT_EQ(Map.Overlaps, Overlaps);
    std::vector<int64_t> FromRuns;
    for (const TypeMap::Run &Each : Map.Runs)
      for (int64_t Entry = 0; Entry < Each.Count; ++Entry)
        FromRuns.push_back(Each.Offset + Entry * Each.Stride);
    ASSERT_EQ(FromRuns, Type.Offsets);
  }
}

TEST(TypeMapTest, LongContiguousTypeIsOneRun) {
  TermPool Pool;
  TypeMap Map = TypeMap::strided(Pool, 1'000'000, 1'000, 1'000 * IntBytes, oneInt().Map).value();
  EXPECT_TRUE(Map.HasAllRuns && Map.isDense(Pool));
  EXPECT_EQ(Map.Runs.size(), 1U);
}

TEST(TypeMapTest, SymbolicStrideHasAnExtent) {
  TermPool Pool;
  Term Row = Pool.multiply(Pool.size(1), IntBytes);
  EXPECT_EQ(TypeMap::strided(Pool, 3, 1, Row, oneInt().Map).value().extent(Pool),
            Pool.add(IntBytes, Row, 2));
}

} // namespace
} // namespace mpilint::test
