#include "checks/frontend/clang/Analyze.h"
#include "checks/frontend/clang/Advisor.h"
#include "checks/frontend/clang/Unit.h"

using namespace clang;

namespace mpilint {
UnitResult analyzeUnit(ASTContext &Context, const Settings &Options) {
  ClangUnit Unit(Context, Options.MainFileOnly);
  ClangAdvisor Language(Unit);
  UnitResult Result = analyzeModule(Unit.Form, Options, Language);
  Result.forEachLocation([&](Location &Loc) { Loc = Unit.adopt(Loc); });
  return Result;
}

} // namespace mpilint
