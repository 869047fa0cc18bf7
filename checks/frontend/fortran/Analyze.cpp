#include "checks/frontend/fortran/Analyze.h"
#include "checks/frontend/fortran/Advisor.h"

namespace mpilint::fortran {

/// The innermost one around a place.
static std::string procedureAt(Unit &Parsed, Location Loc) {
  const Position Where = Parsed.Form.locate(Loc);
  const Routine *Found = nullptr;
  for (const Routine &Each : Parsed.Program.Routines) {
    if (!Each.HasBody || (Found && Each.Host != Found))
      continue;
    const Position First = Parsed.locate(Parsed.Places.at(Each.Name)),
                   Last = Parsed.locate(Parsed.Places.at(Each.End));
    if (Last.File == Where.File && Where.Line <= Last.Line &&
        (First.Line <= Where.Line || Each.Name == Each.End))
      Found = &Each;
  }
  return Found ? Found->Qualified : "";
}

UnitResult analyzeUnit(Unit &Parsed, const Source &Main, const Settings &Options) {
  FortranAdvisor Language(Parsed, Main);
  UnitResult Result = analyzeModule(Parsed.Form, Options, Language);
  for (Finding &Each : Result.Findings) {
    if (Each.Function.empty())
      Each.Function = procedureAt(Parsed, Each.Loc);
    // A borrowed module's own unit has the fix.
    const Position Where = Parsed.Form.locate(Each.Loc);
    Each.IsImported |= llvm::any_of(Parsed.Program.Routines, [&](const Routine &Other) {
      return Other.HasBody && !Other.IsInMainFile &&
             Parsed.locate(Parsed.Places.at(Other.Name)).File == Where.File;
    });
  }
  return Result;
}

} // namespace mpilint::fortran
