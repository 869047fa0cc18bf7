#include "checks/flow/Evaluator.h"

namespace mpilint {

void AsideExplorer::missCode(State &S, bool KeepsLocals) {
  Frame &Top = S.top();
  S.HasMissedCode = true;
  S.Mpi = Phase::Unknown;
  for (HandleState &Each : S.Handles)
    Flow.Owners.giveUp(S, Each);
  if (KeepsLocals)
    return;
  for (Reg Number = 0; Number < Top.current().InUse; ++Number) {
    const Value Held = Top[Number];
    const Block *Contents = Held.isPointer() ? S.find(Held.Id) : nullptr;
    bool HoldsProcessId =
        Contents && !Contents->Cells.empty() && Contents->Cells.back().Holds.IsProcessId;
    if (Held.isPointer())
      Flow.Outside.escape(S, Held, /*MayWrite=*/!HoldsProcessId);
    else if (Held.Is == Value::Unset || Held.isNull())
      Top.set(Number, Value::number(Pool.symbol(mix(Top.instance(), Number), Forgotten)));
  }
}

/// Forgets whatever any part of the instructions from \p Begin to \p End may have done.
void AsideExplorer::turnAside(State &S, unsigned Begin, unsigned End) {
  // The handles that this gives up are not released on the ordinary paths.
  auto Kept = Flow.Owners.keepingReleases();
  S.IsAside = true;
  missCode(S);
  Flow.Outside.forgetOutside(S, /*Statics=*/true);
  Frame &Top = S.top();
  Flow.Work.spend((End - Begin) / 8);
  for (const Instruction &Step : llvm::ArrayRef(Top.Runs->Body).slice(Begin, End - Begin))
    if (Step.Does == Op::Move && Step.Dst < Top.current().InUse)
      Top.set(Step.Dst, Value::number(Pool.symbol(mix(Top.instance(), Step.Dst), Forgotten)));
}

void AsideExplorer::stepAside(const Paths &Here, Frontier &Waiting) {
  if (!policy().CoversAllCode)
    return;
  State S = Here.front();
  unsigned Target = S.top().current().Imm;
  turnAside(S, S.top().Pc, Target);
  S.top().jumpTo(Target);
  Waiting[Target].push_back(std::move(S));
}

/// A label that no path has passed is simply gone to. Otherwise the goto makes a loop, whose later
/// trips are followed as one, in case only they lead on.
void AsideExplorer::jumpBack(Paths Here, Frontier &Waiting) {
  Frame There = Here.front().top();
  unsigned From = There.Pc, Target = There.current().Imm;
  There.jumpTo(Target);
  if (!policy().CoversAllCode || VisitedLabels.contains(There.instance())) {
    Flow.Covered.HasDroppedPaths = true;
    if (policy().CoversAllCode)
      noteGap(GapKind::Goto, Here.front());
    if (!policy().CoversAllCode || !VisitedLabels.insert(mix(There.instance(), From)).second)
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
