//===- HeaderOrigin.h - Where should a missing header have come from? -----===//
// config.h beside a config.h.in is generated, and hdf5.h is a library's. The
// answer only words the error; it changes no parse.
//===----------------------------------------------------------------------===//
#pragma once

#include "llvm/ADT/StringRef.h"
#include <vector>

namespace mpilint {

/// The names of the files from which a build may make \p Header.
std::vector<std::string> templatesOf(llvm::StringRef Header);

/// What to tell the user about a header that is in neither the project nor the include path.
std::string adviceOnMissing(llvm::StringRef Header, bool IsAngled);

} // namespace mpilint
