//===- Groups.h - Groups and Cartesian grids, where ranks are numbers -----===//
#pragma once

#include "checks/flow/Component.h"
#include <deque>

namespace mpilint {

class GroupModel : Component {
public:
  using Component::Component;

  void performOnGroups(State &S, const MpiCall &Call, HandleState *Made);
  const Members *keep(Members Group) { return &MemberLists.emplace_back(std::move(Group)); }
  const Grid *keep(Grid Topology) { return &Grids.emplace_back(std::move(Topology)); }

private:
  void performOnGrids(State &S, const MpiCall &Call);

  std::deque<Members> MemberLists;
  std::deque<Grid> Grids;
};

} // namespace mpilint
