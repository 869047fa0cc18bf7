//===- Borrowing.h - Does a callee only borrow this handle? ---------------===//
// It does if it only hands it on, in the end to MPI calls that neither free nor
// complete it. The caller then still has to free it.
//===----------------------------------------------------------------------===//
#pragma once

#include "checks/ir/Module.h"
#include "checks/link/Knowledge.h"
#include "checks/mpi/Traits.h"
#include <optional>

namespace mpilint {

class Program;

class Borrowing {
public:
  explicit Borrowing(Program &Unit) : Unit(Unit) {}

  /// Without \p AsksProject, a function of another unit may keep it.
  bool onlyBorrows(FunctionRef Function, unsigned Position, bool AsksProject);
  /// Whether a datatype is only borrowed, and some transfer is made with it.
  bool describesData(FunctionRef Function, unsigned Position);
  void addFacts(FunctionRef Definition, Facts &Learned);

private:
  struct Reach {
    std::vector<std::string> Outside; ///< Parameters of other units' functions.
    Traits Involves = 0;              ///< Messages, if it is the datatype of a transfer.
  };
  /// Nothing if the handle may be kept.
  using Onward = std::optional<Reach>;
  const Onward &follow(FunctionRef Function, unsigned Position);

  Program &Unit;
  llvm::DenseMap<std::pair<FunctionRef, unsigned>, Onward> Known;
};

} // namespace mpilint
