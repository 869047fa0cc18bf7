#include "checks/flow/domain/Term.h"
#include "checks/ir/Budgets.h"
#include "checks/ir/Checked.h"
#include "checks/mpi/ProcessCounts.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/MathExtras.h"
#include <numeric>

namespace mpilint {

static std::optional<int64_t> compute(Atom::Kind Operation, int64_t Left, int64_t Right) {
  switch (Operation) {
  case Atom::Product:
    return checkedMul(Left, Right);
  case Atom::Div:
  case Atom::Rem:
    if (Right == 0 || (Left == Range::Min && Right == -1))
      return std::nullopt;
    return Operation == Atom::Div ? Left / Right : Left % Right;
  case Atom::Min:
    return std::min(Left, Right);
  case Atom::Max:
    return std::max(Left, Right);
  case Atom::And:
    return Left & Right;
  case Atom::Or:
    return Left | Right;
  case Atom::Xor:
    return Left ^ Right;
  case Atom::Shl:
    return Right < 0 || Right > 62 ? std::nullopt : checkedMul(Left, int64_t{1} << Right);
  case Atom::Shr:
    return Right < 0 || Right > 63 ? std::nullopt : std::optional(Left >> Right);
  default:
    return std::nullopt;
  }
}

Range rangeOf(Atom::Kind Operation, Range Left, Range Right) {
  if (Left.Low == Left.High && Right.Low == Right.High)
    if (std::optional<int64_t> Exact = compute(Operation, Left.Low, Right.Low))
      return {*Exact, *Exact};
  bool Natural = Left.Low >= 0 && Right.Low >= 0;
  auto Divide = [](int64_t A, int64_t B) { return isUnbounded(A) && B == 1 ? A : A / B; };
  switch (Operation) {
  case Atom::Product:
    return Left * Right;
  case Atom::Div: {
    if (Right.Low < 0)
      return Left.hull(Left * Range{-1, -1}).hull({0, 0});
    int64_t Least = std::max<int64_t>(Right.Low, 1), Most = std::max<int64_t>(Right.High, 1);
    return {Left.Low == Range::Min ? Range::Min : Divide(Left.Low, Left.Low < 0 ? Least : Most),
            Left.High == Range::Max ? Range::Max : Divide(Left.High, Left.High < 0 ? Most : Least)};
  }
  case Atom::Rem: {
    int64_t Most = Right.Low < 0 || Right.High == Range::Max ? Range::Max
                                                             : std::max<int64_t>(Right.High - 1, 0);
    return Left.hull({0, 0}).meet({Most == Range::Max ? Range::Min : -Most, Most});
  }
  case Atom::And:
    if (Left.Low < 0 && Right.Low < 0)
      return {};
    return {0, std::min(Left.Low < 0 ? Range::Max : Left.High,
                        Right.Low < 0 ? Range::Max : Right.High)};
  case Atom::Or:
  case Atom::Xor:
    return Natural ? Range{0, (Left + Right).High} : Range{};
  case Atom::Shl:
    if (!Natural)
      return {};
    return {Left.Low,
            Right.High > 62 ? Range::Max : (Left * Range{0, int64_t{1} << Right.High}).High};
  case Atom::Shr:
    if (!Natural)
      return Left.hull({0, 0});
    return {0, Left.High == Range::Max && Right.Low < 32
                   ? Range::Max
                   : Left.High >> std::min<int64_t>(Right.Low, 63)};
  case Atom::Min:
    return {std::min(Left.Low, Right.Low), std::min(Left.High, Right.High)};
  case Atom::Max:
    return {std::max(Left.Low, Right.Low), std::max(Left.High, Right.High)};
  default:
    return {0, 1};
  }
}

void forEachAtom(Term Whole, llvm::function_ref<void(const Atom &)> Visit) {
  for (const Part &Each : Whole.parts()) {
    Visit(*Each.Of);
    forEachAtom(Each.Of->Left, Visit);
    forEachAtom(Each.Of->Right, Visit);
  }
}

bool mentions(Term Whole, const Atom *Wanted) {
  bool Found = false;
  forEachAtom(Whole, [&](const Atom &Each) { Found |= &Each == Wanted; });
  return Found;
}

static std::optional<int64_t> evaluate(const Atom &One, Assignment ValueOf) {
  if (One.isSymbol())
    return ValueOf(One);
  std::optional<int64_t> Left = evaluate(One.Left, ValueOf);
  if (Left && One.Is == Atom::Within)
    return One.Tested.contains(*Left);
  std::optional<int64_t> Right = Left ? evaluate(One.Right, ValueOf) : std::nullopt;
  return Right ? compute(One.Is, *Left, *Right) : std::nullopt;
}

std::optional<int64_t> evaluate(Term Whole, Assignment ValueOf) {
  std::optional<int64_t> Total = Whole.Constant;
  for (const Part &Each : Whole.parts()) {
    std::optional<int64_t> Value = evaluate(*Each.Of, ValueOf);
    Total = Value ? checkedMulAdd(Each.Factor, *Value, *Total) : std::nullopt;
    if (!Total)
      break;
  }
  return Total;
}

static Range boundsOf(Term Whole) {
  Range Total{Whole.Constant, Whole.Constant};
  for (const Part &Each : Whole.parts())
    Total = Total + Each.Of->Bounds * Range{Each.Factor, Each.Factor};
  return Total;
}

/// Depth grows with the number of atoms that a walk visits, so that no walk can explode.
static uint8_t depthOf(Term Whole) { return Whole.Rest ? Whole.Rest->Depth : 0; }

Term TermPool::intern(int64_t Constant, llvm::ArrayRef<Part> Parts) {
  if (Parts.empty())
    return Constant;
  Sum Wanted;
  for (const Part &Each : Parts) {
    Wanted.Name = mix(Wanted.Name, Each.Factor, Each.Of->Name);
    Wanted.From |= Each.Of->From;
    Wanted.Depth = static_cast<uint8_t>(std::min(Wanted.Depth + Each.Of->Depth, 100));
  }
  const Sum *&Known = Sums[Wanted.Name];
  if (!Known) {
    Wanted.Parts = Parts.copy(Arena);
    Known = new (Arena) Sum(Wanted);
  }
  return {Constant, Known};
}

Term TermPool::intern(Atom Wanted) {
  if (!Wanted.isSymbol()) {
    Wanted.Name = mix(Wanted.Is, Wanted.Left.key(), Wanted.Right.key(), Wanted.Tested.Low,
                      Wanted.Tested.High);
    Wanted.Depth = 1 + depthOf(Wanted.Left) + depthOf(Wanted.Right);
    if (Wanted.Depth > budget::TermDepth)
      return symbol(Wanted.Name, Wanted.Left.marks() | Wanted.Right.marks() | Forgotten,
                    Wanted.Is == Atom::Within ? Range{0, 1} : Range{});
  }
  const Atom *&Known = Atoms[Wanted.Name];
  if (Known)
    return Known->term();
  if (!Wanted.isSymbol()) {
    Wanted.From = Wanted.Left.marks() | Wanted.Right.marks();
    Wanted.Bounds = rangeOf(Wanted.Is, boundsOf(Wanted.Left), boundsOf(Wanted.Right));
  }
  Wanted.Id = Atoms.size();
  auto *Made = new (Arena) Atom(Wanted);
  auto *Only = new (Arena) Part{1, Made};
  Made->Alone = new (Arena) Sum{*Only, Made->From, Made->Depth, mix(0, 1, Made->Name)};
  Known = Made;
  return Made->term();
}

Term TermPool::symbol(Key Name, Marks From, Range Bounds) {
  return intern({.From = static_cast<Marks>(From | Opaque), .Name = Name, .Bounds = Bounds});
}

Term TermPool::rank(Key Comm) {
  return intern({.Is = Atom::Rank,
                 .From = Ranked,
                 .Name = mix(Comm, Atom::Rank),
                 .Comm = Comm,
                 .Bounds = {0, ProcessCounts::Limit - 1}});
}

Term TermPool::size(Key Comm) {
  return intern({.Is = Atom::Size,
                 .From = Sized,
                 .Name = mix(Comm, Atom::Size),
                 .Comm = Comm,
                 .Bounds = {1, ProcessCounts::Limit}});
}

Term TermPool::counter(Key Name) {
  return intern({.Is = Atom::Counter, .From = Counted, .Name = Name, .Bounds = {0, Range::Max}});
}

Term TermPool::giveUp(Key Operation, Term Left, Term Right) {
  return symbol(mix(Operation, Left.key(), Right.key()), Left.marks() | Right.marks() | Forgotten);
}

Term TermPool::add(Term Left, Term Right, int64_t RightFactor) {
  std::optional<int64_t> Constant = checkedMulAdd(Right.Constant, RightFactor, Left.Constant);
  if (!Constant)
    return giveUp(RightFactor, Left, Right);
  if (!Right.Rest || RightFactor == 0)
    return {*Constant, Left.Rest};
  if (!Left.Rest && RightFactor == 1)
    return {*Constant, Right.Rest};
  llvm::SmallVector<Part, 8> Parts(Left.parts());
  for (const Part &Each : Right.parts()) {
    Part *Place =
        llvm::partition_point(Parts, [&](const Part &P) { return P.Of->Id < Each.Of->Id; });
    if (Place == Parts.end() || Place->Of != Each.Of)
      Place = Parts.insert(Place, {0, Each.Of});
    std::optional<int64_t> Factor = checkedMulAdd(Each.Factor, RightFactor, Place->Factor);
    if (!Factor || *Factor == Range::Min)
      return giveUp(RightFactor, Left, Right);
    if ((Place->Factor = *Factor) == 0)
      Parts.erase(Place);
  }
  if (Parts.size() > budget::TermParts)
    return giveUp(RightFactor, Left, Right);
  if (Parts.size() == 1 && Parts[0].Factor == 1)
    return {*Constant, Parts[0].Of->Alone};
  return intern(*Constant, Parts);
}

/// Products nest to the left with their factors in order, so that a*b*c equals c*b*a.
Term TermPool::product(const Atom *Left, const Atom *Right) {
  llvm::SmallVector<const Atom *, 6> Factors;
  for (const Atom *Side : {Left, Right}) {
    for (; Side->Is == Atom::Product; Side = Side->Left.atom())
      Factors.push_back(Side->Right.atom());
    Factors.push_back(Side);
  }
  llvm::sort(Factors, [](const Atom *A, const Atom *B) { return A->Id < B->Id; });
  Term Result = Factors.front()->term();
  for (const Atom *Factor : llvm::drop_begin(Factors))
    Result = intern({.Is = Atom::Product, .Left = Result, .Right = Factor->term()});
  return Result;
}

Term TermPool::multiply(Term Left, Term Right) {
  if (Left.isConstant())
    return add(0, Right, Left.Constant);
  if (Right.isConstant())
    return add(0, Left, Right.Constant);
  if (Left.parts().size() * Right.parts().size() > budget::TermParts)
    return giveUp(Atom::Product, Left, Right);
  Term Total = add(add(0, Left, Right.Constant), {0, Right.Rest}, Left.Constant);
  for (const Part &A : Left.parts())
    for (const Part &B : Right.parts()) {
      std::optional<int64_t> Factor = checkedMul(A.Factor, B.Factor);
      if (!Factor)
        return giveUp(Atom::Product, Left, Right);
      Total = add(Total, product(A.Of, B.Of), *Factor);
    }
  return Total;
}

Term TermPool::apply(Atom::Kind Operation, Term Left, Term Right) {
  if (Left.isConstant() && Right.isConstant()) {
    std::optional<int64_t> Result = compute(Operation, Left.Constant, Right.Constant);
    return Result ? *Result : giveUp(Operation, Left, Right);
  }
  bool Divides = Operation == Atom::Div || Operation == Atom::Rem;
  int64_t By = Right.Constant;
  if (Right.isConstant() && Operation == Atom::Shl && By >= 0 && By < 63)
    return add(0, Left, int64_t{1} << By);
  if (Divides && Left == 0)
    return 0;
  if (Divides && Right.isConstant() && By > 0 && Left.Constant % By == 0 &&
      llvm::all_of(Left.parts(), [&](const Part &P) { return P.Factor % By == 0; })) {
    auto [Factor, Unit] = normalize(Left.Rest);
    return Operation == Atom::Rem ? 0 : add(Left.Constant / By, {0, Unit}, Factor / By);
  }
  // (k * size) / size is k, whatever the size.
  if (Divides && Right.atom() && Left.Constant == 0 && Left.parts().size() == 1) {
    auto [Factor, Of] = Left.parts()[0];
    bool IsProduct = Of->Is == Atom::Product;
    if (Of == Right.atom() || (IsProduct && (Of->Left == Right || Of->Right == Right))) {
      Term Other = 1;
      if (Of != Right.atom())
        Other = Of->Left == Right ? Of->Right : Of->Left;
      return Operation == Atom::Rem ? 0 : add(0, Other, Factor);
    }
  }
  return intern({.Is = Operation, .Left = Left, .Right = Right});
}

std::pair<int64_t, const Sum *> TermPool::normalize(const Sum *Whole) {
  int64_t Factor = 0;
  for (const Part &Each : Whole->Parts)
    Factor = std::gcd(Factor, Each.Factor);
  Factor = Whole->Parts[0].Factor < 0 ? -Factor : Factor;
  if (Whole->Parts.size() == 1)
    return {Factor, Whole->Parts[0].Of->Alone};
  if (Factor == 1)
    return {1, Whole};
  llvm::SmallVector<Part, 8> Parts(Whole->Parts);
  for (Part &Each : Parts)
    Each.Factor /= Factor;
  return {Factor, intern(0, Parts).Rest};
}

Term TermPool::isTrue(Term Value) {
  bool IsCondition = Value.parts().size() == 1 && Value.parts()[0].Of->Is == Atom::Within &&
                     (Value.Constant == 0 || Value.Constant == 1) &&
                     Value.parts()[0].Factor == 1 - 2 * Value.Constant;
  return IsCondition ? Value : subtract(1, isZero(Value));
}

Term TermPool::within(Term Value, Range Tested) {
  if (Value.isConstant())
    return Tested.contains(Value.Constant);
  if (Value.Constant == Range::Min)
    return symbol(mix(Value.key(), Tested.Low, Tested.High), Value.marks() | Forgotten, {0, 1});
  auto [Factor, Unit] = normalize(Value.Rest);
  Tested = Tested + Range{-Value.Constant, -Value.Constant};
  if (Factor < 0)
    Tested = Tested * Range{-1, -1};
  Factor = std::abs(Factor);
  if (!isUnbounded(Tested.Low))
    Tested.Low = llvm::divideCeilSigned(Tested.Low, Factor);
  if (!isUnbounded(Tested.High))
    Tested.High = llvm::divideFloorSigned(Tested.High, Factor);
  Term Bare{0, Unit};
  Range Possible = boundsOf(Bare);
  if (Possible.meet(Tested).empty() || Tested.contains(Possible))
    return !Possible.meet(Tested).empty();
  if (const Atom *Inner = Bare.atom(); Inner && Inner->Is == Atom::Within)
    return Tested.contains(1) ? Bare : subtract(1, Bare);
  // Only "at most" is stored, so that a condition and its negation share an atom.
  if (Tested.High == Range::Max)
    return subtract(
        1, intern({.Is = Atom::Within, .Tested = {Range::Min, Tested.Low - 1}, .Left = Bare}));
  return intern({.Is = Atom::Within, .Tested = Tested, .Left = Bare});
}

} // namespace mpilint
