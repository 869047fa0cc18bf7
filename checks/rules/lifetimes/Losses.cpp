#include "checks/rules/lifetimes/Losses.h"

using namespace clang;

namespace mpilint {

void LossRule::handleLost(Evaluator &Flow, const State &Now, const HandleState &Handle, Ending How,
                          SourceLocation At) {
  // A program that leaves main without finalizing has given up, or has a larger mistake.
  if (How == Ending::Scope && Flow.isWholeProgram() && Now.Frames.size() <= 2 &&
      Now.Mpi != Phase::Finalized && At.isValid() &&
      (Now.Frames.size() == 1 || isa_and_nonnull<ReturnStmt>(Now.top().current().Node) ||
       Now.top().current().Node == Flow.Entry.getBody()))
    return;
  // What stands under a test for one value of a loop's counter may well happen just once.
  if (How == Ending::Overwritten && llvm::any_of(Now.Path.all(), [](const Guard &Each) {
        return (Each.Of->From & Counted) && Each.Holds && Each.Tested.Low == Each.Tested.High;
      }))
    return;
  lose(Flow, Now, Handle, At,
       How == Ending::Overwritten ? "its handle is overwritten here"
       : How == Ending::Scope     ? "its handle goes out of scope here"
                                  : "the memory that holds its handle is released here");
}

/// Whether the innermost conditional writes to the standard error stream.
static bool complains(const Frame &Top) {
  bool Found = false;
  forEachStatement(Top.Runs->Regions[Top.current().Region].Node, [&](const Stmt &Node) {
    const auto *Reference = dyn_cast<DeclRefExpr>(&Node);
    Found |= Reference && llvm::is_contained({"stderr", "cerr", "perror"},
                                             Reference->getDecl()->getNameAsString());
  });
  return Found;
}

/// Whether the function is returning, with another result than that for success.
static bool returnsError(Evaluator &Flow, const State &Now) {
  const Frame &Top = Now.top();
  const auto *Body =
      Top.Runs->Function ? dyn_cast<CompoundStmt>(Top.Runs->Function->getBody()) : nullptr;
  if (!Body || Top.Pc >= Top.Runs->end() || !isa_and_nonnull<ReturnStmt>(Top.current().Node))
    return false;
  const Value &Result = Top[ResultReg];
  if (complains(Top) || Result.constant().value_or(0) < 0)
    return true;
  if (!Result.isNumber() || Top.Runs->Function->getReturnType()->isPointerType())
    return Result.isNull();
  // Success is zero, unless the function's last statement says otherwise.
  const auto *Last = dyn_cast<ReturnStmt>(Body->body_back());
  Expr::EvalResult Usual;
  bool IsConstant = Last && Last->getRetValue() && !Last->getRetValue()->isValueDependent() &&
                    Last->getRetValue()->EvaluateAsInt(Usual, Flow.Unit.Context);
  int64_t Success = IsConstant && Usual.Val.getInt() == 1;
  // A count that is known to be positive is no error code.
  bool IsAmount = !Result.constant() && Flow.rangeOf(Now, Result.Amount).Low > 0;
  return !IsAmount && Now.Path.decide(Flow.Pool, Flow.Pool.equal(Result.Amount, Success)) == false;
}

void LossRule::lose(Evaluator &Flow, const State &Now, const HandleState &Handle, SourceLocation At,
                    StringRef How) {
  if (!concerns(Handle) || (Flow.Replaying && Handle.Maybe))
    return;
  const MpiCall &Made = *Handle.Made;
  const Expr *Written = argumentAt(Made, Made.Proc->findMade(Handle.Kind)).Node;
  const auto *Param = dyn_cast_or_null<ParmVarDecl>(declarationOf(addressedBy(Written)));
  bool MissesCaller = Param && !Param->getType()->isReferenceType();
  std::string Name = Text.quote(addressedBy(Written) ? addressedBy(Written) : Written);
  Report &Found = warn(Flow, Now, Made.loc(), describe(Flow, Handle, Name, /*OnAllPaths=*/true));
  Found.because(Made.InLoop ? "in a loop" : "once").note(At, (How + "; " + remedy(Handle)).str());
  if (!Found.IsVoid)
    Losses.push_back({Made.Site,
                      Found,
                      describe(Flow, Handle, Name, /*OnAllPaths=*/false),
                      Handle.Maybe,
                      Shared.Found.size(),
                      {.IsMadeOnce = Flow.isWholeProgram() && !Made.InLoop,
                       .IsOnlyOnError = returnsError(Flow, Now),
                       .LosesData = Handle.Kind == HandleKind::File ||
                                    Handle.Is == HandleState::Active || MissesCaller}});
  Found.IsVoid = true;
}

void LossRule::rollBack(size_t Checkpoint) {
  llvm::erase_if(Losses, [&](const Loss &Each) { return Each.Checkpoint > Checkpoint; });
}

void LossRule::entryDone(Evaluator &Flow) {
  for (Loss &Each : Losses) {
    bool IsReleased = Flow.Released.contains(Each.Site);
    if (IsReleased)
      Each.Found.Message = Each.OnSomePaths;
    Each.Found.pedanticIf(pedantic::loss(Each.Harm));
    if (!Each.IsDoubtful || (!IsReleased && !Flow.exhausted() && !Flow.DroppedPaths))
      warn(Each.Found.Loc, "") = Each.Found;
  }
  Losses.clear();
}

} // namespace mpilint
