//===- Original.cpp - Was a database made for another copy of its tree? ---===//

#include "tool/driver/Original.h"
#include "tool/driver/Command.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using sys::path::parent_path;

namespace mpilint {

/// Finds a source of the database that has a namesake under \p Folder, as another file.
static std::optional<Original> findTwin(const Database &Commands, const std::string &Folder,
                                        Paths &Resolver) {
  std::optional<Original> Best;
  for (const StringRef File : make_filter_range(Commands.RealPaths, isSourceFile))
    for (StringRef Root = parent_path(File); Root.size() > 1; Root = parent_path(Root)) {
      const std::string Sample = File.drop_front(Root.size()).str();
      // The more of the path that the two share, the less likely it is by chance.
      if ((!Best || Root.size() < Best->Root.size()) && sys::fs::is_regular_file(Folder + Sample) &&
          !Commands.RealPaths.contains(Resolver.resolve(Folder + Sample, "")))
        Best = {Root.str(), Folder, Sample};
    }
  return Best;
}

static bool haveSameBytes(const Twine &One, const Twine &Other) {
  const auto First = MemoryBuffer::getFile(One), Second = MemoryBuffer::getFile(Other);
  return First && Second && (*First)->getBuffer() == (*Second)->getBuffer();
}

/// Two projects can each have a main.c. A copy has most of the sources, and some unchanged.
static bool isFaithful(const Original &Pair, const Database &Commands) {
  size_t Sources = 0, Twins = 0;
  bool AnyIsSame = false;
  for (const StringRef File : make_filter_range(Commands.RealPaths, isSourceFile)) {
    if (!isUnder(File, Pair.Root))
      continue;
    ++Sources;
    const std::string Twin = Pair.CopyRoot + File.drop_front(Pair.Root.size()).str();
    if (!sys::fs::is_regular_file(Twin))
      continue;
    ++Twins;
    AnyIsSame = AnyIsSame || haveSameBytes(File, Twin);
  }
  return AnyIsSame && Twins * 2 > Sources;
}

static bool holdsBuild(StringRef Folder, const Database &Commands) {
  return any_of(Commands.BuildFolders, [&](StringRef Build) { return isUnder(Build, Folder); });
}

std::string Original::counterpartOf(StringRef Path) const {
  return isUnder(Path, CopyRoot) ? Root + Path.drop_front(CopyRoot.size()).str() : Path.str();
}

std::optional<Original> findOriginal(const Database &Commands, StringRef Home, StringRef Wanted,
                                     Paths &Resolver) {
  if (holdsBuild(Home, Commands))
    return std::nullopt;
  for (StringRef Above = Home; Above.size() > 1; Above = parent_path(Above)) {
    const std::string &Folder = Resolver.resolve(Above, "");
    if (Commands.hasEntryUnder(Folder))
      break;
    if (Above == Home || Above == parent_path(Home) || isUnder(Wanted, Folder))
      if (std::optional<Original> Found = findTwin(Commands, Folder, Resolver))
        return Found;
  }
  return std::nullopt;
}

std::optional<Original> findOriginalOf(StringRef Wanted, const Database &Commands,
                                       Paths &Resolver) {
  for (StringRef Folder = Wanted;
       Folder.size() > 1 && !Commands.hasEntryUnder(Folder) && !holdsBuild(Folder, Commands);
       Folder = parent_path(Folder))
    if (std::optional<Original> Found = findTwin(Commands, Folder.str(), Resolver);
        Found && isFaithful(*Found, Commands))
      return Found;
  return std::nullopt;
}

} // namespace mpilint
