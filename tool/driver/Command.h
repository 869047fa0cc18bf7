//===- Command.h - What of a build's command matters to a parse? ----------===//
//   ccache mpicc @flags.rsp -Werror -fno-tree-pre -Iinc -DNDEBUG -MD -c a.c
// becomes "-I/project/inc -DNDEBUG -UNDEBUG". Flags are kept only if they are
// known to affect what the source means. That drops those of other compilers,
// and every way to load a plugin, run a program or write a file.
//===----------------------------------------------------------------------===//
#pragma once

#include "tool/driver/Paths.h"
#include "tool/worker/Job.h"

namespace mpilint {

bool isSourceFile(llvm::StringRef File);
bool isHeaderFile(llvm::StringRef File);

/// Objective-C and the like: they can call MPI as C does, but are not analysed. As for -x.
bool isDialect(llvm::StringRef Language);

/// Whether \p Build starts with a compiler that brings the headers of CUDA or HIP.
bool usesGpuCompiler(llvm::ArrayRef<std::string> Build);

/// Makes the folders of CPATH and its kin absolute, since workers have no working directory.
void anchorIncludeVariables(llvm::StringRef WorkingDir, Paths &Resolver);

struct CommandLine {
  llvm::ArrayRef<std::string> Words;
  llvm::StringRef Directory; ///< Where its relative paths start.
};

/// \p Build starts with the compiler or its launcher; \p Extra are flags that the user adds.
/// The result's language may be any, or empty if it is not known.
Command cleanCommand(llvm::StringRef File, CommandLine Build, CommandLine Extra, Paths &Resolver);

} // namespace mpilint
