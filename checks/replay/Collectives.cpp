//===- Collectives.cpp - Comparing collectives, and moving their data -----===//
#include "checks/replay/World.h"

namespace mpilint {

static constexpr int64_t MaxReducedElements = 16;

static int rankOf(const Operation &Each) { return static_cast<int>(Each.Comm.Rank.Constant); }

/// Whether the call sends something from the rank \p From to the rank \p To.
static bool flows(const MpiCall &Call, int From, int To) {
  std::optional<int64_t> Root = Call[Role::Root].constant();
  if (Call.Proc->is(Action::Bcast, Action::Scatter))
    return Root == From;
  return Call.Proc->is(Action::Gather) ? Root == To
                                       : Call.Proc->is(Action::Allgather, Action::Alltoall);
}

static bool reduces(const Procedure &Proc) {
  return Proc.is(Action::Reduce, Action::Allreduce, Action::Scan, Action::Exscan,
                 Action::ReduceScatter);
}

bool World::agree(const Operation &A, const Operation &B) {
  const MpiCall &First = *A.Call, &Second = *B.Call;
  auto Fail = [&](Fault::Kind Is, Signature Mine = {}, Signature Theirs = {}) {
    Fault Found{.Is = Is, .Here = standOf(A), .There = standOf(B)};
    Found.Here.Data = Mine;
    Found.There.Data = Theirs;
    report(std::move(Found));
    return false;
  };
  if (First.Proc != Second.Proc)
    return Fail(Fault::CollectiveDiffers);
  for (const Operation *Each : {&A, &B})
    if (std::optional<int64_t> Root = (*Each->Call)[Role::Root].constant();
        Root && (*Root < 0 || *Root >= A.Comm.Size.Constant))
      return stop(GapKind::FailingCall), false;
  if (First[Role::Root].isNumber() && Second[Role::Root].isNumber())
    if (std::optional<int64_t> Gap =
            flow().Pool.subtract(First[Role::Root].Amount, Second[Role::Root].Amount).constant();
        Gap && Gap != 0)
      return Fail(Fault::RootDiffers);
  if (Constant Mine = First[HandleKind::Op].Name, Theirs = Second[HandleKind::Op].Name;
      Mine != Theirs && First[HandleKind::Op].Is == Value::Handle &&
      Second[HandleKind::Op].Is == Value::Handle)
    return Fail(Fault::OperationDiffers);
  if (First.Proc->Transfers.empty())
    return true;
  const Transfer &Out = First.Proc->Transfers.front(), &In = First.Proc->Transfers.back();
  const State &Mine = Processes[A.Process].S, &Theirs = Processes[B.Process].S;
  auto Differ = [](const Signature &X, const Signature &Y) {
    return !llvm::is_contained({Signature::Unknown, Signature::Same}, X.against(Y));
  };
  if (reduces(*First.Proc) || First.Proc->is(Action::Bcast)) {
    Signature X = signatureOf(Mine, First, Out, 0), Y = signatureOf(Theirs, Second, Out, 0);
    return !Differ(X, Y) || Fail(Fault::DataDiffers, X, Y);
  }
  for (bool ASends : {true, false}) {
    const Operation &From = ASends ? A : B, &To = ASends ? B : A;
    if (!flows(First, rankOf(From), rankOf(To)) || (*From.Call)[Out.Buffer].Name == Mpi_IN_PLACE ||
        (*To.Call)[In.Buffer].Name == Mpi_IN_PLACE)
      continue;
    Signature Sent = signatureOf(ASends ? Mine : Theirs, *From.Call, Out, rankOf(To));
    Signature Expected = signatureOf(ASends ? Theirs : Mine, *To.Call, In, rankOf(From));
    if (Differ(Sent, Expected))
      return Fail(Fault::DataDiffers, ASends ? Sent : Expected, ASends ? Expected : Sent);
  }
  return true;
}

void World::moveData(llvm::ArrayRef<Operation *> All) {
  const Procedure &Proc = *All.front()->Call->Proc;
  const Transfer &Out = Proc.Transfers.front(), &In = Proc.Transfers.back();
  // Where one rank's share lies in another's buffer.
  auto Share = [&](const Operation &Of, const Transfer &Side,
                   int Peer) -> std::optional<std::pair<int64_t, Signature>> {
    const State &S = Processes[Of.Process].S;
    Signature Data = signatureOf(S, *Of.Call, Side, Peer);
    if (!Data.bytes() || !Data.Type || !Data.Type->isDense(flow().Pool) ||
        Data.Type->TrueLower != 0)
      return std::nullopt;
    if (Side.Displs == Absent)
      return std::pair(Side.PerProcess ? Peer * std::min(*Data.bytes(), ToTheEnd / size()) : 0,
                       Data);
    std::optional<int64_t> Place =
        flow()
            .element(S, (*Of.Call)[Side.Displs], Peer, flow().pointeeOf(*Of.Call, Side.Displs))
            .constant();
    std::optional<int64_t> Bytes =
        Place ? flow().Pool.multiply(*Place, Side.Types == Absent ? Data.Type->Size : 1).constant()
              : std::nullopt;
    return Bytes ? std::optional(std::pair(*Bytes, Data)) : std::nullopt;
  };
  flow().Steps += std::ssize(All) * std::ssize(All) / 4;
  for (Operation *From : All)
    for (Operation *To : All) {
      if (!flows(*From->Call, rankOf(*From), rankOf(*To)) ||
          (*To->Call)[In.Buffer].Name == Mpi_IN_PLACE)
        continue;
      bool InPlace = (*From->Call)[Out.Buffer].Name == Mpi_IN_PLACE;
      auto Source = InPlace ? Share(*From, In, rankOf(Proc.is(Action::Alltoall) ? *To : *From))
                            : Share(*From, Out, rankOf(*To));
      auto Target = Share(*To, In, rankOf(*From));
      if (Source && Target && Source->second.bytes() == Target->second.bytes())
        To->Results.emplace_back(
            Target->first,
            contentsOf(Processes[From->Process].S,
                       flow().advance((*From->Call)[(InPlace ? In : Out).Buffer], Source->first),
                       Source->second));
    }
}

static std::optional<Term> combine(TermPool &Pool, Constant Op, Term A, Term B) {
  switch (Op) {
  case Mpi_SUM:
    return Pool.add(A, B);
  case Mpi_PROD:
    return Pool.multiply(A, B);
  case Mpi_MAX:
  case Mpi_MIN:
    return A == B ? A : Pool.apply(Op == Mpi_MAX ? Atom::Max : Atom::Min, A, B);
  case Mpi_BOR:
  case Mpi_BAND:
    return Pool.apply(Op == Mpi_BOR ? Atom::Or : Atom::And, A, B);
  case Mpi_LOR:
  case Mpi_LAND:
    return Pool.within(Pool.add(Pool.isTrue(A), Pool.isTrue(B)), {Op == Mpi_LOR ? 1 : 2, 2});
  default:
    return std::nullopt;
  }
}

void World::reduceData(llvm::ArrayRef<Operation *> All) {
  const MpiCall &First = *All.front()->Call;
  const Procedure &Proc = *First.Proc;
  Signature Data = signatureOf(Processes[All.front()->Process].S, First, Proc.Transfers.front(), 0);
  if (!Data.Type || Data.Copies > MaxReducedElements || Proc.is(Action::ReduceScatter) ||
      !llvm::is_contained({TypeClass::Signed, TypeClass::Unsigned}, infoOf(Data.Type->Name).Class))
    return;
  Shape Type{Shape::Int, static_cast<uint8_t>(Data.Type->Size.Constant)};
  for (int64_t Index = 0; Index < Data.Copies; ++Index) {
    std::vector<Term> Running;
    for (const Operation *Each : All) {
      const MpiCall &Call = *Each->Call;
      const State &S = Processes[Each->Process].S;
      Value Given = flow().element(S, Call[Call[0].Name == Mpi_IN_PLACE ? 1 : 0], Index, Type);
      std::optional<Term> Next = Running.empty() ? Given.Amount
                                                 : combine(flow().Pool, First[HandleKind::Op].Name,
                                                           Running.back(), Given.Amount);
      if (!Given.isNumber() || !Next ||
          (Next->isConstant() && !Type.range().contains(Next->Constant)))
        return;
      Running.push_back(*Next);
    }
    for (Operation *Each : All) {
      int Last = Proc.is(Action::Scan)     ? rankOf(*Each)
                 : Proc.is(Action::Exscan) ? rankOf(*Each) - 1
                                           : static_cast<int>(All.size()) - 1;
      if (Last >= 0 && (!Proc.is(Action::Reduce) || First[Role::Root].constant() == rankOf(*Each)))
        Each->Results.emplace_back(Index * Type.Bytes,
                                   Snapshot{{0, Type.Bytes, Value::number(Running[Last])}});
    }
  }
}

void World::joinCollective(unsigned Id) {
  Operation &New = Operations.at(Id);
  llvm::SmallVector<Operation *> All(New.Comm.Group->size());
  for (Operation &Each : llvm::make_second_range(Operations))
    if (Each.Is == Operation::Collective && Each.Comm.Name == New.Comm.Name &&
        Each.Sequence == New.Sequence && rankOf(Each) < std::ssize(All))
      All[rankOf(Each)] = &Each;
  for (Operation *Each : All)
    if (Each && !agree(rankOf(*Each) < rankOf(New) ? *Each : New,
                       rankOf(*Each) < rankOf(New) ? New : *Each))
      return;
  if (llvm::is_contained(All, nullptr))
    return;
  const Procedure &Proc = *New.Call->Proc;
  if (Proc.is(Action::Finalize))
    checkLeftovers();
  Clock Joined(size());
  for (const Operation *Each : All)
    for (auto [Mine, Theirs] : llvm::zip(Joined, Each->Time))
      Mine = std::max(Mine, Theirs);
  for (Operation *Each : All) {
    Each->Matched = true;
    noteMeeting(*Each->Call);
    Each->Time = Joined;
    // Even unknown results are the same everywhere, whichever line each rank called from.
    if (Proc.is(Action::Bcast, Action::Allreduce) && !Proc.Persistent)
      if (ByteRange Bytes =
              flow().bytesOf(Processes[Each->Process].S, *Each->Call, Proc.Transfers.back());
          Bytes.Bytes && Bytes.Bytes->isConstant() && !Bytes.HasGaps)
        Each->Results.emplace_back(
            0, Snapshot{{0, std::min(Bytes.Bytes->Constant, ToTheEnd),
                         unknownBytes(flow().Pool.symbol(mix(New.Comm.Name, New.Sequence), Forgotten))}});
  }
  if (reduces(Proc) && !Proc.Persistent)
    reduceData(All);
  else if (!Proc.Transfers.empty() && !Proc.Persistent)
    moveData(All);
  else if (Proc.find(Parameter::Made) != Absent &&
           Proc.findMade(HandleKind::Request) != Proc.find(Parameter::Made))
    makeCommunicators(All);
  if (std::ssize(All) != size() || Proc.Nonblocking)
    return;
  // All ranks are in step again, so the guesses so far have done no harm to what follows.
  if (llvm::all_of(llvm::make_second_range(Operations),
                   [](const Operation &Each) { return Each.Matched; })) {
    llvm::erase_if(Accesses, [](const WindowAccess &Each) { return Each.DoneAt.has_value(); });
    for (auto Each = Choices.begin(); Each != Choices.end(); ++Each)
      if (!Each->second.MayBeRank && (!Each->second.Guessed || Each->second.SameTerm))
        Choices.erase(Each);
    flow().Steps += Choices.size() / 8;
    if (!Shared->Meetings.insert(New.Call->Instance).second && IsDetour && !Wildcard)
      stop();
    InStep.clear();
    for (const Process &Each : Processes)
      InStep.push_back(Each.S.UnseenCalls);
  }
}

} // namespace mpilint
