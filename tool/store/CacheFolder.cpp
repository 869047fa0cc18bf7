//===- CacheFolder.cpp - Named blobs in the user's cache ------------------===//

#include "tool/store/CacheFolder.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CachePruning.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/raw_ostream.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace mpilint::store {

static constexpr uint64_t DefaultMaxBytes = 512 << 20;

/// Empty if the user has none. A relative one would lie in the tree that is being audited.
static std::string folder() {
  SmallString<128> Path;
  if (!sys::path::cache_directory(Path) || !sys::path::is_absolute(Path))
    return "";
  return (Path + "/mpilint").str();
}

/// pruneCache only touches files with this prefix.
static std::string pathOf(StringRef Key) { return folder() + "/llvmcache-" + digest(Key); }

std::string digest(StringRef Bytes) {
  const XXH128_hash_t Hash = xxh3_128bits(arrayRefFromStringRef(Bytes));
  return utohexstr(Hash.high64, true, 16) + utohexstr(Hash.low64, true, 16);
}

/// \p File owns the result.
static std::optional<StringRef> contentsOf(StringRef Key, std::unique_ptr<MemoryBuffer> &File) {
  if (folder().empty())
    return std::nullopt;
  auto Opened = MemoryBuffer::getFile(pathOf(Key), /*IsText=*/false,
                                      /*RequiresNullTerminator=*/false, /*IsVolatile=*/true);
  if (!Opened)
    return std::nullopt;
  File = std::move(*Opened);
  const auto [Checksum, Contents] = File->getBuffer().split('\n');
  return Checksum == digest(Contents) ? std::optional(Contents) : std::nullopt;
}

std::optional<std::string> readEntry(StringRef Key) {
  std::unique_ptr<MemoryBuffer> File;
  return std::optional<std::string>(contentsOf(Key, File));
}

bool hasEntry(StringRef Key) {
  std::unique_ptr<MemoryBuffer> File;
  return contentsOf(Key, File).has_value();
}

void writeEntry(StringRef Key, StringRef Contents) {
  // Entries quote the user's sources, so others may not read them.
  if (folder().empty() || sys::fs::create_directories(folder(), true, sys::fs::owner_all))
    return;
  const std::string Path = pathOf(Key);
  SmallString<128> Draft;
  int Descriptor = -1;
  if (sys::fs::createUniqueFile(Path + "-%%%%%%%%", Descriptor, Draft))
    return;
  raw_fd_ostream OS(Descriptor, /*shouldClose=*/true);
  OS << digest(Contents) << '\n' << Contents;
  OS.close();
  if (OS.has_error() || sys::fs::rename(Draft, Path))
    std::ignore = sys::fs::remove(Draft);
  OS.clear_error();
}

void pruneEntries(uint64_t BytesWritten) {
  const std::string Size = sys::Process::GetEnv("MPILINT_CACHE_SIZE").value_or("");
  CachePruningPolicy Policy;
  if (!Size.empty())
    Policy =
        expectedToOptional(parseCachePruningPolicy("cache_size_bytes=" + Size)).value_or(Policy);
  if (Policy.MaxSizeBytes == 0)
    Policy.MaxSizeBytes = DefaultMaxBytes;
  if (BytesWritten > Policy.MaxSizeBytes / 256)
    Policy.Interval = std::chrono::seconds(0);
  Policy.Expiration = std::chrono::days(30);
  std::ignore = pruneCache(folder(), Policy);
}

} // namespace mpilint::store
