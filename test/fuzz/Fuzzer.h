//===- Fuzzer.h - What the fuzz targets share -----------------------------===//
#pragma once

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/raw_ostream.h"

namespace mpilint {

/// Each target defines this.
void fuzz(llvm::StringRef Input);

/// An input as a file, for the readers that take a path.
class InputFile {
public:
  explicit InputFile(llvm::StringRef Input) {
    int Descriptor = -1;
    if (llvm::sys::fs::createTemporaryFile("mpilint-fuzz", "", Descriptor, Path))
      llvm::report_fatal_error("cannot make a temporary file");
    Remover.setFile(Path);
    llvm::raw_fd_ostream(Descriptor, /*shouldClose=*/true) << Input;
  }

  llvm::StringRef path() const { return Path; }

private:
  llvm::SmallString<128> Path;
  llvm::FileRemover Remover;
};

} // namespace mpilint
