#include "checks/replay/History.h"
#include "checks/ir/Budgets.h"

namespace mpilint {

static constexpr unsigned TimelineSteps = 6;

static std::string labelOf(const MpiCall &Call) {
  std::string Label = Call.Proc->Name;
  for (auto [Plays, Word] : {std::pair(Role::Dest, " to "),
                             {Role::Source, " from "},
                             {Role::Target, " on "},
                             {Role::Root, ", root "}})
    if (std::optional<int64_t> Peer = Call[Plays].plainConstant())
      Label += Word + std::to_string(*Peer);
  return Label;
}

static std::string labelOf(const Stand &Where, const Fault &Found) {
  if (Where.Call)
    return Where.Call->Proc->Name;
  return Found.Is == Fault::Conflict ? "own access" : "ends";
}

/// Marks where each rank of a fault stands, and joins those steps. The first steps are \p Calls.
static void markFault(Timeline &Drawn, llvm::ArrayRef<const Event *> Calls, const Fault &Found) {
  std::vector<Stand> Involved{Found.Here};
  if (Found.There.Loc.isValid())
    Involved.push_back(Found.There);
  llvm::append_range(Involved, Found.Others);
  std::vector<unsigned> Marked;
  for (const Stand &Each : Involved) {
    auto Match = llvm::find_if(llvm::reverse(Calls), [&](const Event *Made) {
      return Made->Process == Each.Rank && Made->Call == Each.Call;
    });
    if (Match == Calls.rend()) {
      Marked.push_back(Drawn.Steps.size());
      Drawn.Steps.push_back({static_cast<unsigned>(Each.Rank), Each.Loc, labelOf(Each, Found)});
    } else {
      Marked.push_back(&*Match - Calls.begin());
    }
    Drawn.Steps[Marked.back()].Faulty = true;
  }
  for (size_t Next = 1; Next < Marked.size(); ++Next)
    Drawn.Arrows.push_back({Marked[Next - 1], Marked[Next], /*Faulty=*/true});
  if (Found.Is == Fault::Cycle && Marked.size() > 1)
    Drawn.Arrows.push_back({Marked.back(), Marked.front(), /*Faulty=*/true});
}

Timeline History::timeline(const Fault &Found) const {
  // A picture of more ranks could not be read.
  if (Found.Processes > budget::FewRanks)
    return {};
  std::vector<const Event *> Calls, Deliveries;
  std::vector<unsigned> Shown(Found.Processes), IsCut(Found.Processes);
  for (const Event *Each = Latest; Each; Each = Each->Earlier)
    if (!Each->Call)
      Deliveries.push_back(Each);
    else if (Shown[Each->Process]++ < TimelineSteps && !Each->Call->Proc->is(Action::Init))
      Calls.push_back(Each);
    else if (!Each->Call->Proc->is(Action::Init))
      IsCut[Each->Process] = true;
  std::reverse(Calls.begin(), Calls.end());
  Timeline Drawn{static_cast<unsigned>(Found.Processes)};
  for (const Event *Each : Calls)
    Drawn.Steps.push_back({.Rank = static_cast<unsigned>(Each->Process),
                           .Loc = Each->Call->loc(),
                           .Label = labelOf(*Each->Call),
                           .FollowsLeftOut = std::exchange(IsCut[Each->Process], false) != 0});
  auto Place = [&](const Event *Each) {
    return static_cast<unsigned>(llvm::find(Calls, Each) - Calls.begin());
  };
  for (const Event *Each : Deliveries)
    if (std::max(Place(Each->Sent), Place(Each->Received)) < Calls.size())
      Drawn.Arrows.push_back({Place(Each->Sent), Place(Each->Received)});
  markFault(Drawn, Calls, Found);
  return Drawn;
}

} // namespace mpilint
