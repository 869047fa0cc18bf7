//===- FactStore.h - What the last audit learned, for one-unit front ends -===//
// The plugin and the language server see one unit at a time, so they borrow the
// facts of the last audit. A unit's facts are dropped once one of its project
// files has changed, and so are the facts that were built on them.
//===----------------------------------------------------------------------===//
#pragma once

#include "checks/link/Knowledge.h"
#include "llvm/Support/Chrono.h"
#include <vector>

namespace mpilint::store {

/// Adds the facts of the last audit that covered the folder of \p File, an absolute path.
/// Adds nothing if there was none. Safe to call from several threads.
void loadFacts(llvm::StringRef File, Knowledge &Project);

/// Stored modules by their digest: those that were added, and else those in the cache folder.
class Modules {
public:
  explicit Modules(bool ReadsDisk = true) : ReadsDisk(ReadsDisk) {}

  /// Gives the number of bytes that were written to the cache folder.
  size_t add(llvm::StringRef Digest, std::string Bytes, bool Saves);
  /// A damaged one counts as missing.
  bool has(llvm::StringRef Digest);
  /// Empty if it is not there.
  llvm::StringRef load(llvm::StringRef Digest);

private:
  bool isOnDisk(llvm::StringRef Digest);

  const bool ReadsDisk;
  llvm::StringMap<std::string> Loaded;
  llvm::StringMap<bool> IsOnDisk;
};

struct UnitFacts {
  llvm::StringRef File;
  bool DefinesMain = false; ///< Then its facts are not for another such unit.
  const Facts *Learned = nullptr;
  const Facts *Asked = nullptr;
  std::vector<llvm::StringRef> InputLogs; ///< See Inputs.h.
};

/// Replaces what was saved for \p Database. No file was read before \p AuditStart.
void saveFacts(llvm::StringRef Database, llvm::ArrayRef<UnitFacts> Units, bool IsWhole,
               llvm::sys::TimePoint<> AuditStart);

} // namespace mpilint::store
