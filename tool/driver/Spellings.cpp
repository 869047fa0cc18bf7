//===- Spellings.cpp - A command's words, as Clang would spell them -------===//

#include "tool/driver/Spellings.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/StringSaver.h"

using namespace llvm;

namespace mpilint {
namespace {

struct Synonym {
  StringLiteral Theirs, Ours;
};

/// These take a value, after "=" or as the next word.
constexpr Synonym ValueOptions[] = {{"--define-macro", "-D"},
                                    {"--undefine-macro", "-U"},
                                    {"--include-directory", "-I"},
                                    {"--include-directory-after", "-idirafter"},
                                    {"--include-prefix", "-iprefix"},
                                    {"--include-with-prefix", "-iwithprefix"},
                                    {"--include-with-prefix-after", "-iwithprefix"},
                                    {"--include-with-prefix-before", "-iwithprefixbefore"},
                                    {"--include", "-include"},
                                    {"--imacros", "-imacros"},
                                    {"--language", "-x"},
                                    {"--std", "-std="},
                                    {"-std", "-std="},
                                    {"--stdlib", "-stdlib="},
                                    {"--sysroot", "--sysroot="},
                                    {"-target", "--target="},
                                    {"-cxx-isystem", "-isystem"},
                                    // NVIDIA's compilers.
                                    {"--include-path", "-I"},
                                    {"--system-include", "-isystem"},
                                    {"--pre-include", "-include"},
                                    {"--preinclude", "-include"},
                                    {"--x", "-x"},
                                    {"-x", "-x"}};

/// The value, if there is one, does not matter to a parse.
constexpr Synonym Switches[] = {{"--ansi", "-ansi"},
                                {"--no-standard-includes", "-nostdinc"},
                                {"--optimize", "-O"},
                                {"--signed-char", "-fsigned-char"},
                                {"--trigraphs", "-trigraphs"},
                                {"--unsigned-char", "-funsigned-char"},
                                {"-Ofast", "-O3"},
                                {"-fopenmp", "-fopenmp"},
                                // Intel.
                                {"-fiopenmp", "-fopenmp"},
                                {"-openmp", "-fopenmp"},
                                {"-qopenmp", "-fopenmp"},
                                {"-qno-openmp", "-fno-openmp"},
                                {"-qopenmp-simd", "-fopenmp-simd"},
                                // NVIDIA, IBM, Oracle and HP.
                                {"-mp", "-fopenmp"},
                                {"-nomp", "-fno-openmp"},
                                {"-qnosmp", "-fno-openmp"},
                                {"-xopenmp=none", "-fno-openmp"},
                                {"-xopenmp", "-fopenmp"},
                                {"+Oopenmp", "-fopenmp"}};

/// Cray, Fujitsu and IBM list keywords after one option, as in -Kfast,openmp.
struct KeywordList {
  StringLiteral Option;
  char Separator;
};
constexpr KeywordList KeywordLists[] = {{"-h", ','}, {"-K", ','}, {"-qsmp=", ':'}};
constexpr Synonym Keywords[] = {{"omp", "-fopenmp"},
                                {"OMP", "-fopenmp"},
                                {"openmp", "-fopenmp"},
                                {"noomp", "-fno-openmp"},
                                {"noopenmp", "-fno-openmp"}};

/// NVIDIA's compilers name a standard with no "std=".
constexpr StringLiteral BareStandards[] = {"-c89",    "-c99",    "-c11",    "-c17",    "--c++03",
                                           "--c++11", "--c++14", "--c++17", "--c++20", "--c++23"};

const Synonym *lookUp(ArrayRef<Synonym> Table, StringRef Word) {
  const auto *Found = find_if(Table, [&](const Synonym &Each) {
    return Each.Theirs == Word || Each.Theirs == Word.split('=').first;
  });
  return Found == Table.end() ? nullptr : Found;
}

class Respeller {
public:
  void read(ArrayRef<StringRef> Words) {
    while (!Words.empty())
      read(next(Words), Words);
  }

  std::vector<std::string> Result;

private:
  static StringRef next(ArrayRef<StringRef> &Rest) {
    const StringRef Word = Rest.empty() ? "" : Rest.front();
    Rest = Rest.drop_front(!Rest.empty());
    return Word;
  }

  void read(StringRef Word, ArrayRef<StringRef> &Rest) {
    const auto [Name, Joined] = Word.split('=');
    const auto *List =
        find_if(KeywordLists, [&](const KeywordList &L) { return Word.starts_with(L.Option); });
    if (Word.consume_front("-Wp,")) {
      read(to_vector(split(Word, ',')));
    } else if (Name == "-Xcompiler" || Name == "--compiler-options") {
      SmallVector<StringRef> ForHost;
      SplitString(Word == Name ? next(Rest) : Joined, ForHost, ", ");
      read(ForHost);
    } else if (const Synonym *Option = lookUp(ValueOptions, Word)) {
      Result.emplace_back(Option->Ours);
      Result.emplace_back(Word == Name ? next(Rest) : Joined);
    } else if (const Synonym *Switch = lookUp(Switches, Word)) {
      Result.emplace_back(Switch->Ours);
    } else if (is_contained(BareStandards, Word)) {
      Result.push_back("-std=" + Word.ltrim('-').str());
    } else if (List != std::end(KeywordLists)) {
      Word.consume_front(List->Option);
      readKeywords(Word.empty() ? next(Rest) : Word, List->Separator);
    } else {
      Result.emplace_back(Word);
    }
  }

  void readKeywords(StringRef List, char Separator) {
    for (const StringRef Keyword : split(List, Separator)) {
      if (const Synonym *Known = lookUp(Keywords, Keyword))
        Result.emplace_back(Known->Ours);
      else if (Keyword.starts_with("std="))
        Result.push_back("-" + Keyword.str());
    }
  }
};

} // namespace

std::vector<std::string> respell(ArrayRef<std::string> Words, StringRef Directory) {
  BumpPtrAllocator Memory;
  StringSaver Saver(Memory);
  SmallVector<const char *, 64> Expanded;
  for (size_t I = 0; I < Words.size(); ++I) {
    const bool IsNvccFile =
        (Words[I] == "--options-file" || Words[I] == "-optf") && I + 1 < Words.size();
    Expanded.push_back(IsNvccFile ? Saver.save("@" + Words[++I]).data() : Words[I].c_str());
  }
  // A response file that only the build would write is no reason to give up on the unit.
  consumeError(cl::ExpansionContext(Memory, cl::TokenizeGNUCommandLine)
                   .setCurrentDir(Directory)
                   .expandResponseFiles(Expanded));
  SmallVector<StringRef, 64> Opened(Expanded.begin(), Expanded.end());
  erase_if(Opened, [](StringRef Word) { return Word == "-Xclang" || Word == "-Xpreprocessor"; });
  Respeller Reader;
  Reader.read(Opened);
  return std::move(Reader.Result);
}

} // namespace mpilint
