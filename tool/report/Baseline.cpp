#include "tool/report/Baseline.h"
#include "tool/report/Fingerprint.h"
#include "tool/report/Paths.h"
#include "tool/report/Wording.h"
#include "tool/report/fix/StagedFile.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/JSON.h"

using namespace llvm;

namespace mpilint::report {

/// Its value is the version. Every later release must still read each earlier one.
static constexpr StringLiteral Marker = "mpilint-baseline";
static constexpr int Version = 2;

static constexpr std::pair<StringLiteral, std::string Baseline::Entry::*> Fields[] = {
    {"file", &Baseline::Entry::File},   {"function", &Baseline::Entry::Function},
    {"check", &Baseline::Entry::Check}, {"code", &Baseline::Entry::Code},
    {"cause", &Baseline::Entry::Cause}, {"message", &Baseline::Entry::Message},
};

static bool fromJSON(const json::Value &From, Baseline::Entry &To, json::Path Path) {
  json::ObjectMapper Object(From, Path);
  return Object && all_of(Fields, [&](auto Field) {
           const auto [Name, Member] = Field;
           return Member == &Baseline::Entry::Cause ? Object.mapOptional(Name, To.*Member)
                                                    : Object.map(Name, To.*Member);
         });
}

static Expected<std::vector<Baseline::Entry>> readEntries(StringRef Path) {
  Expected<std::string> Contents = readFile(Path);
  if (!Contents)
    return Contents.takeError();
  StringRef Text = *Contents;
  Text.consume_front(ByteOrderMark);
  auto Damaged = [](Error Cause) {
    return createStringError("it is damaged or not a baseline: " + toString(std::move(Cause)));
  };
  Expected<json::Value> Document = json::parse(Text);
  if (!Document)
    return Damaged(Document.takeError());

  json::Path::Root Root;
  json::ObjectMapper Object(*Document, Root);
  int64_t Found = 0;
  if (!Object || !Object.map(Marker, Found))
    return Damaged(Root.getError());
  if (Found < 1 || Found > Version)
    return createStringError("it has version " + Twine(Found) +
                             ", and this release of mpilint reads versions 1 to " + Twine(Version));
  std::vector<Baseline::Entry> Entries;
  if (!Object.map("warnings", Entries))
    return Damaged(Root.getError());
  return Entries;
}

static std::string render(ArrayRef<Baseline::Entry> Entries) {
  std::string Text;
  raw_string_ostream OS(Text);
  json::OStream J(OS, /*IndentSize=*/2);
  J.object([&] {
    J.attribute(Marker, Version);
    J.attributeArray("warnings", [&] {
      for (const Baseline::Entry &E : Entries)
        J.object([&] {
          for (auto [Name, Member] : Fields)
            if (Member != &Baseline::Entry::Cause || !E.Cause.empty())
              J.attribute(Name, toUTF8(E.*Member));
        });
    });
  });
  return Text + '\n';
}

static Error replaceBaseline(StringRef Path, StringRef Text) {
  // With its value forgotten, "--write-baseline prog.c" must not cost the user prog.c.
  if (sys::fs::is_regular_file(Path)) {
    Expected<std::string> Old = readFile(Path);
    if (!Old)
      return Old.takeError();
    if (!StringRef(*Old).trim().empty() && !StringRef(*Old).contains(('"' + Marker.str()) + "\":"))
      return createStringError("the file exists and is not a baseline; remove it first");
  }
  Expected<StagedFile> Staged = StagedFile::create(Path, Text);
  return Staged ? Staged->commit() : Staged.takeError();
}

static Error cannot(StringRef Verb, StringRef Path, Error Cause) {
  return createStringError(printable("cannot " + Verb.str() + " the baseline '" + Path.str() +
                                     "': " + toString(std::move(Cause))));
}

Expected<Baseline> Baseline::read(StringRef Path) {
  Baseline Known;
  if (Error Failure = readEntries(Path).moveInto(Known.Entries))
    return cannot("read", Path, std::move(Failure));
  return Known;
}

Error Baseline::write(const Report &Run, StringRef Path) {
  ProjectRoots Roots(Run, workingDirectory());
  std::vector<Entry> Entries;
  for (const Warning &W : Run.Warnings) {
    SmallVector<StringRef> Words;
    SplitString(W.Where.Source, Words);
    Entries.push_back({Roots.portablePath(W.Where.File).str(), W.Function, W.Check,
                       join(Words, " "), W.Cause, W.Message});
  }
  // Not by line, so that moving a function leaves the file as it is.
  llvm::sort(Entries);
  if (Error Failure = replaceBaseline(Path, render(Entries)))
    return cannot("write", Path, std::move(Failure));
  return Error::success();
}

/// The names by which a baseline may know a file, longest first. It may have been written from
/// another folder, so they are all tails of the path, less those that name another file.
static std::vector<StringRef> possibleNames(StringRef File, StringRef Root) {
  std::vector<StringRef> Names;
  for (StringRef Tail = File.split('/').second; !Tail.empty(); Tail = Tail.split('/').second)
    if (Tail == relativeTo(Root, File) || !sys::fs::exists(Root + "/" + Tail))
      Names.push_back(Tail);
  return Names;
}

namespace {
struct Likeness {
  bool SameCause, SameMessage;
};
} // namespace

/// Messages can be reworded, so they only decide which of two like warnings is the new one.
static constexpr Likeness ClosestFirst[] = {
    {true, true}, {false, true}, {true, false}, {false, false}};

static bool excuses(const Baseline::Entry &E, const Warning &W, Likeness Needed) {
  return (Needed.SameCause ? E.Cause == toUTF8(W.Cause) : E.Cause.empty()) &&
         (!Needed.SameMessage || E.Message == toUTF8(W.Message));
}

Baseline::Match Baseline::match(const Report &Run) const {
  StringMap<std::vector<const Entry *>> Unused;
  for (const Entry &E : Entries)
    Unused[identityOf(E.File, E.Function, E.Check, E.Code)].push_back(&E);

  ProjectRoots Roots(Run, workingDirectory());
  StringMap<std::vector<StringRef>> Names;
  const std::vector<const Warning *> Found = Run.findings();
  for (const Warning *W : Found)
    if (StringRef File = W->Where.File; !Names.contains(File))
      Names[File] = possibleNames(File, Roots.rootOf(File));

  // Each entry excuses one warning.
  auto Claim = [&](const Warning &W, Likeness Needed) {
    for (StringRef Name : Names[W.Where.File]) {
      auto Alike = Unused.find(identityOf(Name, W.Function, W.Check, W.Where.Source));
      if (Alike == Unused.end())
        continue;
      auto Match = find_if(Alike->second, [&](const Entry *E) { return excuses(*E, W, Needed); });
      if (Match == Alike->second.end())
        return false;
      Alike->second.erase(Match);
      return true;
    }
    return false;
  };
  // A pedantic finding may never have been recorded, so it comes after an ordinary one.
  WarningSet Known;
  for (const Likeness Needed : ClosestFirst)
    for (bool IsPedantic : {false, true})
      for (const Warning *W : Found)
        if (W->IsPedantic == IsPedantic && !Known.contains(W) && Claim(*W, Needed))
          Known.insert(W);
  std::vector<const Entry *> Left;
  for (const auto &Alike : Unused)
    append_range(Left, Alike.second);
  llvm::sort(Left);
  return {std::move(Known), std::move(Left)};
}

void Baseline::subtractFrom(Report &Run) const {
  const WarningSet Known = knownIn(Run);
  Run.Baselined += extract(Run.Warnings, Known).size() + extract(Run.Hidden, Known).size();
}

} // namespace mpilint::report
