#include "checks/frontend/clang/Unit.h"
#include "checks/frontend/clang/Definitions.h"
#include "checks/frontend/clang/fixes/Source.h"
#include "checks/frontend/clang/lowering/Lowering.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace mpilint {

ClangUnit::ClangUnit(ASTContext &Context, bool MainFileOnly) : Context(Context), Mpi(Context) {
  Form.Machine = Mpi.target();
  const SourceManager &Sources = Context.getSourceManager();
  Form.MainFile = Sources.getNonBuiltinFilenameForID(Sources.getMainFileID()).value_or("");
  Form.IsWhole = !Context.getDiagnostics().hasUncompilableErrorOccurred();
  listDefinitions(*this, MainFileOnly);
}

void ClangUnit::describe(const void *Origin, ir::Code &Into) {
  const auto *Owner = static_cast<const Decl *>(Origin);
  if (const auto *Definition = dyn_cast<FunctionDecl>(Owner))
    Lowering(*this, Into).lowerFunction(*Definition);
  else
    Lowering(*this, Into).lowerInitializer(*cast<VarDecl>(Owner));
}

std::string ClangUnit::pathOf(StringRef File) {
  FileManager &Files = Context.getSourceManager().getFileManager();
  OptionalFileEntryRef Entry = Files.getOptionalFileRef(File);
  SmallString<256> Path = Entry ? Files.getCanonicalName(*Entry) : File;
  Files.makeAbsolutePath(Path);
  return std::string(Path);
}

Location ClangUnit::adopt(Location Loc) {
  if (!Loc.isImported())
    return Loc;
  SourceManager &Sources = Context.getSourceManager();
  const Position Where = Form.locate(Loc);
  auto [Known, IsNew] = AdoptedFiles.try_emplace(Where.File);
  if (IsNew)
    if (OptionalFileEntryRef File = Sources.getFileManager().getOptionalFileRef(Where.File))
      Known->second = Sources.getOrCreateFileID(*File, SrcMgr::C_User);
  return locationOf(Sources.translateLineCol(Known->second, Where.Line, Where.Column));
}

std::string ClangUnit::quote(Span Imported) {
  return Source::quote(
      Source(Context).text(sourceRangeOf({adopt(Imported.Begin), adopt(Imported.End)})));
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
