//===- Conclude.h - From a parsed unit to its outcome ---------------------===//
#pragma once

#include "tool/worker/Job.h"
#include "clang/Basic/Diagnostic.h"
#include <set>

namespace clang {
class ASTContext;
} // namespace clang

namespace mpilint {

struct CompileError {
  clang::SourceLocation Loc;
  std::string Message;
  unsigned Id = 0;    ///< Clang's number for it.
  std::string Advice; ///< May be empty.
};

/// Keeps the errors that matter to an analysis. Complaints has all errors, and on request warnings.
class ErrorList : public clang::DiagnosticConsumer {
public:
  void HandleDiagnostic(clang::DiagnosticsEngine::Level Level,
                        const clang::Diagnostic &Info) override;

  /// Turns on Clang's default warnings, -Wall and -Wextra, all as mere warnings.
  void collectComplaints(clang::DiagnosticsEngine &Engine);

  std::vector<CompileError> Errors;
  std::vector<clang::StoredDiagnostic> Complaints;
  std::set<std::string> Remarks; ///< For the user: how the parse differs from a compiler's.
  std::function<bool(const clang::Diagnostic &)> IsExcused; ///< May be null.
  bool IgnoresAsserts = false;
  bool LacksMpiHeader = false;

private:
  bool CollectsComplaints = false;
};

/// The module in the text form, or why it is not valid.
Outcome dumpOf(const ir::Module &Form);

/// Hides what NOLINT and the header filter hide. \p Context is null for Fortran and Java.
void addResult(Outcome &Done, UnitResult Result, const Job &Unit, clang::DiagnosticsEngine &Engine,
               clang::ASTContext *Context, llvm::ArrayRef<clang::StoredDiagnostic> Complaints);

/// Runs the analysis, and names as the failure the
/// first compile error that no finding explains. If the job asks for the module, it prints that and
/// analyses nothing.
Outcome conclude(clang::ASTContext &Context, const Job &Unit, const ErrorList &Compiler);

} // namespace mpilint
