//===- LeadingIncludes.cpp - The headers before a unit's first token ------===//

#include "tool/worker/LeadingIncludes.h"
#include "tool/worker/HeaderFinder.h"
#include "clang/Lex/Lexer.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace mpilint {
namespace {

constexpr size_t MaxIncludes = 100;
constexpr size_t MaxDepth = 32;
constexpr size_t BytesToScan = 16 << 10;

/// A directive and its first operand. A run of ordinary tokens has no name.
struct Line {
  std::string Name, Operand;
};

StringRef operandAt(StringRef Text) {
  if (Text.starts_with("<") || Text.starts_with("\""))
    return Text.take_front(Text.find_first_of(">\"\n", 1) + 1);
  return Text.take_while([](char C) { return isAlnum(C) || C == '_'; });
}

std::vector<Line> readLines(StringRef Path) {
  sys::fs::file_status Status;
  if (sys::fs::status(Path, Status) || !is_regular_file(Status))
    return {{}};
  const auto File = MemoryBuffer::getFileSlice(Path, std::min(Status.getSize(), BytesToScan), 0);
  if (!File)
    return {{}};
  const std::string Text = (*File)->getBuffer().str();
  clang::LangOptions Language;
  Language.LineComment = true;
  clang::Lexer Lexer({}, Language, Text.data(), Text.data(), Text.data() + Text.size());

  std::vector<Line> Lines;
  int Conditionals = 0;
  unsigned Word = 0;
  bool InDirective = false;
  for (clang::Token Token; Lexer.LexFromRawLexer(Token), Token.isNot(clang::tok::eof); ++Word) {
    const StringRef Rest =
        StringRef(Text).drop_front(Lexer.getBufferLocation() - Text.data() - Token.getLength());
    if (Token.isAtStartOfLine()) {
      Word = 0;
      InDirective = Token.is(clang::tok::hash);
      if (InDirective || Lines.empty() || !Lines.back().Name.empty())
        Lines.emplace_back();
      if (!InDirective && Conditionals == 0)
        return Lines;
    } else if (InDirective && Word == 1) {
      Lines.back().Name = operandAt(Rest);
      Conditionals += Rest.starts_with("if") - Rest.starts_with("endif");
    } else if (InDirective && Word == 2) {
      Lines.back().Operand = operandAt(Rest);
    }
  }
  if (Status.getSize() > BytesToScan)
    Lines.emplace_back();
  return Lines;
}

} // namespace

struct IncludeScanner::Memory {
  StringMap<std::vector<Line>> Headers;
  HeaderFinder Finder;
};

class IncludeScanner::Walk {
public:
  Walk(Memory &Seen, const Command &Compile) : Seen(Seen), Compile(Compile) {
    if (Compile.Language != "c")
      Macros.insert("__cplusplus");
    for (StringRef Flag : Compile.Flags) {
      if (Flag.consume_front("-D"))
        Macros.insert(operandAt(Flag));
      else if (Flag.consume_front("-U"))
        Macros.erase(Flag);
    }
  }

  /// Returns how many headers it left at the end of the list.
  unsigned visit(StringRef File, ArrayRef<Line> Lines, unsigned Depth) {
    unsigned Headers = 0;
    SmallVector<bool> Taken;
    StringRef Guard;
    for (const Line &Current : Lines) {
      const StringRef Name = Current.Name, Operand = Current.Operand;
      if (Name.starts_with("if")) {
        Taken.push_back(Name == "if" ? Operand == "1"
                                     : Macros.contains(Operand) == (Name == "ifdef"));
        if (Guard.empty())
          Guard = Operand;
      } else if (Name == "else" && !Taken.empty()) {
        Taken.back() = !Taken.back();
        Guard = "";
      } else if (Name == "endif" && !Taken.empty()) {
        Taken.pop_back();
      } else if (is_contained(Taken, false) || (Name == "pragma" && Operand == "once")) {
        continue;
      } else if (Name == "define" && (Depth == 0 ? !Operand.starts_with("_") : Operand == Guard)) {
        // Other macros, such as _GNU_SOURCE, are there to change the headers that follow.
        Macros.insert(Operand);
      } else if (Name == "include" && Operand.size() > 2 && !isAlpha(Operand[0]) &&
                 Found.size() < MaxIncludes) {
        include(Operand, File, Depth);
        ++Headers;
      } else {
        break;
      }
    }
    return Headers;
  }

  std::vector<LeadingInclude> Found;

private:
  void include(StringRef Operand, StringRef Includer, unsigned Depth) {
    const auto [Path, IsByQuotes] = Seen.Finder.find(Operand, Includer, Compile);
    // Only the search path can say where an #include_next in the header goes on.
    std::string Spelling =
        (IsByQuotes ? "\"" + Path + "\"" : "<" + Operand.drop_front().drop_back() + ">").str();

    unsigned Absorbs = 0;
    // The analysis knows MPI's own headers by their being included from mpi.h.
    const StringRef Base = sys::path::filename(Path);
    if (!Path.empty() && Base != "mpi.h" && Depth < MaxDepth && Entered.insert(Base).second) {
      const auto [Header, IsNew] = Seen.Headers.try_emplace(Path);
      if (IsNew)
        Header->second = readLines(Path);
      Absorbs = visit(Path, Header->second, Depth + 1);
    }
    Found.push_back({std::move(Spelling), Absorbs});
  }

  Memory &Seen;
  const Command &Compile;
  StringSet<> Macros, Entered;
};

IncludeScanner::IncludeScanner() : Seen(std::make_unique<Memory>()) {}
IncludeScanner::~IncludeScanner() = default;

std::vector<LeadingInclude> IncludeScanner::scan(StringRef File, const Command &Compile) {
  Walk Unit(*Seen, Compile);
  Unit.visit(File, readLines(File), 0);
  return std::move(Unit.Found);
}

} // namespace mpilint
