#include "checks/rules/support/Paths.h"

using namespace llvm;

namespace mpilint {

bool hasGuard(const State &Now, Marks Any) {
  return llvm::any_of(Now.Path.all(), [&](const Guard &Each) {
    // That a rank is below the size guards nothing.
    bool IsGiven = (Each.Of->From & Ranked) && (Each.Of->From & Sized) &&
                   Each.Of->Parts.size() == 2 && Each.Holds &&
                   (Each.Tested == Range{Range::Min, -1} || Each.Tested == Range{1, Range::Max});
    return (Each.Of->From & Any) && !IsGiven;
  });
}

bool trustsUnset(const State &Now) {
  return !Now.HasMissedCode &&
         !(hasGuard(Now, Forgotten) &&
           llvm::any_of(Now.Frames, [](const Frame &Each) { return !Each.Trips.empty(); }));
}

bool onSomeRank(const Query &Flow, Term Condition) {
  if (std::optional<bool> Known = Flow.decide(Condition))
    return *Known;
  // An unknown guard may be a test of the rank under another name.
  if (Flow.knowsRanks() || Condition.has(Forgotten) || hasGuard(Flow.Now, Supplied | Forgotten))
    return false;
  if (Condition.has(Opaque))
    return !hasGuard(Flow.Now, Ranked);
  return Flow.refute(Condition, [](ArrayRef<int64_t> Values) { return Values[0] != 0; })
      .has_value();
}

bool expectsFailure(const State &Now) {
  return Now.ErrorsReturn && Now.top().current().IsUsedAtOnce;
}

MainExit leavesMain(const Query &Flow, Ending How) {
  // The first frame is that of the startup code, which calls main.
  size_t Depth = Flow.Now.Frames.size();
  if (How != Ending::Scope || !Flow.isWholeProgram() || Depth > 2)
    return MainExit::None;
  const Frame &Top = Flow.Now.top();
  if (Depth == 1 || Top.Pc >= Top.Runs->end() || Top.current().Node == Flow.entry()->Body)
    return MainExit::End;
  return isA(Top.current().Node, ir::Node::Return) ? MainExit::Return : MainExit::InnerScope;
}

bool anyRegionFrom(const ir::Code &Runs, unsigned Innermost,
                   function_ref<bool(const Region &)> Wanted) {
  for (unsigned Index = Innermost; Index != 0; Index = Runs.Regions[Index].Parent)
    if (Wanted(Runs.Regions[Index]))
      return true;
  return false;
}

bool complains(const Frame &Top) {
  return Top.current().Region != 0 && Top.region().Node && Top.region().Node->Written->Complains;
}

} // namespace mpilint
