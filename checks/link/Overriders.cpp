#include "checks/link/Overriders.h"
#include "llvm/ADT/STLExtras.h"

namespace mpilint {

/// A method overrides itself.
static bool overrides(FunctionRef Derived, FunctionRef Base) {
  return Derived == Base ||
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
