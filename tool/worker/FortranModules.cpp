#include "tool/worker/FortranModules.h"
#include "checks/frontend/fortran/text/Modules.h"
#include "tool/store/CacheFolder.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace mpilint {

void FortranModules::add(Home Source) {
  if (!Files.insert(Source.File).second || !sys::fs::is_regular_file(Source.File))
    return;
  const auto Text = MemoryBuffer::getFile(Source.File);
  fortran::ModuleNames Found = fortran::scanModules(Text ? (*Text)->getBuffer() : "");
  for (const std::string &Name : Found.Defined)
    Homes[Name].push_back(Source);
  Used.merge(Found.Used);
}

bool FortranModules::lacksAny() const {
  return any_of(Used, [&](const std::string &Name) {
    return !Homes.contains(Name) && !fortran::isSupplied(Name);
  });
}

const FortranModules::Home *FortranModules::find(StringRef Name, StringRef User) const {
  const auto Found = Homes.find(Name.str());
  if (Found == Homes.end())
    return nullptr;
  const auto Likeness = [&](const Home &Each) {
    const StringRef Folder = sys::path::parent_path(Each.File);
    const auto [Own, Other] = std::mismatch(sys::path::begin(Folder), sys::path::end(Folder),
                                            sys::path::begin(User), sys::path::end(User));
    return std::pair(std::distance(sys::path::begin(Folder), Own),
                     -std::distance(Own, sys::path::end(Folder)));
  };
  return &*max_element(Found->second,
                       [&](const Home &A, const Home &B) { return Likeness(A) < Likeness(B); });
}

std::string FortranModules::digest() const {
  store::FieldWriter Out;
  for (const auto &[Name, Places] : Homes)
    for (const Home &Each : Places)
      Out.text(Name).text(Each.File).texts(Each.Compile ? Each.Compile->Flags
                                                        : std::vector<std::string>());
  return store::digest(Out.take());
}

} // namespace mpilint
