//===- CacheFolder.h - Named blobs in the user's cache --------------------===//
// An entry is replaced in one step and carries a checksum, so a reader sees a
// whole entry or none, whatever other runs do. A cache that cannot be written
// only costs time, so nothing here reports an error.
//===----------------------------------------------------------------------===//
#pragma once

#include "llvm/ADT/StringRef.h"
#include <optional>
#include <string>

namespace mpilint::store {

/// 128 bits, in hexadecimal.
std::string digest(llvm::StringRef Bytes);

std::optional<std::string> readEntry(llvm::StringRef Key);
/// A damaged one counts as missing.
bool hasEntry(llvm::StringRef Key);
void writeEntry(llvm::StringRef Key, llvm::StringRef Contents);

/// Drops the entries that were used longest ago until the rest fit in MPILINT_CACHE_SIZE.
/// A run that wrote little does so only now and then, as it means a look at every entry.
void pruneEntries(uint64_t BytesWritten);

} // namespace mpilint::store
