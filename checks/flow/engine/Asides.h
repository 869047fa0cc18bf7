//===- Asides.h - Code that the ordinary paths do not reach ---------------===//
// A catch handler, say, is entered on a path of its own that knows little. That
// path ends where it meets an ordinary one, so it costs the others nothing.
//===----------------------------------------------------------------------===//
#pragma once

#include "checks/flow/Component.h"

namespace mpilint {

class AsideExplorer : Component {
public:
  using Component::Component;

  /// Code that we do not have may have done anything; with \p KeepsLocals, only to handles.
  void missCode(State &S, bool KeepsLocals = false);
  void stepAside(const Paths &Here, Frontier &Waiting);
  void jumpBack(Paths Here, Frontier &Waiting);
  /// A path passes the target of a backward goto.
  void noteLabel(const State &S) { VisitedLabels.insert(S.top().instance()); }

private:
  void turnAside(State &S, unsigned Begin, unsigned End);

  llvm::DenseSet<Key> VisitedLabels;
};

} // namespace mpilint
