//===- ResultCache.h - Has this unit been analysed before? ----------------===//
// An outcome stands if mpilint, the flags and the options are the same, the
// file system gives the answers that it gave, and so does the knowledge of the
// project. A unit keeps several outcomes, because an audit analyses it again
// as knowledge grows, and a repeated audit takes the same steps.
//===----------------------------------------------------------------------===//
#pragma once

#include "tool/store/FactStore.h"
#include "tool/store/Inputs.h"
#include "tool/worker/Job.h"
#include <deque>

namespace mpilint {

/// What is known in one round. Many units ask the same, and an answer can take a search.
class Answers {
public:
  Knowledge Project;
  bool agreeWith(const Facts &Asked) const;

private:
  mutable llvm::StringMap<std::string> Given;
};

class ResultCache {
public:
  /// Unless \p OnDisk, outcomes only last from one round of fixes to the next.
  explicit ResultCache(bool OnDisk);
  ~ResultCache();

  /// Files may have changed since the last audit. \p Edited must outlive the next one.
  void beginAudit(const store::Overlay &Edited);

  /// Holds all that an outcome depends on, but for files and knowledge.
  std::string keyOf(const Job &Unit, llvm::StringRef Configuration) const;

  std::shared_ptr<const Outcome> find(llvm::StringRef Key, const Answers &Known);
  std::shared_ptr<const Outcome> add(llvm::StringRef Key, Outcome Fresh);
  /// The bytes of an outcome's module; empty if they are lost.
  llvm::StringRef module(llvm::StringRef Digest) { return Modules.load(Digest); }
  void addSharedLog(llvm::StringRef Log);
  /// Empty if it is not known.
  llvm::StringRef sharedLog(llvm::StringRef Digest);

  bool savesToDisk() const { return OnDisk && !HasEdits; }

private:
  using History = std::deque<std::shared_ptr<const Outcome>>;
  History &historyOf(llvm::StringRef Key);
  bool isCurrent(const Outcome &Result);
  void save(llvm::StringRef Key, llvm::StringRef Contents);

  const bool OnDisk;
  const std::string Program;
  bool HasEdits = false;
  uint64_t BytesWritten = 0;
  std::optional<store::InputChecker> Checker;
  llvm::StringMap<History> Histories;
  llvm::StringMap<std::string> SharedLogs;
  store::Modules Modules{OnDisk};
  llvm::StringMap<bool> LogIsCurrent;
};

} // namespace mpilint
