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
enum class Fate : uint8_t { Released, Committed, DescribesData };

class KeptHandles {
public:
  /// A call that puts a new handle in a member or global.
  struct Maker {
    VariableRef Place;
    const Procedure *Proc = nullptr;
    HandleKind Kind = HandleKind::None;
    NodeRef Call;
    FunctionRef In;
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
  void addArgument(FunctionRef In, const ir::Effects::HandleUse &Use, const Procedure &Proc,
                   const Parameter &Param);

  Program &Unit;
  std::vector<Maker> Makers;
  llvm::DenseSet<std::pair<Fate, VariableRef>> Known;
};

} // namespace mpilint
