#include "tool/cli/Git.h"
#include "tool/driver/MpiFlags.h"
#include "tool/report/fix/StagedFile.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/raw_ostream.h"
#include <unistd.h>

using namespace llvm;

namespace mpilint {
namespace {

/// A private folder that lasts as long as the object.
class Scratch {
public:
  Scratch() : Failure(sys::fs::createUniqueDirectory("mpilint", Folder)) {}
  Scratch(const Scratch &) = delete;
  ~Scratch() {
    if (!Failure)
      std::ignore = sys::fs::remove_directories(Folder);
  }

  Expected<std::string> put(StringRef Name, StringRef Contents) const {
    if (Failure)
      return createStringError("cannot make a temporary folder: " + Failure.message());
    std::string Path = (Folder + "/" + Name).str();
    if (Error Failed = writeToOutput(Path, [&](raw_ostream &OS) {
          OS << Contents;
          return Error::success();
        }))
      return Failed;
    return Path;
  }

private:
  SmallString<128> Folder;
  std::error_code Failure;
};

std::vector<StringRef> environmentForGit() {
  std::vector<StringRef> Ours = {"GIT_ALLOW_PROTOCOL=", "GIT_NO_LAZY_FETCH=1", "GIT_DIFF_OPTS="};
  std::vector<StringRef> All = Ours;
  for (char **Each = environ; *Each; ++Each)
    if (const StringRef Name = StringRef(*Each).split('=').first;
        none_of(Ours, [&](StringRef Setting) { return Setting.split('=').first == Name; }))
      All.emplace_back(*Each);
  return All;
}

/// Returns what Git prints. Exit status 1 with no complaint is an answer, such as "they differ".
Expected<std::string> run(ArrayRef<StringRef> Words) {
  const std::string Program = findOnPath("git");
  if (Program.empty())
    return createStringError("git is not on PATH");
  const Scratch Files;
  std::string Out, Err;
  if (Error Failed =
          joinErrors(Files.put("out", "").moveInto(Out), Files.put("err", "").moveInto(Err)))
    return Failed;
  std::vector<StringRef> Command = {Program, "--no-pager", "-c", "core.fsmonitor="};
  append_range(Command, Words);
  std::string Problem;
  const int Status = sys::ExecuteAndWait(Program, Command, environmentForGit(),
                                         {StringRef(), Out, Err}, 0, 0, &Problem);
  if (Status < 0)
    return createStringError("git failed: " + Problem);
  Expected<std::string> Complaint = report::readFile(Err);
  if (!Complaint)
    return Complaint;
  if (Status == 0 || (Status == 1 && !StringRef(*Complaint).contains("error:")))
    return report::readFile(Out);
  SmallVector<StringRef> Said;
  SplitString(*Complaint, Said);
  return createStringError("git says: " + join(Said, " "));
}

Expected<std::vector<std::string>> runForList(ArrayRef<StringRef> Words) {
  Expected<std::string> Text = run(Words);
  if (!Text)
    return Text.takeError();
  SmallVector<StringRef> Items;
  StringRef(*Text).split(Items, '\0', /*MaxSplit=*/-1, /*KeepEmpty=*/false);
  return std::vector<std::string>(Items.begin(), Items.end());
}

} // namespace

Expected<std::string> Git::forkPointOf(StringRef Revision) const {
  Expected<std::string> Found = run({"-C", Top, "merge-base", Revision, "HEAD"});
  if (!Found)
    return Found;
  if (Found->empty())
    return createStringError("'" + Revision +
                             "' and HEAD share no commit; if the clone is shallow, run 'git fetch "
                             "--unshallow'");
  return StringRef(*Found).trim().str();
}

Expected<StringSet<>> Git::workingFiles() const {
  auto Names =
      runForList({"-C", Top, "ls-files", "-z", "--cached", "--others", "--exclude-standard"});
  if (!Names)
    return Names.takeError();
  StringSet<> Files;
  Files.insert(Names->begin(), Names->end());
  return Files;
}

Expected<StringMap<std::string>> Git::namesIn(StringRef Commit) const {
  auto Stored = runForList({"-C", Top, "ls-tree", "-r", "-z", "--name-only", Commit});
  if (!Stored)
    return Stored.takeError();
  auto Renames = runForList({"-C", Top, "diff-index", "--cached", "--ignore-submodules", "-M",
                             "--diff-filter=R", "--name-status", "-z", Commit, "--"});
  if (!Renames)
    return Renames.takeError();
  StringMap<std::string> Names;
  for (const std::string &Name : *Stored)
    Names[Name] = Name;
  // Each is a score, the old name and the new one.
  for (size_t At = 0; At + 2 < Renames->size(); At += 3)
    Names[(*Renames)[At + 2]] = (*Renames)[At + 1];
  return Names;
}

Expected<std::string> Git::contentsOf(StringRef File, StringRef Commit) const {
  return run({"-C", Top, "cat-file", "blob", (Commit + ":" + File).str()});
}

Expected<std::vector<Hunk>> Git::compare(StringRef Old, StringRef New) {
  const Scratch Files;
  std::string OldPath, NewPath;
  if (Error Failed = joinErrors(Files.put("old", Old).moveInto(OldPath),
                                Files.put("new", New).moveInto(NewPath)))
    return Failed;
  Expected<std::string> Patch =
      run({"--git-dir=/dev/null", "-c", "core.attributesFile=/dev/null", "diff", "--no-index",
           "--no-ext-diff", "--no-textconv", "--no-color", "--text", "--unified=0",
           "--inter-hunk-context=0", "--", OldPath, NewPath});
  if (!Patch)
    return Patch.takeError();
  std::vector<Hunk> Hunks;
  // "@@ -3,2 +4,5 @@", where a count of 1 is left out.
  for (const StringRef Line : split(*Patch, '\n'))
    if (Line.starts_with("@@ ")) {
      StringRef Range = Line.split('+').second;
      Hunk &Next = Hunks.emplace_back(Hunk{.Count = 1});
      if (Range.consumeInteger(10, Next.First) ||
          (Range.consume_front(",") && Range.consumeInteger(10, Next.Count)))
        return createStringError("cannot read this from git diff: " + Line);
    }
  return Hunks;
}

} // namespace mpilint
