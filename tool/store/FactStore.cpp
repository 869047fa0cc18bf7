//===- FactStore.cpp - What the last audit learned ------------------------===//
// One entry per database holds the facts, and one per source folder names that
// database. The plugin reads them for every unit, so they are plain Fields.
//===----------------------------------------------------------------------===//

#include "tool/store/FactStore.h"
#include "tool/store/CacheFolder.h"
#include "tool/store/Fields.h"
#include "tool/store/Inputs.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace mpilint::store {
namespace {

/// Decoded on demand: the questions that got an answer matter only after an edit.
struct SavedUnit {
  StringRef Learned, Answered;
  Facts learned() const { return FieldReader(Learned).pairs(); }
};

std::string factsKey(StringRef Database) {
  return ("facts 4 " MPILINT_VERSION " " + Database).str();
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

Knowledge merged(ArrayRef<SavedUnit> Units) {
  Knowledge All;
  for (const SavedUnit &Unit : Units)
    All.add(Unit.learned());
  return All;
}

/// Drops the units that relied on an answer that \p Stale helped to give.
void dropDependents(std::vector<SavedUnit> &Units, ArrayRef<SavedUnit> Stale) {
  Knowledge Now = merged(Units), Before = Now;
  for (const SavedUnit &Unit : Stale)
    Before.add(Unit.learned());
  for (;; Now = merged(Units)) {
    StringMap<bool> HasChanged;
    const auto IsDependent = [&](const SavedUnit &Unit) {
      return any_of(FieldReader(Unit.Answered).texts(), [&](const std::string &Question) {
        const auto [Verdict, IsNew] = HasChanged.try_emplace(Question);
        if (IsNew)
          Verdict->second = Now.answer(Question) != Before.answer(Question);
        return Verdict->second;
      });
    };
    if (std::erase_if(Units, IsDependent) == 0)
      return;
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
  const std::optional<std::string> Entry = Database ? readEntry(factsKey(*Database)) : std::nullopt;
  if (!Entry)
    return;

  FieldReader In(*Entry);
  const bool WasWhole = In.number();
  const bool IsProgram = any_of(In.texts(), [&](StringRef Program) {
    return sys::path::filename(Program) == sys::path::filename(File) &&
           sys::fs::equivalent(Program, File);
  });
  const std::vector<bool> FileIsFresh = readFreshness(In);
  std::vector<SavedUnit> Fresh, Stale;
  while (!In.atEnd()) {
    bool IsFresh = true;
    for (size_t Left = In.count(); Left > 0; --Left) {
      const size_t Index = In.number();
      IsFresh &= Index < FileIsFresh.size() && FileIsFresh[Index];
    }
    SavedUnit Unit{In.text(), In.text()};
    if (const bool DefinesMain = In.number(); !(IsProgram && DefinesMain))
      (IsFresh ? Fresh : Stale).push_back(Unit);
  }
  Project.IsWhole = WasWhole && Stale.empty();
  if (!Stale.empty())
    dropDependents(Fresh, Stale);
  for (const SavedUnit &Unit : Fresh)
    Project.add(Unit.learned());
  Project.LoadModule = [Saved = std::make_shared<Modules>()](StringRef Digest) {
    return Saved->load(Digest);
  };
}

void saveFacts(StringRef Database, ArrayRef<UnitFacts> Units, bool IsWhole,
               sys::TimePoint<> AuditStart) {
  StringSet<> Folders;
  std::vector<std::string> Programs;
  MapVector<StringRef, StringRef> PathByRecord;
  FieldWriter Body;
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
    std::vector<std::string> Answered;
    for (const auto &[Question, Answer] : *Unit.Asked)
      if (!Answer.empty())
        Answered.push_back(Question);
    Body.text(FieldWriter().pairs(*Unit.Learned).take());
    Body.text(FieldWriter().texts(Answered).take()).number(Unit.DefinesMain);
  }

  FieldWriter Head;
  Head.number(IsWhole).texts(Programs).number(PathByRecord.size());
  // File times can be as coarse as two seconds.
  for (const auto &[Record, Path] : PathByRecord)
    Head.text(stampOf(Path, AuditStart - std::chrono::seconds(2))).text(Record);
  writeEntry(factsKey(Database), Head.take() + Body.take());
  for (const StringRef Folder : Folders.keys())
    if (const std::string Key = folderKey(Folder); readEntry(Key) != Database)
      writeEntry(Key, Database);
}

} // namespace mpilint::store
