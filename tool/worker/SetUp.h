//===- SetUp.h - From a unit's flags to a compiler that is ready to parse -===//
#pragma once

#include "tool/worker/Conclude.h"
#include "clang/Frontend/CompilerInstance.h"

namespace mpilint {

/// Null, with the cause in \p Errors, if Clang rejects the flags.
std::unique_ptr<clang::CompilerInstance>
setUpCompiler(const std::string &File, const Command &Compile,
              llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> Files, ErrorList &Errors);

} // namespace mpilint
