//===- Stepping.cpp - Running one rank until it has to wait ---------------===//
// Code that does not communicate is handed to the evaluator whole, and its
// paths are merged, so a rank is always a single state.
//===----------------------------------------------------------------------===//
#include "checks/replay/World.h"

namespace mpilint {

static constexpr int64_t TripsBeforeSkipping = 4, WorthSkipping = 40;

void World::stepOver(int Rank, unsigned End) {
  State &S = Processes[Rank].S;
  unsigned Begin = S.top().Pc;
  flow().chargeFor(S);
  Inputs = S.Path;
  Evaluator::Frontier Waiting;
  Waiting[Begin].push_back(S);
  flow().explore(Waiting, Begin, End);
  if (flow().exhausted())
    return stop();
  std::erase_if(Waiting, [](const auto &Each) { return Each.second.empty(); });
  if (Waiting.empty())
    return aborted(Rank);
  if (Waiting.size() > 1)
    Doubts |= Messages | Collectives;
  auto Next = Waiting.lower_bound(End);
  S = flow().mergeAll(std::move((Next == Waiting.end() ? Waiting.begin() : Next)->second));
  // The next rank runs the same loops from their start.
  S.Path.dropAbout(Counted);
}

void World::stepCall(int Rank) {
  State &S = Processes[Rank].S;
  const clang::FunctionDecl *Callee =
      flow().calleeOf(S, S.top().Runs->Calls[S.top().current().Imm]);
  bool Communicates = flow().Unit.traitsOf(Callee) & Communicating;
  if (const MpiCall *Call = Communicates ? flow().asMpiCall(S, Callee) : nullptr)
    return begin(Rank, *Call);
  if (const Code *Inner =
          Communicates || S.Frames.size() == 1 ? flow().codeToEnter(S, Callee) : nullptr)
    return flow().enter(S, *Inner);
  flow().chargeFor(S);
  Paths Here{S};
  flow().call(Here);
  if (Here.empty())
    return flow().exhausted() ? stop() : aborted(Rank);
  S = flow().mergeAll(std::move(Here));
  S.Path.dropAbout(Counted);
  ++S.top().Pc;
}

void World::stepLoopBack(int Rank) {
  Process &Self = Processes[Rank];
  Frame &Top = Self.S.top();
  const Loop &Around = Top.Runs->Loops[Top.current().Imm];
  if (Top.Trips.empty() || Top.Trips.back().Loop != Top.current().Imm)
    return stop(GapKind::Goto);
  Top.Pc = Around.Head;
  int64_t Count = ++Top.Trips.back().Count;
  if ((Count != TripsBeforeSkipping && Count != TripsBeforeSkipping - 2) ||
      flow().tripsLeft(Self.S, Around).value_or(0) < WorthSkipping)
    return;
  Key Name = mix(Top.Seed, Around.Head);
  if (Count < TripsBeforeSkipping)
    Self.EarlierTrips[Name] = std::make_shared<State>(Self.S);
  else if (Self.EarlierTrips.contains(Name))
    Self.Is = Process::Parked;
}

/// Whatever has changed over the last two trips is unknown after many more.
void World::skipTrips(Process &Rank, int64_t Count) {
  State &S = Rank.S;
  const Loop &Around = S.top().Runs->Loops[S.top().Trips.back().Loop];
  const State &Earlier = *Rank.EarlierTrips[mix(S.top().Seed, Around.Head)];
  TermPool &Pool = flow().Pool;
  auto Blurred = [&](Value Now, const Value &Before) {
    if (Now.Is == Before.Is && Now.Id == Before.Id && Now.Amount != Before.Amount)
      Now.Amount = Pool.symbol(mix(Now.Amount.key(), Before.Amount.key(), Count), Forgotten);
    return Now;
  };
  for (Reg Each : Around.Assigned) {
    const Value &Now = S.top()[Each];
    S.top().set(Each, Each == Around.Counter
                          ? Value::number(Pool.add(Now.Amount, Count, Around.Step))
                          : Blurred(Now, Earlier.top()[Each]));
  }
  for (const auto &[Id, Before] : Earlier.Blocks)
    if (const Block *Now = S.find(Id); Now && Now != Before.get()) {
      bool Grows = Now->Cells.size() != Before->Cells.size();
      for (const Cell &Each : llvm::to_vector(Now->Cells))
        if (Each.Holds.isNumber())
          flow().store(S, Value::pointer(Id, Each.Offset), Each.Bytes,
                       Blurred(Each.Holds, Before->read(Pool, Each.Offset, Each.Bytes)));
      if (Grows)
        flow().escape(S, Value::pointer(Id), /*MayWrite=*/true);
    }
  S.top().Trips.back().Count += Count;
}

void World::advance(int Rank) {
  Process &Self = Processes[Rank];
  State &S = Self.S;
  Current = Rank;
  S.Path = Inputs;
  while (Self.Is == Process::Running && !Ended) {
    Frame &Top = S.top();
    if (++flow().Steps > flow().StepLimit || S.HasMissedCode)
      return stop();
    if (Top.Pc == Top.Runs->end()) {
      if (S.Frames.size() == 1) {
        Self.Is = Process::Finished;
        break;
      }
      flow().leave(S);
      ++S.top().Pc;
      continue;
    }
    const Instruction &Step = Top.current();
    switch (Step.Does) {
    case Op::Jump:
      Top.jumpTo(Step.Imm);
      break;
    case Op::Aside:
      ++Top.Pc;
      break;
    case Op::Return:
      if (Top.Runs->Function == &flow().Entry)
        S.LeftAt = Step.Node;
      Top.jumpTo(Top.Runs->end());
      break;
    case Op::Branch:
      stepBranch(Rank);
      break;
    case Op::LoopEnter:
      if (const Loop &Around = Top.Runs->Loops[Step.Imm];
          !(Top.Runs->Regions[Around.Region].Involves & Communicating)) {
        stepOver(Rank, Around.Exit);
      } else {
        Top.Trips.push_back({static_cast<unsigned>(Step.Imm), 0});
        ++Top.Pc;
      }
      break;
    case Op::LoopBack:
      stepLoopBack(Rank);
      break;
    case Op::Call:
      stepCall(Rank);
      break;
    default:
      if (!flow().execute(S))
        return aborted(Rank);
      ++S.top().Pc;
    }
  }
  Inputs = S.Path;
}

} // namespace mpilint
