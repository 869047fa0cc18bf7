//===- Borrowing.h - Does a callee only borrow this handle? ---------------===//
// It does if it only hands it on, in the end to MPI calls that neither free nor
// complete it. The caller then still has to free it.
//===----------------------------------------------------------------------===//
#pragma once

#include "checks/ir/Module.h"
#include "checks/link/Knowledge.h"
#include <optional>

namespace mpilint {

class Program;

class Borrowing {
public:
  explicit Borrowing(Program &Unit) : Unit(Unit) {}

  /// Without \p AsksProject, a function of another unit may keep it.
  bool onlyBorrows(FunctionRef Function, unsigned Position, bool AsksProject);
  void addFacts(FunctionRef Definition, Facts &Learned);

private:
  /// The parameters of other units' functions that a handle reaches; nothing if it may be kept.
  using Onward = std::optional<std::vector<std::string>>;
  const Onward &follow(FunctionRef Function, unsigned Position);

  Program &Unit;
  llvm::DenseMap<std::pair<FunctionRef, unsigned>, Onward> Known;
};

} // namespace mpilint
