#include "checks/rules/support/Rule.h"
#include "llvm/Support/Path.h"

using namespace clang;

namespace mpilint {

Argument argumentAt(const MpiCall &Call, int Position) {
  Argument Found{Call.node(Position), Call.Site, Call.Chain ? Call.Chain->Callee : nullptr};
  for (const CallChain *Each = Call.Chain; Found.Node && Each && Each->Caller;
       Each = Each->Caller) {
    const auto *Param =
        dyn_cast_or_null<ParmVarDecl>(declarationOf(Found.Node->IgnoreParenCasts()));
    if (!Param || Param->getDeclContext() != Each->Callee || Param->getType()->isReferenceType() ||
        isAssigned(*Param, *Each->Callee))
      break;
    const Expr *Given = Each->Site->ArgNodes[Param->getFunctionScopeIndex()];
    if (!Given || Given->getBeginLoc().isInvalid())
      break;
    Found = {Given, Each->Site, Each->Caller->Callee};
  }
  return Found;
}

Report &Rule::warn(Evaluator &Flow, const State &Now, SourceLocation Loc, std::string Message) {
  Report &New = warn(Loc, std::move(Message));
  New.IsVoid = !Flow.Replaying && !isReachable(Now.Path, Flow.Counts);
  if (Flow.Replaying && Now.Numbered.Size != 1 &&
      Flow.Counts.Wanted.smallest() != Flow.Counts.Wanted.largest())
    New.note(Loc, say("with {0} processes, on rank {1}", Now.Numbered.Size.Constant,
                      Now.Numbered.Rank.Constant));
  // An editor, or a header filter, shows a finding in a header only by way of the main file.
  const SourceManager &Sources = Unit.Context.getSourceManager();
  const CallChain *Chain =
      Sources.isInMainFile(Sources.getExpansionLoc(Loc)) ? nullptr : Now.top().Chain;
  while (Chain && Chain->Caller && !Sources.isInMainFile(Sources.getExpansionLoc(Chain->Site->Loc)))
    Chain = Chain->Caller;
  // An editor moves the warning to this note, and would not show its own place.
  PresumedLoc Place = Sources.getPresumedLoc(Loc);
  if (Chain && Chain->Caller)
    New.note(Chain->Site->Loc,
             Shared.Options.MainFileOnly && Place.isValid()
                 ? say("the fault is at {0}:{1}, which is reached from here",
                       llvm::sys::path::filename(Place.getFilename()), Place.getLine())
                 : "it is reached from here");
  return New;
}

Report &Rule::warn(Evaluator &Flow, const State &Now, const MpiCall &Call, int Position,
                   std::string Message) {
  Argument Blamed = argumentAt(Call, Position);
  Report &New =
      warn(Flow, Now, Blamed.loc(), std::move(Message)).about(Blamed.Site->Loc).following(&Call);
  // What a wrapper of another unit adds is judged where that wrapper is defined.
  New.IsVoid |= Position != Absent && !Call.node(Position);
  const SourceManager &Sources = Unit.Context.getSourceManager();
  if (Sources.getExpansionLineNumber(Blamed.loc()) !=
      Sources.getExpansionLineNumber(Blamed.Site->Loc))
    New.note(Blamed.Site->Loc, "the call begins here");
  if (Blamed.Site != Call.Site)
    New.note(Call.loc(), say("it is passed on to {0} here", quoted(Call)));
  else if (Call.Site->Callee && !procedureOf(Call.Site->Callee))
    New.note(Call.Site->Callee->getLocation(),
             say("'{0}' calls {1}", Call.Site->Callee->getNameAsString(), quoted(Call)));
  return New;
}

std::string Rule::nameOf(const Object &Of, const MpiCall &Call, int Position) const {
  const Expr *Node = argumentAt(Call, Position).Node;
  const Expr *Addressed = addressedBy(Node);
  if (Call[Position].Amount != 0)
    return Text.quote(Node);
  if (Of.Decl && Of.Decl->getIdentifier() &&
      !(Of.Decl->getType()->isRecordType() && Of.Is != Object::Elements))
    return ("'" + Of.Decl->getName() + "'").str();
  return Text.quote(Addressed ? Addressed : Node);
}

bool Rule::isSpelledOut(const MpiCall &Call, int Position) const {
  const Expr *Written = argumentAt(Call, Position).Node;
  return Written && Call[Position].Name != Constant::None &&
         findConstant(Text.text(Written)) == Call[Position].Name;
}

void Rule::noteOrigin(Report &Into, const Object &Of, StringRef Advice) const {
  std::string Suffix = Advice.empty() ? "" : ("; " + Advice).str();
  if (Of.Decl)
    Into.note(Of.Decl->getLocation(),
              say("'{0}' is declared here{1}", Of.Decl->getNameAsString(), Suffix));
  else if (Of.Made)
    Into.note(Of.Made->getBeginLoc(), "the buffer is allocated here" + Suffix);
}

std::optional<Witness> refute(Evaluator &Flow, const State &Now, ArrayRef<Term> Terms,
                              Violation Breaks) {
  Flow.Steps += !Flow.Replaying;
  if (!Flow.Replaying)
    return findWitness(Now.Path, Flow.Counts, Terms, Breaks);
  Witness Found{Now.Numbered.Size.Constant, Now.Numbered.Rank.Constant};
  Found.IsFromOneRun = true;
  SmallVector<int64_t, 4> Values;
  for (Term Each : Terms) {
    if (!Each.isConstant())
      return std::nullopt;
    Values.push_back(Each.Constant);
    Found.Values.push_back(Each.Constant);
  }
  return Breaks(Values) ? std::optional(Found) : std::nullopt;
}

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
  return !Now.HasMissedCode && !(hasGuard(Now, Forgotten) && llvm::any_of(Now.Frames, [](const Frame &Each) {
                            return !Each.Trips.empty();
                          }));
}

bool onSomeRank(Evaluator &Flow, const State &Now, Term Condition) {
  if (std::optional<bool> Known = Now.Path.decide(Flow.Pool, Condition))
    return *Known;
  // An unknown guard may be a test of the rank under another name.
  if (Flow.Replaying || Condition.has(Forgotten) || hasGuard(Now, Supplied | Forgotten))
    return false;
  if (Condition.has(Opaque))
    return !hasGuard(Now, Ranked);
  return refute(Flow, Now, Condition, [](ArrayRef<int64_t> Values) { return Values[0] != 0; })
      .has_value();
}

std::string atCount(const Witness &Example) {
  if (!Example.DependsOnCount && !Example.IsFromOneRun)
    return "";
  return Example.AndAbove ? say(" with {0} or more processes", Example.Processes)
                          : " with " + counted(Example.Processes, "process");
}

} // namespace mpilint
