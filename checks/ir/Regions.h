//===- Regions.h - Which region is an instruction in? ---------------------===//
#pragma once

#include "checks/ir/Code.h"

namespace mpilint::ir {

/// For each instruction, the last of the regions that cover it. They need not be valid.
inline std::vector<unsigned> innermostRegions(const Code &Runs) {
  std::vector<unsigned> Innermost(Runs.end());
  for (unsigned Index = 1; Index < Runs.Regions.size(); ++Index) {
    const Region &Around = Runs.Regions[Index];
    for (unsigned At = Around.Begin; At < std::min(Around.End, Runs.end()); ++At)
      Innermost[At] = Index;
  }
  return Innermost;
}

} // namespace mpilint::ir
