#include "tool/report/Paths.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using sys::path::parent_path;

namespace mpilint::report {

/// Empty outside a checkout.
static StringRef enclosingCheckout(StringRef Folder) {
  while (!Folder.empty() && !sys::fs::exists(Folder + "/.git"))
    Folder = parent_path(Folder);
  return Folder;
}

std::string workingDirectory() {
  SmallString<256> Path;
  return sys::fs::real_path(".", Path) ? std::string() : std::string(Path);
}

StringRef relativeTo(StringRef Folder, StringRef Path) {
  StringRef Rest = Path;
  bool Below = !Folder.empty() && Rest.consume_front(Folder.rtrim('/')) && Rest.consume_front("/");
  return Below ? Rest : Path;
}

bool holds(StringRef Folder, StringRef Path) { return relativeTo(Folder, Path) != Path; }

StringRef folderHolding(StringRef Folder, StringRef Path) {
  while (!Folder.empty() && !holds(Folder, Path))
    Folder = parent_path(Folder);
  return Folder;
}

StringRef checkoutRoot(StringRef Folder) {
  StringRef Checkout = enclosingCheckout(Folder);
  return Checkout.empty() ? Folder : Checkout;
}

ProjectRoots::ProjectRoots(const Report &Run, StringRef WorkingDir)
    // The top of the file system does not move with a project.
    : WorkingDir(WorkingDir == "/" ? "" : WorkingDir) {
  const std::vector<const Warning *> Found = Run.findings();
  StringRef Common = Found.empty() ? "" : Found.front()->Where.File.c_str();
  for (const Warning *W : Found)
    Common = folderHolding(Common, W->Where.File);
  CommonFolder = Common;
}

StringRef ProjectRoots::rootOf(StringRef File) {
  auto [Known, IsNew] = Roots.try_emplace(File);
  if (IsNew) {
    StringRef Root = enclosingCheckout(parent_path(File));
    if (holds(WorkingDir, File) && WorkingDir.size() > Root.size())
      Root = WorkingDir;
    Known->second = Root.empty() ? StringRef(CommonFolder) : Root;
  }
  return Known->second;
}

} // namespace mpilint::report
