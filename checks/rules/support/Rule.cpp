#include "checks/rules/support/Rule.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace mpilint {

std::vector<std::unique_ptr<Rule>> makeRules(RuleContext &Shared) {
  std::vector<std::unique_ptr<Rule>> Rules;
#define CHECK(Id, Name, Summary)                                                                   \
  if (Shared.Options.isEnabled(Check::Id))                                                         \
    Rules.push_back(make##Id(Shared));
#define SYNTAX_CHECK(Id, Name, Summary)
#include "checks/rules/Checks.def"
  return Rules;
}

/// An editor, or a header filter, shows a finding in a header only by way of the main file.
void Rule::noteWayFromMainFile(Report &Into, const CallChain *Chain) const {
  Position Place = Unit.Form.locate(Into.Loc);
  if (Place.IsInMainFile)
    return;
  while (Chain && Chain->Caller && !Unit.Form.locate(Chain->Site->Loc).IsInMainFile)
    Chain = Chain->Caller;
  // An editor moves the warning to this note, and would not show its own place.
  if (Chain && Chain->Caller)
    Into.note(Chain->Site->Loc, Shared.Options.MainFileOnly && Into.Loc.isValid()
                                    ? say("the fault is at {0}:{1}, which is reached from here",
                                          sys::path::filename(Place.File), Place.ExpansionLine)
                                    : "it is reached from here");
}

Report &Rule::warn(const Query &Flow, Location Loc, std::string Message) {
  Report &New = warnForAllPaths(Flow, Loc, std::move(Message));
  // In a template as it is written, an unknown test may be any of those before it in other words.
  New.IsVoid |= Flow.entry()->IsGeneric && hasGuard(Flow.Now, Forgotten);
  return New;
}

Report &Rule::warnForAllPaths(const Query &Flow, Location Loc, std::string Message) {
  const Communicator &Run = Flow.Now.Numbered;
  const ProcessCounts &Wanted = Flow.counts().Wanted;
  Report &New = warn(Loc, std::move(Message));
  New.IsVoid = !Flow.knowsRanks() && !isReachable(Flow.Now.Path, Flow.counts());
  if (Flow.knowsRanks())
    New.When.add(Run.Size.Constant);
  if (Flow.knowsRanks() && Run.Size != 1 && Wanted.smallest() != Wanted.largest())
    New.note(Loc, say("with {0} processes, on rank {1}", Run.Size.Constant, Run.Rank.Constant));
  noteWayFromMainFile(New, Flow.Now.top().Chain);
  return New;
}

Report &Rule::warn(const Query &Flow, const MpiCall &Call, int Position, std::string Message) {
  Argument Blamed = argumentAt(Call, Position);
  Report &New =
      warn(Flow, Blamed.loc(), std::move(Message)).about(Blamed.Site->Loc).following(&Call);
  if (Position == Absent ||
      !is_contained({Role::Buffer, Role::Count, Role::Type}, Call.Proc->Params[Position].Plays))
    New.about(Blamed.Site->Loc, Subject::Matching);
  // What a wrapper of another unit adds is judged where that wrapper is defined.
  New.IsVoid |= Position != Absent && !Call.node(Position);
  if (Unit.Form.locate(Blamed.loc()).ExpansionLine !=
      Unit.Form.locate(Blamed.Site->Loc).ExpansionLine)
    New.note(Blamed.Site->Loc, "the call begins here");
  if (Blamed.Site != Call.Site)
    New.note(Call.loc(), say("it is passed on to {0} here", quoted(Call)));
  else if (FunctionRef Wrapper = Call.Site->Callee; Wrapper && !Wrapper->Proc)
    New.note(Wrapper->Loc, say("'{0}' calls {1}", Wrapper->Name, quoted(Call)));
  return New;
}

} // namespace mpilint
