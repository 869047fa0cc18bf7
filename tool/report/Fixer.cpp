#include "tool/report/Fixer.h"
#include "tool/report/Paths.h"
#include "tool/report/Wording.h"
#include "tool/report/fix/Draft.h"
#include "tool/report/fix/StagedFile.h"
#include "tool/report/fix/UnifiedDiff.h"

using namespace llvm;

namespace mpilint::report {
namespace {

constexpr llvm::StringLiteral ChangedMeanwhile = "it changed after it was analysed";
constexpr llvm::StringLiteral OutsideTheTree =
    "it lies outside the tree that you are in or named; if this is a copy of a project, its "
    "compile_commands.json still names the original";

struct File {
  explicit File(std::string OnDisk) : Current(std::move(OnDisk)), Kept(Current) {}

  Draft Current, Kept;
  std::map<unsigned, const Edit *> Planned; ///< By offset.

  /// Edits that merely touch collide too: which text comes first is a guess.
  bool collidesWith(const Edit &E) const {
    auto After = Planned.upper_bound(E.Offset + E.Removed.size());
    if (After == Planned.begin())
      return false;
    const Edit &Nearest = *std::prev(After)->second;
    return Nearest.Offset + Nearest.Removed.size() >= E.Offset;
  }

  bool hasPlanned(const Edit &E) const {
    auto Same = Planned.find(E.Offset);
    return Same != Planned.end() && *Same->second == E;
  }
};

Error checkUnchanged(StringRef Path, StringRef Original) {
  Expected<std::string> Now = readFile(Path);
  if (!Now)
    return Now.takeError();
  return *Now == Original ? Error::success() : createStringError(ChangedMeanwhile);
}

} // namespace

struct Fixer::State {
  bool WithNotes;
  std::vector<std::string> Trees;
  std::map<std::string, File> ByPath;
  std::map<std::string, std::string> Problems;
  std::set<std::string> Saved;

  bool succeeds(const std::string &Path, Error Failure) {
    if (!Failure)
      return true;
    Problems.try_emplace(Path, toString(std::move(Failure)));
    return false;
  }

  Error open(const std::string &Path) {
    if (ByPath.contains(Path))
      return Error::success();
    if (none_of(Trees, [&](StringRef Tree) { return holds(Tree, Path); }))
      return createStringError(OutsideTheTree);
    Expected<std::string> OnDisk = readFile(Path);
    if (!OnDisk)
      return OnDisk.takeError();
    ByPath.try_emplace(Path, std::move(*OnDisk));
    return Error::success();
  }

  File &fileOf(const Edit &E) { return ByPath.at(E.Begin.File); }

  bool fits(const Edit &E) {
    const std::string &Path = E.Begin.File;
    if (Problems.contains(Path) || !succeeds(Path, open(Path)))
      return false;
    return fileOf(E).Current.suits(E) || succeeds(Path, createStringError(ChangedMeanwhile));
  }

  bool plan(const Edits &Fix) {
    // Two warnings can have one cause, and so one fix.
    if (all_of(Fix, [&](const Edit &E) { return fileOf(E).hasPlanned(E); }))
      return true;
    if (any_of(Fix, [&](const Edit &E) { return fileOf(E).collidesWith(E); }))
      return false;
    for (const Edit &E : Fix)
      fileOf(E).Planned[E.Offset] = &E;
    return true;
  }
};

Fixer::Fixer(bool WithNotes, std::vector<std::string> Trees)
    : Files(new State{WithNotes, std::move(Trees)}) {}
Fixer::~Fixer() = default;

const Edits &Fixer::fixOf(const Warning &W) const { return Files->WithNotes ? W.anyFix() : W.Fix; }

std::vector<const Warning *> Fixer::apply(ArrayRef<const Warning *> Wanted) {
  // A file that changed during the run suits some units' fixes and not others'; it gets none.
  for (const Warning *W : Wanted)
    for (const Edit &E : fixOf(*W))
      Files->fits(E);

  std::vector<const Warning *> Fixed;
  for (const Warning *W : Wanted)
    if (const Edits &Fix = fixOf(*W); !Fix.empty() && all_of(Fix, [&](const Edit &E) {
          return Files->fits(E);
        }) && Files->plan(Fix))
      Fixed.push_back(W);
  for (auto &[Path, F] : Files->ByPath)
    if (!F.Planned.empty()) {
      F.Current.make(to_vector(make_second_range(F.Planned)));
      F.Planned.clear();
    }
  return Fixed;
}

void Fixer::keep() {
  for (auto &[Path, F] : Files->ByPath)
    F.Kept = F.Current;
}

void Fixer::undo() {
  for (auto &[Path, F] : Files->ByPath)
    F.Current = F.Kept;
}

std::map<std::string, std::string> Fixer::changedFiles() const {
  std::map<std::string, std::string> Changed;
  for (const auto &[Path, F] : Files->ByPath)
    if (F.Current.isChanged())
      Changed[Path] = F.Current.text();
  return Changed;
}

unsigned Fixer::originalLine(const Place &Where) const {
  const auto Edited = Files->ByPath.find(Where.File);
  return Edited == Files->ByPath.end() ? Where.Line : Edited->second.Current.originalLine(Where);
}

bool Fixer::save() {
  const std::map<std::string, std::string> Changed = changedFiles();
  const std::map<std::string, File> Edited = std::exchange(Files->ByPath, {});
  // Whatever can fail is tried for all files before the first is replaced.
  std::vector<StagedFile> Staged;
  for (const auto &[Path, Text] : Changed)
    if (Expected<StagedFile> Next = StagedFile::create(Path, Text);
        Files->succeeds(Path, Next.takeError()) &&
        Files->succeeds(Path, checkUnchanged(Path, Edited.at(Path).Current.original())))
      Staged.push_back(std::move(*Next));
  if (Staged.size() < Changed.size())
    return false;
  for (auto [Entry, Ready] : zip(Changed, Staged)) {
    if (!Files->succeeds(Entry.first, Ready.commit()))
      return false;
    Files->Saved.insert(Entry.first);
  }
  return true;
}

void Fixer::writeDiff(const Style &How, raw_ostream &OS) const {
  auto Changed = make_filter_range(
      Files->ByPath, [](const auto &Entry) { return Entry.second.Current.isChanged(); });
  // Patch programs refuse names that climb out of their folder.
  StringRef Root = How.WorkingDir;
  for (const auto &[Path, F] : Changed)
    Root = folderHolding(Root, Path);
  for (const auto &[Path, F] : Changed)
    writeUnifiedDiff(relativeTo(Root, Path), F.Current.original(), F.Current.changes(), How, OS);
}

const std::set<std::string> &Fixer::savedFiles() const { return Files->Saved; }

std::vector<std::string> Fixer::problems(const Style &How) const {
  std::vector<std::string> Lines;
  for (const auto &[Path, Cause] : Files->Problems)
    Lines.push_back("cannot fix '" + printable(relativeTo(How.WorkingDir, Path)) + "': " + Cause);
  return Lines;
}

} // namespace mpilint::report
