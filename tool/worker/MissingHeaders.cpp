//===- MissingHeaders.cpp - What takes the place of a header not found? ---===//

#include "tool/worker/MissingHeaders.h"
#include "tool/report/Paths.h"
#include "tool/worker/Gpu.h"
#include "tool/worker/HeaderOrigin.h"
#include "tool/worker/NearbyFiles.h"
#include "clang/Lex/HeaderSearch.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/Support/Path.h"

using namespace clang;
namespace path = llvm::sys::path;

namespace mpilint {
namespace {

/// The end of a path that can be matched: "grid/cell.h" of "../grid\cell.h".
std::string withoutDots(StringRef Header) {
  SmallString<128> Plain(path::convert_to_slash(Header, path::Style::windows));
  path::remove_dots(Plain, /*remove_dot_dot=*/true);
  StringRef Rest = Plain;
  while (Rest.consume_front("../"))
    continue;
  return Rest.str();
}

class Replacer : public PPCallbacks {
public:
  Replacer(Preprocessor &PP, const Job &Unit, ErrorList &Compiler)
      : PP(PP), Unit(Unit), Compiler(Compiler),
        Nearby(PP.getFileManager().getVirtualFileSystem(), Unit.Allowed.Tree) {}

  bool FileNotFound(StringRef Header) override {
    Advice.clear();
    ErrorsBefore = Compiler.Errors.size();
    IsEndless = IsEndless || depth() > MaxDepth;
    if (IsEndless)
      Advice = "it is not looked for, since headers include each other without end";
    // A project's own mpi.h is a serial stand-in, which is never guessed at.
    else if (path::filename(Header, path::Style::windows).equals_insensitive("mpi.h"))
      Replacement = localMpiHeader(Header);
    else if (const std::optional<GpuStandIn> Ours = standInFor(Header, PP.getSourceManager()))
      Replacement = remark(Ours->File, Ours->Remark);
    else
      Replacement = projectHeader(Header);
    return Replacement.has_value();
  }

  void InclusionDirective(SourceLocation, const Token &, StringRef Header, bool IsAngled,
                          CharSourceRange Name, OptionalFileEntryRef File, StringRef, StringRef,
                          const Module *, bool, SrcMgr::CharacteristicKind) override {
    if (File)
      return;
    if (Replacement)
      enter(*std::exchange(Replacement, std::nullopt), Name.getBegin());
    else if (Compiler.Errors.size() > ErrorsBefore)
      Compiler.Errors.back().Advice = Advice.empty() ? adviceOnMissing(Header, IsAngled) : Advice;
  }

private:
  /// Clang checks its own limit only for the headers that it finds itself.
  static constexpr unsigned MaxDepth = 100;

  unsigned depth() const {
    const SourceManager &Sources = PP.getSourceManager();
    unsigned Depth = 0;
    for (FileID File = PP.getCurrentFileLexer()->getFileID(); File.isValid(); ++Depth)
      File = Sources.getDecomposedIncludedLoc(File).first;
    return Depth;
  }

  OptionalFileEntryRef remark(OptionalFileEntryRef Used, const Twine &Text) {
    if (Used)
      Compiler.Remarks.insert(Text.str());
    return Used;
  }

  OptionalFileEntryRef localMpiHeader(StringRef Header) {
    if (!Unit.Allowed.MayBePasted || Header == "mpi.h")
      return std::nullopt;
    const OptionalFileEntryRef Local =
        PP.LookupFile({}, "mpi.h", /*isAngled=*/true, nullptr, nullptr, nullptr, nullptr, nullptr,
                      nullptr, nullptr, nullptr);
    Compiler.LacksMpiHeader |= !Local;
    return remark(Local, "there is no '" + Header + "' here, so the local mpi.h is used");
  }

  OptionalFileEntryRef projectHeader(StringRef Header) {
    const OptionalFileEntryRef Includer = PP.getCurrentFileLexer()->getFileEntry();
    const std::string From =
        path::parent_path(Includer ? PP.getFileManager().getCanonicalName(*Includer) : Unit.File)
            .str();
    const std::string Name = withoutDots(Header);
    // Where its template is nearer, a header of that name is another project's.
    std::vector<std::string> Names = templatesOf(Name);
    Names.push_back(Name);
    std::vector<std::string> Found = Nearby.nearest(Names, From);
    if (Found.empty())
      return std::nullopt;
    const std::string First = Found.front();
    std::erase_if(Found, [&](StringRef Each) { return !Each.ends_with("/" + Name); });
    if (Found.empty())
      Advice = "it is generated from " + shown(First) + ", so configure or build the project first";
    else if (const auto Other = findDifferent(Found); Other != Found.end())
      Advice = "it may be " + shown(Found.front()) + " or " + shown(*Other) +
               ": add the right folder with -I after --";
    else if (!Unit.Allowed.FindsHeaders)
      Advice = "the project has " + shown(Found.front()) + ", which is not on the include path";
    else
      return remark(PP.getFileManager().getOptionalFileRef(Found.front(), /*OpenFile=*/true),
                    "headers that are not on the include path were found in the project by name");
    return std::nullopt;
  }

  /// Copies of one header are no choice.
  std::vector<std::string>::const_iterator findDifferent(const std::vector<std::string> &Paths) {
    const auto TextOf = [&](const std::string &Path) {
      const auto Read = PP.getFileManager().getVirtualFileSystem().getBufferForFile(Path);
      return Read ? (*Read)->getBuffer().str() : "";
    };
    return std::find_if(Paths.begin() + 1, Paths.end(), [&](const std::string &Each) {
      return TextOf(Each) != TextOf(Paths.front());
    });
  }

  std::string shown(StringRef Path) const {
    return ("'" + report::relativeTo(Unit.Allowed.Tree, Path) + "'").str();
  }

  void enter(FileEntryRef File, SourceLocation From) {
    HeaderSearch &Search = PP.getHeaderSearchInfo();
    SourceManager &Sources = PP.getSourceManager();
    if (bool IsFirst = false;
        Search.ShouldEnterIncludeFile(PP, File, false, false, nullptr, IsFirst))
      PP.EnterSourceFile(
          Sources.createFileID(File, Sources.getExpansionLoc(From), Search.getFileDirFlavor(File)),
          nullptr, From);
  }

  Preprocessor &PP;
  const Job &Unit;
  ErrorList &Compiler;
  NearbyFiles Nearby;
  bool IsEndless = false;
  OptionalFileEntryRef Replacement; ///< For the current directive, as are the next two.
  std::string Advice;
  size_t ErrorsBefore = 0;
};

} // namespace

void replaceMissingHeaders(Preprocessor &PP, const Job &Unit, ErrorList &Compiler) {
  PP.addPPCallbacks(std::make_unique<Replacer>(PP, Unit, Compiler));
}

} // namespace mpilint
