//===- MessageMismatch.cpp - Messages that do not fit their receive -------===//
#include "checks/rules/support/Faults.h"

using namespace clang;

namespace mpilint {
namespace {

class MessageMismatchRule : public Rule {
public:
  using Rule::Rule;

  void fault(const Fault &Found) override {
    if (llvm::is_contained({Fault::NeverReceived, Fault::Truncated, Fault::TypeDiffers},
                           Found.Is) &&
        !isRace(Found))
      explain(warn(Found.Here.Loc, say("{0}, {1}", withProcesses(Found), describe(Found))), Found);
  }

  /// A one-sided call describes both ends of its message itself.
  void mpiCall(Evaluator &Flow, const State &Now, const MpiCall &Call) override {
    if (Call.Proc->find(Role::TargetCount) == Absent || Call[Role::Target].Name == Mpi_PROC_NULL)
      return;
    Signature Target{Flow.typeMap(Now, Call[Role::TargetType]),
                     Call[Role::TargetCount].constant().value_or(-1)};
    for (const Transfer &Side : Call.Proc->Transfers) {
      Signature Origin{Flow.typeMap(Now, Call[Side.Type]),
                       Call[Side.Count].constant().value_or(-1)};
      Signature::Fit Fit = Side.Writes ? Target.against(Origin) : Origin.against(Target);
      if ((Fit == Signature::Longer || Fit == Signature::Different) &&
          Flow.usesBuffer(Now, Call, Side) == 1)
        warn(Flow, Now, Call, Absent,
             say("{0} has {1} at the origin but {2} at the target", quoted(Call), describe(Origin),
                 describe(Target)));
    }
  }
};

} // namespace

MPILINT_RULE(MessageMismatch)

} // namespace mpilint
