#include "checks/flow/Evaluator.h"

namespace mpilint {

static constexpr unsigned MaxGeneralTrips = 3;
static constexpr int64_t GeneralTrip = -1;

LoopBounds LoopExplorer::boundsOf(const State &S, const Loop &Around) {
  if (!Around.Comparison)
    return {};
  Observer Nobody;
  auto Muted = Flow.watchedBy(Nobody);
  Frontier Waiting;
  Waiting[Around.Head].push_back(S);
  Flow.Walk.explore(Waiting, Around.Head, *Around.Comparison);
  const Paths &Ready = Waiting[*Around.Comparison];
  if (Ready.size() != 1)
    return {};
  const Frame &Top = Ready.front().top();
  const Instruction &Test = Top.current();
  LoopBounds Found{Top[Test.A], Top[Test.B]};
  if (!Found.First.isNumber() || !Found.Limit.isNumber())
    return Found;
  Range Gap = rangeOf(S, Pool.subtract(Found.Limit.Amount, Found.First.Amount));
  if (Gap.Low != Gap.High || std::abs(Gap.Low / 2) > ToTheEnd)
    return Found;
  int64_t Distance = Around.Step > 0 ? Gap.Low : -Gap.Low;
  Distance += Test.computes(Operator::LessOrEqual) || Test.computes(Operator::GreaterOrEqual);
  Found.Trips = std::max<int64_t>(llvm::divideCeilSigned(Distance, std::abs(Around.Step)), 0);
  return Found;
}

std::optional<int64_t> LoopExplorer::announce(const State &S, const Loop &Around) {
  const LoopBounds Found = boundsOf(S, Around);
  if (policy().KnowsRanks && (Found.First.comesFromProcessId() || Found.Limit.comesFromProcessId()))
    watcher().loopBegins({Flow, S}, Found);
  return Found.Trips;
}

Value LoopExplorer::forgotten(const State &S, const Value &Old, Key Name) {
  Marks From = (Old.Amount.marks() & (Ranked | Sized | Supplied | Varies | FileSized | DataOrigins |
                                      Coordinate | Passed)) |
               Forgotten;
  if (Old.Amount.has(Wide) && !IntShape.range().contains(rangeOf(S, Old.Amount).High))
    From |= Wide;
  Term Any = Pool.symbol(mix(Name, Old.Amount.key()), From);
  if (Old.isPointer())
    return Value::pointer(Old.Id, Any);
  return Old.handleId() ? Old : Value::number(Any);
}

void LoopExplorer::forgetAssigned(State &S, const Loop &Around) {
  Key Name = S.top().instance();
  for (Reg Each : Around.Assigned)
    if (Each != Around.Counter)
      S.top().set(Each, forgotten(S, S.top()[Each], mix(Name, Each)));
}

Paths LoopExplorer::passThrough(Paths Here, const Loop &Around, Frontier &Exits) {
  Exits[Around.Head] = std::move(Here);
  Flow.Walk.explore(Exits, Around.Head, Around.Exit - 1);
  auto Back = Exits.extract(Around.Exit - 1);
  if (!Back)
    return {};
  Flow.Joins.settle(Back.mapped());
  for (State &S : Back.mapped()) {
    S.top().Pc = Around.Head;
    int64_t &Count = S.top().Trips.back().Count;
    Count += Count >= 0;
  }
  return std::move(Back.mapped());
}

/// Whether a trip has changed something that it took as known.
bool LoopExplorer::assumedTooMuch(const State &Head, const State &Last, const Loop &Around) {
  for (Reg Each : Around.Assigned)
    if (const Value &Old = Head.top()[Each]; Old.isPointer() && Old.Id != Last.top()[Each].Id)
      return true;
  bool Matters = Head.top().Runs->Regions[Around.Region].Involves & UsesMpi;
  bool Changed = Matters && Head.Mpi != Last.Mpi;
  forEachDifference(Head, Last, [&](ObjectId Id, const Block *Before, const Block *After) {
    if (Changed || !After || (!Before && object(Id).Is > Object::Global))
      return;
    for (const Cell &Each : Before ? llvm::ArrayRef(Before->Cells) : llvm::ArrayRef<Cell>())
      Changed =
          Changed || ((Matters || !Each.isRun()) && !Each.Holds.handleId() &&
                      !Each.Holds.Amount.has(Forgotten) && !llvm::is_contained(After->Cells, Each));
    for (const Cell &Each : After->Cells)
      if (Matters && !Each.isRun() && !Changed)
        Changed = Before ? llvm::is_contained({Value::Unset, Value::Zeros},
                                              Before->read(Pool, Each.Offset, Each.Bytes).Is)
                         : Each.Offset.isConstant() && Each.Holds.isNumber();
  });
  return Changed;
}

void LoopExplorer::summarize(State Head, const Loop &Around, Frontier &Exits) {
  Head.top().Trips.back().Count = GeneralTrip;
  Key Name = Head.top().instance();
  const Frame Entering = Head.top();
  forgetAssigned(Head, Around);
  if (Around.Counter != NoReg) {
    const Value &Start = Entering[Around.Counter];
    Head.top().set(Around.Counter,
                   Start.isNumber()
                       ? Value::number(Pool.add(Start.Amount, Pool.counter(Name), Around.Step))
                       : forgotten(Head, Start, Name));
  }
  Frontier Left;
  for (unsigned Attempt = 1;; ++Attempt) {
    size_t Checkpoint = watcher().checkpoint();
    Left.clear();
    Paths Back = passThrough({Head}, Around, Left);
    if (Back.empty() || (Back.front().IsAside && !Head.IsAside))
      break;
    State Last = Flow.Joins.mergeAll(std::move(Back)), Next = Head;
    bool Matters = Head.top().Runs->Regions[Around.Region].Involves & UsesMpi;
    bool Again = Attempt < (Matters ? MaxGeneralTrips : 2) &&
                 (!Flow.Work.inHurry() || (Matters && Attempt == 1 && Head.Frames.size() <= 2 &&
                                           Head.top().Trips.size() == 1)) &&
                 assumedTooMuch(Head, Last, Around);
    Frame Trip = Last.top();
    for (Reg Each : Around.Assigned)
      if (Trip[Each].isNumber() || (Trip[Each].isPointer() && Trip[Each].Id == Head.top()[Each].Id))
        Last.top().set(Each, Head.top()[Each].isPointer() == Trip[Each].isPointer()
                                 ? Head.top()[Each]
                                 : Trip[Each]);
    Flow.Joins.widen(Next, Last);
    if (Again) {
      watcher().rollBack(Checkpoint);
      // The handles of the trip before are what the general trip has to be judged against.
      for (const auto &[Id, Contents] : Head.Blocks)
        for (const Cell &Each : Contents->Cells)
          if (Each.Holds.handleId())
            Flow.Writes.write(Next, Id, Each);
      llvm::erase_if(Next.Handles,
                     [&](const HandleState &Each) { return Head.findHandle(Each.Id); });
      for (HandleState &Each : Next.Handles)
        Each.Is = HandleState::Unknown;
      Next.Handles.append(Head.Handles);
      Next.Loans = Head.Loans;
      Head = std::move(Next);
      Head.top().Trips.back().Count -= 1;
      continue;
    }
    // What the loop leaves in a register depends on all that went into it.
    for (Reg Each : Around.Assigned) {
      const Value &General = Head.top()[Each];
      if (Each == Around.Counter || !General.isNumber() || !Trip[Each].isNumber())
        continue;
      Term Change = Pool.subtract(Trip[Each].Amount, General.Amount);
      bool Accumulates = !mentions(Change, General.Amount.atom());
      Range Bounds;
      if (Range By = rangeOf(Last, Change), From = rangeOf(Head, Entering[Each].Amount);
          Accumulates && Entering[Each].isNumber())
        Bounds = {By.Low >= 0 ? From.Low : Range::Min, By.High <= 0 ? From.High : Range::Max};
      Marks From = (Trip[Each].Amount.marks() | General.Amount.marks() |
                    (Last.Path.difference(Head.Path) & (Sized | Ranked))) &
                   ~Counted;
      if (Accumulates && Change.has(Opaque) && Bounds.High == Range::Max)
        From |= Wide;
      Next.top().set(Each, Value::number(Pool.symbol(mix(Name, Trip[Each].Amount.key(),
                                                         Last.Path.differenceKey(Head.Path)),
                                                     From, Bounds)));
    }
    // The loop's own test is what normally ends it, after any number of trips.
    Observer Nobody;
    auto Muted = Flow.watchedBy(Nobody);
    Frontier Tested;
    Tested[Around.Head].push_back(std::move(Next));
    Flow.Walk.explore(Tested, Around.Head, Around.Body);
    llvm::append_range(Left[Around.Exit], std::move(Tested[Around.Exit]));
    break;
  }
  for (auto &[Target, Leaving] : Left)
    std::move(Leaving.begin(), Leaving.end(), std::back_inserter(Exits[Target]));
}

void LoopExplorer::exploreLoop(Paths Here, Frontier &Waiting) {
  const LinkedCode &Runs = *Here.front().top().Runs;
  auto Index = static_cast<unsigned>(Here.front().top().current().Imm);
  const Loop &Around = Runs.Loops[Index];
  bool Matters =
      (Runs.Regions[Around.Region].Involves & (UsesMpi | Allocates)) || !Here.front().Loans.empty();
  std::vector<Guards> Entering;
  for (State &S : Here) {
    Entering.push_back(S.Path);
    S.top().Pc = Around.Head;
    S.top().Trips.push_back({Index, 0});
  }
  int64_t Most = Flow.Work.inHurry() ? 1 : policy().ExactTrips;
  int64_t Limit = std::clamp<int64_t>(4 * Most / UnrolledTrips, 1, Most);
  std::optional<int64_t> Trips = Limit > 1 ? announce(Here.front(), Around) : std::nullopt;
  bool IsShort = Trips && *Trips <= Limit;
  int64_t Exact = Around.Comparison ? Matters : Limit;
  if (IsShort)
    Exact = *Trips + 1;
  Frontier Exits;
  {
    int64_t Repeats = IsShort ? Exact : std::clamp<int64_t>(Exact, 1, 2);
    llvm::SaveAndRestore Nested(UnrolledTrips, UnrolledTrips * Repeats);
    // Without a known count, exact trips go on only while the loop's conditions are decided.
    for (int64_t Trip = 0;
         Trip < Exact && !Here.empty() && (IsShort || Exits.empty()) && !Flow.Work.exhausted();
         ++Trip)
      Here = passThrough(std::move(Here), Around, Exits);
  }
  bool IsSummarized = !Here.empty();
  if (IsSummarized && policy().CoversAllCode &&
      (Runs.Regions[Around.Region].Involves & (Messages | Collectives)))
    if (NodeRef Written = Runs.Regions[Around.Region].Node)
      Flow.Covered.noteGap(GapKind::LoopTrips, Written->begin());
  for (State &S : Here)
    summarize(std::move(S), Around, Exits);
  // How often a loop ran is no reason to keep paths apart: later loops repeat its bound in
  // ways that we may not recognise.
  if (auto Done = Exits.find(Around.Exit); IsSummarized && Done != Exits.end()) {
    std::vector<Paths> ByOrigin(Entering.size());
    for (State &S : Done->second) {
      auto Origin = llvm::min_element(Entering, [&](const Guards &A, const Guards &B) {
        return A.countNotIn(S.Path) < B.countNotIn(S.Path);
      });
      ByOrigin[Origin - Entering.begin()].push_back(std::move(S));
    }
    Done->second.clear();
    for (Paths &Group : ByOrigin)
      if (!Group.empty())
        Done->second.push_back(Flow.Joins.mergeAll(std::move(Group)));
  }
  for (auto &[Target, Leaving] : Exits)
    std::move(Leaving.begin(), Leaving.end(), std::back_inserter(Waiting[Target]));
}

} // namespace mpilint
