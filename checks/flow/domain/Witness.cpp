#include "checks/flow/domain/Witness.h"
#include "checks/ir/Checked.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Support/MathExtras.h"

namespace mpilint {
namespace {

constexpr int64_t EveryCountUpTo = SmallCounts().size() - 1;
constexpr size_t MaxNamedCounts = 48, MaxCounters = 4;
/// Unknown inputs take these values in turn; each symbol starts at its own place.
constexpr int64_t Samples[] = {1, 7, 64, 3, 1001, 20, 100003};

class Search {
public:
  Search(const Guards &Path, llvm::ArrayRef<Term> Terms, Violation Breaks);

  /// Whether a guard that we cannot evaluate may rule the violation out.
  bool isBlocked() const { return Blocked; }
  enum Outcome : uint8_t { Excluded, Fine, Broken };
  Outcome attempt(int64_t Processes);
  Witness witness() const { return Found; }

private:
  bool isKnown(const Atom &Symbol) const;
  std::optional<int64_t> valueOf(Term Whole, std::optional<unsigned> Sample = {}) const;
  Outcome chooseCounters(size_t Next);
  Outcome judge();
  Range rangeOfCounter(size_t Position) const;
  bool passes(const Guard &One, std::optional<unsigned> Sample = {}) const;

  llvm::ArrayRef<Term> Terms;
  Violation Breaks;
  Key Comm = 0;
  Marks Asked = 0;
  bool Blocked = false;
  llvm::SmallVector<Guard> Evaluable, OnInputs;
  llvm::SmallSetVector<const Atom *, 4> Counters, Inputs;
  llvm::SmallVector<int64_t, 4> Trips, NamedRanks;
  int64_t Size = 0, Rank = 0;
  Witness Found;
};

Search::Search(const Guards &Path, llvm::ArrayRef<Term> Terms, Violation Breaks)
    : Terms(Terms), Breaks(Breaks), NamedRanks(countsNamedBy(Path)) {
  for (Term Each : Terms) {
    Asked |= Each.marks();
    forEachAtom(Each, [&](const Atom &One) {
      if (One.Is == Atom::Rank || One.Is == Atom::Size) {
        Blocked |= Comm && Comm != One.Comm;
        Comm = One.Comm;
      } else if (One.Is == Atom::Counter) {
        Counters.insert(&One);
      } else if (One.Is == Atom::Unknown) {
        Inputs.insert(&One);
      }
    });
  }
  // A counter is bounded by the guards that it appears in, which may bring in further counters.
  for (const Guard &Each : llvm::reverse(Path.all())) {
    Term Whole{0, Each.Of};
    bool Bounds = llvm::any_of(Counters, [&](const Atom *C) { return mentions(Whole, C); });
    forEachAtom(Whole, [&](const Atom &One) {
      if (Bounds && One.Is == Atom::Counter)
        Counters.insert(&One);
      if (!Comm && One.Comm && (Bounds || !Whole.has(Counted)))
        Comm = One.Comm;
    });
  }
  for (const Guard &Each : Path.all()) {
    bool Known = true, Sampled = true, BoundsCounter = false, OnInput = false, Ours = false;
    forEachAtom({0, Each.Of}, [&](const Atom &One) {
      if (!One.isSymbol())
        return;
      Known &= isKnown(One);
      Sampled &= isKnown(One) || Inputs.contains(&One);
      BoundsCounter |= Counters.contains(&One);
      OnInput |= Inputs.contains(&One);
      Ours |= One.Comm == Comm || One.Is == Atom::Unknown;
    });
    Marks From = Each.Of->From;
    // rank - size < 0 holds on every communicator and says nothing about ours.
    bool IsGiven = !Ours && !(From & Opaque) && (From & Ranked) && Each.Of->Parts.size() == 2;
    if (Known) {
      Evaluable.push_back(Each);
      Asked |= BoundsCounter ? From : 0;
    } else if (BoundsCounter || (OnInput && !Sampled && !(From & Counted)))
      Blocked |= BoundsCounter || (From & Sized);
    else if (Sampled && !(From & (Sized | Ranked)))
      OnInputs.push_back(Each);
    else if (!IsGiven && !(From & Counted))
      OnInputs.push_back({Each.Of, {1, 0}, Each.Holds});
  }
  // The guards with an empty range are those that cannot be evaluated.
  llvm::erase_if(OnInputs, [&](const Guard &Each) {
    Marks From = Each.Of->From;
    if (Each.Tested.empty())
      Blocked |= ((From & Sized) && (Asked & (Sized | Ranked))) || (From & Asked & Ranked);
    return Each.Tested.empty();
  });
  Blocked |= Counters.size() > MaxCounters;
  llvm::sort(NamedRanks);
}

bool Search::isKnown(const Atom &Symbol) const {
  return Symbol.Is == Atom::Counter ? Counters.contains(&Symbol)
                                    : Symbol.Is != Atom::Unknown && Symbol.Comm == Comm;
}

std::optional<int64_t> Search::valueOf(Term Whole, std::optional<unsigned> Sample) const {
  return evaluate(Whole, [&](const Atom &Symbol) -> std::optional<int64_t> {
    if (Symbol.Is == Atom::Counter) {
      size_t Position = llvm::find(Counters, &Symbol) - Counters.begin();
      return Position < Trips.size() ? std::optional(Trips[Position]) : std::nullopt;
    }
    if (Symbol.Is != Atom::Unknown)
      return Symbol.Is == Atom::Rank ? Rank : Size;
    if (!Sample)
      return std::nullopt;
    size_t Position = llvm::find(Inputs, &Symbol) - Inputs.begin();
    // Consecutive symbols swap order from one sample to the next, and share the first.
    int64_t Value = Samples[(*Sample * (Position + 1)) % std::size(Samples)];
    return std::clamp(Value, Symbol.Bounds.Low, std::max(Symbol.Bounds.Low, Symbol.Bounds.High));
  });
}

bool Search::passes(const Guard &One, std::optional<unsigned> Sample) const {
  std::optional<int64_t> Value = valueOf({0, One.Of}, Sample);
  return Value && One.Tested.contains(*Value) == One.Holds;
}

/// What the linear guards allow, given the counters before this one and none after it.
Range Search::rangeOfCounter(size_t Position) const {
  Range Allowed{0, Range::Max};
  for (const Guard &Each : Evaluable) {
    int64_t Factor = 0;
    std::optional<int64_t> Others = 0;
    for (const Part &One : Each.Of->Parts) {
      std::optional<int64_t> Value = One.Of == Counters[Position] ? 0 : valueOf(One.Of->term());
      Factor = One.Of == Counters[Position] ? One.Factor : Factor;
      Others = Others && Value ? checkedMulAdd(One.Factor, *Value, *Others) : std::nullopt;
    }
    if (!Each.Holds || Factor == 0 || !Others || *Others == Range::Min)
      continue;
    int64_t Sign = Factor < 0 ? -1 : 1;
    Range Scaled = (Each.Tested + Range{-*Others, -*Others}) * Range{Sign, Sign};
    if (Scaled.Low != Range::Min)
      Allowed.Low = std::max(Allowed.Low, llvm::divideCeilSigned(Scaled.Low, Factor * Sign));
    if (Scaled.High != Range::Max)
      Allowed.High = std::min(Allowed.High, llvm::divideFloorSigned(Scaled.High, Factor * Sign));
  }
  return Allowed;
}

Search::Outcome Search::chooseCounters(size_t Next) {
  if (Next == Counters.size())
    return judge();
  Trips.resize(Next);
  Range Allowed = rangeOfCounter(Next);
  if (Allowed.empty())
    return Fine; // The loop does not run.
  int64_t Last = Allowed.High == Range::Max ? Allowed.Low : Allowed.High;
  Outcome Best = Excluded;
  for (int64_t Count : {Last, std::max(Allowed.Low, Last - 1), Allowed.Low}) {
    Trips.resize(Next);
    Trips.push_back(Count);
    if ((Best = std::max(Best, chooseCounters(Next + 1))) == Broken || Last == Allowed.Low)
      break;
  }
  return Best;
}

Search::Outcome Search::judge() {
  if (!llvm::all_of(Evaluable, [&](const Guard &Each) { return passes(Each); }))
    return Excluded;
  unsigned Violations = 0;
  llvm::SmallVector<int64_t, 3> Values(Terms.size());
  for (unsigned Sample = 0; Sample < (Inputs.empty() ? 1 : std::size(Samples)); ++Sample) {
    if (!llvm::all_of(OnInputs, [&](const Guard &Each) { return passes(Each, Sample); }))
      continue;
    for (auto [Each, Value] : llvm::zip(Terms, Values)) {
      std::optional<int64_t> Known = valueOf(Each, Sample);
      if (!Known)
        return Fine;
      Value = *Known;
    }
    if (!Breaks(Values))
      return Fine;
    ++Violations;
  }
  if (Violations < (Inputs.empty() ? 1U : 3U))
    return Fine;
  Found = {Size, Rank, Comm};
  for (Term Each : Terms)
    Found.Values.push_back(valueOf(Each));
  return Broken;
}

Search::Outcome Search::attempt(int64_t Processes) {
  Size = Processes;
  llvm::SmallSetVector<int64_t, 16> Ranks;
  for (int64_t Low = 0; Low < 4; ++Low)
    Ranks.insert(Low);
  for (int64_t Each : {Size - 1, Size - 2, Size - 3, Size / 2, Size / 2 - 1})
    Ranks.insert(Each);
  Ranks.insert(NamedRanks.begin(), NamedRanks.end());
  Outcome Best = Excluded;
  for (int64_t Each : Ranks) {
    Rank = Each;
    if (Rank >= 0 && Rank < Size && (Best = std::max(Best, chooseCounters(0))) == Broken)
      break;
  }
  return Best;
}

/// Bisects between a count that lacks a property and a larger one that has it.
int64_t firstChange(int64_t Below, int64_t Above, llvm::function_ref<bool(int64_t)> Has) {
  while (Above - Below > 1) {
    int64_t Middle = Below + (Above - Below) / 2;
    (Has(Middle) ? Above : Below) = Middle;
  }
  return Above;
}

bool always(llvm::ArrayRef<int64_t>) { return true; }

} // namespace

void CountFilter::noteAbort(const Guards &Path) {
  constexpr size_t MaxRefusals = 16;
  if (Path.all().empty() || (Path.all().back().Of->From & (Opaque | Counted)) ||
      Refusals.size() == MaxRefusals ||
      llvm::none_of(Path.all(), [](const Guard &Each) { return Each.Of->From == Sized; }))
    return;
  Refusals.push_back(Path);
  Allowed.clear();
}

bool CountFilter::allows(int64_t Count) const {
  auto [Entry, IsNew] = Allowed.try_emplace(Count);
  if (IsNew)
    Entry->second = Wanted.contains(Count) && llvm::none_of(Refusals, [&](const Guards &Each) {
                      return Search(Each, {}, always).attempt(Count) == Search::Broken;
                    });
  return Entry->second;
}

llvm::SmallVector<int64_t> CountFilter::candidates(const Guards &Path) const {
  llvm::SmallVector<int64_t> Counts = countsNamedBy(Path);
  for (const Guards &Each : Refusals)
    Counts.append(countsNamedBy(Each));
  for (int64_t Count = 1; Count <= EveryCountUpTo; ++Count)
    Counts.push_back(Count);
  for (int64_t Count = 32; Count <= ProcessCounts::Limit; Count *= 2)
    Counts.push_back(Count);
  for (int64_t &Count : Counts)
    Count = Wanted.firstFrom(Count).value_or(Wanted.largest());
  llvm::sort(Counts);
  Counts.erase(llvm::unique(Counts), Counts.end());
  llvm::erase_if(Counts, [&](int64_t Count) { return !allows(Count); });
  return Counts;
}

llvm::SmallVector<int64_t> countsNamedBy(const Guards &Path) {
  llvm::SmallSetVector<int64_t, 16> Named;
  auto Add = [&](Range Tested) {
    for (int64_t End : {Tested.Low, Tested.High})
      if (End > -ProcessCounts::Limit && End < ProcessCounts::Limit &&
          Named.size() < MaxNamedCounts)
        for (int64_t Near : {0, 1, 2})
          Named.insert(std::abs(End) + Near);
  };
  for (const Guard &Each : Path.all()) {
    if (!(Each.Of->From & (Ranked | Sized)))
      continue;
    Add(Each.Tested);
    forEachAtom({0, Each.Of}, [&](const Atom &One) {
      if (!One.isSymbol())
        Add(One.Is == Atom::Within ? One.Tested : Range{One.Left.Constant, One.Right.Constant});
    });
  }
  return {Named.begin(), Named.end()};
}

std::optional<Witness> findWitness(const Guards &Path, const CountFilter &Counts,
                                   llvm::ArrayRef<Term> Terms, Violation Breaks) {
  Search Trials(Path, Terms, Breaks);
  if (Trials.isBlocked())
    return std::nullopt;
  llvm::SmallVector<int64_t> Candidates = Counts.candidates(Path);
  int64_t Below = 0;
  bool SomeFine = false;
  for (auto [Position, Count] : llvm::enumerate(Candidates)) {
    if (Search::Outcome Result = Trials.attempt(Count); Result != Search::Broken) {
      SomeFine |= Result == Search::Fine;
      Below = Count;
      continue;
    }
    Trials.attempt(firstChange(Below, Count, [&](int64_t Middle) {
      return Counts.allows(Middle) && Trials.attempt(Middle) == Search::Broken;
    }));
    Witness Smallest = Trials.witness();
    for (int64_t Bad = Count; int64_t Larger : llvm::drop_begin(Candidates, Position + 1)) {
      Search::Outcome Result = Trials.attempt(Larger);
      if (Larger <= EveryCountUpTo)
        Smallest.FailsAt[Larger] = Result == Search::Broken;
      Smallest.FineFromThere &= !Smallest.NextGood || Result != Search::Broken;
      Smallest.FailsUntilThere &= Smallest.NextGood || Result != Search::Excluded;
      if (!Smallest.NextGood && Result == Search::Fine)
        Smallest.NextGood = firstChange(Bad, Larger, [&](int64_t Middle) {
          return Counts.allows(Middle) && Trials.attempt(Middle) == Search::Fine;
        });
      Bad = Larger;
    }
    Smallest.AndAbove = !Smallest.NextGood && Candidates.back() > Smallest.Processes;
    Smallest.DependsOnCount = SomeFine || Smallest.NextGood;
    return Smallest;
  }
  return std::nullopt;
}

bool isReachable(const Guards &Path, const CountFilter &Counts) {
  Search Trials(Path, {}, always);
  return llvm::any_of(Counts.candidates(Path),
                      [&](int64_t Count) { return Trials.attempt(Count) == Search::Broken; });
}

} // namespace mpilint
