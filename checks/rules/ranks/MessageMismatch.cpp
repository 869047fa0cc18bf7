//===- MessageMismatch.cpp - Messages that do not fit their receive -------===//
#include "checks/rules/support/Faults.h"

using namespace llvm;

namespace mpilint {
namespace {

class MessageMismatchRule : public Rule {
public:
  using Rule::Rule;

  void fault(const Fault &Found) override {
    if (llvm::is_contained({Fault::NeverReceived, Fault::Truncated, Fault::TypeDiffers},
                           Found.Is) &&
        !isRace(Found))
      explain(warn(Found.Here.Loc, headline(Found)), Found);
  }

  /// A one-sided call describes both ends of its message itself.
  void mpiCall(const Query &Flow, const MpiCall &Call) override {
    if (Call.Proc->find(Role::TargetCount) == Absent || Call[Role::Target].Name == Mpi_PROC_NULL)
      return;
    Signature Target{Flow.typeMap(Call[Role::TargetType]),
                     Call[Role::TargetCount].constant().value_or(-1)};
    for (const Transfer &Side : Call.Proc->Transfers) {
      Signature Origin{Flow.typeMap(Call[Side.Type]), Call[Side.Count].constant().value_or(-1)};
      Signature::Fit Fit = Side.Writes ? Target.against(Origin) : Origin.against(Target);
      if ((Fit == Signature::Longer || Fit == Signature::Different) &&
          Flow.usesBuffer(Call, Side) == 1)
        warn(Flow, Call, Absent,
             say("{0} has {1} at the origin but {2} at the target", quoted(Call), describe(Origin),
                 describe(Target)));
    }
  }
};

} // namespace

MPILINT_RULE(MessageMismatch)

} // namespace mpilint
