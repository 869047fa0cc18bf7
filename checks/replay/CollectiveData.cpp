#include "checks/replay/CollectiveData.h"
#include "checks/replay/Payload.h"
#include "checks/replay/World.h"

namespace mpilint {
namespace {

/// Where one rank's share lies in another's buffer.
struct Share {
  int64_t Offset;
  Signature Data;
};

} // namespace

static constexpr int64_t MaxReducedElements = 16;

bool flows(const MpiCall &Call, int From, int To) {
  std::optional<int64_t> Root = Call[Role::Root].constant();
  if (Call.Proc->is(Action::Bcast, Action::Scatter))
    return Root == From;
  return Call.Proc->is(Action::Gather) ? Root == To
                                       : Call.Proc->is(Action::Allgather, Action::Alltoall);
}

bool reduces(const Procedure &Proc) {
  return Proc.is(Action::Reduce, Action::Allreduce, Action::Scan, Action::Exscan,
                 Action::ReduceScatter);
}

static std::optional<Share> shareOf(World &Run, const Operation &Of, const Transfer &Side,
                                    int Peer) {
  Evaluator &Flow = Run.Flow;
  const State &S = Run[Of.Process].S;
  const MpiCall &Call = *Of.Call;
  Signature Data = signatureOf(Flow, S, Call, Side, Peer);
  if (!Data.bytes() || !isContiguous(Flow, Data))
    return std::nullopt;
  if (Side.Displs == Absent)
    return Share{Side.PerProcess ? Peer * std::min(*Data.bytes(), ToTheEnd / Run.size()) : 0, Data};
  std::optional<int64_t> Place =
      Flow.Reads.element(S, Call[Side.Displs], Peer, Flow.Operands.pointeeOf(Call, Side.Displs))
          .constant();
  if (!Place)
    return std::nullopt;
  std::optional<int64_t> Offset =
      Flow.Pool.multiply(*Place, Side.Types == Absent ? Data.Type->Size : 1).constant();
  return Offset ? std::optional(Share{*Offset, Data}) : std::nullopt;
}

static void moveData(World &Run, llvm::ArrayRef<Operation *> All) {
  Evaluator &Flow = Run.Flow;
  const Procedure &Proc = *All.front()->Call->Proc;
  const Transfer &Out = Proc.Transfers.front(), &In = Proc.Transfers.back();
  Flow.Work.spend(std::ssize(All) * std::ssize(All) / 4);
  for (Operation *From : All)
    for (Operation *To : All) {
      if (!flows(*From->Call, From->rank(), To->rank()) ||
          (*To->Call)[In.Buffer].Name == Mpi_IN_PLACE)
        continue;
      bool InPlace = (*From->Call)[Out.Buffer].Name == Mpi_IN_PLACE;
      const Transfer &Side = InPlace ? In : Out;
      int Slot = InPlace && !Proc.is(Action::Alltoall) ? From->rank() : To->rank();
      std::optional<Share> Source = shareOf(Run, *From, Side, Slot);
      std::optional<Share> Target = shareOf(Run, *To, In, From->rank());
      if (!Source || !Target || Source->Data.bytes() != Target->Data.bytes())
        continue;
      Value Buffer = Flow.Objects.advance((*From->Call)[Side.Buffer], Source->Offset);
      To->Results.emplace_back(Target->Offset,
                               contentsOf(Flow, Run[From->Process].S, Buffer, Source->Data));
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

/// The last rank whose contribution is in the result of \p Own.
static int lastContributor(const Procedure &Proc, const Operation &Own, int Ranks) {
  if (Proc.is(Action::Scan))
    return Own.rank();
  return Proc.is(Action::Exscan) ? Own.rank() - 1 : Ranks - 1;
}

static void reduceData(World &Run, llvm::ArrayRef<Operation *> All) {
  Evaluator &Flow = Run.Flow;
  const MpiCall &First = *All.front()->Call;
  const Procedure &Proc = *First.Proc;
  Signature Data = signatureOf(Flow, Run[All.front()->Process].S, First, Proc.Transfers.front());
  if (!Data.Type || Data.Copies > MaxReducedElements || Proc.is(Action::ReduceScatter) ||
      !llvm::is_contained({TypeClass::Signed, TypeClass::Unsigned}, infoOf(Data.Type->Name).Class))
    return;
  Shape Type{Shape::Int, static_cast<uint8_t>(Data.Type->Size.Constant)};
  for (int64_t Index = 0; Index < Data.Copies; ++Index) {
    std::vector<Term> Running;
    for (const Operation *Each : All) {
      const MpiCall &Call = *Each->Call;
      const State &S = Run[Each->Process].S;
      Value Given = Flow.Reads.element(S, Call[Call[0].Name == Mpi_IN_PLACE ? 1 : 0], Index, Type);
      std::optional<Term> Next = Running.empty() ? Given.Amount
                                                 : combine(Flow.Pool, First[HandleKind::Op].Name,
                                                           Running.back(), Given.Amount);
      if (!Given.isNumber() || !Next ||
          (Next->isConstant() && !Type.range().contains(Next->Constant)))
        return;
      Running.push_back(*Next);
    }
    for (Operation *Each : All) {
      int Last = lastContributor(Proc, *Each, static_cast<int>(All.size()));
      if (Last >= 0 && (!Proc.is(Action::Reduce) || First[Role::Root].constant() == Each->rank()))
        Each->Results.emplace_back(Index * Type.Bytes,
                                   Snapshot{{0, Type.Bytes, Value::number(Running[Last])}});
    }
  }
}

/// Even unknown results are the same everywhere, whichever line each rank called from.
static void nameCommonResult(World &Run, Operation &Own) {
  ByteRange Result =
      Run.Flow.Buffers.bytesOf(Run[Own.Process].S, *Own.Call, Own.Call->Proc->Transfers.back());
  if (!Result.Bytes || !Result.Bytes->isConstant() || Result.HasGaps)
    return;
  Term Name = Run.Flow.Pool.symbol(mix(Own.Comm.Name, Own.Sequence), Forgotten);
  Own.Results.emplace_back(
      0, Snapshot{{0, std::min(Result.Bytes->Constant, ToTheEnd), unknownBytes(Name)}});
}

void computeResults(World &Run, llvm::ArrayRef<Operation *> All) {
  const Procedure &Proc = *All.front()->Call->Proc;
  assert(!Proc.Transfers.empty() && "the collective has no buffer");
  if (Proc.is(Action::Bcast, Action::Allreduce))
    for (Operation *Each : All)
      nameCommonResult(Run, *Each);
  if (reduces(Proc))
    reduceData(Run, All);
  else
    moveData(Run, All);
  // What the root has never set stays unset there.
  for (Operation *Each : All)
    if (const MpiCall &Call = *Each->Call; Proc.is(Action::Bcast) && Call[0].isPointer() &&
                                           Call[Role::Root].constant() == Each->rank())
      if (const Block *Own = Run[Each->Process].S.find(Call[0].Id);
          Own && Own->Cells.empty() && Own->Bottom.Is == Value::Unset)
        Each->Results.clear();
}

} // namespace mpilint
