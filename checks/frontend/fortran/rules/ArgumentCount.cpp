//===- ArgumentCount.cpp - Too few or too many arguments ------------------===//
//   call MPI_Barrier(comm)   ! stores its error code through a stray address
//===----------------------------------------------------------------------===//
#include "checks/frontend/fortran/rules/SyntaxRules.h"
#include "checks/rules/support/Wording.h"

using namespace llvm;

namespace mpilint::fortran {

/// The variable that the procedure's other calls use; else null.
static const Expr *errorCodeIn(const Routine &Within) {
  const Expr *Found = nullptr;
  forEachExpression(Within, [&](const Expr &Call) {
    const Expr *Error = mpiArgumentsOf(Call).Error;
    if (!Found && Error && Error->Is == Expr::Name && Error->Rank == 0 &&
        Error->Of.Is == Type::Integer && Error->Named->Kept != Entity::Associate &&
        !Error->Named->IsOptional)
      Found = Error;
  });
  return Found;
}

void checkCount(const CallContext &In, const Expr &Call, const MpiArguments &Arguments) {
  const size_t Given = Call.Operands.size();
  // An implementation may give it further arguments.
  if (Given == Arguments.Due || Arguments.Proc->Name == "MPI_Pcontrol")
    return;
  const Location At = In.Parsed.Places.at(Call.Text);
  if (!Arguments.Fit || lacksOtherArgument(Call, Arguments, In.Parsed.Usage)) {
    In.Found
        .add(Check::ArgumentCount, At,
             say("'{0}' is given {1}, but takes {2}", Arguments.Proc->Name,
                 counted(Given, "argument"), Arguments.Due))
        .because(Given);
    return;
  }
  Report &Found = In.Found
                      .add(Check::ArgumentCount, At,
                           say("'{0}' lacks its last argument, ierror, so the error code "
                               "overwrites other memory",
                               Arguments.Proc->Name))
                      .because("ierror");
  const Expr *Code = errorCodeIn(In.Within);
  if (!Code) {
    Found.note(At, "declare an integer for the error code, and pass it last");
    return;
  }
  const StringRef Name = In.Parsed.Places.spelling(Code->Text);
  const Fix Added =
      Call.Text.ends_with(")")
          ? In.Text.insertBefore(Call.Text.take_back(), (Given ? ", " : "") + Name)
          : In.Text.replace(Call.Text, In.Parsed.Places.spelling(Call.Text) + "(" + Name + ")");
  // Otherwise the code of an earlier call may still be wanted.
  Found.offer(Added,
              isOnlySet(In.Within, *Code->Named) && !In.Parsed.Usage.of(*Code->Named).IsCaptured,
              At, say("pass '{0}' last", Name));
}

} // namespace mpilint::fortran
