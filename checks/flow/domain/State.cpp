#include "checks/flow/domain/State.h"

namespace mpilint {

void Frame::set(Reg Number, const Value &New) {
  if (Registers.use_count() > 1)
    Registers = std::make_shared<std::vector<Value>>(*Registers);
  assert(Number < Registers->size());
  (*Registers)[Number] = New;
}

void Frame::jumpTo(unsigned Target) {
  Pc = Target;
  while (!Trips.empty() &&
         (Pc < Runs->Loops[Trips.back().Loop].Head || Pc >= Runs->Loops[Trips.back().Loop].Exit))
    Trips.pop_back();
}

Location Frame::loc() const {
  if (Pc < Runs->end()) {
    if (current().Does == Op::Call)
      return site().Loc;
    if (NodeRef Node = current().Node ? current().Node : region().Node)
      return Node->begin();
  }
  return Runs->Of ? Runs->Of->Loc : Location();
}

Key Frame::instance() const {
  Key Name = mix(Seed, Pc);
  for (const Trip &Each : Trips)
    Name = mix(Name, Each.Count);
  return Name;
}

const Block *State::find(ObjectId Id) const {
  const auto *Found =
      llvm::partition_point(Blocks, [&](const auto &Each) { return Each.first < Id; });
  return Found != Blocks.end() && Found->first == Id ? Found->second.get() : nullptr;
}

llvm::IntrusiveRefCntPtr<Block> &State::slot(ObjectId Id) {
  auto *Found = llvm::partition_point(Blocks, [&](const auto &Each) { return Each.first < Id; });
  return (Found != Blocks.end() && Found->first == Id ? Found : Blocks.insert(Found, {Id, nullptr}))
      ->second;
}

void forEachDifference(const State &A, const State &B,
                       llvm::function_ref<void(ObjectId, const Block *, const Block *)> Visit) {
  const auto *Mine = A.Blocks.begin(), *Theirs = B.Blocks.begin();
  while (Mine != A.Blocks.end() || Theirs != B.Blocks.end()) {
    bool InA = Mine != A.Blocks.end() && (Theirs == B.Blocks.end() || Mine->first <= Theirs->first);
    bool InB = Theirs != B.Blocks.end() && (Mine == A.Blocks.end() || Theirs->first <= Mine->first);
    if (!InA || !InB || Mine->second != Theirs->second)
      Visit((InA ? Mine : Theirs)->first, InA ? Mine->second.get() : nullptr,
            InB ? Theirs->second.get() : nullptr);
    Mine += InA;
    Theirs += InB;
  }
}

Value originalOf(const State &S, Value Comm) {
  // A loop may duplicate what the same call made on its last trip.
  for (size_t Steps = 0; Steps < S.Handles.size(); ++Steps) {
    const HandleState *Known = S.find(Comm);
    if (!Known || !Known->Made->Proc->is(Action::CommDup) ||
        Known->Made->Proc->find(Role::Length) != Absent)
      break;
    Comm = (*Known->Made)[HandleKind::Comm];
  }
  return Comm;
}

bool State::holdsAny(llvm::function_ref<bool(Term)> Wanted) const {
  const auto IsWanted = [&](const Value &Each) { return Wanted(Each.Amount); };
  return llvm::any_of(Frames,
                      [&](const Frame &Each) { return llvm::any_of(*Each.Registers, IsWanted); }) ||
         llvm::any_of(Blocks, [&](const auto &Each) {
           return llvm::any_of(Each.second->Cells,
                               [&](const Cell &One) { return IsWanted(One.Holds); });
         });
}

HandleState *State::findHandle(HandleId Id) {
  for (HandleState &Each : llvm::reverse(Handles))
    if (Each.Id == Id)
      return &Each;
  return nullptr;
}

void State::settle(HandleState &Handle, HandleState::Stage New) {
  assert(findHandle(Handle.Id) == &Handle && "the handle belongs to another path");
  Handle.Is = New;
  Handle.DoneIf.reset();
  llvm::erase_if(Loans, [&](const Loan &Each) { return Each.Owner == Handle.Id; });
}

llvm::SmallVector<int64_t> Grid::coordinatesOf(int64_t Rank) const {
  llvm::SmallVector<int64_t> Coordinates(Dims.size());
  for (size_t Axis = Dims.size(); Axis-- > 0; Rank /= Dims[Axis])
    Coordinates[Axis] = Rank % Dims[Axis];
  return Coordinates;
}

std::optional<int64_t> Grid::rankAt(llvm::ArrayRef<int64_t> Coordinates) const {
  int64_t Rank = 0;
  for (auto [Length, Wraps, At] : llvm::zip(Dims, Periodic, Coordinates)) {
    if (!Wraps && (At < 0 || At >= Length))
      return std::nullopt;
    Rank = Rank * Length + (At % Length + Length) % Length;
  }
  return Rank;
}

} // namespace mpilint
