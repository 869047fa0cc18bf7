//===- Inputs.cpp - What did a parse look at, and is it still the same? ---===//
// A record is a letter for the question, the answer, a space, the path and a NUL.
//===----------------------------------------------------------------------===//

#include "tool/store/Inputs.h"
#include "tool/store/CacheFolder.h"
#include "llvm/ADT/StringExtras.h"
#include <set>

using namespace llvm;

namespace mpilint::store {
namespace {

constexpr char StatusQuestion = 's', ReadQuestion = 'r', ListQuestion = 'l';

/// Hands out the very bytes that were logged, even if the file changes meanwhile.
class LoadedFile : public vfs::File {
public:
  LoadedFile(const vfs::Status &Status, std::string RealPath, std::unique_ptr<MemoryBuffer> Bytes)
      : Status(vfs::Status::copyWithNewSize(Status, Bytes->getBufferSize())),
        RealPath(std::move(RealPath)), Bytes(std::move(Bytes)) {}

  ErrorOr<vfs::Status> status() override { return Status; }
  ErrorOr<std::string> getName() override { return RealPath; }
  ErrorOr<std::unique_ptr<MemoryBuffer>> getBuffer(const Twine &, int64_t, bool, bool) override {
    if (!Bytes)
      return std::make_error_code(std::errc::bad_file_descriptor);
    return std::move(Bytes);
  }
  std::error_code close() override { return {}; }

private:
  vfs::Status Status;
  std::string RealPath;
  std::unique_ptr<MemoryBuffer> Bytes;
};

StringRef takeRecord(StringRef &Log) {
  const StringRef Record = Log.take_front(Log.split('\0').first.size() + 1);
  Log = Log.drop_front(Record.size());
  return Record;
}

StringRef pathIn(StringRef Record) { return Record.drop_back().split(' ').second; }

/// Reading one could block for good, which only a worker can afford.
bool isPipeOrDevice(StringRef Path) {
  bool IsOther = false;
  return !sys::fs::is_other(Path, IsOther) && IsOther;
}

} // namespace

LoggingFileSystem::LoggingFileSystem(const Overlay &Edited)
    : ProxyFileSystem(vfs::createPhysicalFileSystem()), Edited(Edited) {}

void LoggingFileSystem::record(char Question, const Twine &Path, StringRef Answer) {
  Log += (Twine(Question) + Answer + " " + Path).str();
  Log += '\0';
}

ErrorOr<vfs::Status> LoggingFileSystem::status(const Twine &Path) {
  ErrorOr<vfs::Status> Status = ProxyFileSystem::status(Path);
  const char *Kind = Status && Status->isDirectory() ? "folder" : "file";
  record(StatusQuestion, Path, Status ? Kind : "");
  if (SmallString<256> RealPath; Status && !Edited.empty() && !getRealPath(Path, RealPath))
    if (const auto Found = Edited.find(RealPath.c_str()); Found != Edited.end())
      return vfs::Status::copyWithNewSize(*Status, Found->second.size());
  return Status;
}

ErrorOr<std::unique_ptr<vfs::File>> LoggingFileSystem::openFileForRead(const Twine &Path) {
  const auto Fail = [&](std::error_code Code) {
    record(ReadQuestion, Path, "");
    return Code;
  };
  const auto File = ProxyFileSystem::openFileForRead(Path);
  if (!File)
    return Fail(File.getError());
  const ErrorOr<vfs::Status> Status = (*File)->status();
  if (!Status)
    return Fail(Status.getError());
  const std::string RealPath = *(*File)->getName();
  const auto Found = Edited.find(RealPath);
  auto Bytes = Found != Edited.end()
                   ? MemoryBuffer::getMemBuffer(Found->second, Path.str())
                   : (*File)->getBuffer(Path, Status->getSize(), /*RequiresNullTerminator=*/true,
                                        /*IsVolatile=*/true);
  if (!Bytes)
    return Fail(Bytes.getError());
  // Findings name the real path, so a link that now leads elsewhere is a change.
  record(ReadQuestion, Path, digest(digest((*Bytes)->getBuffer()) + RealPath));
  return std::make_unique<LoadedFile>(*Status, RealPath, std::move(*Bytes));
}

vfs::directory_iterator LoggingFileSystem::dir_begin(const Twine &Path, std::error_code &Code) {
  std::set<std::string> Names;
  for (vfs::directory_iterator Entry = ProxyFileSystem::dir_begin(Path, Code), End;
       !Code && Entry != End; Entry.increment(Code))
    Names.insert(Entry->path().str());
  record(ListQuestion, Path, digest(join(Names, "\n")));
  return ProxyFileSystem::dir_begin(Path, Code);
}

bool InputChecker::isUnchanged(StringRef Log) {
  while (!Log.empty()) {
    const StringRef Record = takeRecord(Log);
    const auto [Verdict, IsNew] = Verdicts.try_emplace(Record);
    if (IsNew) {
      std::error_code Ignored;
      if (Record.front() == ListQuestion)
        Files.dir_begin(pathIn(Record), Ignored);
      else if (Record.front() == StatusQuestion)
        std::ignore = Files.status(pathIn(Record));
      else if (!isPipeOrDevice(pathIn(Record)))
        std::ignore = Files.openFileForRead(pathIn(Record));
      Verdict->second = Files.takeLog() == Record;
    }
    if (!Verdict->second)
      return false;
  }
  return true;
}

void forEachFileRead(StringRef Log, function_ref<void(StringRef, StringRef)> Visit) {
  while (!Log.empty())
    if (const StringRef Record = takeRecord(Log);
        Record.size() > 1 && Record[0] == ReadQuestion && Record[1] != ' ')
      Visit(pathIn(Record), Record);
}

} // namespace mpilint::store
