//===- Plan.h - Which units can share which part of a parse? --------------===//
// Units with the same flags form a tree by their leading includes. Each branch
// is parsed once, and the process is then copied for whatever hangs from it:
//   flags -- <mpi.h> -- "grid.h" -- grid.c
//                    |           `- halo.c
//                    `- main.c
//===----------------------------------------------------------------------===//
#pragma once

#include "tool/worker/Job.h"

namespace mpilint {

struct Branch {
  enum class Kind : uint8_t { Root, Shared, Unit };

  Kind What = Kind::Root;
  size_t Parent = 0;
  std::vector<size_t> Children; ///< The largest first, so that no long unit starts last.
  size_t Job = 0;               ///< The unit, or any unit below.
  size_t Depth = 0;             ///< How many of that unit's leading includes are parsed here.
  uint64_t Size = 0;            ///< Of the units below.
  unsigned Units = 0;
  StandardHeaders Standard; ///< Parsed after the leading includes, as many units below will.
};

/// The root comes first. A unit that hangs from the root is parsed from scratch, which all are
/// unless \p Share.
std::vector<Branch> plan(llvm::ArrayRef<Job *> Jobs, bool Share);

/// The headers that stand parsed, in order, after the first \p Depth leading includes of \p Unit.
std::vector<std::string> headersAt(const Job &Unit, size_t Depth);

/// Changes \p Unit so that the next plan avoids the shared parse that did not suit it. \p Failed
/// is the branch that could not be reached from its parent, \p From. The first \p Harmless
/// of the headers that stood parsed there are not the cause.
void avoid(Job &Unit, const Branch &Failed, const Branch &From, size_t Harmless);

inline constexpr unsigned MaxFailedShares = 3;

} // namespace mpilint
