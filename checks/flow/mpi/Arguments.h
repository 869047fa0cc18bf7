//===- Arguments.h - Reading and writing through the arguments of an MPI call ===//
#pragma once

#include "checks/flow/Component.h"

namespace mpilint {

class MpiArguments : Component {
public:
  using Component::Component;

  /// The type that an argument points to.
  Shape pointeeOf(const MpiCall &Call, int Position);
  /// The first \p Count elements of an array argument, if all are constants.
  std::optional<llvm::SmallVector<int64_t>> constants(const State &S, const MpiCall &Call,
                                                      int Position, std::optional<int64_t> Count);
  /// The handle at \p Position, whether it is passed by value or by address.
  Value handleAt(const State &S, const MpiCall &Call, int Position, int64_t Index = 0);
  /// Stores a result through the argument at \p Position.
  void output(State &S, const MpiCall &Call, int Position, const Value &Result, int64_t Index = 0);
  /// An integer constant of MPI, with the value that the unit's code has used for it, if any.
  Value namedNumber(Constant Name) const;
};

} // namespace mpilint
