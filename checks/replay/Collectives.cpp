#include "checks/replay/Collectives.h"
#include "checks/replay/CollectiveData.h"
#include "checks/replay/Communicators.h"
#include "checks/replay/Hangs.h"
#include "checks/replay/Payload.h"
#include "checks/replay/World.h"

namespace mpilint {

/// One rank has read a variable, and the other still has its default.
static bool isReadByOne(const Signature &Reader, const Signature &Other) {
  const VariableRef Count = ir::variableOf(Reader.Written);
  return Count && Count == ir::variableOf(Other.Written) && Reader.Copies < 0 &&
         Reader.Count.atom() && Reader.Count.has(Read) && Other.Count.isConstant() && Reader.Type &&
         Reader.Type == Other.Type;
}

static bool differ(World &Run, const Signature &A, const Signature &B) {
  if (Run.Flow.isWholeProgram() && (isReadByOne(A, B) || isReadByOne(B, A)))
    return true;
  return !llvm::is_contained({Signature::Unknown, Signature::Same},
                             fitOf(Run.Flow, Run.Inputs, A, B));
}

/// The data of \p A and of \p B, if those do not fit.
static std::optional<std::pair<Signature, Signature>> mismatchOf(World &Run, const Operation &A,
                                                                 const Operation &B) {
  const Procedure &Proc = *A.Call->Proc;
  if (Proc.Transfers.empty())
    return std::nullopt;
  const Transfer &Out = Proc.Transfers.front(), &In = Proc.Transfers.back();
  auto DataOf = [&](const Operation &Own, const Transfer &Side, int Peer) {
    return signatureOf(Run.Flow, Run[Own.Process].S, *Own.Call, Side, Peer);
  };
  if (reduces(Proc) || Proc.is(Action::Bcast)) {
    Signature Mine = DataOf(A, Out, 0), Theirs = DataOf(B, Out, 0);
    return differ(Run, Mine, Theirs) ? std::optional(std::pair(Mine, Theirs)) : std::nullopt;
  }
  for (bool ASends : {true, false}) {
    const Operation &From = ASends ? A : B, &To = ASends ? B : A;
    if (!flows(*A.Call, From.rank(), To.rank()) || (*From.Call)[Out.Buffer].Name == Mpi_IN_PLACE ||
        (*To.Call)[In.Buffer].Name == Mpi_IN_PLACE)
      continue;
    Signature Sent = DataOf(From, Out, To.rank()), Expected = DataOf(To, In, From.rank());
    if (differ(Run, Sent, Expected))
      return ASends ? std::pair(Sent, Expected) : std::pair(Expected, Sent);
  }
  return std::nullopt;
}

/// The position of an argument, other than the root and the operation, on which the ranks have to
/// agree and do not; else Absent.
static int otherDifferenceOf(World &Run, const Operation &A, const Operation &B) {
  const Procedure &Proc = *A.Call->Proc;
  for (auto [Index, Param] : llvm::enumerate(Proc.Params)) {
    const int Position = static_cast<int>(Index);
    const Value &Mine = (*A.Call)[Position], &Theirs = (*B.Call)[Position];
    const bool IsCommon = Param.Plays == Role::AccessMode ||
                          (Param.Plays == Role::Offset && Proc.is(Action::FileResize)) ||
                          (Param.Plays == Role::Length && Proc.is(Action::CartCreate));
    if (IsCommon && Mine.constant() && Theirs.constant() && Mine.Amount != Theirs.Amount)
      return Position;
    if (Position == 0 && Proc.is(Action::Allreduce, Action::Allgather, Action::Alltoall) &&
        (Mine.Name == Mpi_IN_PLACE
             ? Theirs.isPointer() && Run.Flow.Objects[Theirs.Id].Is != Object::Outside
             : Theirs.Name == Mpi_IN_PLACE && Mine.isPointer() &&
                   Run.Flow.Objects[Mine.Id].Is != Object::Outside))
      return Position;
  }
  return Absent;
}

/// Ends the run unless they do. \p A has the lower rank.
static bool agree(World &Run, const Operation &A, const Operation &B) {
  const MpiCall &First = *A.Call, &Second = *B.Call;
  auto Fail = [&](Fault::Kind Is, std::pair<Signature, Signature> Data = {}) {
    Fault Found{.Is = Is, .Here = standOf(Run, A), .There = standOf(Run, B)};
    std::tie(Found.Here.Data, Found.There.Data) = Data;
    Run.Verdict.report(Run, std::move(Found));
    return false;
  };
  if (First.Proc != Second.Proc)
    return Fail(Fault::CollectiveDiffers);
  for (const MpiCall *Each : {&First, &Second})
    if (std::optional<int64_t> Root = (*Each)[Role::Root].constant();
        Root && (*Root < 0 || *Root >= A.Comm.Size.Constant)) {
      Run.stop(GapKind::FailingCall);
      return false;
    }
  if (First[Role::Root].isNumber() && Second[Role::Root].isNumber())
    if (Term Distance = Run.Flow.Pool.subtract(First[Role::Root].Amount, Second[Role::Root].Amount);
        Distance.isConstant() && Distance != 0)
      return Fail(Fault::RootDiffers);
  if (const Value &Mine = First[HandleKind::Op], &Theirs = Second[HandleKind::Op];
      Mine.Name != Theirs.Name && Mine.Is == Value::Handle && Theirs.Is == Value::Handle)
    return Fail(Fault::OperationDiffers);
  if (const int Position = otherDifferenceOf(Run, A, B); Position != Absent) {
    Run.Verdict.report(Run, {.Is = Fault::ArgumentDiffers,
                             .Here = standOf(Run, A),
                             .There = standOf(Run, B),
                             .Position = Position});
    return false;
  }
  if (std::optional<std::pair<Signature, Signature>> Data = mismatchOf(Run, A, B))
    return Fail(Fault::DataDiffers, *Data);
  return true;
}

/// All ranks of the run have met in \p Call, with nothing else under way.
static void noteInStep(World &Run, const MpiCall &Call) {
  Run.Windows.forgetCompleted();
  Run.Branches.forgetHarmless(Run);
  bool IsNew = Run.Shared.Meetings.insert(Call.Instance).second;
  if (!IsNew && Run.Branches.isDetour() && !Run.Mail.wildcard())
    Run.stop("the detour has met an earlier run");
  Run.Verdict.noteInStep(Run);
}

static void complete(World &Run, const MpiCall &Last, llvm::ArrayRef<Operation *> All) {
  const Procedure &Proc = *Last.Proc;
  Run.Trace.step(llvm::Twine(All.size()) + " of " + llvm::Twine(Run.size()) + " ranks meet in " +
                 Proc.Name);
  if (Proc.is(Action::Finalize))
    Run.Verdict.checkLeftovers(Run);
  Clock Joined(Run.size());
  for (const Operation *Each : All)
    catchUp(Joined, Each->Time);
  for (Operation *Each : All) {
    Each->Matched = true;
    Run.noteMeeting(*Each->Call);
    Each->Time = Joined;
  }
  if (!Proc.Transfers.empty() && !Proc.Persistent)
    computeResults(Run, All);
  else if (Proc.find(Parameter::Made) != Absent &&
           Proc.findMade(HandleKind::Request) != Proc.find(Parameter::Made))
    makeCommunicators(Run, All);
  // A rank that has thrown past a collective, or made it unseen, meets the others with a later one.
  const auto MayBeAhead = [&](const Operation *Each) {
    const Process &Own = Run[Each->Process];
    return Own.Thrown.isValid() || Own.S.UnseenCalls != Run[All.front()->Process].S.UnseenCalls;
  };
  const bool IsShifted =
      llvm::any_of(All, MayBeAhead) && llvm::any_of(All, [&](const Operation *Each) {
        return Each->Call->Instance != Last.Instance;
      });
  if (std::ssize(All) == Run.size() && !Proc.Nonblocking && !IsShifted &&
      llvm::all_of(Run.Operations.all(), [](const Operation &Each) { return Each.Matched; }))
    noteInStep(Run, Last);
}

static void join(World &Run, const Operation &New) {
  llvm::SmallVector<Operation *> All(New.Comm.Group->size());
  for (Operation &Each : Run.Operations.all())
    if (Each.Is == Operation::Collective && Each.Comm.Name == New.Comm.Name &&
        Each.Sequence == New.Sequence && Each.rank() < std::ssize(All))
      All[Each.rank()] = &Each;
  for (const Operation *Each : All)
    if (Each && !(Each->rank() < New.rank() ? agree(Run, *Each, New) : agree(Run, New, *Each)))
      return;
  if (!llvm::is_contained(All, nullptr))
    complete(Run, *New.Call, All);
}

unsigned CollectiveMatcher::post(World &Run, int Rank, const MpiCall &Call,
                                 const Communicator &Comm) {
  assert(Comm.Group && "the members have to be known");
  unsigned Id = Run.post({.Is = Operation::Collective,
                          .Process = Rank,
                          .Call = &Call,
                          .Comm = Comm,
                          .Sequence = takeNext(Rank, Comm.Name)});
  join(Run, Run.Operations[Id]);
  return Id;
}

} // namespace mpilint
