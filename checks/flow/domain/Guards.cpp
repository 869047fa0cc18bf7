#include "checks/flow/domain/Guards.h"
#include "llvm/ADT/STLExtras.h"

namespace mpilint {

Range Guards::narrow(const Sum *Of, Range Known) const {
  bool HasHoles = false;
  for (const Guard &Each : Passed)
    if (Each.Of == Of) {
      HasHoles |= !Each.Holds;
      Known = Each.Holds ? Known.meet(Each.Tested) : Known;
    }
  while (std::exchange(HasHoles, false))
    for (const Guard &Each : Passed) {
      if (Each.Of != Of || Each.Holds || Known.empty())
        continue;
      bool AtLow = Each.Tested.contains(Known.Low) && Each.Tested.High != Range::Max;
      bool AtHigh = Each.Tested.contains(Known.High) && Each.Tested.Low != Range::Min;
      Known = {AtLow ? Each.Tested.High + 1 : Known.Low, AtHigh ? Each.Tested.Low - 1 : Known.High};
      HasHoles |= AtLow || AtHigh;
    }
  return Known;
}

Range Guards::rangeOf(TermPool &Pool, const Atom &One) const {
  Range Known = One.Bounds;
  if (One.Is == Atom::Within) {
    Range Inner = rangeOf(Pool, One.Left);
    bool Excluded = llvm::is_contained(Passed, Guard{One.Left.Rest, One.Tested, false});
    Known = {One.Tested.contains(Inner), !Excluded && !Inner.meet(One.Tested).empty()};
  } else if (!One.isSymbol()) {
    Known = mpilint::rangeOf(One.Is, rangeOf(Pool, One.Left), rangeOf(Pool, One.Right));
  }
  return narrow(One.Alone, Known);
}

/// One step of transitivity: from i < n and n <= 8 follows i < 8.
Range Guards::rangeByNeighbours(const Sum *Of) const {
  Range Best;
  for (const Guard &Each : Passed) {
    if (!Each.Holds || Each.Of == Of || Each.Of->Parts.size() < 2)
      continue;
    const Part *Shared =
        llvm::find_if(Each.Of->Parts, [&](const Part &P) { return P.Of == Of->Parts[0].Of; });
    if (Shared == Each.Of->Parts.end() || std::abs(Shared->Factor) != Of->Parts[0].Factor)
      continue;
    int64_t Sign = Shared->Factor < 0 ? -1 : 1;
    Range Total = Each.Tested * Range{Sign, Sign};
    auto Add = [&](const Atom *One, int64_t Factor) {
      Total = Total + narrow(One->Alone, One->Bounds) * Range{Factor, Factor};
    };
    for (const Part &Mine : Of->Parts)
      if (!llvm::is_contained(Each.Of->Parts, Part{Mine.Factor * Sign, Mine.Of}))
        Add(Mine.Of, Mine.Factor);
    for (const Part &Theirs : Each.Of->Parts)
      if (!llvm::is_contained(Of->Parts, Part{Theirs.Factor * Sign, Theirs.Of}))
        Add(Theirs.Of, -Theirs.Factor * Sign);
    Best = Best.meet(Total);
  }
  return Best;
}

Range Guards::rangeOf(TermPool &Pool, Term Value) const {
  Range Constant{Value.Constant, Value.Constant};
  if (Value.isConstant())
    return Constant;
  auto [Factor, Unit] = Pool.normalize(Value.Rest);
  Range Total{0, 0};
  for (const Part &Each : Unit->Parts)
    Total = Total + rangeOf(Pool, *Each.Of) * Range{Each.Factor, Each.Factor};
  Range Known = narrow(Unit, Total.meet(rangeByNeighbours(Unit)));
  // Contradictory guards mean a dead path, about which nothing need be claimed.
  return Known.empty() ? Range{} : Known * Range{Factor, Factor} + Constant;
}

std::optional<bool> Guards::decide(TermPool &Pool, Term Condition) const {
  if (Condition.isConstant())
    return Condition.Constant != 0;
  Range Truth = rangeOf(Pool, Pool.isTrue(Condition));
  return Truth.Low == Truth.High ? std::optional(Truth.Low != 0) : std::nullopt;
}

void Guards::assume(TermPool &Pool, Term Condition, bool Holds) {
  Term Truth = Pool.isTrue(Condition);
  if (Truth.isConstant())
    return;
  auto [Factor, Test] = Truth.parts()[0];
  Holds = Holds == (Factor > 0);
  Guard New{Test->Alone, {Holds, Holds}};
  if (Test->Is == Atom::Within && !Holds && Test->Tested.Low == Range::Min)
    New = {Test->Left.Rest, {Test->Tested.High + 1, Range::Max}};
  else if (Test->Is == Atom::Within)
    New = {Test->Left.Rest, Test->Tested, Holds};
  if (!llvm::is_contained(Passed, New))
    Passed.push_back(New);
}

bool Guards::isContradictory(TermPool &Pool) const {
  return llvm::any_of(Passed, [&](const Guard &Each) {
    const Atom *Only = Term(0, Each.Of).atom();
    return Only && rangeOf(Pool, *Only).empty();
  });
}

void Guards::dropAbout(Marks Any) {
  llvm::erase_if(Passed, [&](const Guard &Each) { return Each.Of->From & Any; });
}

size_t Guards::sharedPrefix(const Guards &Other) const {
  return std::mismatch(Passed.begin(), Passed.end(), Other.Passed.begin(), Other.Passed.end())
             .first -
         Passed.begin();
}

llvm::SmallVector<Guard, 8> Guards::notIn(const Guards &Other) const {
  size_t Shared = sharedPrefix(Other);
  llvm::SmallVector<Guard, 8> Own;
  for (const Guard &Each : all().drop_front(Shared))
    if (!llvm::is_contained(Other.all().drop_front(Shared), Each))
      Own.push_back(Each);
  return Own;
}

Marks Guards::difference(const Guards &Other) const {
  Marks Found = 0;
  for (const auto &Side : {notIn(Other), Other.notIn(*this)})
    for (const Guard &Each : Side)
      Found |= Each.Of->From;
  return Found;
}

Key Guards::differenceKey(const Guards &Other) const {
  Key Name = 0;
  for (const Guard &Each : all().drop_front(sharedPrefix(Other)))
    Name = mix(Name, Each.Of->Name, Each.Tested.Low, Each.Tested.High);
  return Name;
}

static Term conditionOf(TermPool &Pool, const Guard &One) {
  Term Inside = Pool.within({0, One.Of}, One.Tested);
  return One.Holds ? Inside : Pool.subtract(1, Inside);
}

/// What a path's own guards say about ranks and sizes, as one condition.
static Term aboutProcesses(TermPool &Pool, llvm::ArrayRef<Guard> Own) {
  Term Met = 0;
  int64_t Count = 0;
  for (const Guard &Each : Own) {
    Marks From = Each.Of->From;
    // A loop over the processes ends for every count.
    if (!(From & Counted) && ((From & Sized) || ((From & Ranked) && !(From & Opaque)))) {
      Met = Pool.add(Met, conditionOf(Pool, Each));
      ++Count;
    }
  }
  return Pool.within(Met, {Count, Range::Max});
}

/// Whether some guard of one path is the negation of a guard of the other.
static bool separates(TermPool &Pool, const Guard &One, llvm::ArrayRef<Guard> Others) {
  return llvm::any_of(Others, [&](const Guard &Other) {
    return Other.Of == One.Of && Pool.add(conditionOf(Pool, One), conditionOf(Pool, Other)) == 1;
  });
}

bool Guards::excludesByRank(TermPool &Pool, const Guards &Other) const {
  llvm::SmallVector<Guard, 8> Theirs = Other.notIn(*this);
  return llvm::any_of(notIn(Other), [&](const Guard &Each) {
    return !(Each.Of->From & (Opaque | Counted)) && separates(Pool, Each, Theirs);
  });
}

void Guards::merge(TermPool &Pool, const Guards &Other) {
  llvm::SmallVector<Guard, 8> Mine = notIn(Other), Theirs = Other.notIn(*this);
  llvm::SmallVector<Guard, 4> Hulls;
  for (const Guard &Each : Mine) {
    if (!Each.Holds)
      continue;
    Term Value{0, Each.Of};
    Range Either = narrow(Each.Of, {}).hull(Other.narrow(Each.Of, {}));
    if (!Pool.within(Value, Either).isConstant())
      Hulls.push_back({Each.Of, Either});
  }
  llvm::erase_if(Passed, [&](const Guard &Each) { return llvm::is_contained(Mine, Each); });
  for (const Guard &Each : Hulls)
    if (!Each.Tested.contains(narrow(Each.Of, {})))
      Passed.push_back(Each);
  if (Mine.empty() || Theirs.empty() ||
      (Mine.size() == 1 && Theirs.size() == 1 && separates(Pool, Mine[0], Theirs)))
    return;
  Term Either = Pool.add(aboutProcesses(Pool, Mine), aboutProcesses(Pool, Theirs));
  if (Either.has(Sized) || !Either.has(Opaque))
    assume(Pool, Pool.within(Either, {1, Range::Max}));
}

/// As `n >> 31 == 0` does for n.
static bool boundsUpperBits(const Guard &Test, Term Of, int64_t Limit) {
  const Atom *Upper = Term(0, Test.Of).atom();
  if (!Upper || !Test.Holds || !Upper->Right.isConstant() || !Upper->Left.atom() ||
      Upper->Left != Of)
    return false;
  const int64_t By = Upper->Right.Constant, Most = Test.Tested.High;
  if (Upper->Is == Atom::And)
    return Most == 0 && (By | Limit) == -1;
  if (Upper->Is == Atom::Shr)
    return By >= 0 && By < 63 && Most < ((Limit + 1) >> By);
  return Upper->Is == Atom::Div && By > 0 && Most < (Limit + 1) / By;
}

bool Guards::mayExceed(TermPool &Pool, Term Of, int64_t Limit) const {
  if (rangeOf(Pool, Of).High <= Limit)
    return false;
  // A guard on the value itself has had its say in that range.
  const Sum *Itself = Of.Rest ? Pool.normalize(Of.Rest).second : nullptr;
  return llvm::none_of(Passed, [&](const Guard &Each) {
    if (boundsUpperBits(Each, Of, Limit))
      return true;
    bool IsPlainBound = Each.Of == Itself &&
                        llvm::all_of(Of.parts(), [](const Part &One) { return One.Factor > 0; });
    return Each.Holds && !IsPlainBound && Each.Of->Parts.size() > 1 &&
           llvm::any_of(Each.Of->Parts, [&](const Part &One) {
             bool IsBoundedAbove =
                 One.Factor > 0 ? Each.Tested.High != Range::Max : Each.Tested.Low != Range::Min;
             return IsBoundedAbove && (One.Of->From & Opaque) && mentions(Of, One.Of);
           });
  });
}

} // namespace mpilint
