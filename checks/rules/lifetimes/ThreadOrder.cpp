#include "checks/rules/lifetimes/ThreadOrder.h"

namespace mpilint {

ThreadOrder::ThreadOrder(Program &Unit, Scope Parallel) : Unit(Unit), Parallel(Parallel) {
  OrdersItself = Parallel->MayHaveOneThread ||
                 Parallel.names([&](FunctionRef Named) { return Unit.traitsOf(Named) & Locks; }) ||
                 llvm::any_of(Parallel.steps(), [&](const Instruction &Step) {
                   return Parallel.In->Regions[Step.Region].Signals;
                 });
}

bool ThreadOrder::isShared(VariableRef Variable, const Instruction &At) const {
  if (!Variable || Variable->IsPerThread || Variable->Kept == ir::Variable::Member)
    return false;
  const bool IsDeclaredInside =
      !Variable->lasts() && Unit.Form.locate(Variable->Loc).ExpansionLine >=
                                Unit.Form.locate(Parallel->Node->begin()).ExpansionLine;
  return !IsDeclaredInside &&
         !anyAround(At, [&](Scope Each) { return llvm::is_contained(Each->Copies, Variable); });
}

const Region *ThreadOrder::privatizerOf(VariableRef Variable, const Instruction &At) const {
  const Region *Found = nullptr;
  anyAround(At, [&](Scope Each) {
    Found = llvm::is_contained(Each->UnsetCopies, Variable) ? &*Each : nullptr;
    return llvm::is_contained(Each->Copies, Variable);
  });
  return Found;
}

bool ThreadOrder::mayDifferByThread(Scope If, const Instruction &At) const {
  if (If->Is == Region::Switch || If->Is == Region::Choice)
    return true;
  return mentions(If.condition(), [&](const ir::Node &Part) {
    return Part.Callee || (Part.Is == ir::Node::Name && Part.Named && !isShared(Part.Named, At));
  });
}

ThreadOrder::Runner ThreadOrder::runnerOf(const Instruction &Step) const {
  Runner Found;
  bool IsInLoop = false, IsSettled = false;
  anyAround(Step, [&](Scope Each) {
    const bool PicksOne = llvm::is_contained(
        {Region::Master, Region::Single, Region::Section, Region::Sections}, Each->Is);
    if (!Found.Construct && (PicksOne || Each->Is == Region::Task))
      Found.Construct = &*Each;
    // A task is made as often as its directive is met.
    IsInLoop |= Found.Construct && Found.Construct->Is == Region::Task &&
                Each->Is == Region::Loop && !IsSettled;
    if (PicksOne && !std::exchange(IsSettled, true))
      Found.Repeats = IsInLoop;
    Found.IsCritical |= Each->Is == Region::Critical;
    Found.IsUnknown |= Each->HasDependences || (Each->IsParallel && Each.Index != Parallel.Index) ||
                       mayDifferByThread(Each, Step) ||
                       (IsInLoop && Each->Is == Region::Loop && Each.hasWait());
    return false;
  });
  return Found;
}

bool ThreadOrder::isRunByAll(const Instruction &Step) const {
  const Runner Who = runnerOf(Step);
  return !Parallel->MayHaveOneThread && !Who.Construct && !Who.IsUnknown;
}

bool ThreadOrder::areInOtherArms(const Instruction &First, const Instruction &Second) const {
  return std::any_of(&First, &Second, [&](const Instruction &Step) {
    const Region &Around = Parallel.In->Regions[Step.Region];
    return Step.Does == Op::Jump && Around.Is == Region::IfElse && !Step.Node &&
           &Parallel.In->Body[Around.Begin] <= &First &&
           &Second < Parallel.In->Body.data() + Around.End;
  });
}

bool ThreadOrder::hasOwnTest(const Instruction &Step, const Instruction &Other) const {
  return anyAround(Step, [&](Scope Each) {
    return Each.condition() && (&Other < Each.steps().begin() || &Other >= Each.steps().end());
  });
}

/// Whether a barrier lies between them, or may in a function that is called.
bool ThreadOrder::isSeparated(const Instruction &First, const Instruction &Second) const {
  const Instruction *Start = Parallel.In->Body.data();
  return llvm::any_of(Parallel.In->Regions,
                      [&](const Region &Each) {
                        return Each.Waits && Start + Each.End > &First &&
                               Start + Each.End <= &Second;
                      }) ||
         std::any_of(&First, &Second, [&](const Instruction &Step) {
           if (Step.Does != Op::Call || &Step == &First)
             return false;
           const FunctionRef Callee = Unit.resolve(Parallel.In->Calls[Step.Imm].Callee);
           return (Unit.traitsOf(Callee) & (Unseen | Sourceless)) ||
                  (ir::isDefined(Callee) && Scope::of(Callee).hasWait());
         });
}

bool ThreadOrder::areConcurrent(const Instruction &First, const Instruction &Second) const {
  const Runner A = runnerOf(First), B = runnerOf(Second);
  if (OrdersItself || A.IsUnknown || B.IsUnknown || (A.IsCritical && B.IsCritical) ||
      (hasOwnTest(First, Second) && hasOwnTest(Second, First)) || areInOtherArms(First, Second) ||
      isSeparated(First, Second))
    return false;
  if (A.Construct == B.Construct)
    return A.Repeats;
  const auto Is = [](const Runner &Who, Region::Kind Kind) {
    return Who.Construct && Who.Construct->Is == Kind;
  };
  // What a thread does before it makes a task comes before that task.
  if (Is(B, Region::Task) && !Is(A, Region::Task))
    return false;
  return !(Is(A, Region::Master) && Is(B, Region::Master));
}

} // namespace mpilint
