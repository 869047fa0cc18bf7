//===- Permissive.cpp - Which errors does GCC's -fpermissive let pass? ----===//

#include "tool/worker/Permissive.h"
#include "clang/AST/Type.h"
#include "clang/Basic/DiagnosticSema.h"

using namespace clang;

namespace mpilint {

/// Whether the types that a diagnostic names are all pointers, integers or enumerations.
static bool isAboutWords(const Diagnostic &Info) {
  for (unsigned I = 0; I < Info.getNumArgs(); ++I) {
    if (Info.getArgKind(I) != DiagnosticsEngine::ak_qualtype)
      continue;
    // NOLINTNEXTLINE(performance-no-int-to-ptr): a diagnostic keeps its types as numbers.
    const QualType Type = QualType::getFromOpaquePtr(reinterpret_cast<void *>(Info.getRawArg(I)));
    if (!Type->isPointerType() && !Type->isArrayType() && !Type->isFunctionType() &&
        !Type->isIntegralOrEnumerationType())
      return false;
  }
  return true;
}

static bool isPermitted(const Diagnostic &Info) {
  switch (Info.getID()) {
  case diag::err_bad_reinterpret_cast_small_int:
  case diag::err_init_conversion_failed:
  case diag::err_typecheck_comparison_of_pointer_integer:
  case diag::err_typecheck_convert_discards_qualifiers:
  case diag::err_typecheck_convert_incompatible:
  case diag::err_typecheck_convert_incompatible_function_pointer:
  case diag::err_typecheck_convert_incompatible_pointer:
  case diag::err_typecheck_convert_int_pointer:
  case diag::err_typecheck_convert_pointer_int:
    return isAboutWords(Info);
  case diag::err_found_in_dependent_base:
  case diag::err_goto_into_protected_scope:
  case diag::err_member_extra_qualification:
  case diag::err_switch_into_protected_scope:
    return true;
  default:
    return false;
  }
}

UnpermittedErrors::UnpermittedErrors(const Command &Compile) {
  for (const std::string &Flag : Compile.Flags)
    if (Flag == "-fpermissive" || Flag == "-fno-permissive")
      IsPermissive = Flag == "-fpermissive";
}

void UnpermittedErrors::HandleDiagnostic(DiagnosticsEngine::Level Level, const Diagnostic &Info) {
  if (!IsPermissive || !isPermitted(Info))
    ErrorList::HandleDiagnostic(Level, Info);
}

} // namespace mpilint
