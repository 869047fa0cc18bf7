//===- HeaderFinder.cpp - Which file of the project does an #include name? -===//

#include "tool/worker/HeaderFinder.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace mpilint {

HeaderFinder::Found HeaderFinder::find(StringRef Operand, StringRef Includer,
                                       const Command &Compile) {
  const StringRef Name = Operand.drop_front().drop_back();
  if (Operand.starts_with("\"")) {
    StringRef Path = findIn(sys::path::parent_path(Includer), Name);
    if (Path.empty())
      Path = findBy("-iquote", Name, Compile);
    if (!Path.empty())
      return {Path, true};
  }
  return {findBy("-I", Name, Compile)};
}

StringRef HeaderFinder::findIn(StringRef Folder, StringRef Name) {
  const auto [Entry, IsNew] = Exists.try_emplace(SmallString<256>{Folder, "/", Name});
  if (IsNew)
    Entry->second = sys::fs::is_regular_file(Entry->first());
  return Entry->second ? Entry->first() : "";
}

StringRef HeaderFinder::findBy(StringRef Option, StringRef Name, const Command &Compile) {
  for (StringRef Flag : Compile.Flags)
    if (Flag.consume_front(Option))
      if (const StringRef Path = findIn(Flag, Name); !Path.empty())
        return Path;
  return "";
}

} // namespace mpilint
