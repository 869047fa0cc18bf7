//===- Ownership.h - Does anything still refer to this handle? ------------===//
#pragma once

#include "checks/flow/Component.h"
#include "llvm/Support/SaveAndRestore.h"

namespace mpilint {

class Ownership : Component {
public:
  using Component::Component;

  /// One name gives one handle.
  HandleId idFor(Key Name) {
    return HandleIds.try_emplace(Name, HandleIds.size() + 1).first->second;
  }

  /// The handle is someone else's to free from now on.
  void giveUp(State &S, HandleState &Handle);
  /// Of all kinds, unless one is given.
  void giveUpHandlesIn(State &S, ObjectId Id, HandleKind Kind = HandleKind::None);
  /// While the result lives, requests of a loop that are given up are only lost to us, and do not
  /// count as released.
  [[nodiscard]] llvm::SaveAndRestore<bool> onlyLosingTrack(bool IsSo) { return {IsOnlyLost, IsSo}; }
  /// What is released while the result lives does not count afterwards.
  [[nodiscard]] auto keepingReleases() { return llvm::SaveAndRestore(Released); }

  void checkLost(State &S, HandleId Id, Ending How, Location At);
  void dropHandlesIn(State &S, ObjectId Id, Location At, Ending How = Ending::Freed);
  /// Heap objects that only the entry function knew of are gone with it, and their handles too.
  void checkUnreachable(State &S, Location At);

  void noteRelease(const HandleState &Handle) { Released.insert(makerOf(*Handle.Made)); }
  bool isReleased(const MpiCall &Made) const { return Released.contains(makerOf(Made)); }
  void noteRequestIn(ObjectId Id, const MpiCall &Made) { RequestsIn[Id].insert(makerOf(Made)); }
  bool hasHeldRequests(ObjectId Id) const { return RequestsIn.contains(Id); }

private:
  /// A helper's call is another maker for each place that the helper is called from.
  using Maker = std::pair<const CallSite *, const CallChain *>;
  static Maker makerOf(const MpiCall &Made) { return {Made.Site, Made.Chain}; }
  llvm::DenseMap<Key, HandleId> HandleIds;
  /// The calls that made handles which some path has completed, freed or passed on.
  llvm::DenseSet<Maker> Released;
  /// The calls that have put requests in each object.
  llvm::DenseMap<ObjectId, llvm::SmallSetVector<Maker, 2>> RequestsIn;
  bool IsOnlyLost = false;
};

} // namespace mpilint
