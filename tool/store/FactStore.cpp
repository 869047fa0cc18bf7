//===- FactStore.cpp - What the last audit learned ------------------------===//
// One entry per database holds the facts, and one per source folder names that
// database. The plugin reads them for every unit and needs few, so they lie in
// buckets, by the hash of their keys.
//===----------------------------------------------------------------------===//

#include "tool/store/FactStore.h"
#include "tool/store/CacheFolder.h"
#include "tool/store/Fields.h"
#include "tool/store/Inputs.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace mpilint::store {
namespace {

constexpr size_t BucketCount = 4096;

size_t bucketOf(StringRef Key) { return xxh3_64bits(Key) % BucketCount; }

struct SavedFacts {
  std::string Entry;
  std::vector<StringRef> Buckets;  ///< Each fact is its key, the number of its unit, and its text.
  std::vector<StringRef> Answered; ///< By unit: the questions that got an answer.
};

std::string factsKey(StringRef Database) {
  return ("facts 5 " MPILINT_VERSION " " + Database).str();
}

std::string moduleKey(StringRef Digest) { return ("module " + Digest).str(); }

std::string folderKey(StringRef Folder) {
  SmallString<256> RealPath;
  return ("folder " + (sys::fs::real_path(Folder, RealPath) ? Folder : RealPath.str())).str();
}

/// Spares reading a file that was not touched. Empty if it was written after \p Limit.
std::string stampOf(StringRef Path, sys::TimePoint<> Limit = sys::TimePoint<>::max()) {
  sys::fs::file_status Status;
  if (sys::fs::status(Path, Status) || Status.getLastModificationTime() > Limit)
    return "";
  return std::to_string(Status.getSize()) + " " +
         std::to_string(Status.getLastModificationTime().time_since_epoch().count());
}

bool isInstalled(StringRef Path) {
  return Path.starts_with("/usr/include/") || Path.starts_with("/usr/lib") ||
         Path.starts_with("/lib") || Path.starts_with("/etc/");
}

std::vector<bool> readFreshness(FieldReader &In) {
  const Overlay None;
  InputChecker Checker(None);
  std::vector<bool> Fresh;
  for (size_t Left = In.count(); Left > 0; --Left) {
    const StringRef Stamp = In.text(), Record = In.text();
    bool Untouched = false;
    forEachFileRead(Record, [&](StringRef Path, StringRef) {
      Untouched = !Stamp.empty() && Stamp == stampOf(Path);
    });
    Fresh.push_back(Untouched || Checker.isUnchanged(Record));
  }
  return Fresh;
}

auto lookUpIn(std::shared_ptr<const SavedFacts> Saved, BitVector Units) {
  return [Saved = std::move(Saved), Units = std::move(Units)](StringRef Key) {
    SmallVector<StringRef> Texts;
    for (FieldReader In(Saved->Buckets[bucketOf(Key)]); !In.atEnd();) {
      const bool IsWanted = In.text() == Key;
      const size_t Unit = In.number();
      if (const StringRef Text = In.text(); IsWanted && Unit < Units.size() && Units[Unit])
        Texts.push_back(Text);
    }
    return Texts;
  };
}

/// Drops from \p Kept the units that relied on an answer that the rest of \p Heard helped to give.
void dropDependents(const std::shared_ptr<const SavedFacts> &Saved, const BitVector &Heard,
                    BitVector &Kept) {
  Knowledge Before;
  Before.LoadFacts = lookUpIn(Saved, Heard);
  for (BitVector Earlier = Heard; Earlier != Kept;) {
    Earlier = Kept;
    Knowledge Now;
    Now.LoadFacts = lookUpIn(Saved, Kept);
    DenseMap<StringRef, bool> HasChanged;
    for (const unsigned Unit : Earlier.set_bits())
      for (FieldReader In(Saved->Answered[Unit]); Kept[Unit] && !In.atEnd();) {
        const StringRef Question = In.text();
        const auto [Verdict, IsNew] = HasChanged.try_emplace(Question);
        if (IsNew)
          Verdict->second = Now.answer(Question) != Before.answer(Question);
        Kept[Unit] = !Verdict->second;
      }
  }
}

} // namespace

size_t Modules::add(StringRef Digest, std::string Bytes, bool Saves) {
  const StringRef Kept = Loaded[Digest] = std::move(Bytes);
  if (!Saves || isOnDisk(Digest))
    return 0;
  writeEntry(moduleKey(Digest), Kept);
  return Kept.size();
}

bool Modules::isOnDisk(StringRef Digest) {
  const auto [Verdict, IsNew] = IsOnDisk.try_emplace(Digest);
  if (IsNew)
    Verdict->second = hasEntry(moduleKey(Digest));
  return Verdict->second;
}

bool Modules::has(StringRef Digest) {
  return Loaded.contains(Digest) || (ReadsDisk && isOnDisk(Digest));
}

StringRef Modules::load(StringRef Digest) {
  const auto [Entry, IsNew] = Loaded.try_emplace(Digest);
  if (IsNew && ReadsDisk)
    Entry->second = readEntry(moduleKey(Digest)).value_or("");
  return Entry->second;
}

void loadFacts(StringRef File, Knowledge &Project) {
  const std::optional<std::string> Database = readEntry(folderKey(sys::path::parent_path(File)));
  std::optional<std::string> Entry = Database ? readEntry(factsKey(*Database)) : std::nullopt;
  if (!Entry)
    return;

  const auto Saved = std::make_shared<SavedFacts>(SavedFacts{std::move(*Entry)});
  FieldReader In(Saved->Entry);
  const bool WasWhole = In.number();
  const bool IsProgram = any_of(In.texts(), [&](StringRef Program) {
    return sys::path::filename(Program) == sys::path::filename(File) &&
           sys::fs::equivalent(Program, File);
  });
  const std::vector<bool> FileIsFresh = readFreshness(In);
  std::generate_n(std::back_inserter(Saved->Buckets), BucketCount, [&] { return In.text(); });
  BitVector Heard, Fresh;
  while (!In.atEnd()) {
    bool IsFresh = true;
    for (size_t Left = In.count(); Left > 0; --Left) {
      const size_t Index = In.number();
      IsFresh &= Index < FileIsFresh.size() && FileIsFresh[Index];
    }
    Saved->Answered.push_back(In.text());
    const bool DefinesMain = In.number();
    Heard.push_back(!(IsProgram && DefinesMain));
    Fresh.push_back(IsFresh && Heard.back());
  }
  Project.IsWhole = WasWhole && Fresh == Heard;
  dropDependents(Saved, Heard, Fresh);
  Project.LoadFacts = lookUpIn(Saved, Fresh);
  Project.LoadModule = [Stored = std::make_shared<Modules>()](StringRef Digest) {
    return Stored->load(Digest);
  };
}

void saveFacts(StringRef Database, ArrayRef<UnitFacts> Units, bool IsWhole,
               sys::TimePoint<> AuditStart) {
  StringSet<> Folders;
  std::vector<std::string> Programs;
  MapVector<StringRef, StringRef> PathByRecord;
  FieldWriter Body;
  std::vector<FieldWriter> Buckets(BucketCount);
  size_t Number = 0;
  for (const UnitFacts &Unit : Units) {
    Folders.insert(sys::path::parent_path(Unit.File));
    if (Unit.DefinesMain)
      Programs.push_back(Unit.File.str());
    if (Unit.Learned->empty())
      continue;
    std::vector<size_t> Indices;
    for (const StringRef Log : Unit.InputLogs)
      forEachFileRead(Log, [&](StringRef Path, StringRef Record) {
        if (isInstalled(Path))
          return;
        const auto Position = PathByRecord.insert({Record, Path}).first;
        Indices.push_back(Position - PathByRecord.begin());
      });
    Body.number(Indices.size());
    for (const size_t Index : Indices)
      Body.number(Index);
    FieldWriter Answered;
    for (const auto &[Question, Answer] : *Unit.Asked)
      if (!Answer.empty())
        Answered.text(Question);
    Body.text(Answered.take()).number(Unit.DefinesMain);
    for (const auto &[Key, Text] : *Unit.Learned)
      Buckets[bucketOf(Key)].text(Key).number(Number).text(Text);
    ++Number;
  }

  FieldWriter Head;
  Head.number(IsWhole).texts(Programs).number(PathByRecord.size());
  // File times can be as coarse as two seconds.
  for (const auto &[Record, Path] : PathByRecord)
    Head.text(stampOf(Path, AuditStart - std::chrono::seconds(2))).text(Record);
  for (FieldWriter &Bucket : Buckets)
    Head.text(Bucket.take());
  writeEntry(factsKey(Database), Head.take() + Body.take());
  for (const StringRef Folder : Folders.keys())
    if (const std::string Key = folderKey(Folder); readEntry(Key) != Database)
      writeEntry(Key, Database);
}

} // namespace mpilint::store
