//===- Deprecated.cpp - What the standard has dropped ---------------------===//
// No library says which version it has, so what MPI 4 deprecates is left out.
// Most replacements take wider integers, so a new name alone is no fix.
//===----------------------------------------------------------------------===//
#include "checks/frontend/fortran/rules/SyntaxRules.h"
#include "checks/mpi/Retired.h"
#include "checks/rules/support/Wording.h"

using namespace llvm;

namespace mpilint::fortran {

void checkDeprecated(const CallContext &In, const Expr &Part) {
  const Procedure *Proc = mpiArgumentsOf(Part).Proc;
  const StringRef Name = Proc ? StringRef(Proc->Name) : StringRef(infoOf(Part.Spells).Name);
  const StringRef Written = Proc ? Part.Called : Part.Text;
  const Retired *Row =
      find_if(RetiredNames, [&](const Retired &Each) { return Each.Name == Name; });
  if (Row == std::end(RetiredNames) || !Row->Since.empty() || !Written.ends_with_insensitive(Name))
    return;
  Report &Found = In.Found
                      .add(Check::Deprecated, In.Parsed.Places.at(Written),
                           say("'{0}' {1}; use '{2}'", Name, Row->Fate, Row->Replacement))
                      .standsAlone();
  if (Name.starts_with("MPI_Errhandler_") && Written.size() == Name.size())
    Found.fix(In.Text.replace(Written, In.Text.inCaseOf(Written.take_back(), Row->Replacement)));
}

} // namespace mpilint::fortran
