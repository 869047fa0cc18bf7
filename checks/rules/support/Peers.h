//===- Peers.h - Does a call name a rank that exists? ---------------------===//
#pragma once

#include "checks/rules/support/Rule.h"

namespace mpilint {

struct MissingPeer {
  int Position = Absent;
  Witness Example;
  std::optional<int64_t> Rank;
  bool AssumesCount = false; ///< It exists at other counts, and is not computed from the size.
};

inline bool namesRank(Role Plays) {
  return llvm::is_contained({Role::Dest, Role::Source, Role::Root, Role::Target, Role::Rank},
                            Plays);
}

/// The first peer, root or target of a call that lies outside its communicator for some count.
std::optional<MissingPeer> findMissingPeer(const Query &Flow, const MpiCall &Call);

} // namespace mpilint
