#include "checks/replay/Exceptions.h"
#include "checks/ir/Layout.h"
#include "checks/replay/World.h"

namespace mpilint {

/// Types of different units are told apart by their names.
static bool catches(TypeRef Handler, TypeRef Thrown) {
  Handler = ir::withoutReference(Handler);
  if (Handler->Is == ir::Type::Pointer && Thrown->Is == ir::Type::Pointer)
    return Handler->isVoidPointer() || catches(Handler->Pointee, Thrown->Pointee);
  if (Handler->Plain->Name->Canonical == Thrown->Plain->Name->Canonical)
    return true;
  return Thrown->Members && llvm::any_of(Thrown->Members->Bases, [&](const ir::Record::Base &Each) {
           return catches(Handler, Each.Of);
         });
}

/// The Aside that leads to a handler around the frame's current instruction; else null.
static const Instruction *handlerIn(const Frame &Caller, TypeRef Thrown) {
  const LinkedCode &Runs = *Caller.Runs;
  for (unsigned Around = Caller.current().Region; Around != 0; Around = Runs.Regions[Around].Parent)
    if (const Region &Try = Runs.Regions[Around]; Try.Is == Region::Try)
      for (const Instruction &Step : llvm::ArrayRef(Runs.Body).slice(Try.Begin)) {
        if (Step.Does != Op::Aside || Step.Region != Around)
          break;
        if (!Step.Place || catches(Step.Place->Of, Thrown))
          return &Step;
      }
  return nullptr;
}

static bool destroysCommunicating(Evaluator &Flow, const Frame &Left, Reg From) {
  for (Reg Number = From; Number < Left.current().InUse; ++Number) {
    const Object &Held = Flow.Objects[Left[Number].isPointer() ? Left[Number].Id : 0];
    if (Held.Is != Object::Local || !Held.Variable || Held.Variable->In != Left.Runs->Of)
      continue;
    if (FunctionRef Destructor = ir::destructorOf(Held.Type);
        Destructor && (Flow.Unit.traitsOf(Destructor) & Communicating))
      return true;
  }
  return false;
}

/// Takes a path from its throw to the handler. False if there is none, or we cannot follow.
static bool unwind(Evaluator &Flow, State &S) {
  const NodeRef Throw = S.top().current().Node;
  if (S.top().current().Does != Op::Halt || !Throw || !Throw->Operand)
    return false;
  for (; S.Frames.size() > 1; S.Frames.pop_back()) {
    const Instruction *Handler = handlerIn(S.top(), Throw->Operand->Of);
    if (destroysCommunicating(Flow, S.top(), Handler ? Handler->InUse : 0))
      return false;
    if (!Handler)
      continue;
    // Whatever was to free them on the way has not been run.
    for (HandleState &Each : S.Handles)
      if (Each.Kind != HandleKind::Request)
        Flow.Owners.giveUp(S, Each);
    S.top().jumpTo(Handler->Imm);
    return true;
  }
  return false;
}

static void goOnInHandler(World &Run, int Rank, State Caught, Location Throw) {
  Run.Inputs = Caught.Path;
  Run[Rank].S = std::move(Caught);
  Run[Rank].Thrown = Throw;
  Run.Trace.step(Rank, Run[Rank].S, "catches an exception");
}

void Exceptions::endOrCatch(World &Run, int Rank, Paths Thrown) {
  const Location Throw = Thrown.empty() ? Location() : Thrown.front().top().loc();
  // With other guards, the paths that aborted were as likely.
  const bool IsCertain =
      Thrown.size() == 1 && Thrown.front().Path.countNotIn(Run[Rank].S.Path) == 0;
  if (!IsCertain || !unwind(Run.Flow, Thrown.front()))
    return Run.Verdict.aborted(Run, Rank);
  goOnInHandler(Run, Rank, std::move(Thrown.front()), Throw);
}

/// Whether the reason for a throw has gone into a value of another rank, such as a reduced flag.
static bool isKnownToOthers(const World &Run, int Rank, Term Reason) {
  bool IsKnown = false;
  forEachAtom(Reason, [&](const Atom &Each) {
    for (const Process &Other : Run.processes())
      IsKnown =
          IsKnown || (Each.isSymbol() && &Other != &Run[Rank] && Other.S.holdsAny([&](Term Held) {
            return Held.atom() != &Each && mentions(Held, &Each);
          }));
  });
  return IsKnown;
}

void Exceptions::tryOtherwise(World &Run, int Rank, Paths Thrown) {
  for (State &S : Thrown) {
    if (S.Path.all().empty())
      continue;
    const Location Throw = S.top().loc();
    const Marks Cause = S.Path.all().back().Of->From;
    // Ranks may agree on a value that we have lost, whatever we call it.
    const bool MayBeCommon = Cause & Forgotten;
    const bool IsFirst = Passed.insert(Throw).second;
    // Unless it is about this rank's own input, another throw may be how the others learn of it.
    const bool IsOwnInput = Cause & Measured;
    const auto MayFollow = [&](const Process &Other) {
      return &Other != &Run[Rank] && Other.Thrown.isValid() &&
             (Other.Thrown == Throw ? MayBeCommon : !IsOwnInput);
    };
    if (llvm::any_of(Run.processes(), MayFollow))
      return Run.stop("another rank has thrown, for a reason that may hold for this one");
    if ((MayBeCommon && (!IsFirst || !(Cause & (Uninterpreted | Read | Measured)))) ||
        (S.Path.difference(Run[Rank].S.Path) & Counted) ||
        isKnownToOthers(Run, Rank, {0, S.Path.all().back().Of}) || !Run.Flow.isWholeProgram() ||
        !unwind(Run.Flow, S) ||
        !Run.Shared.TakenSides.insert(mix(Throw.Number, std::min(Rank, 1))).second)
      continue;
    World &Other = Run.fork();
    Other.Branches.noteDetour();
    goOnInHandler(Other, Rank, std::move(S), Throw);
  }
}

} // namespace mpilint
