#include "checks/link/Overriders.h"
#include "checks/ir/Stored.h"
#include "llvm/ADT/STLExtras.h"

namespace mpilint {

/// Each unit has an entry of its own for a method.
static bool isSame(FunctionRef A, FunctionRef B) {
  return A == B || ((A.isImported() || B.isImported()) && A->Name == B->Name &&
                    ir::symbolOf(A) == ir::symbolOf(B));
}

/// A method overrides itself.
static bool overrides(FunctionRef Derived, FunctionRef Base) {
  return isSame(Derived, Base) ||
         llvm::any_of(Derived->Overrides, [&](FunctionRef Each) { return overrides(Each, Base); });
}

FunctionRef overriderIn(RecordRef Class, FunctionRef Method) {
  if (!Class)
    return nullptr;
  for (FunctionRef Own : Class->VirtualMethods)
    if (overrides(Own, Method) || overrides(Method, Own))
      return Own;
  FunctionRef Final;
  for (const ir::Record::Base &Each : Class->Bases) {
    FunctionRef Inherited = overriderIn(Each.Of->Members, Method);
    if (!Inherited || (Final && overrides(Final, Inherited)))
      continue;
    if (Final && !overrides(Inherited, Final))
      return nullptr;
    Final = Inherited;
  }
  return Final;
}

} // namespace mpilint
