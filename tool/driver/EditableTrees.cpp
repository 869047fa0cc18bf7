//===- EditableTrees.cpp - Where may fixes write? -------------------------===//

#include "tool/driver/EditableTrees.h"
#include "tool/report/Paths.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using sys::path::parent_path;

namespace mpilint {

/// Commands run in or below the database's folder, or just above it if a recorder wrote it there.
static bool wasMadeIn(StringRef Build, StringRef Directory, StringRef Source) {
  return isUnder(Directory, Build) ||
         (Directory == parent_path(Build) &&
          !sys::fs::exists(Build + "/" + report::relativeTo(Directory, Source)));
}

/// Empty if the database has been moved, or names no source.
static StringRef projectOf(const UnitGroup &Group, Paths &Resolver) {
  const StringRef Build = parent_path(Group.Database);
  StringRef Common;
  for (const Unit &Each : Group.Units)
    if (wasMadeIn(Build, Resolver.resolve(Each.Directory, "/"), Each.File))
      Common = report::folderHolding(Common.empty() ? StringRef(Each.File) : Common, Each.File);
  if (Common.empty())
    return "";
  // With the sources in src, the headers are often beside it, and so is the database or its folder.
  for (const StringRef Top : {Build, parent_path(Build)})
    if (Top != "/" && isUnder(Common, Top))
      return Top;
  return Common;
}

std::vector<std::string> editableTrees(const Request &Asked, const Project &Sources) {
  Paths Resolver;
  std::set<std::string> Trees = {Asked.WorkingDir};
  for (const std::string &Typed : Asked.Paths) {
    const StringRef Path = Resolver.resolve(Typed, Asked.WorkingDir);
    Trees.emplace(sys::fs::is_directory(Path) ? Path : parent_path(Path));
  }
  for (const UnitGroup &Group : Sources.Groups) {
    if (Group.Database.empty())
      for (const Unit &Each : Group.Units)
        Trees.emplace(report::checkoutRoot(parent_path(Each.File)));
    else if (const StringRef Top = projectOf(Group, Resolver); !Top.empty())
      Trees.emplace(report::checkoutRoot(Top));
  }
  return {Trees.begin(), Trees.end()};
}

} // namespace mpilint
