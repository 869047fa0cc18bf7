//===- Rule.h - What every check is built on ------------------------------===//
// A check observes the evaluator, asks it about values, and words the answer.
// One object serves a whole unit; it must drop what points into an evaluation
// when entryDone is called.
//===----------------------------------------------------------------------===//
#pragma once

#include "checks/flow/Observer.h"
#include "checks/link/KeptHandles.h"
#include "checks/link/Program.h"
#include "checks/replay/Fault.h"
#include "checks/replay/Shares.h"
#include "checks/rules/support/Advisor.h"
#include "checks/rules/support/Argument.h"
#include "checks/rules/support/Paths.h"
#include "checks/rules/support/Pedantic.h"
#include "checks/rules/support/Wording.h"
#include "llvm/Support/SaveAndRestore.h"

namespace mpilint {

struct RuleContext {
  Program &Unit;
  const Settings &Options;
  Findings &Found;
  Advisor &Language;
  /// The function now being evaluated needs this many processes, as has been reported.
  int64_t NeededProcesses = 0;
  int64_t MostProcesses = 0; ///< Likewise, if it is an upper limit.
};

class Rule : public Observer {
public:
  Rule(Check Id, RuleContext &Shared)
      : Id(Id), Shared(Shared), Unit(Shared.Unit), Language(Shared.Language) {}

  /// For what holds whatever the path; called once for each function with MPI calls.
  virtual void scan(FunctionRef Definition) {}
  virtual void fault(const Fault &Found) {}
  virtual void shareFault(const ShareFault &Found) {}
  /// Called last, for each call of the unit that puts a handle in a member or global.
  virtual void kept(const KeptHandles &Handles, const KeptHandles::Maker &Made) {}

protected:
  Report &warn(Location Loc, std::string Message) {
    return Shared.Found.add(Id, Loc, std::move(Message)).pedanticIf(IsAllPedantic);
  }
  /// For the reports that are made while the result lives.
  [[nodiscard]] llvm::SaveAndRestore<bool> pedanticWhile(bool IsSo) {
    return {IsAllPedantic, IsSo};
  }
  /// The report is void if no process count that matters takes this path.
  Report &warn(const Query &Flow, Location Loc, std::string Message);
  /// For a rule that goes on to hold this path against the others.
  Report &warnForAllPaths(const Query &Flow, Location Loc, std::string Message);
  /// Warns at an argument, or at the call for Absent, and notes the way from there to MPI.
  Report &warn(const Query &Flow, const MpiCall &Call, int Position, std::string Message);

  bool needsHugeRun(const Witness &Example) const {
    return pedantic::scale(Example.Processes, Shared.Options.Processes);
  }

  const Check Id;
  RuleContext &Shared;
  Program &Unit;
  Advisor &Language;

private:
  void noteWayFromMainFile(Report &Into, const CallChain *Chain) const;

  bool IsAllPedantic = false;
};

/// The rules of the enabled checks, in the order of Checks.def.
std::vector<std::unique_ptr<Rule>> makeRules(RuleContext &Shared);

#define CHECK(Id, Name, Summary) std::unique_ptr<Rule> make##Id(RuleContext &Shared);
#define SYNTAX_CHECK(Id, Name, Summary)
#include "checks/rules/Checks.def"

/// Defines the factory that Checks.def expects, for a class called <Id>Rule.
#define MPILINT_RULE(Id)                                                                           \
  std::unique_ptr<Rule> make##Id(RuleContext &Shared) {                                            \
    return std::make_unique<Id##Rule>(Check::Id, Shared);                                          \
  }

} // namespace mpilint
