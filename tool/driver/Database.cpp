//===- Database.cpp - Finding and reading compile_commands.json -----------===//

#include "tool/driver/Database.h"
#include "tool/driver/Command.h"
#include "tool/report/Wording.h"
#include "clang/Tooling/JSONCompilationDatabase.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Path.h"

using namespace llvm;
namespace tooling = clang::tooling;

namespace mpilint {
namespace {

/// Shows a database's entries, with their paths resolved, to Clang's search for a similar file.
class Resolved : public tooling::CompilationDatabase {
public:
  explicit Resolved(ArrayRef<Entry> Entries) : Entries(Entries) {}

  std::vector<tooling::CompileCommand> getCompileCommands(StringRef File) const override {
    for (const Entry &Each : Entries)
      if (Each.File == File)
        return {{Each.Directory, Each.File, Each.Words, ""}};
    return {};
  }
  std::vector<std::string> getAllFiles() const override {
    std::vector<std::string> Files;
    for (const Entry &Each : Entries)
      Files.push_back(Each.File);
    return Files;
  }

private:
  ArrayRef<Entry> Entries;
};

/// Clang reads a database as YAML. That takes some cut-off files for whole and null for a word,
/// splits characters that are escaped as pairs, and refuses the keys that other tools add.
Error normalize(std::string &Text) {
  const bool IsUtf8 = json::isUTF8(Text);
  Expected<json::Value> Parsed = json::parse(IsUtf8 ? Text : json::fixUTF8(Text));
  if (!Parsed)
    return createStringError("not valid JSON: " + toString(Parsed.takeError()));
  json::Array *Entries = Parsed->getAsArray();
  if (!Entries)
    return createStringError("not a list of entries");
  json::Path::Root Root("entries");
  for (auto [Index, Each] : enumerate(*Entries)) {
    std::string Directory, File;
    std::optional<std::string> Command;
    std::optional<std::vector<std::string>> Arguments;
    json::Path Top(Root);
    json::ObjectMapper Keys(Each, Top.index(Index));
    if (!Keys || !Keys.map("directory", Directory) || !Keys.map("file", File) ||
        !Keys.map("command", Command) || !Keys.map("arguments", Arguments))
      return Root.getError();
    if (!Command && !Arguments)
      return createStringError("the entry for '" + File + "' has no command");
    json::Object Known{{"directory", Directory}, {"file", File}};
    Known[Arguments ? "arguments" : "command"] =
        Arguments ? json::Value(*Arguments) : json::Value(*Command);
    Each = std::move(Known);
  }
  // File names in another encoding must keep their bytes.
  if (IsUtf8)
    Text = formatv("{0}", *Parsed);
  return Error::success();
}

std::set<std::string> subfolders(StringRef Folder) {
  std::set<std::string> Found;
  std::error_code Code;
  for (sys::fs::directory_iterator Each(Folder, Code), End; !Code && Each != End;
       Each.increment(Code))
    if (Each->type() != sys::fs::file_type::regular_file)
      Found.insert(Each->path());
  return Found;
}

bool namesMacrosOrFolders(const Entry &Step) {
  return any_of(Step.Words,
                [](StringRef Word) { return Word.starts_with("-D") || Word.starts_with("-I"); });
}

/// `ninja -t compdb` lists every step of a build under its first input: also those that copy a
/// source, and phony ones, whose command is empty.
Error dropOtherSteps(std::vector<Entry> &Entries) {
  const auto Compiles = [](const Entry &Each) { return is_contained(Each.Words, "-c"); };
  StringSet<> Compiled, Used;
  for (const Entry &Each : Entries) {
    if (Compiles(Each))
      Compiled.insert(Each.File);
    if (!Each.Words.empty())
      Used.insert(Each.File);
  }
  for (const Entry &Each : Entries)
    if (isSourceFile(Each.File) && !Used.contains(Each.File))
      return createStringError("the command for '" + Each.File + "' is empty");
  std::erase_if(Entries, [&](const Entry &Each) {
    return Each.Words.empty() ||
           (!Compiles(Each) && Compiled.contains(Each.File) && !namesMacrosOrFolders(Each));
  });
  return Error::success();
}

} // namespace

std::string decodeText(StringRef Bytes) {
  if (const ArrayRef Wide(Bytes.data(), Bytes.size()); hasUTF16ByteOrderMark(Wide))
    if (std::string Text; convertUTF16ToUTF8String(Wide, Text))
      return Text;
  Bytes.consume_front(report::ByteOrderMark);
  return Bytes.str();
}

Expected<Database> Database::read(StringRef Path, Paths &Resolver) {
  const auto File = MemoryBuffer::getFile(Path);
  if (!File)
    return errorCodeToError(File.getError());
  std::string Text = decodeText((*File)->getBuffer());
  if (Error Broken = normalize(Text))
    return Broken;
  std::string Problem;
  const auto Commands = tooling::JSONCompilationDatabase::loadFromBuffer(
      Text, Problem, tooling::JSONCommandLineSyntax::Gnu);
  if (!Commands)
    return createStringError(Problem);

  Database Result{.Path = Path.str()};
  for (tooling::CompileCommand &Each : Commands->getAllCompileCommands()) {
    const std::string &Directory = Resolver.resolve(Each.Directory, sys::path::parent_path(Path));
    if (sys::path::is_absolute(Each.Directory))
      Result.BuildFolders.insert(Directory);
    Result.Entries.push_back({Resolver.resolveFolderOf(Each.Filename, Directory), Directory,
                              std::move(Each.CommandLine)});
  }
  if (Error Failed = dropOtherSteps(Result.Entries))
    return Failed;
  for (const Entry &Each : Result.Entries)
    Result.RealPaths.insert(Resolver.resolve(Each.File, ""));
  return Result;
}

bool Database::hasEntryUnder(StringRef Place) const {
  const auto Next = RealPaths.lower_bound((Place.rtrim('/') + "/").str());
  return RealPaths.contains(Place.str()) || (Next != RealPaths.end() && isUnder(*Next, Place));
}

Entry Database::borrowCommand(StringRef File) const {
  std::vector<tooling::CompileCommand> Similar =
      tooling::inferMissingCompileCommands(std::make_unique<Resolved>(Entries))
          ->getCompileCommands(File);
  if (Similar.empty())
    return {File.str(), sys::path::parent_path(Path).str(), {"cc"}, Entry::Origin::Borrowed};
  return {File.str(), Similar.front().Directory, Similar.front().CommandLine,
          Entry::Origin::Borrowed};
}

std::vector<std::string> databasesIn(StringRef Folder) {
  std::vector<std::string> Found;
  const auto Try = [&](const Twine &Candidate) {
    if (const std::string Path = (Candidate + "/compile_commands.json").str();
        sys::fs::is_regular_file(Path) && !is_contained(Found, Path))
      Found.push_back(Path);
  };
  Try(Folder.rtrim('/'));
  Try(Folder.rtrim('/') + "/build");
  for (const std::string &Child : subfolders(Folder)) {
    const StringRef Name = sys::path::filename(Child);
    if (!Name.contains_insensitive("build") && Name != "out")
      continue;
    Try(Child);
    // Presets make one folder per configuration.
    if (Name == "build" || Name == "out")
      for (const std::string &Grandchild : subfolders(Child))
        Try(Grandchild);
  }
  return Found;
}

} // namespace mpilint
