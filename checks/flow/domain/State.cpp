#include "checks/flow/domain/State.h"

namespace mpilint {

void Frame::set(Reg Number, const Value &New) {
  if (Registers.use_count() > 1)
    Registers = std::make_shared<std::vector<Value>>(*Registers);
  (*Registers)[Number] = New;
}

void Frame::jumpTo(unsigned Target) {
  Pc = Target;
  while (!Trips.empty() &&
         (Pc < Runs->Loops[Trips.back().Loop].Head || Pc >= Runs->Loops[Trips.back().Loop].Exit))
    Trips.pop_back();
}

clang::SourceLocation Frame::loc() const {
  if (Pc < Runs->end()) {
    const Instruction &Step = current();
    if (Step.Does == Op::Call)
      return Runs->Calls[Step.Imm].Loc;
    if (const clang::Stmt *Node = Step.Node ? Step.Node : Runs->Regions[Step.Region].Node)
      return Node->getBeginLoc();
  }
  return Runs->Function ? Runs->Function->getLocation() : clang::SourceLocation();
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

HandleState *State::findHandle(HandleId Id) {
  for (HandleState &Each : llvm::reverse(Handles))
    if (Each.Id == Id)
      return &Each;
  return nullptr;
}

void State::settle(HandleState &Handle, HandleState::Stage New) {
  Handle.Is = New;
  Handle.DoneIf.reset();
  llvm::erase_if(Loans, [&](const Loan &Each) { return Each.Owner == Handle.Id; });
}

} // namespace mpilint
