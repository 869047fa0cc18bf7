//===- Term.h - Integers as small polynomials over symbols ----------------===//
// A term is a constant plus a sum of atoms with coefficients:
//   8*size + 4*(n / size) - 1
// Sums and atoms are interned, so equal terms compare equal by pointer.
// Arithmetic is that of the mathematical integers; the evaluator notes
// separately where C's widths would have interfered.
//===----------------------------------------------------------------------===//
#pragma once

#include "checks/flow/domain/Salt.h"
#include "checks/ir/Range.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Allocator.h"
#include <limits>
#include <optional>

namespace mpilint {

/// Names a value by how it came about. Keys repeat from run to run, and from rank to rank.
using Key = uint64_t;

template <typename... More> constexpr Key mix(Key Seed, More... Parts) {
  auto Stir = [&](Key Part) {
    Seed = (Seed ^ (Seed >> 29)) * 0xbf58476d1ce4e5b9 + Part + 0x9e3779b97f4a7c15;
    Seed = (Seed ^ (Seed >> 32)) * 0x94d049bb133111eb;
  };
  (Stir(static_cast<Key>(Parts)), ...);
  return (Seed ^ (Seed >> 31)) >> 1; // DenseMap reserves the largest keys.
}

/// Where a value came from. A term has the marks of all its symbols.
enum Mark : uint16_t {
  Ranked = 1 << 0,    ///< Depends on a rank.
  Sized = 1 << 1,     ///< Depends on a process count.
  Opaque = 1 << 2,    ///< Cannot be computed from ranks, sizes and loop counters.
  Forgotten = 1 << 3, ///< Stands for something that we once knew, or may be related to it.
  Counted = 1 << 4,   ///< Depends on the counter of a summarised loop.
  Supplied = 1 << 5,  ///< Comes from a caller or from code that we cannot see.
  Varies = 1 << 6,    ///< Is known to differ between ranks, like a clock.
  FileSized = 1 << 7, ///< Comes from a file's size, an MPI_Offset or an MPI_Count.
  Wide = 1 << 8,      ///< Comes from a 64-bit variable.
  Measured = 1 << 9,  ///< Comes from the length of a container or string.
  Address = 1 << 10,
  Uninterpreted = 1 << 11, ///< The result of arithmetic on reals, or of a library function.
  OwnData = 1 << 12,       ///< Is computed from a rank's own share of the data.
  Passed =
      1 << 13, ///< Is computed from a single value that another rank has sent; arrays lose this.
  Coordinate = 1 << 15, ///< Is a real that is computed from a rank. An array of them is OwnData.
  Read = 1 << 14,       ///< Comes from a file, the terminal or the command line.

};
using Marks = uint16_t;
/// These stay with data wherever it flows, however much else is forgotten.
inline constexpr Marks DataOrigins = OwnData | Read;

struct Sum;

struct Term {
  int64_t Constant = 0;
  const Sum *Rest = nullptr;

  Term(int64_t Constant = 0, const Sum *Rest = nullptr) : Constant(Constant), Rest(Rest) {}
  bool isConstant() const { return !Rest; }
  std::optional<int64_t> constant() const { return Rest ? std::nullopt : std::optional(Constant); }
  Marks marks() const;
  bool has(Marks Any) const { return (marks() & Any) != 0; }
  Key key() const;
  /// The atom that this term is, with no factor or addend.
  const struct Atom *atom() const;
  llvm::ArrayRef<struct Part> parts() const;
  bool operator==(const Term &) const = default;
};

struct Atom {
  // clang-format off
  enum Kind : uint8_t { Unknown, Rank, Size, Counter, Product, Div, Rem, And, Or, Xor, Shl, Shr, Min, Max, Within };
  // clang-format on
  Kind Is = Unknown;
  uint8_t Depth = 0;
  Marks From = 0;
  unsigned Id = 0;
  Key Name = 0;
  Key Comm = 0; ///< For Rank and Size.
  Range Bounds;
  Range Tested; ///< Within is 1 when Left lies in this range, else 0.
  Term Left, Right;
  const Sum *Alone = nullptr;

  bool isSymbol() const { return Is <= Counter; }
  Term term() const { return {0, Alone}; }
};

struct Part {
  int64_t Factor;
  const Atom *Of;
  bool operator==(const Part &) const = default;
};

struct Sum {
  llvm::ArrayRef<Part> Parts; ///< In the order of their atoms' ids.
  Marks From = 0;
  uint8_t Depth = 0;
  Key Name = 0;
};

inline Marks Term::marks() const { return Rest ? Rest->From : 0; }
inline Key Term::key() const { return mix(Rest ? Rest->Name : 0, Constant); }
inline llvm::ArrayRef<Part> Term::parts() const {
  return Rest ? Rest->Parts : llvm::ArrayRef<Part>();
}
inline const Atom *Term::atom() const {
  return Constant == 0 && parts().size() == 1 && parts()[0].Factor == 1 ? parts()[0].Of : nullptr;
}

/// Calls \p Visit on every atom of a term, outermost first.
void forEachAtom(Term Whole, llvm::function_ref<void(const Atom &)> Visit);
bool mentions(Term Whole, const Atom *Wanted);

/// Nothing if a symbol has no value, or on overflow or division by zero.
using Assignment = llvm::function_ref<std::optional<int64_t>(const Atom &)>;
std::optional<int64_t> evaluate(Term Whole, Assignment ValueOf);

/// The values that an operation can yield from operands in these ranges.
Range rangeOf(Atom::Kind Operation, Range Left, Range Right);

class TermPool {
public:
  /// One key gives one symbol; its marks and bounds are those of the first request.
  Term symbol(Key Name, Marks From, Range Bounds = {});
  Term rank(Key Comm);
  Term size(Key Comm);
  /// How many trips a summarised loop has made.
  Term counter(Key Name);

  Term add(Term Left, Term Right, int64_t RightFactor = 1);
  Term subtract(Term Left, Term Right) { return add(Left, Right, -1); }
  Term multiply(Term Left, Term Right);
  /// Division, remainder, shifts and bitwise operations.
  Term apply(Atom::Kind Operation, Term Left, Term Right);

  /// Conditions are terms that are 1 or 0.
  Term within(Term Value, Range Tested);
  Term atMost(Term Left, Term Right) { return within(subtract(Left, Right), {Range::Min, 0}); }
  Term less(Term Left, Term Right) { return within(subtract(Left, Right), {Range::Min, -1}); }
  Term equal(Term Left, Term Right) { return within(subtract(Left, Right), {0, 0}); }
  Term isZero(Term Value) { return within(Value, {0, 0}); }
  Term isTrue(Term Value);

  /// Writes a sum as Factor times a sum with coprime factors, the first of them positive.
  std::pair<int64_t, const Sum *> normalize(const Sum *Whole);

private:
  Term intern(int64_t Constant, llvm::ArrayRef<Part> Parts);
  Term intern(Atom Wanted);
  Term product(const Atom *Left, const Atom *Right);
  Term giveUp(Key Operation, Term Left, Term Right);

  llvm::BumpPtrAllocator Arena;
  llvm::DenseMap<Key, const Atom *> Atoms;
  llvm::DenseMap<Key, const Sum *> Sums;
};

} // namespace mpilint
