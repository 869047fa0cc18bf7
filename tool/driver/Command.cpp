//===- Command.cpp - What of a build's command matters to a parse? --------===//

#include "tool/driver/Command.h"
#include "tool/driver/FortranFlags.h"
#include "tool/driver/Spellings.h"
#include "clang/Basic/LangStandard.h"
#include "clang/Driver/Types.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include <cstdlib>

using namespace llvm;
namespace types = clang::driver::types;

namespace mpilint {
namespace {

/// These take a value, joined or as the next word. A name comes before its own prefixes.
constexpr StringLiteral PathOptions[] = {
    "-I",        "-isystem",   "-iquote",          "-idirafter",
    "-isysroot", "--sysroot=", "--gcc-toolchain=", "--gcc-install-dir="};
constexpr StringLiteral FileOptions[] = {"-include", "-imacros"};
constexpr StringLiteral ValueOptions[] = {"-D", "-U", "--target=", "-stdlib="};
/// Dropped along with the next word.
constexpr StringLiteral DroppedPairs[] = {"-o",           "-MF",    "-MT",      "-MQ",        "-MJ",
                                          "-include-pch", "-mllvm", "-Xlinker", "-Xassembler"};
constexpr StringLiteral Switches[] = {"-ansi",      "-pthread", "-nostdinc", "-nostdinc++",
                                      "-trigraphs", "-O",       "-O0",       "-O1",
                                      "-O2",        "-O3",      "-Os",       "-Og"};
/// After -f or -fno-.
constexpr StringLiteral LanguageFeatures[] = {"access-control",
                                              "aligned-allocation",
                                              "aligned-new",
                                              "asm",
                                              "blocks",
                                              "builtin",
                                              "char8_t",
                                              "coroutines",
                                              "cxx-exceptions",
                                              "declspec",
                                              "dollars-in-identifiers",
                                              "exceptions",
                                              "experimental-library",
                                              "fast-math",
                                              "freestanding",
                                              "gnu-keywords",
                                              "gnu89-inline",
                                              "ms-extensions",
                                              "openmp",
                                              "openmp-simd",
                                              "operator-names",
                                              "pack-struct",
                                              "permissive",
                                              "rtti",
                                              "short-enums",
                                              "short-wchar",
                                              "signed-char",
                                              "sized-deallocation",
                                              "unsigned-char",
                                              "wrapv"};
constexpr StringLiteral LanguageLimits[] = {
    "-fbracket-depth=", "-fconstexpr-depth=", "-fconstexpr-steps=", "-fopenmp-version=",
    "-fpack-struct=",   "-ftemplate-depth=",  "-ftemplate-depth-"};
/// Those that set type sizes, or the macros and intrinsics of an instruction set.
constexpr StringLiteral MachineOptions[] = {"-m32",     "-m64",  "-march=",  "-mcpu=",    "-msse",
                                            "-mssse",   "-mavx", "-mfma",    "-mbmi",     "-mf16c",
                                            "-mpopcnt", "-maes", "-mpclmul", "-maltivec", "-mvsx"};

bool startsWithAny(StringRef Word, ArrayRef<StringLiteral> Prefixes) {
  return any_of(Prefixes, [&](StringRef Prefix) { return Word.starts_with(Prefix); });
}

bool isPlainFlag(StringRef Word) {
  StringRef Feature = Word;
  return is_contained(Switches, Word) || startsWithAny(Word, LanguageLimits) ||
         startsWithAny(Word, MachineOptions) ||
         ((Feature.consume_front("-fno-") || Feature.consume_front("-f")) &&
          is_contained(LanguageFeatures, Feature));
}

bool isCxxCompiler(StringRef Word) {
  const StringRef Name = sys::path::filename(Word);
  return !isSourceFile(Name) && !Name.contains('=') &&
         (Name.contains("++") || Name.contains("cxx") || Name.contains("gxx") ||
          Name.contains("icp") || Name.ends_with("CC"));
}

ArrayRef<std::string> programsOf(ArrayRef<std::string> Build) {
  return Build.take_until([](StringRef Word) { return Word.starts_with("-"); });
}

bool usesCompiler(ArrayRef<std::string> Build, StringRef Name) {
  return any_of(programsOf(Build), [&](StringRef Word) {
    return sys::path::filename(Word).starts_with(Name) && !isSourceFile(Word);
  });
}

/// As for -x; empty if the name tells nothing.
StringRef languageOf(StringRef File, ArrayRef<std::string> Build) {
  const bool IsCuda = File.ends_with(".cu") || File.ends_with(".cuh");
  if (usesCompiler(Build, "hipcc") && (IsCuda || (isSourceFile(File) && !File.ends_with(".c"))))
    return "hip";
  if (IsCuda)
    return "cuda";
  if (!isSourceFile(File) && !isHeaderFile(File)) {
    const types::ID Type = types::lookupTypeForExtension(sys::path::extension(File).ltrim('.'));
    return Type == types::TY_INVALID ? "" : types::getTypeName(Type);
  }
  const bool IsC =
      (File.ends_with(".c") || File.ends_with(".h")) && none_of(programsOf(Build), isCxxCompiler);
  return IsC ? "c" : "c++";
}

/// Reads the words of a command from left to right.
class Cleaner {
public:
  Cleaner(Paths &Resolver, bool IsFortran) : Resolver(Resolver), IsFortran(IsFortran) {}

  void read(CommandLine Line) {
    const std::vector<std::string> Words = respell(Line.Words, Line.Directory);
    Directory = Line.Directory;
    for (Rest = Words; !Rest.empty();)
      read(next());
  }

  Command Result;
  std::vector<std::string> Standards;

private:
  StringRef next() {
    const StringRef Word = Rest.empty() ? StringRef() : Rest.front();
    Rest = Rest.drop_front(!Rest.empty());
    return Word;
  }

  bool matches(StringRef Word, ArrayRef<StringLiteral> Options) {
    const auto *Found = find_if(Options, [&](StringRef Each) { return Word.starts_with(Each); });
    if (Found == Options.end())
      return false;
    Option = *Found;
    Value = Word == Option ? next() : Word.drop_front(Option.size());
    return !Value.empty();
  }

  void keep(const Twine &Flag) { Result.Flags.push_back(Flag.str()); }

  void read(StringRef Word) {
    if (IsFortran)
      append_range(Result.Flags, fortranFlagsFor(Word, Rest.empty() ? "" : Rest.front()));
    if (is_contained(DroppedPairs, Word)) {
      next();
    } else if (isPlainFlag(Word)) {
      keep(Word);
    } else if (matches(Word, {"-std="})) {
      Standards.emplace_back(Value);
    } else if (matches(Word, {"-x"})) {
      // Intel's compilers name an instruction set this way, as in -xHost.
      if (Value == "none" || types::lookupTypeForTypeSpecifier(Value.str().c_str()))
        Result.Language = Value == "none" ? "" : Value;
    } else if (matches(Word, {"-iprefix"})) {
      Prefix = Value;
    } else if (matches(Word, {"-iwithprefixbefore"})) {
      keep("-I" + Resolver.resolve(Prefix + Value.str(), Directory));
    } else if (matches(Word, {"-iwithprefix"})) {
      keep("-idirafter" + Resolver.resolve(Prefix + Value.str(), Directory));
    } else if (matches(Word, PathOptions)) {
      // GCC puts the sysroot in place of "=", and nvcc, which has none, nothing.
      const std::string Folder = (Value.consume_front("=") ? Sysroot : "") + Value.str();
      keep(Option + Resolver.resolve(Folder, Directory));
      if (Option == "--sysroot=" || Option == "-isysroot")
        Sysroot = Folder;
    } else if (matches(Word, FileOptions)) {
      Value.consume_front("=");
      // One that is not in the build's folder is looked for on the include path.
      const std::string Beside = Resolver.resolveFolderOf(Value, Directory);
      keep(Option);
      keep(sys::fs::exists(Beside) ? Beside : Value);
    } else if (matches(Word, ValueOptions)) {
      if (Value.split('=').first == "NDEBUG")
        Result.HadNoAsserts = Option == "-D";
      keep(Option + Value);
    }
  }

  ArrayRef<std::string> Rest;
  std::string Prefix, Sysroot;
  StringRef Directory;
  Paths &Resolver;
  const bool IsFortran;
  StringRef Option, Value;
};

} // namespace

bool isSourceFile(StringRef File) {
  return is_contained({".c", ".cpp", ".cc", ".cxx", ".c++", ".cp", ".C", ".CPP", ".CC", ".CXX"},
                      sys::path::extension(File));
}

bool isHeaderFile(StringRef File) {
  return is_contained(
      {".h", ".hpp", ".hh", ".hxx", ".h++", ".H", ".tpp", ".ipp", ".tcc", ".inl", ".cuh"},
      sys::path::extension(File));
}

bool isDialect(StringRef Language) {
  const types::ID Type = types::lookupTypeForTypeSpecifier(Language.str().c_str());
  // An OpenCL kernel cannot call MPI.
  return !is_contained({types::TY_C, types::TY_CXX, types::TY_CUDA, types::TY_HIP}, Type) &&
         types::isDerivedFromC(Type) && !types::isOpenCL(Type);
}

bool usesGpuCompiler(ArrayRef<std::string> Build) {
  return usesCompiler(Build, "nvcc") || usesCompiler(Build, "hipcc");
}

void anchorIncludeVariables(StringRef WorkingDir, Paths &Resolver) {
  for (const char *Name : {"CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH"}) {
    const std::string Given = sys::Process::GetEnv(Name).value_or("");
    if (Given.empty())
      continue;
    std::vector<std::string> Folders;
    for (const StringRef Folder : split(Given, ':'))
      Folders.push_back(Resolver.resolve(Folder, WorkingDir));
    setenv(Name, join(Folders, ":").c_str(), /*replace=*/1);
  }
}

Command cleanCommand(StringRef File, CommandLine Build, CommandLine Extra, Paths &Resolver) {
  if (File.ends_with(".java"))
    return {"java"};
  Cleaner Read(Resolver, isFortranFile(File));
  Read.read(Build);
  Read.read(Extra);

  Command Result = std::move(Read.Result);
  if (isFortranFile(File))
    return {"fortran", std::move(Result.Flags)};
  StringRef Language = Result.Language.empty() ? languageOf(File, Build.Words) : Result.Language;
  Language.consume_back("-header");
  Result.Language = Language == "cu" ? "cuda" : Language.str();
  // One list of flags may serve files of both languages.
  for (const StringRef Name : Read.Standards)
    if (const auto *Standard = clang::LangStandard::getLangStandardForName(Name);
        !Standard || Standard->isCPlusPlus() == (Result.Language != "c"))
      Result.Flags.push_back(("-std=" + Name).str());
  // For a GPU target, Clang would run a program to learn what "native" is.
  if (any_of(Result.Flags, [](StringRef Flag) { return Flag.starts_with("--target="); }))
    std::erase_if(Result.Flags,
                  [](StringRef Flag) { return Flag.starts_with("-m") && Flag.contains("native"); });
  // Asserts say what the author has made sure of.
  Result.Flags.push_back("-UNDEBUG");
  return Result;
}

} // namespace mpilint
