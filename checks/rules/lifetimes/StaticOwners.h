//===- StaticOwners.h - Which destructors call MPI after main? ------------===//
// The evaluator runs the destructors of globals, but not those of static locals,
// nor of what a static container or smart pointer owns:
//   static std::map<int, std::unique_ptr<Plan>> cache;   // ~Plan frees a datatype
// An owner counts only if the program neither empties one like it, nor destroys
// any object of that class while main runs.
//===----------------------------------------------------------------------===//
#pragma once

#include "checks/flow/Coverage.h"
#include "checks/link/Program.h"

namespace mpilint {

struct LateCall {
  VariableRef Owner;
  const CallSite *Site = nullptr;
};

std::vector<LateCall> callsAfterMain(Program &Unit, const Coverage &Seen);

} // namespace mpilint
