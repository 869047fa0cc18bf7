//===- MessageRace.cpp - Wildcards with a bad match -----------------------===//
#include "checks/rules/support/Faults.h"

using namespace llvm;

namespace mpilint {
namespace {

class MessageRaceRule : public Rule {
public:
  using Rule::Rule;

  void fault(const Fault &Found) override {
    if (isRace(Found))
      explain(warn(Found.Wildcard->Loc,
                   say("{0}, this wildcard can take the message of rank {1}; then {2}",
                       withProcesses(Found), *Found.Wildcard->WaitsFor, describe(Found))),
              Found);
  }
};

} // namespace

MPILINT_RULE(MessageRace)

} // namespace mpilint
