//===- SourceFiles.cpp - Which sources does a tree hold? ------------------===//

#include "tool/driver/SourceFiles.h"
#include "tool/driver/Command.h"
#include "tool/driver/FortranFlags.h"
#include "tool/report/Paths.h"
#include "tool/worker/NearbyFiles.h"
#include "clang/Basic/TokenKinds.h"
#include "clang/Lex/DependencyDirectivesScanner.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace mpilint {

// Extensions that Clang gives to other dialects, such as .m and .i, are used for much else.
bool isUnit(StringRef File) {
  return isSourceFile(File) || isFortranFile(File) ||
         is_contained({".cu", ".hip", ".java"}, sys::path::extension(File));
}

bool isUnitOrFortran(StringRef File) {
  return isUnit(File) || sys::path::extension(File).equals_insensitive(".cuf");
}

std::set<std::string> filesUnder(StringRef Folder, bool (*IsWanted)(StringRef), size_t MaxEntries) {
  std::set<std::string> Found;
  std::error_code Code;
  for (sys::fs::recursive_directory_iterator Each(Folder, Code, /*follow_symlinks=*/false), End;
       Each != End; Each.increment(Code)) {
    if (MaxEntries-- == 0)
      return {};
    const StringRef Name = sys::path::filename(Each->path());
    if (Code || holdsNoSources(Name))
      Each.no_push();
    else if (IsWanted(Name) && sys::fs::is_regular_file(Each->path()))
      Found.insert(Each->path());
  }
  return Found;
}

void visitFortranNear(StringRef File, StringRef Top,
                      function_ref<bool(const std::set<std::string> &)> Visit) {
  for (StringRef Folder = sys::path::parent_path(File); report::holds(Top, Folder) || Folder == Top;
       Folder = sys::path::parent_path(Folder))
    if (const auto Found = filesUnder(Folder, isFortranFile, MaxNearbyEntries);
        Found.empty() || !Visit(Found))
      return;
}

std::set<std::string> otherSources(const std::set<std::string> &Files) {
  std::set<StringRef> Folders;
  for (const StringRef File : Files)
    Folders.insert(sys::path::parent_path(File));
  std::set<std::string> Others;
  for (const StringRef Folder : Folders)
    for (const std::string &File : filesUnder(Folder, isUnitOrFortran))
      if (!Files.contains(File))
        Others.insert(File);
  return Others;
}

StringSet<> includedNames(StringRef File) {
  namespace scan = clang::dependency_directives_scan;
  const auto Contents = MemoryBuffer::getFile(File);
  if (!Contents)
    return {};
  const StringRef Text = (*Contents)->getBuffer();
  SmallVector<scan::Token> Tokens;
  SmallVector<scan::Directive> Directives;
  clang::scanSourceForDependencyDirectives(Text, Tokens, Directives);
  StringSet<> Names;
  for (const scan::Token &Each : Tokens)
    if (Each.is(clang::tok::header_name))
      Names.insert(sys::path::filename(Text.substr(Each.Offset + 1, Each.Length - 2)));
  for (StringRef Line : split(isFortranFile(File) ? Text : "", '\n'))
    if (Line = Line.ltrim(); Line.consume_front_insensitive("include"))
      Names.insert(sys::path::filename(Line.split('!').first.trim(" \t\r'\"")));
  return Names;
}

std::vector<std::string> includersBeside(StringRef Part) {
  std::vector<std::string> Found;
  std::error_code Code;
  for (sys::fs::directory_iterator Each(sys::path::parent_path(Part), Code), End;
       !Code && Each != End; Each.increment(Code))
    if (isUnit(Each->path()) && sys::fs::is_regular_file(Each->path()) &&
        includedNames(Each->path()).contains(sys::path::filename(Part)))
      Found.push_back(Each->path());
  return Found;
}

} // namespace mpilint
