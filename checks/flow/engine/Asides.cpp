//===- Asides.cpp - Code that the ordinary paths do not reach -------------===//
// A catch handler, say, is entered on a path of its own that knows little. That
// path ends where it meets an ordinary one, so it costs the others nothing.
//===----------------------------------------------------------------------===//
#include "checks/flow/Evaluator.h"
#include "llvm/Support/SaveAndRestore.h"

namespace mpilint {

void Evaluator::missCode(State &S) {
  Frame &Top = S.top();
  S.HasMissedCode = true;
  S.Mpi = Phase::Unknown;
  for (HandleState &Each : S.Handles)
    giveUp(S, Each);
  // The missing code may have set any variable.
  for (Reg Number = 0; Number < Top.current().InUse; ++Number) {
    const Value Held = Top[Number];
    const Block *Contents = Held.isPointer() ? S.find(Held.Id) : nullptr;
    bool HoldsProcessId =
        Contents && !Contents->Cells.empty() && Contents->Cells.back().Holds.IsProcessId;
    if (Held.isPointer())
      escape(S, Held, /*MayWrite=*/!HoldsProcessId);
    else if (Held.Is == Value::Unset || Held.isNull())
      Top.set(Number, Value::number(Pool.symbol(mix(Top.instance(), Number), Forgotten)));
  }
}

/// Forgets whatever any part of the instructions from \p Begin to \p End may have done.
void Evaluator::turnAside(State &S, unsigned Begin, unsigned End) {
  // The handles that this gives up are not released on the ordinary paths.
  llvm::SaveAndRestore Kept(Released);
  S.IsAside = true;
  missCode(S);
  forgetOutside(S, /*Statics=*/true);
  Frame &Top = S.top();
  Steps += (End - Begin) / 8;
  for (const Instruction &Step : llvm::ArrayRef(Top.Runs->Body).slice(Begin, End - Begin))
    if (Step.Does == Op::Move && Step.Dst < Top.current().InUse)
      Top.set(Step.Dst, Value::number(Pool.symbol(mix(Top.instance(), Step.Dst), Forgotten)));
}

void Evaluator::stepAside(const Paths &Here, Frontier &Waiting) {
  if (Replaying)
    return;
  State S = Here.front();
  unsigned Target = S.top().current().Imm;
  turnAside(S, S.top().Pc, Target);
  S.top().jumpTo(Target);
  Waiting[Target].push_back(std::move(S));
}

/// A label that no path has passed is simply gone to. Otherwise the goto makes a loop, whose later
/// trips are followed as one, in case only they lead on.
void Evaluator::jumpBack(Paths Here, Frontier &Waiting) {
  Frame There = Here.front().top();
  unsigned From = There.Pc, Target = There.current().Imm;
  There.jumpTo(Target);
  if (Replaying || VisitedLabels.contains(There.instance())) {
    DroppedPaths = true;
    if (!Replaying)
      noteGap(GapKind::Goto, Here.front());
    if (Replaying || !VisitedLabels.insert(mix(There.instance(), From)).second)
      return;
    Here.resize(1);
    turnAside(Here.front(), Target, From);
  }
  for (State &S : Here) {
    S.top().jumpTo(Target);
    Waiting[Target].push_back(std::move(S));
  }
}

} // namespace mpilint
