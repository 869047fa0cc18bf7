#include "checks/replay/LongLoops.h"
#include "checks/replay/World.h"

namespace mpilint {

static constexpr int64_t TripsBeforeSkipping = 4, WorthSkipping = 40;
/// Trips are compared and skipped in pairs, so that what alternates keeps its phase.
static constexpr int64_t Period = 2;

static const Loop &innermostLoop(const State &S) {
  assert(!S.top().Trips.empty() && "the rank is in no loop");
  return S.top().Runs->Loops[S.top().Trips.back().Loop];
}

static Key nameOfLoop(const State &S) { return mix(S.top().Seed, innermostLoop(S).Head); }

/// Whether the current result is only tested, or compared with zero. Otherwise something happens
/// between the multiples too.
static bool isTestedForZero(const Frame &Top) {
  const Instruction &Next = Top.Runs->Body[Top.Pc + 1];
  return Next.Does == Op::Branch ||
         (Next.Does == Op::Constant && Top.Runs->Constants[Next.Imm].Amount == 0) ||
         (Next.Does == Op::Convert && Next.Type.Is == Shape::Bool);
}

void LongLoops::noteRemainder(const State &S) {
  const Instruction &Step = S.top().current();
  const std::optional<int64_t> Dividend = S.top()[Step.A].constant(),
                               Divisor = S.top()[Step.B].constant();
  const Frame &Top = S.top();
  // An index into a ring of buffers or ranks does not decide whether anything happens.
  const bool IsTested =
      Step.Use == ResultUse::Tested || Top.Runs->Body[Top.Pc + 1].Does == Op::Convert ||
      (Top.Pc + 2 < Top.Runs->end() && isComparison(Top.Runs->Body[Top.Pc + 2].Computes));
  if (!Dividend || Divisor <= Period || !IsTested)
    return;
  for (const Frame &Each : S.Frames)
    for (const Frame::Trip &Trip : Each.Trips)
      if (const Loop &Around = Each.Runs->Loops[Trip.Loop];
          Around.Counter != NoReg && Around.Step == 1 && Trip.Count == 1 &&
          std::abs(Each[Around.Counter].constant().value_or(Range::Max / 2) - *Dividend) <= 1)
        if (int64_t &Length = Periods.try_emplace(mix(Each.Seed, Around.Head), Periodic{*Divisor})
                                  .first->second.Length;
            Length != Divisor || !isTestedForZero(S.top()))
          Length = 0;
}

bool LongLoops::hasPeriod(const State &S) const {
  return Periods.lookup(nameOfLoop(S)).Length != 0;
}

/// Nothing unless it is worth the loss of what the loop changes.
std::optional<int64_t> LongLoops::tripsToSkip(World &Run, const State &S) const {
  const Loop &Around = innermostLoop(S);
  if (Periods.contains(nameOfLoop(S)) && !hasPeriod(S))
    return std::nullopt;
  const std::optional<int64_t> Left = Run.Flow.Loops.tripsLeft(S, Around);
  if (const Periodic Known = Periods.lookup(nameOfLoop(S)); Known.Length && !Known.Skipped) {
    const int64_t Distance =
        Known.Length - Period - S.top()[Around.Counter].constant().value_or(Known.Length);
    if (Distance >= TripsBeforeSkipping &&
        Left.value_or(Range::Max) > std::max(Distance + TripsBeforeSkipping, WorthSkipping))
      return Distance / Period * Period;
  }
  return Left >= WorthSkipping ? std::optional((*Left - Period) / Period * Period) : std::nullopt;
}

void LongLoops::noteTrip(World &Run, int Rank) {
  const State &S = Run[Rank].S;
  const int64_t Skipped = Periods.lookup(nameOfLoop(S)).Skipped;
  int64_t Count = S.top().Trips.back().Count;
  // Once at its period, the loop is like a new one.
  if (Skipped && Count > Skipped + TripsBeforeSkipping)
    Count -= Skipped + TripsBeforeSkipping;
  if ((Count != TripsBeforeSkipping && Count != TripsBeforeSkipping - Period) ||
      !tripsToSkip(Run, S))
    return;
  if (Count < TripsBeforeSkipping)
    EarlierTrips[{Rank, nameOfLoop(S)}] = std::make_shared<State>(S);
  else if (EarlierTrips.contains({Rank, nameOfLoop(S)}))
    Run[Rank].Is = Process::Parked;
}

/// Whatever has changed over the last two trips is unknown after many more.
void LongLoops::skipTrips(World &Run, int Rank, int64_t Count) {
  Evaluator &Flow = Run.Flow;
  TermPool &Pool = Flow.Pool;
  State &S = Run[Rank].S;
  const Loop &Around = innermostLoop(S);
  const State &Earlier = *EarlierTrips.at({Rank, nameOfLoop(S)});
  Run.Trace.step(Rank, S, "skips " + llvm::Twine(Count) + " trips of the loop");
  auto Afterwards = [&](Value Now, const Value &Before) {
    if (Now.Is == Before.Is && Now.Id == Before.Id && Now.Amount != Before.Amount)
      Now.Amount = Pool.symbol(mix(Now.Amount.key(), Before.Amount.key(), Count), Forgotten);
    return Now;
  };
  for (Reg Each : Around.Assigned) {
    const Value &Now = S.top()[Each];
    S.top().set(Each, Each == Around.Counter
                          ? Value::number(Pool.add(Now.Amount, Count, Around.Step))
                          : Afterwards(Now, Earlier.top()[Each]));
  }
  for (const auto &[Id, Before] : Earlier.Blocks)
    if (const Block *Now = S.find(Id); Now && Now != Before.get()) {
      bool Grows = Now->Cells.size() != Before->Cells.size();
      for (const Cell &Each : llvm::to_vector(Now->Cells))
        if (Each.Holds.isNumber())
          Flow.Writes.store(S, Value::pointer(Id, Each.Offset), Each.Bytes,
                            Afterwards(Each.Holds, Before->read(Pool, Each.Offset, Each.Bytes)));
      if (Grows)
        Flow.Outside.escape(S, Value::pointer(Id), /*MayWrite=*/true);
    }
  // A loop that finishes earlier requests one by one would have got to the others.
  const auto IsActive = [](const HandleState &Each) { return Each.Is == HandleState::Active; };
  if (llvm::count_if(S.Handles, IsActive) < llvm::count_if(Earlier.Handles, IsActive))
    for (HandleState &Each : llvm::make_filter_range(S.Handles, IsActive))
      Flow.Owners.giveUp(S, Each);
  S.top().Trips.back().Count += Count;
}

bool LongLoops::releaseParked(World &Run) {
  std::optional<int64_t> Common;
  bool Any = false;
  bool CanSkip = llvm::all_of(Run.Operations.all(), [&](const Operation &Each) {
    return Each.Matched || Run[Each.Process].isOver();
  });
  for (const Process &Each : Run.processes()) {
    if (Each.Is != Process::Parked) {
      CanSkip &= Each.isOver();
      continue;
    }
    std::optional<int64_t> Left = tripsToSkip(Run, Each.S);
    CanSkip &= Left && (!Any || Left == Common);
    Common = Left;
    Any = true;
  }
  for (int Rank = 0; Rank < Run.size(); ++Rank)
    if (Run[Rank].Is == Process::Parked) {
      Run[Rank].Is = Process::Running;
      if (!CanSkip)
        continue;
      skipTrips(Run, Rank, *Common);
      if (auto Known = Periods.find(nameOfLoop(Run[Rank].S)); Known != Periods.end())
        Known->second.Skipped = *Common;
    }
  return Any;
}

} // namespace mpilint
