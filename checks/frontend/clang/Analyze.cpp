#include "checks/frontend/clang/Analyze.h"
#include "checks/frontend/clang/Advisor.h"
#include "checks/frontend/clang/Unit.h"

using namespace clang;

namespace mpilint {
UnitResult analyzeUnit(ASTContext &Context, const Settings &Options) {
  ClangUnit Unit(Context, Options.MainFileOnly);
  ClangAdvisor Language(Unit);
  UnitResult Result = analyzeModule(Unit.Form, Options, Language);
  auto Adopt = [&](Location &Loc) { Loc = Unit.adopt(Loc); };
  for (Finding &Found : Result.Findings) {
    Adopt(Found.Loc);
    for (Note &Each : Found.Notes)
      Adopt(Each.Loc);
    for (Timeline::Step &Each : Found.Ranks.Steps)
      Adopt(Each.Loc);
  }
  for (Gap &Each : Result.Gaps)
    Adopt(Each.Loc);
  for (Location &Each :
       llvm::concat<Location>(Result.CallSites, Result.EvaluatedCalls, Result.ReplayedCalls))
    Adopt(Each);
  return Result;
}

} // namespace mpilint
