#include "checks/analysis/Verdict.h"
#include "checks/rules/support/Wording.h"

#include "llvm/ADT/StringExtras.h"

namespace mpilint {
namespace {

struct CountRange {
  int64_t First = 0, Last = 0;
  bool AndAbove = false;

  std::vector<std::string> items() const {
    if (AndAbove)
      return {say("{0} or more", First)};
    if (Last == First + 1)
      return {llvm::itostr(First), llvm::itostr(Last)};
    return {First == Last ? llvm::itostr(First) : say("{0} to {1}", First, Last)};
  }
};

/// The counts that have each outcome, in the order of their smallest.
class Outcomes {
public:
  void add(const std::string &Outcome, int64_t Count, bool AndAbove) {
    auto Known = llvm::find_if(All, [&](const auto &Each) { return Each.first == Outcome; });
    std::vector<CountRange> &Ranges =
        Known == All.end() ? All.emplace_back(Outcome, std::vector<CountRange>()).second
                           : Known->second;
    if (Ranges.empty() || Ranges.back().Last + 1 != Count)
      Ranges.push_back({Count});
    Ranges.back().Last = Count;
    Ranges.back().AndAbove = AndAbove;
  }
  bool differ() const { return All.size() > 1; }

  std::string text() const {
    std::vector<std::string> Clauses;
    bool HasLists = false;
    for (const auto &[Outcome, Ranges] : All) {
      std::vector<std::string> Items;
      for (const CountRange &Each : Ranges)
        llvm::append_range(Items, Each.items());
      std::string Counts = llvm::join(llvm::drop_end(Items), ", ");
      Counts += (Counts.empty() ? "" : " and ") + Items.back();
      if (Clauses.empty())
        Counts += Counts == "1" ? " process" : " processes";
      Clauses.push_back(say("{0} with {1}", Outcome, Counts));
      HasLists |= Items.size() > 2;
    }
    return llvm::join(Clauses, HasLists ? "; " : ", ");
  }

private:
  std::vector<std::pair<std::string, std::vector<CountRange>>> All;
};

std::string describe(const Strikes &Fault) {
  static constexpr llvm::StringLiteral Words[] = {"aborts",          "overruns an array",
                                                  "hangs",           "goes wrong",
                                                  "leaves work out", "relies on buffering"};
  return (Words[static_cast<size_t>(Fault.Does)] +
          (Fault.NeedsCertainInput ? " for some inputs" : ""))
      .str();
}

} // namespace

void Verdict::noteReport(const Report &Made) {
  if (dependsOnCount(Made))
    Faults.emplace_back(Made.Loc, Made.When);
}

void Verdict::announce(llvm::MutableArrayRef<Report> Standing, Location Main,
                       const ProcessCounts &Wanted, const ProcessCounts &Accepted) const {
  llvm::DenseSet<Location> AtAnyCount;
  for (const Report &Each : Standing)
    if (!Each.When && !Each.IsPedantic)
      AtAnyCount.insert(Each.Loc);
  std::vector<Strikes> Worst;
  for (const auto &[At, Fault] : Faults)
    if (!AtAnyCount.contains(At))
      Worst.push_back(Fault);
  llvm::sort(Worst, [](const Strikes &A, const Strikes &B) {
    return std::tuple(A.NeedsCertainInput, A.Does, !A.AndAbove, A.Least) <
           std::tuple(B.NeedsCertainInput, B.Does, !B.AndAbove, B.Least);
  });

  Outcomes Fares;
  for (int Count = 1; Count <= UpTo; ++Count) {
    const auto Fault = llvm::find_if(Worst, [&](const Strikes &Each) { return Each.At[Count]; });
    if (Fault != Worst.end())
      Fares.add(describe(*Fault), Count, Count == UpTo && Fault->AndAbove);
    else if (Wanted.contains(Count) && !Accepted.contains(Count))
      Fares.add("refuses to run", Count, false);
    else if (Completed[Count])
      Fares.add(AtAnyCount.empty() ? "no fault found" : "no further fault found", Count, false);
    else if (Wanted.contains(Count))
      Fares.add("not fully checked", Count, false);
  }
  // A fault that needs more processes is told unless another is likely to come first.
  const bool IsHidden = llvm::any_of(Worst, [](const Strikes &Each) { return Each.At[UpTo]; });
  std::erase_if(Worst, [&](const Strikes &Each) { return IsHidden || Each.Least <= UpTo; });
  if (const auto Next = std::ranges::min_element(Worst, {}, &Strikes::Least); Next != Worst.end())
    Fares.add(describe(*Next), Next->Least, Next->AndAbove);

  Report *First = llvm::find_if(Standing, [&](const Report &Each) {
    return dependsOnCount(Each) && llvm::is_contained(llvm::make_first_range(Faults), Each.Loc);
  });
  if (First != Standing.end() && Fares.differ())
    First->Notes.push_back({.Loc = Main, .Message = "verdict: " + Fares.text(), .IsVerdict = true});
}

} // namespace mpilint
