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
  /// An assignment of one variable to another, which is an integer member or global.
  struct Copy {
    VariableRef From, To;
  };

  /// An assignment of any kind to an integer member.
  struct Amount {
    VariableRef Member;
    /// It is a 64-bit value other than a constant or a string's length, or is gathered in a loop
    /// from something other than a call.
    bool MayBeLarge = false;
  };
  struct RepeatedCall {
    FunctionRef Callee; ///< Null for a call through a pointer.
    bool HasArguments = false;
    NodeRef FixedElement;       ///< The a[0] of a first argument such as &a[0].
    bool IsOnlyMention = false; ///< The loop names that array nowhere else.
  };
  /// The calls in the body of a `for` loop, in order.
  struct Repetition {
    std::vector<RepeatedCall> Calls;
  };

  std::vector<Handover> Handovers;
  std::vector<VariableRef> UsedOtherwise; ///< Parameters that are not only handed over.
  std::vector<Copy> Copies;
  std::vector<VariableRef> Reassigned;    ///< Locals and parameters that are assigned or stepped.
  std::vector<VariableRef> RunningTotals; ///< Its variables that sum up amounts that vary.
  std::vector<Amount> Amounts;
  std::vector<Repetition> Repetitions; ///< Only those with some FixedElement.
  bool IsOneStatement = false;
  bool FinallyReturnsOne = false; ///< Its last statement returns the constant 1.
  /// What its last statement before any return calls, null for a call through a pointer, and
  /// whether it throws. Nothing if that statement is a conditional or a loop.
  std::vector<FunctionRef> FinalCallees;
  bool FinallyThrows = false;
};

} // namespace mpilint::ir
