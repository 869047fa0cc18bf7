#include "checks/analysis/AcceptedCounts.h"
#include "checks/flow/Query.h"
#include "checks/ir/Budgets.h"
#include "checks/link/Program.h"
#include "checks/rules/support/Paths.h"
#include "llvm/ADT/StringExtras.h"

namespace mpilint {

/// Whether an if statement ends in a return or a goto, and at most ends MPI before that.
static bool onlyLeaves(Program &Unit, const Frame &Top) {
  const Region &Around = Top.region();
  const auto Steps = llvm::ArrayRef(Top.Runs->Body).slice(Around.Begin, Around.End - Around.Begin);
  const auto Leaves = [&](const Instruction &Step) {
    return Step.Region == Top.current().Region &&
           (Step.Does == Op::Return || (Step.Does == Op::Jump && Step.Imm > Around.End));
  };
  return Around.Is == Region::If && llvm::any_of(Steps, Leaves) &&
         llvm::none_of(Steps, [&](const Instruction &Step) {
           const Traits Involves =
               Step.Does == Op::Call ? Unit.traitsOf(Top.Runs->Calls[Step.Imm].Callee) : 0;
           return (Involves & (Messages | Collectives)) && !(Involves & Finalizes);
         });
}

/// Whether no further test of an if statement's condition lies between a position and its body.
static bool leadsIntoBody(const Frame &Top, unsigned Position) {
  for (unsigned At = Position; At < Top.region().End; ++At)
    if (const Instruction &Step = Top.Runs->Body[At];
        Step.Does == Op::Branch && Step.Region == Top.current().Region)
      return false;
  return Position < Top.region().End;
}

void AcceptedCounts::forked(const Query &Flow, Term Condition) {
  const Frame &Top = Flow.Now.top();
  if (!Condition.has(Sized) || Condition.has(Ranked) || Top.Runs->Of != Flow.entry() ||
      !Top.Trips.empty() || !onlyLeaves(Flow.unit(), Top))
    return;
  if (Condition.marks() != Sized) {
    MayRefuseMore = true;
    return;
  }
  for (bool Holds : {true, false})
    if (leadsIntoBody(Top, Holds ? Top.Pc + 1 : Top.current().Imm)) {
      Guards Refused = Flow.Now.Path;
      Refused.assume(Flow.terms(), Condition, Holds);
      Left.noteAbort(Refused);
    }
}

void AcceptedCounts::otherCall(const Query &Flow, const CallSite &Site, llvm::ArrayRef<Value>) {
  const Frame &Top = Flow.Now.top();
  MayRefuseMore |= !Site.Callee && Site.Target != NoReg && !Site.IsVirtual &&
                   hasGuard(Flow.Now, Sized) &&
                   anyRegionFrom(*Top.Runs, Top.current().Region,
                                 [](const Region &Around) { return Around.Is == Region::If; });
}

ProcessCounts AcceptedCounts::remaining(const CountFilter &Aborted) const {
  if (!Left.refusesAny() && !Aborted.refusesAny())
    return Left.Wanted;
  std::vector<std::string> Spans;
  auto Allows = [&](int64_t Count) { return Left.allows(Count) && Aborted.allows(Count); };
  bool AllowsAllLarge = true;
  for (int64_t Count = 1; Count <= ProcessCounts::Limit;
       Count += Count < budget::Ranks ? 1 : Count) {
    if (Allows(Count))
      Spans.push_back(llvm::itostr(Count));
    AllowsAllLarge &= Count <= budget::Ranks / 2 || Allows(Count);
  }
  if (AllowsAllLarge)
    Spans.push_back(llvm::itostr(budget::Ranks) + "-");
  return ProcessCounts::parse(llvm::join(Spans, ",")).value_or(Left.Wanted);
}

} // namespace mpilint
