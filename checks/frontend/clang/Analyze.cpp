#include "checks/frontend/clang/Analyze.h"
#include "checks/frontend/clang/Advisor.h"
#include "checks/frontend/clang/Unit.h"

namespace mpilint {

UnitResult analyzeUnit(clang::ASTContext &Context, const Settings &Options) {
  ClangUnit Unit(Context, Options.MainFileOnly);
  ClangAdvisor Language(Unit);
  return analyzeModule(Unit.Form, Options, Language);
}

} // namespace mpilint
