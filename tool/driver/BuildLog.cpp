//===- BuildLog.cpp - Which units does the output of make name? -----------===//

#include "tool/driver/BuildLog.h"
#include "tool/driver/Command.h"
#include "tool/driver/ShellLine.h"
#include "tool/driver/SourceFiles.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"
#include <glob.h>

using namespace llvm;

namespace mpilint {
namespace {

using Words = ArrayRef<std::string>;

bool isFlag(StringRef Word) { return Word.starts_with("-"); }

/// With or without a target before it and a version after it.
bool isCompiler(StringRef Word) {
  static const Regex Name(
      "^(.*-)?(mpi[a-zA-Z0-9+]+|[a-z0-9]*(cc|CC|\\+\\+|cxx|clang|fortran|flang)|"
      "icx|icpc|icpx|ifort|ifx|ftn|f77|f9[05]|nvc|xl[cCf][0-9]*)([-._].*)?$");
  const StringRef Program = sys::path::filename(Word);
  return !isFlag(Word) && !Word.contains('=') && !isUnitOrFortran(Program) &&
         !Program.starts_with("mpirun") && !Program.starts_with("mpiexec") && Name.match(Program);
}

/// \p Command from its compiler on; empty if it compiles nothing.
Words compilerCall(Words Command) {
  if (is_contained({"echo", "printf", "rm", "cp", "mv", "ln", "for"}, Command.front()) ||
      any_of(Command, [](StringRef Word) { return is_contained({"-E", "-M", "-MM"}, Word); }))
    return {};
  const auto *Mode = find_if(Command, [](StringRef Word) { return Word.starts_with("--mode="); });
  if (Mode != Command.end())
    Command = Words(Mode + 1, Command.end()).drop_while(isFlag);
  const Words Programs = Command.take_until(isFlag);
  if (const auto *Known = find_if(Programs, isCompiler); Known != Programs.end()) {
    const Words Call(Known, Command.end());
    // A quiet build prints "CC a.c" in place of the command.
    return Call.size() == 2 && Call.front() == "CC" ? Words() : Call;
  }
  // A site's own wrapper is known by its flags.
  const bool LooksLikeOne =
      is_contained(Command, "-c") && any_of(Command, [](StringRef Word) {
        return Word == "-o" ||
               (Word.size() > 2 && is_contained({"-I", "-D", "-O"}, Word.take_front(2)));
      });
  return LooksLikeOne ? Command : Words();
}

/// The files that the shell would put in place of \p Word.
std::vector<std::string> expand(const std::string &Word, StringRef Directory) {
  if (Word.find_first_of("*?") == std::string::npos)
    return {Word};
  const std::string Pattern = sys::path::is_absolute(Word) ? Word : (Directory + "/" + Word).str();
  glob_t Found{};
  glob(Pattern.c_str(), 0, nullptr, &Found);
  std::vector<std::string> Files(Found.gl_pathv, Found.gl_pathv + Found.gl_pathc);
  globfree(&Found);
  return Files;
}

/// Reads as make writes, so that a make that calls itself without end dies of the closed pipe
/// before it has used up the machine's processes.
Expected<std::string> readUnlessEndless(StringRef Path) {
  constexpr StringLiteral TooDeep = "make[50]";
  Expected<sys::fs::file_t> File =
      Path == "-" ? sys::fs::getStdinHandle() : sys::fs::openNativeFileForRead(Path);
  if (!File)
    return File.takeError();
  // Standard input stays open, or a worker's pipe would take its number.
  const auto Close = [&](sys::fs::file_t *Open) {
    if (Path != "-")
      std::ignore = sys::fs::closeFile(*Open);
  };
  const std::unique_ptr<sys::fs::file_t, decltype(Close)> Closer(&*File, Close);
  std::string Bytes;
  for (std::array<char, 4096> Chunk;;) {
    Expected<size_t> Count = sys::fs::readNativeFile(*File, Chunk);
    if (!Count)
      return Count.takeError();
    if (*Count == 0)
      return decodeText(Bytes);
    Bytes.append(Chunk.data(), *Count);
    if (StringRef(Bytes).take_back(*Count + TooDeep.size()).contains(TooDeep))
      return createStringError("make has called itself 50 deep, as 'cd dir; $(MAKE)' does if a dry "
                               "run has not made the folder; use the log of a real build, or none");
  }
}

bool exists(const Entry &Each) { return sys::fs::exists(Each.File); }

class LogReader {
public:
  /// \p Starts are where make may have been started, the likeliest last.
  LogReader(ArrayRef<StringRef> Starts, Paths &Resolver) : Resolver(Resolver) {
    for (const StringRef Each : Starts)
      Open.push_back({"start", Each.str()});
  }

  void read(StringRef Text) {
    std::string Joined;
    for (const StringRef Whole : split(Text, '\n'))
      // A progress line ends in a carriage return alone.
      for (StringRef Line : split(Whole.rtrim(), '\r')) {
        const bool Continues = Line.consume_back("\\");
        Joined += Line;
        if (!Continues)
          readLine(std::exchange(Joined, {}));
      }
    readLine(Joined);
  }

  std::vector<Entry> Entries;
  std::set<std::string> Unknown; ///< See ShellCommand.
  /// A dry run follows $(MAKE), but only prints a plain "make".
  bool lacksSubMake() const { return CallsMake && !ShowsSubMake; }

private:
  void readLine(StringRef Line) {
    if (readDirectory(Line))
      return;
    // In a parallel build, several folders are open at once. The source tells which is meant.
    Reading Best = readIn(Line, Open.back().Path);
    for (const Folder &Each : drop_begin(reverse(Open))) {
      if (all_of(Best.Entries, exists))
        break;
      if (Reading Other = readIn(Line, Each.Path);
          count_if(Other.Entries, exists) > count_if(Best.Entries, exists))
        Best = std::move(Other);
    }
    Unknown.merge(Best.Unknown);
    // Libtool repeats its command for each kind of library.
    for (Entry &Each : Best.Entries)
      if (Seen.insert(Each.File).second || !Line.starts_with("libtool:"))
        Entries.push_back(std::move(Each));
  }

  /// Make speaks the user's language, so a folder that is named again is taken to be left.
  bool readDirectory(StringRef Line) {
    static const Regex Message("(make[^ :]*|ninja) ?: ([^/*]*)(['`\"]|‘|„|«|“)[^/a-zA-Z.]*(/.*)$");
    static const Regex Closing("( |\xC2\xA0)?(['\"]|’|“|»|”)[^/'\"]*$");
    SmallVector<StringRef, 5> Parts;
    if ((!Line.contains("make") && !Line.contains("ninja")) || !Message.match(Line, &Parts))
      return false;
    const Folder Named{Parts[1].str(), Closing.sub("", Parts[4])};
    ShowsSubMake |= Parts[1].ends_with("]");
    const auto Known = find(Open, Named);
    if (Parts[2].starts_with("Entering") ||
        (Known == Open.end() && !Parts[2].starts_with("Leaving") &&
         sys::fs::is_directory(Named.Path)))
      Open.push_back(Named);
    else if (Known != Open.end())
      Open.erase(std::next(find(reverse(Open), Named)).base());
    return true;
  }

  struct Reading {
    std::vector<Entry> Entries;
    std::set<std::string> Unknown;
  };

  Reading readIn(StringRef Line, StringRef Start) {
    Reading Found;
    for (const ShellCommand &Command : commandsIn(Line, Start)) {
      CallsMake |= is_contained({"make", "gmake"}, Command.Words.front()) &&
                   (Command.Directory != Start || is_contained(Command.Words, "-C"));
      const Words Call = compilerCall(Command.Words);
      const size_t Before = Found.Entries.size();
      addSources(Call, Command.Directory, Found.Entries);
      // Automake names its dependency files so.
      if (Found.Entries.size() > Before || is_contained(Call, "-c"))
        for (const std::string &Each : Command.Unknown)
          if (Each != "$depbase")
            Found.Unknown.insert(Each);
    }
    return Found;
  }

  void addSources(Words Call, StringRef Place, std::vector<Entry> &To) {
    std::vector<std::string> Flags, Sources;
    for (const auto [Index, Word] : enumerate(Call)) {
      const bool IsSource = Index > 0 && !isFlag(Word) && isUnitOrFortran(Word) &&
                            !is_contained({"-o", "-MT", "-MQ", "-include", "-D"}, Call[Index - 1]);
      (IsSource ? Sources : Flags).push_back(Word);
    }
    for (const std::string &Word : Sources) {
      const std::string &Directory = Resolver.resolve(Place, "/");
      for (const std::string &File : expand(Word, Directory)) {
        To.push_back({Resolver.resolveFolderOf(File, Directory), Directory, Flags});
        To.back().Words.push_back(File);
      }
    }
  }

  struct Folder {
    std::string Program, Path; ///< The program has its depth, as in "make[2]".
    bool operator==(const Folder &) const = default;
  };
  std::vector<Folder> Open;
  std::set<std::string> Seen;
  bool CallsMake = false, ShowsSubMake = false;
  Paths &Resolver;
};

} // namespace

Expected<Database> readBuildLog(StringRef Path, StringRef WorkingDir, Paths &Resolver,
                                std::vector<std::string> &Notes) {
  Expected<std::string> Text = readUnlessEndless(Path);
  if (!Text)
    return Text.takeError();
  Database Result{.Path = Path == "-" ? (WorkingDir + "/-").str() : Path.str()};
  LogReader Log({sys::path::parent_path(Result.Path), WorkingDir}, Resolver);
  Log.read(*Text);
  constexpr StringLiteral UnfollowedMake =
      "a Makefile calls 'make' and not $(MAKE), which a dry run does not follow; run it in that "
      "folder";
  if (Log.lacksSubMake() && Log.Entries.empty())
    return createStringError(UnfollowedMake);
  if (Log.lacksSubMake())
    Notes.emplace_back(UnfollowedMake);
  if (Log.Entries.empty())
    return createStringError("it has no command that compiles a source; 'make -nwk' prints only "
                             "what is out of date, so run 'make clean' first");
  if (none_of(Log.Entries, exists))
    return createStringError("none of its sources is there, such as '" + Log.Entries.front().File +
                             "'; make it again here, with 'make -nwk'");
  if (!Log.Unknown.empty())
    Notes.push_back("the build log's commands lack what only a shell could fill in, such as " +
                    *Log.Unknown.begin() + "; add the flags that matter after --");
  for (Entry &Each : Log.Entries) {
    Each.From = Entry::Origin::Log;
    Result.RealPaths.insert(Resolver.resolve(Each.File, ""));
  }
  Result.Entries = std::move(Log.Entries);
  return Result;
}

} // namespace mpilint
