//===- Diagnosis.cpp - Why does nothing more happen? ----------------------===//
// A hang is first retried with standard sends buffered, which tells one that
// always happens from one that hides, and from a message that nobody receives.
// In a library the other half of a message may be in the caller, so there only
// a cycle is a fault, and only if the function has both halves.
//===----------------------------------------------------------------------===//
#include "checks/replay/World.h"
#include "llvm/ADT/Sequence.h"

namespace mpilint {

static constexpr unsigned TimelineSteps = 6;
static constexpr size_t RanksNamed = budget::FewRanks; ///< Of a cycle.

bool World::isOver(int Rank) const {
  const Process &Each = Processes[Rank];
  return Each.Is == Process::Finished ||
         (Each.Is == Process::Blocked && Each.Call->Proc->is(Action::Finalize));
}

const Operation *World::blocker(int Rank) const {
  const Operation *Found = nullptr;
  for (unsigned Id : isOver(Rank) ? OperationIds() : Processes[Rank].Awaits)
    if (auto Each = Operations.find(Id); Each != Operations.end() && !Each->second.isDone())
      Found = Found && Found->Is != Operation::Send ? Found : &Each->second;
  return Found;
}

Members World::awaitedBy(const Operation &Waiting) const {
  if (Waiting.Is != Operation::Collective && Waiting.Peer != AnyProcess)
    return {Waiting.Peer};
  Members Missing;
  for (int Member : *Waiting.Comm.Group)
    if (Member != Waiting.Process &&
        (Waiting.Is != Operation::Collective ||
         Processes[Member].Collectives.lookup(Waiting.Comm.Name) <= Waiting.Sequence))
      Missing.push_back(Member);
  return Missing;
}

Stand World::standOf(const Operation &Of) const {
  Members Awaited = awaitedBy(Of);
  const MpiCall *Start = Processes[Of.Process].Starts.lookup(Of.Call);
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

Stand World::standOf(int Rank) const {
  const Process &Each = Processes[Rank];
  const Operation *Waiting = blocker(Rank);
  Stand Where = Waiting ? standOf(*Waiting) : Stand{.Rank = Rank};
  const clang::Stmt *Left = Each.S.LeftAt;
  if (Each.Is == Process::Finished) {
    Where.Loc = llvm::isa_and_nonnull<clang::ReturnStmt>(Left)
                    ? Left->getBeginLoc()
                    : flow().Entry.getBody()->getEndLoc();
  } else {
    Where.Call = Each.Call;
    Where.Loc = Each.Call->loc();
  }
  return Where;
}

Timeline World::timeline(const Fault &Found) const {
  // A picture of more ranks could not be read.
  if (size() > budget::FewRanks)
    return {};
  std::vector<const Event *> Calls, Deliveries;
  std::vector<unsigned> Shown(size());
  for (const Event *Each = Latest; Each; Each = Each->Earlier)
    if (!Each->Call)
      Deliveries.push_back(Each);
    else if (Shown[Each->Process]++ < TimelineSteps && !Each->Call->Proc->is(Action::Init))
      Calls.push_back(Each);
  std::reverse(Calls.begin(), Calls.end());
  Timeline Drawn{static_cast<unsigned>(size())};
  for (const Event *Each : Calls) {
    std::string Label = Each->Call->Proc->Name;
    for (auto [Plays, Word] : {std::pair(Role::Dest, " to "),
                               {Role::Source, " from "},
                               {Role::Target, " on "},
                               {Role::Root, ", root "}})
      if (std::optional<int64_t> Peer = (*Each->Call)[Plays].plainConstant())
        Label += Word + std::to_string(*Peer);
    Drawn.Steps.push_back({static_cast<unsigned>(Each->Process), Each->Call->loc(), Label});
  }
  auto Position = [&](const Event *Each) {
    return static_cast<unsigned>(llvm::find(Calls, Each) - Calls.begin());
  };
  for (const Event *Each : Deliveries)
    if (std::max(Position(Each->Sent), Position(Each->Received)) < Calls.size())
      Drawn.Arrows.push_back({Position(Each->Sent), Position(Each->Received)});
  std::vector<Stand> Involved{Found.Here};
  if (Found.There.Loc.isValid())
    Involved.push_back(Found.There);
  llvm::append_range(Involved, Found.Others);
  std::vector<unsigned> Marked;
  for (const Stand &Each : Involved) {
    auto Match = llvm::find_if(llvm::reverse(Calls), [&](const Event *E) {
      return E->Process == Each.Rank && E->Call == Each.Call;
    });
    if (Match == Calls.rend())
      Drawn.Steps.push_back({static_cast<unsigned>(Each.Rank), Each.Loc,
                             Each.Call                     ? Each.Call->Proc->Name
                             : Found.Is == Fault::Conflict ? "own access"
                                                           : "ends"});
    Marked.push_back(Match == Calls.rend() ? Drawn.Steps.size() - 1 : Position(*Match));
    Drawn.Steps[Marked.back()].Faulty = true;
  }
  for (size_t Next = 1; Next < Marked.size(); ++Next)
    Drawn.Arrows.push_back({Marked[Next - 1], Marked[Next], /*Faulty=*/true});
  if (Found.Is == Fault::Cycle && Marked.size() > 1)
    Drawn.Arrows.push_back({Marked.back(), Marked.front(), /*Faulty=*/true});
  return Drawn;
}

std::optional<Fault> World::describe(Fault Found) const {
  bool IsCollective = Found.Is <= Fault::DataDiffers;
  bool IsLocal = Found.Is == Fault::OutsideWindow;
  Key Blind = Processes[Found.Here.Rank].S.UnseenCalls;
  for (auto [Rank, Each] : llvm::enumerate(Processes)) {
    bool WentBlind = Each.S.UnseenCalls != (InStep.empty() ? 0 : InStep[Rank]);
    bool IsInvolved =
        static_cast<int>(Rank) == Found.Here.Rank || static_cast<int>(Rank) == Found.There.Rank;
    if (IsCollective ? IsInvolved && WentBlind && Each.S.UnseenCalls != Blind : Each.S.UnseenCalls && !IsLocal)
      return std::nullopt;
  }
  if (IsCollective && Blind != Processes[Found.There.Rank].S.UnseenCalls &&
      Blind != (InStep.empty() ? 0 : InStep[Found.Here.Rank]))
    return std::nullopt;
  if (IsLocal ? HasGuessed : isDoubtful(IsCollective ? Collectives : Messages))
    return std::nullopt;
  Found.Processes = size();
  Found.Wildcard = Wildcard;
  Found.Divergence = divergence(Found.Here.Rank, Found.There.Rank);
  Found.Ranks = timeline(Found);
  return Found;
}

void World::report(Fault Found) {
  if (Ended)
    return;
  for (const Stand *Each : {&Found.Here, &Found.There})
    if (Each->Call)
      noteMeeting(*Each->Call);
  if (std::optional<Fault> Sure = describe(std::move(Found))) {
    Shared->Faults.push_back(std::move(*Sure));
    WithoutBuffering.reset();
  } else if (llvm::none_of(Processes, [](const Process &Each) { return Each.S.UnseenCalls; })) {
    noteGap(GapKind::UnknownCondition);
  }
  stop();
}

void World::checkLeftovers() {
  for (const Operation &Each : llvm::make_second_range(Operations)) {
    if (Each.Matched || Each.Call->Proc->is(Action::Finalize))
      continue;
    Members Awaited = awaitedBy(Each);
    if (Each.Is == Operation::Collective && !Awaited.empty())
      return report({.Is = Fault::CollectiveSkipped,
                     .Here = standOf(Each),
                     .There = standOf(Awaited.front())});
    if (Each.Is == Operation::Send && Each.Side && flow().isWholeProgram())
      return report(
          {.Is = Fault::NeverReceived, .Here = standOf(Each), .There = standOf(Each.Peer)});
  }
  Shared->SomeRunSucceeds = true;
}

std::optional<Fault> World::explainHang() {
  // A rank that waits for one that has finished is the cause; those behind it only follow.
  for (bool WantsCollective : {false, true})
    for (int Rank = 0; Rank < size(); ++Rank) {
      const Operation *Waiting = blocker(Rank);
      if (!Waiting || (Waiting->Is == Operation::Collective) != WantsCollective)
        continue;
      Members Awaited = awaitedBy(*Waiting);
      auto Over = llvm::find_if(Awaited, [&](int Each) { return isOver(Each); });
      if (WantsCollective && Over != Awaited.end())
        return Fault{
            .Is = Fault::CollectiveSkipped, .Here = standOf(*Waiting), .There = standOf(*Over)};
      if (!WantsCollective && llvm::all_of(Awaited, [&](int Each) { return isOver(Each); }))
        return Fault{.Is = Waiting->Is == Operation::Send ? Fault::NeverReceived : Fault::NoPartner,
                     .Here = standOf(Rank),
                     .There = Awaited.empty() ? Stand{} : standOf(Awaited.front())};
    }
  Members Chain;
  int Next = 0;
  while (Next < size() && !blocker(Next))
    ++Next;
  while (Next < size() && blocker(Next) && !llvm::is_contained(Chain, Next)) {
    Chain.push_back(Next);
    Members Awaited = awaitedBy(*blocker(Next));
    auto Stuck = llvm::find_if(Awaited, [&](int Each) { return blocker(Each); });
    Next = Stuck == Awaited.end() ? size() : *Stuck;
  }
  Chain.erase(Chain.begin(), llvm::find(Chain, Next));
  if (Chain.empty())
    return std::nullopt;
  auto IsCollective = [&](int Each) { return blocker(Each)->Is == Operation::Collective; };
  bool OnlyCollectives = llvm::all_of(Chain, IsCollective);
  std::rotate(Chain.begin(),
              OnlyCollectives ? Chain.begin() : llvm::find_if_not(Chain, IsCollective),
              Chain.end());
  Fault Found{.Is = OnlyCollectives ? Fault::CollectiveDiffers : Fault::Cycle,
              .Here = standOf(Chain[0])};
  if (Chain.size() > 1)
    Found.There = standOf(Chain[1]);
  Chain.resize(std::min(Chain.size(), RanksNamed));
  for (int Each : llvm::drop_begin(Chain, std::min<size_t>(Chain.size(), 2)))
    Found.Others.push_back(standOf(Each));
  return Found;
}

/// Whether a library function lacks the other half of a message that it waits for.
bool World::mayBeCallers(const Fault &Hang) const {
  if (flow().isWholeProgram() || Hang.Is == Fault::CollectiveSkipped ||
      Hang.Is == Fault::CollectiveDiffers)
    return false;
  const Operation *Waiting = blocker(Hang.Here.Rank);
  // On an intercommunicator, a process's own rank names one of the other group.
  if (Hang.Is == Fault::Cycle && Hang.There.Loc.isInvalid() &&
      (*Waiting->Call)[HandleKind::Comm].isNumber())
    return true;
  if (Hang.Is != Fault::Cycle || !Waiting->Call->Proc->isPointToPoint())
    return Hang.Is != Fault::Cycle;
  return Waiting->Is == Operation::Send ? !Shared->Plan.Receives : !Shared->Plan.Sends;
}

void World::diagnose() {
  auto Ranks = llvm::seq(size());
  if (llvm::all_of(Ranks, [&](int Rank) { return isOver(Rank); })) {
    checkLeftovers();
    return stop();
  }
  std::optional<Fault> Hang = explainHang();
  bool Polls = llvm::any_of(Processes, [](const Process &Each) {
    return Each.Is == Process::Blocked && Each.Call->Proc->Test;
  });
  const Operation *Stuck = Hang ? blocker(Hang->Here.Rank) : nullptr;
  const bool IsCallers = Hang && mayBeCallers(*Hang);
  bool Released = false;
  for (Operation &Each : llvm::make_second_range(Operations))
    if (Each.Is == Operation::Send && !Each.isDone() && !Each.Call->Proc->is(Action::Ssend))
      Released = Each.Buffered = true;
  if (Released) {
    if (Hang && Hang->Is == Fault::Cycle && !WithoutBuffering && !Polls && !IsCallers) {
      Hang->HiddenByBuffering = true;
      WithoutBuffering = describe(*Hang);
      if (!flow().isWholeProgram() && Stuck->Is == Operation::Send)
        Unreceived = Stuck->Posted;
    }
    return;
  }
  if (!Hang || Polls)
    return stop(GapKind::UnknownCondition);
  Current = Hang->Here.Rank;
  if (IsCallers)
    return loseMessages(GapKind::OtherHalf);
  if (const Operation *Waiting = blocker(Hang->Here.Rank);
      Waiting && Waiting->Is != Operation::Collective)
    for (const Operation &Each : llvm::make_second_range(Operations))
      if (Each.Is == Operation::Send && !Each.Matched && Each.Peer == Waiting->Process &&
          Each.Side && Waiting->Is != Operation::Send &&
          (Waiting->Peer == AnyProcess || Waiting->Peer == Each.Process))
        Hang->NearMiss = Each.Call;
  report(std::move(*Hang));
}

} // namespace mpilint
