#include "checks/replay/Hangs.h"
#include "checks/replay/World.h"

namespace mpilint {

static constexpr size_t RanksNamed = budget::FewRanks; ///< Of a cycle.

const Operation *blockerOf(const World &Run, int Rank) {
  if (Run[Rank].isOver())
    return nullptr;
  const Operation *Found = nullptr;
  for (unsigned Id : Run[Rank].Awaits)
    if (Run.Operations.isPending(Id) && (!Found || Found->Is == Operation::Send))
      Found = Run.Operations.find(Id);
  return Found;
}

Members awaitedBy(const World &Run, const Operation &Waiting) {
  if (Waiting.Is != Operation::Collective && Waiting.Peer != AnyProcess)
    return {Waiting.Peer};
  Members Missing;
  for (int Member : *Waiting.Comm.Group)
    if (Member != Waiting.Process &&
        (Waiting.Is != Operation::Collective ||
         Run.Meetings.begun(Member, Waiting.Comm.Name) <= Waiting.Sequence))
      Missing.push_back(Member);
  return Missing;
}

Stand standOf(const World &Run, const Operation &Of) {
  Members Awaited = awaitedBy(Run, Of);
  const MpiCall *Start = Run.Requests.lastStart(*Of.Call);
  return {.Rank = Of.Process,
          .Call = Of.Call,
          .Posted = Of.Call,
          .Loc = (Start && Of.Is == Operation::Collective ? Start : Of.Call)->loc(),
          .WaitsFor = Awaited.empty() || (Of.Is != Operation::Collective && Of.Peer == AnyProcess)
                          ? std::nullopt
                          : std::optional(Awaited.front()),
          .IsSending = Of.Is == Operation::Send,
          .Data = Of.Data};
}

Stand standOf(const World &Run, int Rank) {
  const Process &Each = Run[Rank];
  const Operation *Waiting = blockerOf(Run, Rank);
  Stand Where = Waiting ? standOf(Run, *Waiting) : Stand{.Rank = Rank};
  if (Each.Is == Process::Finished) {
    NodeRef Left = Each.S.LeftAt ? Each.S.LeftAt->Node : nullptr;
    Where.Loc = ir::isA(Left, ir::Node::Return) ? Left->begin() : Run.Flow.Entry->Body->end();
  } else {
    Where.Call = Each.Call;
    Where.Loc = Each.Call->loc();
  }
  return Where;
}

/// A rank that waits for one that has finished is the cause; those behind it only follow.
static std::optional<Fault> findLeftWaiting(const World &Run) {
  auto IsOver = [&](int Rank) { return Run[Rank].isOver(); };
  for (bool WantsCollective : {false, true})
    for (int Rank = 0; Rank < Run.size(); ++Rank) {
      const Operation *Waiting = blockerOf(Run, Rank);
      if (!Waiting || (Waiting->Is == Operation::Collective) != WantsCollective)
        continue;
      Members Awaited = awaitedBy(Run, *Waiting);
      auto Over = llvm::find_if(Awaited, IsOver);
      if (WantsCollective && Over != Awaited.end())
        return Fault{.Is = Fault::CollectiveSkipped,
                     .Here = standOf(Run, *Waiting),
                     .There = standOf(Run, *Over)};
      if (!WantsCollective && llvm::all_of(Awaited, IsOver))
        return Fault{.Is = Waiting->Is == Operation::Send ? Fault::NeverReceived : Fault::NoPartner,
                     .Here = standOf(Run, Rank),
                     .There = Awaited.empty() ? Stand{} : standOf(Run, Awaited.front())};
    }
  return std::nullopt;
}

static std::optional<Fault> findCycle(const World &Run) {
  Members Chain;
  int Next = 0;
  while (Next < Run.size() && !blockerOf(Run, Next))
    ++Next;
  while (Next < Run.size() && blockerOf(Run, Next) && !llvm::is_contained(Chain, Next)) {
    Chain.push_back(Next);
    Members Awaited = awaitedBy(Run, *blockerOf(Run, Next));
    auto Stuck = llvm::find_if(Awaited, [&](int Each) { return blockerOf(Run, Each); });
    Next = Stuck == Awaited.end() ? Run.size() : *Stuck;
  }
  Chain.erase(Chain.begin(), llvm::find(Chain, Next));
  if (Chain.empty())
    return std::nullopt;
  auto IsCollective = [&](int Each) { return blockerOf(Run, Each)->Is == Operation::Collective; };
  bool OnlyCollectives = llvm::all_of(Chain, IsCollective);
  std::rotate(Chain.begin(),
              OnlyCollectives ? Chain.begin() : llvm::find_if_not(Chain, IsCollective),
              Chain.end());
  Fault Found{.Is = OnlyCollectives ? Fault::CollectiveDiffers : Fault::Cycle,
              .Here = standOf(Run, Chain[0])};
  if (Chain.size() > 1)
    Found.There = standOf(Run, Chain[1]);
  Chain.resize(std::min(Chain.size(), RanksNamed));
  for (int Each : llvm::drop_begin(Chain, std::min<size_t>(Chain.size(), 2)))
    Found.Others.push_back(standOf(Run, Each));
  return Found;
}

std::optional<Fault> explainHang(const World &Run) {
  std::optional<Fault> Found = findLeftWaiting(Run);
  return Found ? Found : findCycle(Run);
}

} // namespace mpilint
