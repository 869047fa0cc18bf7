//===- Rule.h - What every check is built on ------------------------------===//
// A check observes the evaluator, asks it about values, and words the answer.
// One object serves a whole unit; it must drop what points into an evaluator
// when entryDone is called.
//===----------------------------------------------------------------------===//
#pragma once

#include "checks/frontend/clang/Definitions.h"
#include "checks/flow/Evaluator.h"
#include "checks/flow/domain/Witness.h"
#include "checks/replay/Fault.h"
#include "checks/analysis/Analysis.h"
#include "checks/rules/support/Findings.h"
#include "checks/rules/support/Pedantic.h"
#include "checks/frontend/clang/fixes/Source.h"
#include "llvm/Support/FormatVariadic.h"

namespace mpilint {

struct RuleContext {
  Program &Unit;
  const Settings &Options;
  Findings &Found;
  /// The function now being evaluated needs this many processes, as has been reported.
  int64_t NeededProcesses = 0;
};

/// An argument where the user wrote it, which for a wrapper's parameter is in its caller.
struct Argument {
  const clang::Expr *Node = nullptr;
  const CallSite *Site = nullptr;
  const clang::FunctionDecl *In = nullptr;

  clang::SourceLocation loc() const { return Node ? Node->getBeginLoc() : Site->Loc; }
};
Argument argumentAt(const MpiCall &Call, int Position);

template <typename... Parts> std::string say(const char *Format, Parts &&...Items) {
  return llvm::formatv(Format, std::forward<Parts>(Items)...).str();
}

class Rule : public Observer {
public:
  Rule(Check Id, RuleContext &Shared)
      : Id(Id), Shared(Shared), Unit(Shared.Unit), Text(Shared.Unit.Context) {}

  /// For what syntax alone shows; called once for each function that mentions MPI.
  virtual void scan(const clang::FunctionDecl &Definition) {}
  virtual void scanUnit(const Definitions &Defined) {}
  virtual void fault(const Fault &Found) {}

protected:
  Report &warn(clang::SourceLocation Loc, std::string Message) {
    return Shared.Found.add(Id, Loc, std::move(Message));
  }
  /// The report is void if no process count that matters takes this path.
  Report &warn(Evaluator &Flow, const State &Now, clang::SourceLocation Loc, std::string Message);
  /// Warns at an argument, or at the call for Absent, and notes the way from there to MPI.
  Report &warn(Evaluator &Flow, const State &Now, const MpiCall &Call, int Position,
               std::string Message);

  std::string quote(const MpiCall &Call, int Position) const {
    return Text.quote(argumentAt(Call, Position).Node);
  }
  /// The name of the variable behind an object, or else of the argument.
  std::string nameOf(const Object &Of, const MpiCall &Call, int Position) const;
  void noteOrigin(Report &Into, const Object &Of, llvm::StringRef Advice = "") const;

  bool needsHugeRun(const Witness &Example) const {
    return pedantic::scale(Example.Processes, Shared.Options.Processes);
  }
  /// Whether an argument is one of MPI's constants by its own name.
  bool isSpelledOut(const MpiCall &Call, int Position) const;

  const Check Id;
  RuleContext &Shared;
  Program &Unit;
  Source Text;
};

#define CHECK(Id, Name, Summary) std::unique_ptr<Rule> make##Id(RuleContext &Shared);
#include "checks/rules/Checks.def"

/// Defines the factory that Checks.def expects, for a class called <Id>Rule.
#define MPILINT_RULE(Id)                                                                           \
  std::unique_ptr<Rule> make##Id(RuleContext &Shared) {                                            \
    return std::make_unique<Id##Rule>(Check::Id, Shared);                                          \
  }

/// "'MPI_Send'"
inline std::string quoted(const MpiCall &Call) { return "'" + Call.Proc->Name + "'"; }
inline std::string quoted(Constant Name) { return ("'" + infoOf(Name).Name + "'").str(); }

/// Looks for a witness among the process counts that matter; in replay, at the one being run.
std::optional<Witness> refute(Evaluator &Flow, const State &Now, llvm::ArrayRef<Term> Terms,
                              Violation Breaks);
/// Whether some process that takes this path meets \p Condition.
bool onSomeRank(Evaluator &Flow, const State &Now, Term Condition);
bool hasGuard(const State &Now, Marks Any);
/// False where missed code, or an earlier trip of a loop, may have set what looks unset.
bool trustsUnset(const State &Now);
/// " with 3 or more processes"; empty if the count plays no part.
std::string atCount(const Witness &Example);

} // namespace mpilint
