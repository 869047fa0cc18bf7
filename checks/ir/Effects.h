//===- Effects.h - What does a function do to members and globals? --------===//
// Facts about a whole body, whatever path is taken through it, and whichever
// object a member belongs to. Callees have facts of their own.
//===----------------------------------------------------------------------===//
#pragma once

#include "checks/ir/Ref.h"
#include <vector>

namespace mpilint::ir {

struct Effects {
  /// A mention of the handles that a member or global holds, also through a local that stands for
  /// it. Comparing them, replacing them and managing their memory do not count.
  struct HandleUse {
    VariableRef Place;
    FunctionRef Callee; ///< That it is given to; null if they go anywhere else.
    unsigned Position = 0;
    NodeRef Call;
  };

  std::vector<VariableRef> Mentioned;
  /// Those that it assigns, or whose address it takes. For a class that is written as a whole,
  /// these are all its members.
  std::vector<VariableRef> Written;
  std::vector<HandleUse> HandleUses;
};

} // namespace mpilint::ir
