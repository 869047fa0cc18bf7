//===- BuildLog.cpp - Fuzzes the reader of build logs ---------------------===//

#include "tool/driver/BuildLog.h"
#include "test/fuzz/Fuzzer.h"
#include "llvm/Support/Path.h"

void mpilint::fuzz(llvm::StringRef Input) {
  const InputFile Log(Input);
  Paths Resolver;
  std::vector<std::string> Notes;
  llvm::consumeError(
      readBuildLog(Log.path(), llvm::sys::path::parent_path(Log.path()), Resolver, Notes)
          .takeError());
}
