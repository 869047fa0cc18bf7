#include "checks/rules/lifetimes/Losses.h"
#include "checks/link/Order.h"

using namespace llvm;

namespace mpilint {

static StringRef fateOfHandle(Ending How) {
  if (How == Ending::Overwritten)
    return "its handle is overwritten here";
  return How == Ending::Scope ? "its handle goes out of scope here"
                              : "the memory that holds its handle is released here";
}

void LossRule::handleLost(const Query &Flow, const HandleState &Handle, Ending How, Location At) {
  // A program that leaves main without finalizing has given up, or has a larger mistake.
  if (Flow.Now.Mpi != Phase::Finalized && At.isValid() &&
      is_contained({MainExit::Return, MainExit::End}, leavesMain(Flow, How)))
    return;
  // What stands under a test for one value of a loop's counter may well happen just once.
  if (How == Ending::Overwritten && llvm::any_of(Flow.Now.Path.all(), [](const Guard &Each) {
        return (Each.Of->From & Counted) && Each.Holds && Each.Tested.Low == Each.Tested.High;
      }))
    return;
  lose(Flow, Handle, At, fateOfHandle(How));
}

/// Whether the function is returning, with another result than that for success.
static bool returnsError(const Query &Flow) {
  const Frame &Top = Flow.Now.top();
  FunctionRef Function = Top.Runs->Of;
  if (!Function || !isA(Function->Body, ir::Node::Block) || Top.Pc >= Top.Runs->end() ||
      !isA(Top.current().Node, ir::Node::Return))
    return false;
  const Value &Result = Top[ResultReg];
  if (complains(Top) || Result.constant().value_or(0) < 0)
    return true;
  if (!Result.isNumber() || (Function->Result && Function->Result->Is == ir::Type::Pointer))
    return Result.isNull();
  // Success is zero, unless the function's last statement says otherwise.
  int64_t Success = Function->Uses->FinallyReturnsOne;
  // A count that is known to be positive is no error code.
  bool IsAmount = !Result.constant() && Flow.rangeOf(Result.Amount).Low > 0;
  return !IsAmount && Flow.decide(Flow.terms().equal(Result.Amount, Success)) == false;
}

/// The other arm of the innermost `if` around a call, or its test if it has just one.
static Location bypassOf(Program &Unit, const MpiCall &Call) {
  const LinkedCode *Runs = Call.Chain ? &Unit.codeOf(Call.Chain->Callee) : nullptr;
  const Instruction *Step = Runs ? instructionOf(*Runs, Call.Site->Node) : nullptr;
  Location Found;
  if (Step)
    anyRegionFrom(*Runs, controllerOf(*Runs, Step), [&](const Region &Around) {
      if (!isA(Around.Node, ir::Node::If))
        return false;
      const bool IsInElse =
          std::any_of(&Runs->Body[Around.Begin], Step, [&](const Instruction &Each) {
            return Each.Does == Op::Jump && !Each.Node && &Runs->Regions[Each.Region] == &Around;
          });
      const auto &Arms = Around.Node->Arguments;
      Found = (Arms.empty() ? Around.Node->Operand : Arms[IsInElse ? 0 : 1])->begin();
      return true;
    });
  return Found;
}

void LossRule::lose(const Query &Flow, const HandleState &Handle, Location At, StringRef How) {
  if (!concerns(Handle) || (Flow.knowsRanks() && Handle.Maybe))
    return;
  const MpiCall &Made = *Handle.Made;
  NodeRef Written = argumentAt(Made, Made.Proc->findMade(Handle.Kind)).Node;
  bool MissesCaller = isPassedByValue(variableOf(addressedBy(Written)));
  std::string Name = quoted(withoutAddress(Written));
  Report &Found =
      warnForAllPaths(Flow, Made.loc(), describe(Flow, Handle, Name, /*OnAllPaths=*/true));
  Found.because(Made.InLoop ? "in a loop" : "once").note(At, (How + "; " + remedy(Handle)).str());
  if (MissesCaller) {
    Found.Message =
        say("the {0} {1} is lost: it is stored in a parameter that is passed by value, so the "
            "caller never gets it",
            nounOf(Handle.Kind), Name);
    Found.note(declarationPlace(addressedBy(Written)),
               "take its address as the parameter, if the caller is to have it");
  }
  if (Handle.SkippedWait)
    Found.note(bypassOf(Unit, *Handle.SkippedWait),
               say("a path from here passes by the {0}", quoted(*Handle.SkippedWait)));
  if (!Found.IsVoid)
    Losses.push_back({&Made,
                      Found,
                      describe(Flow, Handle, Name, /*OnAllPaths=*/false),
                      Handle.Maybe || Flow.entry()->IsGeneric,
                      Shared.Found.size(),
                      {.IsMadeOnce = Flow.isWholeProgram() && !Made.InLoop,
                       .IsOnlyOnError = returnsError(Flow),
                       .LosesData = Handle.Kind == HandleKind::File ||
                                    Handle.Is == HandleState::Active || MissesCaller}});
  Found.IsVoid = true;
}

void LossRule::rollBack(size_t Checkpoint) {
  llvm::erase_if(Losses, [&](const Loss &Each) { return Each.Checkpoint > Checkpoint; });
}

void LossRule::entryDone(const Evaluation &Flow) {
  for (Loss &Each : Losses) {
    bool IsReleased = Flow.isReleased(*Each.Made);
    if (IsReleased)
      Each.Found.Message = Each.OnSomePaths;
    Each.Found.pedanticIf(pedantic::loss(Each.Harm));
    // Calls that share one request, and never wait for it, make one mistake.
    const int Position = Each.Made->Proc->findMade(HandleKind::Request);
    if (const VariableRef Request = variableOf(addressedBy(Each.Made->node(Position)));
        Request && !Request->lasts() && !IsReleased)
      Each.Found.about(Request->Loc, Subject::OwnMistake);
    if (!Each.IsDoubtful || (!IsReleased && !Flow.exhausted() && !Flow.coverage().HasDroppedPaths))
      Shared.Found.add(Each.Found);
  }
  Losses.clear();
}

} // namespace mpilint
