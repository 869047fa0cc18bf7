#include "checks/frontend/fortran/rules/SyntaxRules.h"

using namespace llvm;

namespace mpilint::fortran {

void runSyntaxRules(const CallContext &In) {
  forEachExpression(In.Within, [&](const Expr &Call) {
    const MpiArguments Arguments = mpiArgumentsOf(Call);
    if (In.Options.isEnabled(Check::Deprecated) &&
        (Arguments.Proc || Call.Spells != Constant::None))
      checkDeprecated(In, Call);
    if (!Arguments.Proc)
      return;
    // The compiler checks a call that has an interface.
    if (In.Options.isEnabled(Check::ArgumentCount) && Call.Callee->Mpi == Routine::External)
      checkCount(In, Call, Arguments);
    if (In.Options.isEnabled(Check::ArgumentKind) && Arguments.Fit &&
        !lacksOtherArgument(Call, Arguments, In.Parsed.Usage))
      checkKinds(In, Call, Arguments);
  });
}

bool isOnlySet(const Routine &Within, const Entity &Local) {
  int Others = 0;
  forEachExpression(Within, [&](const Expr &Part) {
    Others += Part.Named == &Local;
    const MpiArguments Arguments = mpiArgumentsOf(Part);
    Others -= Arguments.Error && Arguments.Error->Named == &Local;
    for (auto [Position, Given] : enumerate(Arguments.Given))
      Others -= Given && Given->Named == &Local &&
                Arguments.Proc->Params[Position].Passed == Parameter::Out;
  });
  return Others == 0 && Local.Kept == Entity::Local && Local.Owner == &Within && !Local.IsAliased;
}

} // namespace mpilint::fortran
