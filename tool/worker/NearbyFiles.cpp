//===- NearbyFiles.cpp - Which of the project's files is meant by a name? -===//

#include "tool/worker/NearbyFiles.h"
#include "tool/report/Paths.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace mpilint {

void NearbyFiles::index(StringRef Folder) {
  if (Entries > MaxNearbyEntries || !Indexed.insert(Folder).second)
    return;
  std::error_code Code;
  for (vfs::directory_iterator Each = Files.dir_begin(Folder, Code), End; !Code && Each != End;
       Each.increment(Code), ++Entries) {
    const StringRef Name = sys::path::filename(Each->path());
    if (Each->type() != sys::fs::file_type::directory_file)
      ByName[Name].emplace_back(Each->path());
    else if (!holdsNoSources(Name))
      index(Each->path());
  }
}

std::vector<std::string> NearbyFiles::nearest(ArrayRef<std::string> Names, StringRef From) {
  std::vector<std::string> Found;
  for (StringRef Folder = report::holds(Tree, From) ? From : Tree;
       Found.empty() && Folder.size() >= std::max<size_t>(Tree.size(), 2);
       Folder = sys::path::parent_path(Folder)) {
    index(Folder);
    if (Entries > MaxNearbyEntries)
      break;
    for (const std::string &Name : Names)
      for (const std::string &Path : ByName.lookup(sys::path::filename(Name)))
        if (report::holds(Folder, Path) && StringRef(Path).ends_with("/" + Name))
          Found.push_back(Path);
  }
  sort(Found);
  return Found;
}

} // namespace mpilint
