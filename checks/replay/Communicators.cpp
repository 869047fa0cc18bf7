#include "checks/replay/Communicators.h"
#include "checks/replay/World.h"
#include <numeric>

namespace mpilint {

Communicator communicatorFor(Evaluator &Flow, int Rank, Key Name, Members Group) {
  auto Self = llvm::find(Group, Rank);
  if (Self == Group.end())
    return {};
  Communicator Made{Name, Self - Group.begin(), std::ssize(Group)};
  Made.Group = Flow.Groups.keep(std::move(Group));
  return Made;
}

void setCommunicator(World &Run, int Rank, const MpiCall &Call, int Position,
                     const Communicator &Made) {
  State &S = Run[Rank].S;
  Value Handle = Run.Flow.Operands.handleAt(S, Call, Position);
  HandleState *Known = S.find(Handle);
  if (!Known)
    return;
  Known->Comm = Made;
  Handle.MayBeNull = Known->Maybe = false;
  if (!Made.Name)
    S.settle(*Known, HandleState::Unknown);
  Run.Flow.Operands.output(S, Call, Position,
                           Made.Name ? Handle : Value::predefined(Mpi_COMM_NULL, Call.Site->Node));
  if (Known->Kind == HandleKind::Win)
    Run.Windows.expose(Run, Rank, Call, Made.Name);
}

/// The new communicator of \p Own's process; nothing if we cannot tell.
static std::optional<Members> membersFor(World &Run, llvm::ArrayRef<Operation *> All,
                                         const Operation &Own, std::optional<Grid> &Topology) {
  const MpiCall &Call = *Own.Call;
  const State &S = Run[Own.Process].S;
  const Members &Old = *Own.Comm.Group;
  auto Numbers = [&](Role Plays, std::optional<int64_t> Count) {
    return Run.Flow.Operands.constants(S, Call, Call.Proc->find(Plays), Count);
  };
  auto FirstOf = [&](int64_t Count) {
    return Count < 1 || Count > std::ssize(Old)
               ? std::nullopt
               : std::optional(Members(Old.begin(), Old.begin() + Count));
  };
  switch (Call.Proc->Does) {
  case Action::CommSplit: {
    std::vector<std::pair<int64_t, int64_t>> Order;
    for (const Operation *Each : All) {
      std::optional<int64_t> Color = (*Each->Call)[Role::Color].constant(),
                             Place = (*Each->Call)[Role::Key].constant();
      if (!Color || !Place)
        return std::nullopt;
      if (Color == Call[Role::Color].constant() && Color >= 0)
        Order.emplace_back(*Place, Each->Comm.Rank.Constant);
    }
    llvm::sort(Order);
    Members Group;
    for (auto [Place, Rank] : Order)
      Group.push_back(Old[Rank]);
    return Group;
  }
  case Action::CommCreate: {
    const HandleState *Group = S.find(Call[HandleKind::Group]);
    return Group && Group->Comm.Group ? std::optional(*Group->Comm.Group) : std::nullopt;
  }
  case Action::CartCreate: {
    auto Dims = Numbers(Role::Dims, Call[Role::Length].constant()),
         Periods = Numbers(Role::Periods, Call[Role::Length].constant());
    if (!Dims || !Periods ||
        llvm::any_of(*Dims, [&](int64_t Each) { return Each < 1 || Each > Run.size(); }) ||
        Dims->size() > 8)
      return std::nullopt;
    Topology = Grid{{Dims->begin(), Dims->end()}, {Periods->begin(), Periods->end()}};
    return FirstOf(std::accumulate(Dims->begin(), Dims->end(), int64_t{1}, std::multiplies<>()));
  }
  case Action::CartSub: {
    const Grid *Whole = Own.Comm.Topology;
    auto Kept = Whole ? Numbers(Role::Int, std::ssize(Whole->Dims)) : std::nullopt;
    if (!Kept)
      return std::nullopt;
    Topology.emplace();
    for (auto [Keeps, Length, Wraps] : llvm::zip(*Kept, Whole->Dims, Whole->Periodic))
      if (Keeps) {
        Topology->Dims.push_back(Length);
        Topology->Periodic.push_back(Wraps);
      }
    Members Group;
    llvm::SmallVector<int64_t> Mine = Whole->coordinatesOf(Own.Comm.Rank.Constant);
    for (int64_t Rank = 0; Rank < std::ssize(Old); ++Rank)
      if (llvm::all_of(llvm::zip(*Kept, Mine, Whole->coordinatesOf(Rank)), [](auto Axis) {
            return std::get<0>(Axis) || std::get<1>(Axis) == std::get<2>(Axis);
          }))
        Group.push_back(Old[Rank]);
    return Group;
  }
  case Action::GraphCreate:
    return FirstOf(Call[Role::Length].constant().value_or(0));
  case Action::Foreign:
  case Action::CommSplitType:
  case Action::WinShared:
    return std::nullopt;
  default:
    if (Own.Comm.Topology)
      Topology = *Own.Comm.Topology;
    return Old;
  }
}

void makeCommunicators(World &Run, llvm::ArrayRef<Operation *> All) {
  for (Operation *Each : All) {
    std::optional<Grid> Topology;
    std::optional<Members> Group = membersFor(Run, All, *Each, Topology);
    if (!Group) {
      for (Operation *Unsure : All)
        Unsure->Creates.reset();
      return;
    }
    Key Name = mix(Each->Comm.Name, Each->Sequence, Group->empty() ? 0 : Group->front());
    Each->Creates = communicatorFor(Run.Flow, Each->Process, Name, std::move(*Group));
    if (Each->Call->Proc->is(Action::WinCreate))
      Run.Windows.expose(Run, Each->Process, *Each->Call, Name);
    Each->Creates->Topology = Topology ? Run.Flow.Groups.keep(std::move(*Topology)) : nullptr;
  }
}

void makeCommunicatorOfGroup(World &Run, int Rank, const MpiCall &Call) {
  Evaluator &Flow = Run.Flow;
  const State &S = Run[Rank].S;
  const HandleState *Group = S.find(Call[HandleKind::Group]);
  int Position = Call.Proc->findMade(HandleKind::Comm);
  Value Made = Flow.Operands.handleAt(S, Call, Position);
  if (!Group || !Group->Comm.Group || !S.find(Made))
    return;
  Key Name = Flow.Comms.communicatorOf(S, Call).Name;
  for (int Member : *Group->Comm.Group)
    Name = mix(Name, Member);
  Name = mix(Name, Run.Meetings.takeNext(Rank, Name));
  Run.Operations.loseOrder();
  setCommunicator(Run, Rank, Call, Position, communicatorFor(Flow, Rank, Name, *Group->Comm.Group));
}

} // namespace mpilint
