//===- MpiFlags.cpp - Where is the mpi.h that a command would see? --------===//

#include "tool/driver/MpiFlags.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/StringSaver.h"

using namespace llvm;

namespace mpilint {

static constexpr unsigned SecondsForWrapper = 20;

/// Open MPI, MPICH and their descendants, such as MVAPICH and Intel MPI, print their command.
static constexpr StringLiteral UsualQuestion = "-show";
static constexpr StringLiteral CrayQuestion = "--cray-print-opts=cflags";

/// What the modules of Cray's and Intel's MPI set to the folder above "include".
static constexpr StringLiteral RootVariables[] = {"CRAY_MPICH_DIR", "MPICH_DIR", "I_MPI_ROOT"};

static bool isWrapperName(StringRef Name) {
  static const Regex Pattern(
      "^mpi(cc|cxx|c\\+\\+|CC|icc|icx|icpc|icpx|gcc|gxx|clang|clang\\+\\+)([-._].*)?$");
  return Pattern.match(Name);
}

/// Elsewhere, cc is a plain compiler, and asking it would only cost time.
static bool isCrayWrapper(StringRef Compiler) {
  const StringRef Name = sys::path::filename(Compiler);
  return Name == "CC" || (Name == "cc" && (sys::Process::GetEnv("CRAYPE_VERSION") ||
                                           sys::Process::GetEnv("PE_ENV")));
}

std::string findOnPath(StringRef Name) {
  const std::string Path = sys::Process::GetEnv("PATH").value_or("");
  SmallVector<StringRef> Folders;
  for (const StringRef Folder : split(Path, ':'))
    if (sys::path::is_absolute(Folder))
      Folders.push_back(Folder);
  if (Folders.empty())
    return "";
  const ErrorOr<std::string> Found = sys::findProgramByName(Name, Folders);
  return Found ? *Found : "";
}

template <typename Word>
static std::vector<StringRef> valuesOf(ArrayRef<Word> Words, ArrayRef<StringRef> Options) {
  std::vector<StringRef> Values;
  for (size_t I = 0; I < Words.size(); ++I)
    for (const StringRef Option : Options)
      if (StringRef Value = Words[I]; Value.consume_front(Option))
        Values.push_back(Value.empty() && I + 1 < Words.size() ? StringRef(Words[I + 1]) : Value);
  return Values;
}

/// The C library's folder must stay behind the C++ library's, which reaches it by #include_next.
static std::string searchFlag(StringRef Folder) {
  return ((sys::fs::exists(Folder + "/stdlib.h") ? "-idirafter" : "-isystem") + Folder).str();
}

static std::optional<MpiFlags::Flags> ask(StringRef Wrapper, StringRef Question) {
  SmallString<128> Output;
  if (Wrapper.empty() || sys::fs::createTemporaryFile("mpilint", "txt", Output))
    return std::nullopt;
  const FileRemover Remover(Output);
  if (sys::ExecuteAndWait(Wrapper, {Wrapper, Question}, std::nullopt,
                          {StringRef(), Output.str(), StringRef()}, SecondsForWrapper) != 0)
    return std::nullopt;
  const auto Shown = MemoryBuffer::getFile(Output);
  if (!Shown)
    return std::nullopt;

  BumpPtrAllocator Memory;
  StringSaver Saver(Memory);
  SmallVector<const char *> Words;
  cl::TokenizeGNUCommandLine((*Shown)->getBuffer(), Saver, Words);
  MpiFlags::Flags Flags;
  for (const StringRef Folder : valuesOf<const char *>(Words, {"-I", "-isystem"}))
    Flags.push_back(searchFlag(Folder));
  for (const StringRef Macro : valuesOf<const char *>(Words, {"-D"}))
    Flags.push_back(("-D" + Macro).str());
  return Flags;
}

Error MpiFlags::useWrapper(StringRef Wrapper) {
  const std::scoped_lock Guard(Lock);
  const std::string Program = Wrapper.contains('/') ? Wrapper.str() : findOnPath(Wrapper);
  Chosen = ask(Program, UsualQuestion);
  if (!Chosen)
    Chosen = ask(Program, CrayQuestion);
  if (!Chosen)
    return createStringError("cannot get MPI's flags: '" + Wrapper + " -show' failed");
  return Error::success();
}

bool MpiFlags::holdsMpiHeader(StringRef Folder) {
  const auto [Entry, IsNew] = ByFolder.try_emplace(Folder);
  if (IsNew)
    Entry->second = sys::fs::exists(Folder + "/mpi.h");
  return Entry->second;
}

std::optional<MpiFlags::Flags> MpiFlags::flagsOfSite(StringRef Compiler) {
  // With no MPI module loaded, Cray's wrapper still answers.
  if (std::optional<Flags> Shown = ask(findOnPath(sys::path::filename(Compiler)), CrayQuestion);
      Shown && any_of(valuesOf<std::string>(*Shown, {"-isystem"}),
                      [&](StringRef Folder) { return holdsMpiHeader(Folder); }))
    return Shown;
  for (const StringRef Name : RootVariables)
    if (const std::string Root = sys::Process::GetEnv(Name).value_or("");
        sys::path::is_absolute(Root) && holdsMpiHeader(Root + "/include"))
      return Flags{searchFlag(Root + "/include")};
  return std::nullopt;
}

const MpiFlags::Flags &MpiFlags::flagsOf(StringRef Compiler) {
  const auto [Entry, IsNew] = ByCompiler.try_emplace(Compiler);
  Flags &Result = Entry->second;
  if (!IsNew)
    return Result;

  // The header of an installation that is not on PATH is found without running anything.
  const std::string OnPath = findOnPath(sys::path::filename(Compiler));
  const std::string Beside = (sys::path::parent_path(Compiler) + "/../include").str();
  if (sys::path::is_absolute(Compiler) && OnPath != Compiler && holdsMpiHeader(Beside))
    Result = {searchFlag(Beside)};
  else if (std::optional<Flags> Shown =
               isCrayWrapper(Compiler) ? flagsOfSite(Compiler) : ask(OnPath, UsualQuestion))
    Result = std::move(*Shown);
  else if (Compiler != "mpicc")
    Result = flagsOf("mpicc");
  else
    Result = flagsOfSite("cc").value_or(Flags());
  return Result;
}

MpiFlags::Flags MpiFlags::missingFrom(ArrayRef<std::string> Command, StringRef Directory) {
  const std::scoped_lock Guard(Lock);
  for (const StringRef Folder : valuesOf(Command, {"-I", "-isystem", "-idirafter"}))
    if (holdsMpiHeader(sys::path::is_absolute(Folder) ? Folder.str()
                                                      : (Directory + "/" + Folder).str()))
      return {};
  if (Chosen)
    return *Chosen;
  for (const StringRef Word : Command) {
    if (Word.starts_with("-"))
      break;
    if (isWrapperName(sys::path::filename(Word)) || isCrayWrapper(Word))
      return flagsOf(Word);
  }
  return flagsOf("mpicc");
}

} // namespace mpilint
