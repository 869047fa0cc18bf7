//===- KeptHandles.h - What becomes of the handles in members and globals? ===//
// Where an object goes is often lost to the evaluator. But if no function of the
// whole project can release what a member holds, no path does.
//===----------------------------------------------------------------------===//
#pragma once

#include "checks/ir/Effects.h"
#include "checks/link/Knowledge.h"
#include "checks/mpi/Procedure.h"

namespace mpilint {

class Program;

/// What may happen to a handle. Whatever is not followed may release and commit it.
enum class Fate : uint8_t {
  Released,
  Replaced,  ///< Freed only to make way for the next one.
  Committed, ///< Other than by the function that has just made it.
  CommittedAtOnce,
  DescribesData,
  IsPart, ///< Of another datatype.
};

class KeptHandles {
public:
  /// A call that puts a new handle in a member or global.
  struct Maker {
    VariableRef Place;
    const Procedure *Proc = nullptr;
    HandleKind Kind = HandleKind::None;
    NodeRef Call, Target;
    FunctionRef In;
    bool IsSeenTo = false; ///< A later call in the same function commits or frees it.
  };

  explicit KeptHandles(Program &Unit);

  llvm::ArrayRef<Maker> makers() const { return Makers; }
  /// Whether some function is known to do this to what a place holds.
  bool happens(Fate Asked, VariableRef Place) const;
  /// Whether all code that can name the place has been seen, and none does this.
  bool neverHappens(Fate Asked, VariableRef Place) const;
  void addFacts(Facts &Learned) const;

private:
  /// Whether the unit gives objects with handles to code that the project does not have.
  bool handsObjectsOut() const;
  void add(FunctionRef In, const ir::Effects::HandleUse &Use);
  void addFunction(FunctionRef In);
  void addArgument(FunctionRef In, const ir::Effects::HandleUse &Use, const Procedure &Proc,
                   const Parameter &Param);

  Program &Unit;
  std::vector<Maker> Makers;
  /// The frees and commits in the function at hand, which are judged once its makers are known.
  std::vector<std::pair<Fate, const ir::Effects::HandleUse *>> Pending;
  llvm::DenseSet<std::pair<Fate, VariableRef>> Known;
};

} // namespace mpilint
