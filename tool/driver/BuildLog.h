//===- BuildLog.h - Which units does the output of make name? -------------===//
//   make[1]: Entering directory '/sim/src'
//   /bin/sh ../libtool --tag=CC --mode=compile mpicc -I.. -c -o io.lo io.c
// gives /sim/src/io.c, with "mpicc -I..". Lines that compile nothing are passed
// over, so the log of a real build serves as well as that of `make -n`.
//===----------------------------------------------------------------------===//
#pragma once

#include "tool/driver/Database.h"

namespace mpilint {

/// \p Path is absolute, or "-" for standard input. An error is one line, without the log's name.
/// \p Notes gets a line for each way in which the log falls short of the build.
llvm::Expected<Database> readBuildLog(llvm::StringRef Path, llvm::StringRef WorkingDir,
                                      Paths &Resolver, std::vector<std::string> &Notes);

} // namespace mpilint
