#include "checks/analysis/Tally.h"

namespace mpilint {

void Tally::addGap(GapKind Kind, Location At, FunctionRef Entry) {
  At = At.isValid() ? At : Entry->Loc;
  if (Known.insert({Kind, At}).second)
    Gaps.push_back({Kind, At, Entry->LongNames->Qualified});
}

void Tally::add(const Evaluation &Flow) {
  const Coverage &Covered = Flow.coverage();
  Reached.insert(Covered.Reached.begin(), Covered.Reached.end());
  ReachedAside.insert(Covered.ReachedAside.begin(), Covered.ReachedAside.end());
  Met.insert(Covered.Met.begin(), Covered.Met.end());
  for (FunctionRef Each : Covered.Entered)
    if (Each.isImported())
      for (const ir::Outline::Call &Call : Unit.mpiCallsOf(Each))
        if (Reached.contains(Call.At->begin()))
          Imported.insert(Call.At->begin());
  if (Covered.Hurried.isValid())
    addGap(GapKind::LeisurelySteps, Covered.Hurried, Flow.entry());
  for (auto [Kind, At] : Covered.Gaps)
    addGap(Kind, At, Flow.entry());
}

bool Tally::hasUnreachedCalls(FunctionRef Definition) const {
  return llvm::any_of(Unit.mpiCallsOf(Definition), [&](const ir::Outline::Call &Call) {
    return !Reached.contains(Call.At->begin()) && !ReachedAside.contains(Call.At->begin());
  });
}

void Tally::conclude(UnitResult &Result) {
  llvm::DenseSet<Location> Listed;
  auto List = [&](Location Call, FunctionRef In, GapKind IfMissed) {
    if (!Listed.insert(Call).second)
      return;
    Result.CallSites.push_back(Call);
    if (!Reached.contains(Call) && !ReachedAside.contains(Call))
      return addGap(IfMissed, Call, In);
    if (!Reached.contains(Call))
      addGap(GapKind::Aside, Call, In);
    Result.EvaluatedCalls.push_back(Call);
    if (Met.contains(Call))
      Result.ReplayedCalls.push_back(Call);
  };
  for (FunctionRef Each :
       llvm::concat<const FunctionRef>(Unit.Form.Functions, Unit.Form.Initializers))
    for (const ir::Outline::Call &Call : Unit.mpiCallsOf(Each))
      List(Call.At->begin(), Each, GapKind::Unreached);
  // The calls of other units are theirs to miss.
  for (Location Call : Imported) {
    Result.CallSites.push_back(Call);
    Result.EvaluatedCalls.push_back(Call);
    if (Met.contains(Call))
      Result.ReplayedCalls.push_back(Call);
  }
  for (auto [Call, In] : Unit.Form.GenericCalls)
    List(Call, In, GapKind::Template);
  Result.Gaps = std::move(Gaps);
}

} // namespace mpilint
