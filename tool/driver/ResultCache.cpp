//===- ResultCache.cpp - Has this unit been analysed before? --------------===//

#include "tool/driver/ResultCache.h"
#include "tool/store/CacheFolder.h"
#include "clang/Basic/Version.h"
#include "llvm/Support/Process.h"

using namespace llvm;

namespace mpilint {

static constexpr size_t MaxOutcomesPerUnit = 12;

/// This very build of mpilint, its Clang, and the variables that Clang's driver reads.
static std::string describeProgram() {
  store::FieldWriter Out;
  sys::fs::file_status Status;
  std::ignore = sys::fs::status(
      sys::fs::getMainExecutable("mpilint", reinterpret_cast<void *>(&describeProgram)), Status);
  Out.number(Status.getSize()).number(Status.getUniqueID().getFile());
  Out.number(Status.getLastModificationTime().time_since_epoch().count());
  Out.text(clang::getClangFullVersion());
  for (const char *Name : {"CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "SOURCE_DATE_EPOCH"})
    Out.text(sys::Process::GetEnv(Name).value_or(""));
  return Out.take();
}

static std::string logKey(StringRef Digest) { return ("log 1 " + Digest).str(); }

bool Answers::agreeWith(const Facts &Asked) const {
  return all_of(Asked, [&](const auto &Earlier) {
    const auto [Answer, IsNew] = Given.try_emplace(Earlier.first);
    if (IsNew)
      Answer->second = Project.answer(Earlier.first);
    return Answer->second == Earlier.second;
  });
}

ResultCache::ResultCache(bool OnDisk) : OnDisk(OnDisk), Program(describeProgram()) {}

ResultCache::~ResultCache() {
  if (BytesWritten > 0)
    store::pruneEntries(BytesWritten);
}

void ResultCache::beginAudit(const store::Overlay &Edited) {
  Checker.emplace(Edited);
  LogIsCurrent.clear();
  HasEdits = !Edited.empty();
}

std::string ResultCache::keyOf(const Job &Unit, StringRef Configuration) const {
  store::FieldWriter Key;
  Key.text(Program)
      .text(Configuration)
      .number(Unit.Options.LearnFacts)
      .number(static_cast<uint64_t>(Unit.Options.StoreModule))
      .text(Unit.File);
  Key.text(Unit.Compile->Language).texts(Unit.Compile->Flags);
  Key.text(Unit.Allowed.FindsHeaders ? Unit.Allowed.Tree : "").number(Unit.Allowed.MayBePasted);
  return store::digest(Key.take());
}

ResultCache::History &ResultCache::historyOf(StringRef Key) {
  const auto [Entry, IsNew] = Histories.try_emplace(Key);
  if (IsNew && OnDisk)
    if (const std::optional<std::string> Saved = store::readEntry(Key))
      for (store::FieldReader In(*Saved); !In.atEnd();)
        Entry->second.push_back(std::make_shared<Outcome>(Outcome::read(In)));
  return Entry->second;
}

StringRef ResultCache::sharedLog(StringRef Digest) {
  const auto [Entry, IsNew] = SharedLogs.try_emplace(Digest);
  if (IsNew && OnDisk)
    Entry->second = store::readEntry(logKey(Digest)).value_or("");
  return Entry->second;
}

bool ResultCache::isCurrent(const Outcome &Result) {
  if (!Result.Module.Digest.empty() && !Modules.has(Result.Module.Digest))
    return false;
  return Checker->isUnchanged(Result.InputLog) && all_of(Result.SharedLogs, [&](StringRef Digest) {
           const auto [Verdict, IsNew] = LogIsCurrent.try_emplace(Digest);
           if (IsNew)
             Verdict->second =
                 !sharedLog(Digest).empty() && Checker->isUnchanged(sharedLog(Digest));
           return Verdict->second;
         });
}

std::shared_ptr<const Outcome> ResultCache::find(StringRef Key, const Answers &Known) {
  History &Earlier = historyOf(Key);
  std::erase_if(Earlier, [&](const auto &Result) { return !isCurrent(*Result); });
  const auto Found =
      find_if(Earlier, [&](const auto &Result) { return Known.agreeWith(Result->Asked); });
  return Found == Earlier.end() ? nullptr : *Found;
}

void ResultCache::save(StringRef Key, StringRef Contents) {
  store::writeEntry(Key, Contents);
  BytesWritten += Contents.size();
}

std::shared_ptr<const Outcome> ResultCache::add(StringRef Key, Outcome Fresh) {
  if (!Fresh.Module.Bytes.empty())
    BytesWritten +=
        Modules.add(Fresh.Module.Digest, std::exchange(Fresh.Module.Bytes, {}), savesToDisk());
  auto Result = std::make_shared<const Outcome>(std::move(Fresh));
  if (Result->InputLog.empty())
    return Result;
  History &Earlier = historyOf(Key);
  Earlier.push_front(Result);
  Earlier.resize(std::min(Earlier.size(), MaxOutcomesPerUnit));
  if (savesToDisk()) {
    store::FieldWriter Out;
    for (const auto &Each : Earlier)
      Each->write(Out);
    save(Key, Out.take());
  }
  return Result;
}

void ResultCache::addSharedLog(StringRef Log) {
  const std::string Digest = store::digest(Log);
  if (!sharedLog(Digest).empty())
    return;
  SharedLogs[Digest] = Log;
  LogIsCurrent.erase(Digest);
  if (savesToDisk())
    save(logKey(Digest), Log);
}

} // namespace mpilint
