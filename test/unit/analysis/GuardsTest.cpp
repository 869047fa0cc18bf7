#include "checks/flow/domain/Guards.h"
#include "RandomTerms.h"
#include <gtest/gtest.h>

namespace mpilint::test {
namespace {

/// Guards, and the assignments that really pass them.
struct GuardedPath {
  Guards Known;
  std::vector<size_t> Points;
  std::vector<KnownTerm> Conditions;
};

GuardedPath randomPath(RandomTerms &Random) {
  GuardedPath Path;
  for (size_t Point = 0; Point < Random.Points.size(); ++Point)
    Path.Points.push_back(Point);
  for (int64_t Left = Random.roll(1, 3); Left > 0; --Left) {
    const KnownTerm &Condition = Path.Conditions.emplace_back(Random.condition());
    int64_t Holds = Random.roll(0, 1);
    Path.Known.assume(Random.Pool, Condition.Built, Holds != 0);
    std::erase_if(Path.Points, [&](size_t Point) { return Condition.Values[Point] != Holds; });
  }
  return Path;
}

void expectSound(RandomTerms &Random, const GuardedPath &Path) {
  ASSERT_TRUE(Path.Points.empty() || !Path.Known.isContradictory(Random.Pool));
  std::vector<KnownTerm> Questions = Path.Conditions;
  Questions.push_back(Random.condition());
  for (unsigned Depth : {0, 1, 2})
    Questions.push_back(Random.term(Depth));
  for (const KnownTerm &Question : Questions) {
    Range Claimed = Path.Known.rangeOf(Random.Pool, Question.Built);
    std::optional<bool> Decided = Path.Known.decide(Random.Pool, Question.Built);
    for (size_t Point : Path.Points)
      if (std::optional<int64_t> Value = Question.Values[Point]) {
        ASSERT_TRUE(Claimed.contains(*Value)) << "point " << Point;
        ASSERT_TRUE(!Decided || *Decided == (*Value != 0)) << "point " << Point;
      }
  }
}

TEST(GuardsTest, AnswersHoldWhereverTheGuardsDo) {
  for (unsigned Seed = 0; Seed < 1000; ++Seed) {
    SCOPED_TRACE(Seed);
    RandomTerms Random(Seed);
    expectSound(Random, randomPath(Random));
  }
}

TEST(GuardsTest, MergedAnswersHoldOnBothPaths) {
  for (unsigned Seed = 0; Seed < 500; ++Seed) {
    SCOPED_TRACE(Seed);
    RandomTerms Random(Seed);
    GuardedPath Path = randomPath(Random), Other = randomPath(Random);
    Path.Known.merge(Random.Pool, Other.Known);
    Path.Points.insert(Path.Points.end(), Other.Points.begin(), Other.Points.end());
    expectSound(Random, Path);
  }
}

TEST(GuardsTest, NeighbourExistsOnlyUnderItsGuard) {
  TermPool Pool;
  Term Rank = Pool.rank(1), Size = Pool.size(1), Exists = Pool.less(Pool.add(Rank, 1), Size);
  Guards Known;
  Known.assume(Pool, Pool.less(Rank, Size));
  EXPECT_EQ(Known.decide(Pool, Exists), std::nullopt);
  Known.assume(Pool, Pool.equal(Rank, Pool.add(Size, -1)), /*Holds=*/false);
  EXPECT_EQ(Known.decide(Pool, Exists), true);
}

} // namespace
} // namespace mpilint::test
