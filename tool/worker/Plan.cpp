//===- Plan.cpp - Which units can share which part of a parse? ------------===//

#include "tool/worker/Plan.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/PointerIntPair.h"

using namespace llvm;

namespace mpilint {
namespace {

class Planner {
public:
  explicit Planner(ArrayRef<Job *> Jobs) : Jobs(Jobs) {}

  /// \p Group has its flags and its first \p Depth leading includes in common.
  void add(ArrayRef<size_t> Group, size_t Depth, size_t Parent) {
    if (Group.size() == 1)
      return addUnit(Group.front(), Parent);
    std::map<LeadingInclude, std::vector<size_t>> ByNext;
    std::vector<size_t> Ended;
    for (const size_t Index : Group)
      (Depth < Jobs[Index]->Leading.size() ? ByNext[Jobs[Index]->Leading[Depth]] : Ended)
          .push_back(Index);
    if (ByNext.size() + Ended.size() > 1)
      Parent = attach({.What = Branch::Kind::Shared,
                       .Parent = Parent,
                       .Job = Group.front(),
                       .Depth = Depth,
                       .Standard = commonTo(Group)});
    for (const std::vector<size_t> &Part : make_second_range(ByNext))
      add(Part, Depth + 1, Parent);
    for (const size_t Index : Ended)
      addUnit(Index, Parent);
  }

  void addUnit(size_t Index, size_t Parent) {
    for (size_t Above = attach({Branch::Kind::Unit, Parent, {}, Index});;
         Above = Tree[Above].Parent) {
      Tree[Above].Size += Jobs[Index]->Size;
      ++Tree[Above].Units;
      if (Above == 0)
        break;
    }
  }

  std::vector<Branch> finish() {
    for (Branch &Each : Tree)
      sort(Each.Children, [&](size_t A, size_t B) {
        return std::tie(Tree[B].Size, A) < std::tie(Tree[A].Size, B);
      });
    return std::move(Tree);
  }

private:
  /// A header that is parsed costs a unit that does not need it very little.
  StandardHeaders commonTo(ArrayRef<size_t> Group) const {
    constexpr size_t UnitsPerUser = 8;
    StandardHeaders Common;
    for (size_t Header = 0; Header < Common.size(); ++Header) {
      const size_t Users =
          count_if(Group, [&](size_t Index) { return Jobs[Index]->Standard[Header]; });
      Common[Header] = Users > 1 && Users * UnitsPerUser >= Group.size();
    }
    return Common;
  }

  size_t attach(Branch New) {
    Tree[New.Parent].Children.push_back(Tree.size());
    Tree.push_back(std::move(New));
    return Tree.size() - 1;
  }

  ArrayRef<Job *> Jobs;
  std::vector<Branch> Tree{1};
};

} // namespace

std::vector<Branch> plan(ArrayRef<Job *> Jobs, bool Share) {
  Planner Result(Jobs);
  MapVector<PointerIntPair<const Command *, 1, bool>, std::vector<size_t>> ByCommand;
  for (const auto &[Index, Unit] : enumerate(Jobs)) {
    if (Share && Unit->Compile->isForClang() && Unit->FailedShares < MaxFailedShares)
      ByCommand[{Unit->Compile, Unit->WorksAhead}].push_back(Index);
    else
      Result.addUnit(Index, 0);
  }
  for (const std::vector<size_t> &Group : make_second_range(ByCommand))
    Result.add(Group, 0, 0);
  return Result.finish();
}

std::vector<std::string> headersAt(const Job &Unit, size_t Depth) {
  std::vector<std::string> Headers;
  for (const LeadingInclude &Include : ArrayRef(Unit.Leading).take_front(Depth)) {
    Headers.resize(Headers.size() - Include.Absorbs);
    Headers.push_back(Include.Name);
  }
  return Headers;
}

void avoid(Job &Unit, const Branch &Failed, const Branch &From, size_t Harmless) {
  ++Unit.FailedShares;
  // Either way a header could not be moved. If the unit objected, it does without that one;
  // if a header did, it is parsed whole, with nothing moved ahead of it.
  const bool UnitObjected = Failed.What == Branch::Kind::Unit;
  std::vector<std::string> Headers = headersAt(Unit, UnitObjected ? From.Depth : Failed.Depth);
  if (UnitObjected && Harmless < Headers.size())
    Headers.resize(Harmless);
  std::vector<LeadingInclude> Leading;
  for (std::string &Name : Headers)
    Leading.push_back({std::move(Name)});
  if (!UnitObjected)
    append_range(Leading, ArrayRef(Unit.Leading).drop_front(Failed.Depth));
  Unit.Leading = std::move(Leading);
}

} // namespace mpilint
