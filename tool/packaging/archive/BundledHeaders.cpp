//===- BundledHeaders.cpp - Where are Clang's headers in the archive? -----===//
// Clang's driver derives the folder of stddef.h from the LLVM that mpilint was built with. The
// linker sends that question here, and the answer follows the program wherever it was unpacked:
//   /any/where/bin/mpilint  ->  /any/where/lib/mpilint/include/stddef.h
//===----------------------------------------------------------------------===//

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/raw_ostream.h"
#include <cerrno>

using namespace llvm;

namespace mpilint {

static std::string findResourceDir() {
  const std::string Program = sys::fs::getMainExecutable(program_invocation_name, nullptr);
  const StringRef Top = sys::path::parent_path(sys::path::parent_path(Program));
  SmallString<128> Folder = Top;
  sys::path::append(Folder, MPILINT_RESOURCE_DIR);
  // Otherwise every unit would fail with a missing header that says nothing of the cause.
  if (!sys::fs::exists(Folder + "/include/stddef.h")) {
    errs() << "mpilint: error: Clang's headers are not in '" << Folder
           << "/include'; keep the unpacked folder whole, and link to bin/mpilint instead of "
              "copying it\n";
    std::exit(2);
  }
  return Folder.str().str();
}

static const std::string ResourceDir = findResourceDir();

std::string getResourcesPath(StringRef Driver) asm("__wrap_" GET_RESOURCES_PATH);
std::string getResourcesPath(StringRef Driver) { return ResourceDir; }

} // namespace mpilint
