// Runs the evaluator on code in the text form. `call @MPI_Pcontrol(%1)` shows a value to the test.
#pragma once

#include "checks/analysis/TermText.h"
#include "checks/flow/Evaluator.h"
#include "test/unit/ir/Texts.h"

namespace mpilint {

/// Keeps the first argument of each call of MPI_Pcontrol, without the passes that are taken back.
class Probe : public Observer {
public:
  void mpiCall(const Query &Flow, const MpiCall &Call) override {
    if (Call.Proc->Name == "MPI_Pcontrol")
      Seen.push_back(text(Flow, Call[0]));
  }
  size_t checkpoint() override { return Seen.size(); }
  void rollBack(size_t Checkpoint) override { Seen.resize(Checkpoint); }

  std::vector<std::string> Seen;

private:
  std::string text(const Query &Flow, const Value &Shown) {
    if (!Terms)
      Terms.emplace(Flow);
    if (!Shown.isPointer())
      return Shown.isNumber() ? Terms->text(Shown.Amount) : "unset";
    std::optional<Term> Extent = Flow.extentOf(Shown.Id);
    std::string Offset = Terms->text(Shown.Amount);
    return "byte " + Offset + " of " + (Extent ? Terms->text(*Extent) : "some");
  }

  std::optional<TermText> Terms;
};

/// What an entry function with this code shows, on all of its paths. Unknowns are u1, u2, ..., and
/// counters of loops i1, i2, ... It can use the variable @v, the function @unseen, and \p More.
inline std::vector<std::string> observed(const std::string &Code, const std::string &More = "") {
  auto Form =
      ir::parsed(ir::functionWith(Code + "\nreturn") + "variable @v\nfunction @unseen\n" + More);
  if (llvm::Error Invalid = ir::verify(*Form))
    return {llvm::toString(std::move(Invalid))};
  if (Form->Functions.empty())
    return {};
  Program Unit(*Form, nullptr);
  Probe Watcher;
  Evaluator(Unit, Form->Functions.front(), ProcessCounts(), Watcher).run();
  return Watcher.Seen;
}

} // namespace mpilint
