#include "checks/frontend/clang/fixes/Conditionals.h"

using namespace clang;

namespace mpilint {

std::vector<SourceRange> Conditionals::findGroups(FileID File) const {
  const SourceManager &Sources = Context.getSourceManager();
  std::vector<SourceRange> Found;
  SmallVector<SourceLocation> Open;
  SourceLocation FirstLine, LastLine, Hash;
  Source(Context).forEachToken(
      CharSourceRange::getCharRange(Sources.getLocForStartOfFile(File),
                                    Sources.getLocForEndOfFile(File)),
      [&](const Token &Each) {
        if (Each.isAtStartOfLine()) {
          LastLine = Each.getLocation();
          FirstLine = FirstLine.isValid() ? FirstLine : LastLine;
        }
        SourceLocation Directive = std::exchange(
            Hash, Each.is(tok::hash) && Each.isAtStartOfLine() ? LastLine : SourceLocation());
        if (Directive.isInvalid() || Each.isNot(tok::raw_identifier))
          return;
        StringRef Word = Each.getRawIdentifier();
        bool Continues = llvm::is_contained({"else", "elif", "elifdef", "elifndef"}, Word);
        if ((Continues || Word == "endif") && !Open.empty())
          Found.emplace_back(Open.pop_back_val(), Directive);
        if (Continues || llvm::is_contained({"if", "ifdef", "ifndef"}, Word))
          Open.push_back(Directive);
      });
  llvm::erase(Found, SourceRange(FirstLine, LastLine));
  return Found;
}

SourceRange Conditionals::around(SourceLocation Place) {
  FileID File = Context.getSourceManager().getFileID(Place);
  auto [Known, IsNew] = Groups.try_emplace(File);
  if (IsNew)
    Known->second = findGroups(File);
  auto Inner =
      llvm::find_if(Known->second, [&](SourceRange Each) { return Each.fullyContains(Place); });
  return Inner == Known->second.end() ? SourceRange() : *Inner;
}

} // namespace mpilint
