//===- Usage.h - How does a function use its variables? -------------------===//
// Facts about a whole body, whatever path is taken through it.
//===----------------------------------------------------------------------===//
#pragma once

#include "checks/ir/Node.h"

namespace mpilint::ir {

struct Usage {
  /// A parameter that is, by itself, an argument of a call.
  struct Handover {
    VariableRef Param;
    FunctionRef Callee; ///< Null for a call through a pointer.
    unsigned Position = 0;
  };
  /// An assignment of one variable to another, which is a member or a global.
  struct Copy {
    VariableRef From, To;
  };

  std::vector<Handover> Handovers;
  std::vector<VariableRef> UsedOtherwise; ///< Parameters that are not only handed over.
  std::vector<Copy> Copies;
  bool IsOneStatement = false;
  /// What its last statement before any return calls, null for a call through a pointer, and
  /// whether it throws. Nothing if that statement is a conditional or a loop.
  std::vector<FunctionRef> FinalCallees;
  bool FinallyThrows = false;
};

} // namespace mpilint::ir
