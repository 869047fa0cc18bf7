#include "checks/flow/Evaluator.h"

namespace mpilint {

static constexpr int64_t MaxGridDimensions = 8;

void GroupModel::performOnGroups(State &S, const MpiCall &Call, HandleState *Made) {
  const Procedure &Proc = *Call.Proc;
  if (Proc.is(Action::CartShift, Action::CartCoords, Action::CartRank, Action::CartGet,
              Action::DimsCreate))
    return performOnGrids(S, Call);
  const HandleState *Given = S.find(Call[HandleKind::Group]);
  if (!Given || !(Given->Comm.Group || (Given->Made && Given->Made->Proc->is(Action::CommGroup))))
    return;
  const Communicator &Old = Given->Comm;
  if (Proc.is(Action::GroupSize) || (Proc.is(Action::GroupRank) && Old.Rank.Constant >= 0))
    Flow.Operands.output(S, Call, Proc.find(Role::Int),
                         Value::number(Proc.is(Action::GroupSize) ? Old.Size : Old.Rank));
  if (!Made || !Old.Group || !Proc.is(Action::GroupIncl, Action::GroupExcl))
    return;
  auto Named =
      Flow.Operands.constants(S, Call, Proc.find(Role::Int), Call[Role::Length].constant());
  if (!Named || llvm::any_of(*Named, [&](int64_t Each) {
        return Each < 0 || Each >= std::ssize(*Old.Group);
      }))
    return;
  Members New;
  if (Proc.is(Action::GroupIncl))
    for (int64_t Each : *Named)
      New.push_back((*Old.Group)[Each]);
  else
    for (auto [Rank, Process] : llvm::enumerate(*Old.Group))
      if (!llvm::is_contained(*Named, static_cast<int64_t>(Rank)))
        New.push_back(Process);
  auto Self = llvm::find(New, S.Numbered.Rank.Constant);
  Made->Comm = {.Name = Call.Instance,
                .Rank = Self == New.end() ? -1 : Self - New.begin(),
                .Size = std::ssize(New)};
  Made->Comm.Group = keep(std::move(New));
}

/// Shares out the factors of \p Processes as evenly as MPI_Dims_create does, largest first.
static llvm::SmallVector<int64_t> balancedFactors(int64_t Processes, size_t Count) {
  llvm::SmallVector<int64_t> Primes, Factors(Count, 1);
  for (int64_t Prime = 2; Processes > 1;)
    if (Processes % Prime == 0) {
      Primes.push_back(Prime);
      Processes /= Prime;
    } else {
      Prime = Prime * Prime > Processes ? Processes : Prime + 1;
    }
  for (int64_t Prime : llvm::reverse(Primes))
    if (Count > 0)
      *llvm::min_element(Factors) *= Prime;
  llvm::sort(Factors, std::greater<>());
  return Factors;
}

void GroupModel::performOnGrids(State &S, const MpiCall &Call) {
  const Procedure &Proc = *Call.Proc;
  auto Put = [&](int Position, llvm::ArrayRef<int64_t> Items) {
    for (auto [Index, Item] : llvm::enumerate(Items))
      Flow.Operands.output(S, Call, Position, Value::number(Item), static_cast<int64_t>(Index));
  };
  if (Proc.is(Action::DimsCreate)) {
    int Position = Proc.find(Role::Dims);
    auto Dims = Flow.Operands.constants(S, Call, Position, Call[Role::Length].constant());
    int64_t Left = Call[Role::Size].constant().value_or(0);
    for (int64_t Fixed : Dims.value_or(llvm::SmallVector<int64_t>()))
      if (Fixed > 0)
        Left = Left % Fixed == 0 ? Left / Fixed : 0;
    if (!Dims || Left < 1 || Left > ProcessCounts::Limit || std::ssize(*Dims) > MaxGridDimensions)
      return Flow.Writes.forget(S, Call[Position], std::nullopt,
                                Pool.symbol(Call.Instance, Sized | Forgotten));
    llvm::SmallVector<int64_t> Factors = balancedFactors(Left, llvm::count(*Dims, 0));
    for (size_t Next = 0; int64_t &Each : *Dims)
      Each = Each == 0 ? Factors[Next++] : Each;
    return Put(Position, *Dims);
  }
  Communicator Comm = Flow.Comms.communicatorOf(S, Call);
  if (!Comm.Topology)
    return;
  const Grid &Shape = *Comm.Topology;
  int Last = static_cast<int>(Proc.Params.size()) - 1;
  std::optional<int64_t> Rank =
      Proc.is(Action::CartCoords) ? Call[Role::Rank].constant() : Comm.Rank.constant();
  if (!Rank || *Rank < 0)
    return;
  llvm::SmallVector<int64_t> Coordinates = Shape.coordinatesOf(*Rank);
  if (Proc.is(Action::CartCoords)) {
    Put(Last, Coordinates);
  } else if (Proc.is(Action::CartGet) && Last == 1) {
    Put(Last, std::ssize(Shape.Dims));
  } else if (Proc.is(Action::CartGet)) {
    Put(Last - 2, Shape.Dims);
    Put(Last - 1, Shape.Periodic);
    Put(Last, Coordinates);
  } else if (Proc.is(Action::CartRank)) {
    if (auto Given = Flow.Operands.constants(S, Call, Proc.find(Role::Int), std::ssize(Shape.Dims)))
      if (std::optional<int64_t> Found = Shape.rankAt(*Given))
        Put(Last, *Found);
  } else if (auto Direction = Call[Role::Direction].constant(), Step = Call[Role::Step].constant();
             Direction && Step && *Direction >= 0 && *Direction < std::ssize(Coordinates)) {
    for (auto [Position, Sign] : {std::pair(Last - 1, -1), {Last, 1}}) {
      llvm::SmallVector<int64_t> Moved = Coordinates;
      Moved[*Direction] += Sign * *Step;
      std::optional<int64_t> Found = Shape.rankAt(Moved);
      Flow.Operands.output(S, Call, Position,
                           Found ? Value::number(*Found)
                                 : Flow.Operands.namedNumber(Mpi_PROC_NULL));
    }
  }
}

} // namespace mpilint
