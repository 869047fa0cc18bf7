#include "checks/frontend/clang/Unit.h"
#include "checks/frontend/clang/Definitions.h"
#include "checks/frontend/clang/lowering/Lowering.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace mpilint {

ClangUnit::ClangUnit(ASTContext &Context, bool MainFileOnly) : Context(Context), Mpi(Context) {
  Form.Machine = Mpi.target();
  listDefinitions(*this, MainFileOnly);
}

void ClangUnit::describe(const void *Origin, ir::Code &Into) {
  const auto *Owner = static_cast<const Decl *>(Origin);
  if (const auto *Definition = dyn_cast<FunctionDecl>(Owner))
    Lowering(*this, Into).lowerFunction(*Definition);
  else
    Lowering(*this, Into).lowerInitializer(*cast<VarDecl>(Owner));
}

Position ClangUnit::locate(Location Loc) {
  const SourceManager &Sources = Context.getSourceManager();
  SourceLocation Seen = Sources.getFileLoc(sourceLocationOf(Loc));
  SourceLocation Expanded = Sources.getExpansionLoc(sourceLocationOf(Loc));
  return {.File = Sources.getFilename(Seen),
          .Line = Sources.getSpellingLineNumber(Seen),
          .Column = Sources.getSpellingColumnNumber(Seen),
          .ExpansionLine = Sources.getSpellingLineNumber(Expanded),
          .IsInMainFile = Sources.isInMainFile(Expanded)};
}

} // namespace mpilint
