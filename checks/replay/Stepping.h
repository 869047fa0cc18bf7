//===- Stepping.h - Running one rank until it has to wait -----------------===//
// Code that does not communicate is handed to the evaluator whole, and its
// paths are merged, so a rank is always a single state.
//===----------------------------------------------------------------------===//
#pragma once

namespace mpilint {

class World;

void advanceRank(World &Run, int Rank);

} // namespace mpilint
