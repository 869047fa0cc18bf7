//===- Original.cpp - Was a database made for another copy of its tree? ---===//

#include "tool/driver/Original.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using sys::path::parent_path;

namespace mpilint {

/// Finds a source of the database that has a namesake under \p Folder, as another file.
static std::optional<Original> findTwin(const Database &Commands, const std::string &Folder,
                                        Paths &Resolver) {
  std::optional<Original> Best;
  for (const StringRef File : Commands.RealPaths)
    for (StringRef Root = parent_path(File); Root.size() > 1; Root = parent_path(Root)) {
      const std::string Sample = File.drop_front(Root.size()).str();
      // The more of the path that the two share, the less likely it is by chance.
      if ((!Best || Root.size() < Best->Root.size()) && sys::fs::is_regular_file(Folder + Sample) &&
          !Commands.RealPaths.contains(Resolver.resolve(Folder + Sample, "")))
        Best = {Root.str(), Folder, Sample};
    }
  return Best;
}

std::string Original::counterpartOf(StringRef Path) const {
  return isUnder(Path, CopyRoot) ? Root + Path.drop_front(CopyRoot.size()).str() : Path.str();
}

std::optional<Original> findOriginal(const Database &Commands, StringRef Home, StringRef Wanted,
                                     Paths &Resolver) {
  if (any_of(Commands.BuildFolders, [&](StringRef Folder) { return isUnder(Folder, Home); }))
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

} // namespace mpilint
