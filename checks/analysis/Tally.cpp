#include "checks/analysis/Tally.h"

using namespace clang;

namespace mpilint {

void Tally::addGap(GapKind Kind, SourceLocation At, const FunctionDecl &Entry) {
  At = At.isValid() ? At : Entry.getLocation();
  if (Known.insert({Kind, At}).second)
    Gaps.push_back({Kind, At, Entry.getQualifiedNameAsString()});
}

void Tally::add(const Evaluator &Flow) {
  const Coverage &Covered = Flow.Covered;
  Reached.insert(Covered.Reached.begin(), Covered.Reached.end());
  ReachedAside.insert(Covered.ReachedAside.begin(), Covered.ReachedAside.end());
  Met.insert(Covered.Met.begin(), Covered.Met.end());
  if (Covered.Hurried.isValid())
    addGap(GapKind::LeisurelySteps, Covered.Hurried, Flow.Entry);
  for (auto [Kind, At] : Covered.Gaps)
    addGap(Kind, At, Flow.Entry);
}

bool Tally::hasUnreachedCalls(const FunctionDecl &Definition) const {
  return llvm::any_of(Unit.outlineOf(&Definition).MpiCalls, [&](const Expr *Call) {
    return !Reached.contains(Call->getBeginLoc()) && !ReachedAside.contains(Call->getBeginLoc());
  });
}

void Tally::conclude(const Definitions &Defined, UnitResult &Result) {
  llvm::DenseSet<SourceLocation> Listed;
  auto List = [&](SourceLocation Call, const FunctionDecl &In, GapKind IfMissed) {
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
  for (const FunctionDecl *Each :
       llvm::concat<const FunctionDecl *const>(Defined.Functions, Defined.Initializers))
    for (const Expr *Call : Unit.outlineOf(Each).MpiCalls)
      List(Call->getBeginLoc(), *Each, GapKind::Unreached);
  for (auto [Call, In] : Defined.GenericCalls)
    List(Call, *In, GapKind::Template);
  Result.Gaps = std::move(Gaps);
}

} // namespace mpilint
