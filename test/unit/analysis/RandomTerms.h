//===- RandomTerms.h - Terms whose every value is known -------------------===//
// Builds seeded random terms over three small symbols, and computes beside each
// one, with plain integers, its value at every assignment of the symbols.
//===----------------------------------------------------------------------===//
#pragma once

#include "checks/flow/domain/Term.h"
#include <array>
#include <random>
#include <vector>

namespace mpilint::test {

/// The standard fixes the engine's output but not a distribution's, so none is used.
class Dice {
public:
  explicit Dice(unsigned Seed) : Engine(Seed) {}
  int64_t roll(int64_t Low, int64_t High) {
    return Low + static_cast<int64_t>(Engine() % (High - Low + 1));
  }

private:
  std::mt19937 Engine;
};

/// Nothing where C leaves the result undefined.
inline std::optional<int64_t> compute(Atom::Kind Operation, int64_t Left, int64_t Right) {
  bool CanShift = Left >= 0 && Right >= 0 && Right < 16;
  switch (Operation) {
  case Atom::Product:
    return Left * Right;
  case Atom::Div:
    return Right ? std::optional(Left / Right) : std::nullopt;
  case Atom::Rem:
    return Right ? std::optional(Left % Right) : std::nullopt;
  case Atom::And:
    return Left & Right;
  case Atom::Or:
    return Left | Right;
  case Atom::Xor:
    return Left ^ Right;
  case Atom::Shl:
    return CanShift ? std::optional(Left << Right) : std::nullopt;
  case Atom::Shr:
    return CanShift ? std::optional(Left >> Right) : std::nullopt;
  case Atom::Min:
    return std::min(Left, Right);
  case Atom::Max:
    return std::max(Left, Right);
  default:
    return std::nullopt;
  }
}

struct KnownTerm {
  Term Built;
  std::vector<std::optional<int64_t>> Values; ///< One for each of RandomTerms::Points.
};

class RandomTerms : public Dice {
public:
  explicit RandomTerms(unsigned Seed) : Dice(Seed) {
    for (int64_t Size = 1; Size <= 5; ++Size)
      for (int64_t Rank = 0; Rank < Size; ++Rank)
        for (int64_t Input = -4; Input <= 4; ++Input)
          Points.push_back({Rank, Size, Input});
  }

  KnownTerm term(unsigned Depth) {
    if (Depth == 0)
      return leaf();
    KnownTerm Left = term(Depth - 1), Right = term(roll(0, Depth - 1));
    if (roll(0, 1)) {
      int64_t Factor = roll(-2, 2);
      return combine(Pool.add(Left.Built, Right.Built, Factor), Left, Right,
                     [&](int64_t A, int64_t B) { return A + Factor * B; });
    }
    auto Operation = static_cast<Atom::Kind>(roll(Atom::Product, Atom::Max));
    return combine(Operation == Atom::Product ? Pool.multiply(Left.Built, Right.Built)
                                              : Pool.apply(Operation, Left.Built, Right.Built),
                   Left, Right, [&](int64_t A, int64_t B) { return compute(Operation, A, B); });
  }

  KnownTerm condition() {
    KnownTerm Left = term(roll(0, 2)), Right = leaf();
    if (roll(0, 2))
      return combine(Pool.less(Left.Built, Right.Built), Left, Right, std::less<>());
    return combine(Pool.equal(Left.Built, Right.Built), Left, Right, std::equal_to<>());
  }

  std::optional<int64_t> evaluateAt(Term Whole, size_t Point) const {
    return evaluate(Whole, [&](const Atom &Wanted) -> std::optional<int64_t> {
      for (size_t Which = 0; Which < Symbols.size(); ++Which)
        if (Symbols[Which].atom() == &Wanted)
          return Points[Point][Which];
      return std::nullopt;
    });
  }

  TermPool Pool;
  std::vector<std::array<int64_t, 3>> Points;

private:
  KnownTerm leaf() {
    int64_t Which = roll(0, 4), Literal = roll(-3, 6);
    KnownTerm Leaf{Which < 3 ? Symbols[Which] : Term(Literal), {}};
    for (const auto &Point : Points)
      Leaf.Values.emplace_back(Which < 3 ? Point[Which] : Literal);
    return Leaf;
  }

  template <typename Function>
  KnownTerm combine(Term Built, const KnownTerm &Left, const KnownTerm &Right, Function Naive) {
    KnownTerm Result{Built, std::vector<std::optional<int64_t>>(Points.size())};
    for (size_t Point = 0; Point < Points.size(); ++Point)
      if (Left.Values[Point] && Right.Values[Point])
        Result.Values[Point] = Naive(*Left.Values[Point], *Right.Values[Point]);
    return Result;
  }

  std::array<Term, 3> Symbols{Pool.rank(1), Pool.size(1), Pool.symbol(2, Opaque, {-4, 4})};
};

} // namespace mpilint::test
