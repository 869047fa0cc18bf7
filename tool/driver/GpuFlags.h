//===- GpuFlags.h - Where are the headers of CUDA and HIP? ----------------===//
// nvcc and hipcc add their toolkit's folders by themselves. Neither is run here:
// a toolkit is known by where it lies.
//===----------------------------------------------------------------------===//
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringMap.h"
#include <string>
#include <vector>

namespace mpilint {

/// Remembers its answers.
class GpuFlags {
public:
  /// What to append to \p Flags, which Command.h has cleaned. A toolkit that they name becomes
  /// one of the system's libraries. If they name none, \p MayNeedOne adds those that are installed.
  std::vector<std::string> missingFrom(llvm::ArrayRef<std::string> Flags, bool MayNeedOne);

private:
  const std::vector<std::string> &flagsFor(llvm::StringRef Folder);
  const std::vector<std::string> &installed();

  llvm::StringMap<std::vector<std::string>> ByFolder;
  std::optional<std::vector<std::string>> Installed;
};

} // namespace mpilint
