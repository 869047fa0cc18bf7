//===- ShellLine.cpp - Which commands does a line of shell hold? ----------===//
// LLVM splits and unquotes the words. This finds the operators between them.
//===----------------------------------------------------------------------===//

#include "tool/driver/ShellLine.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/StringSaver.h"

using namespace llvm;

namespace mpilint {
namespace {

/// Stands in a word for a substitution whose value is not known.
constexpr char UnknownMark = '\x01';

constexpr StringLiteral Keywords[] = {"if", "then", "else", "elif", "do", "{", "!"};

/// The length of the `...`, $(...), ${...} or $name that \p Text starts with; 0 if there is none.
size_t substitutionLength(StringRef Text) {
  if (Text.starts_with("`"))
    return std::min(Text.find('`', 1), Text.size() - 1) + 1;
  if (!Text.starts_with("$(") && !Text.starts_with("${")) {
    const size_t Name =
        Text.drop_front().take_while([](char C) { return isAlnum(C) || C == '_'; }).size();
    return Text.starts_with("$") && Name > 0 ? Name + 1 : 0;
  }
  size_t End = 2;
  for (int Depth = 1; Depth > 0 && End < Text.size(); ++End)
    Depth += StringRef("({").contains(Text[End]) - StringRef(")}").contains(Text[End]);
  return End;
}

class Splitter {
public:
  explicit Splitter(StringRef Directory) : Directories{Directory.str()} {}

  std::vector<ShellCommand> split(StringRef Rest) {
    while (!Rest.empty())
      Rest = Rest.substr(take(Rest));
    endCommand();
    return std::move(Commands);
  }

private:
  /// Returns how much of \p Rest it has used.
  size_t take(StringRef Rest) {
    const char Next = Rest.front();
    if (Quote != '\'' && Next == '\\') {
      Text += Rest.take_front(2);
      return 2;
    }
    if (Quote != '\'' && (Next == '$' || Next == '`'))
      if (const size_t Length = substitutionLength(Rest)) {
        substitute(Rest.take_front(Length));
        return Length;
      }
    if (!Quote && Next == '#' && (Text.empty() || isSpace(Text.back())))
      return Rest.size();
    if (!Quote && StringRef(";&|()<>").contains(Next))
      return takeOperator(Rest);
    if (Quote ? Next == Quote : Next == '\'' || Next == '"')
      Quote = Quote ? '\0' : Next;
    Text += Next;
    return 1;
  }

  size_t takeOperator(StringRef Rest) {
    if (Rest.starts_with("<") || Rest.starts_with(">")) {
      const StringRef Target = Rest.ltrim("<>&").ltrim();
      return Rest.size() - Target.substr(Target.find_first_of(" \t;&|()")).size();
    }
    endCommand();
    if (Rest.starts_with("("))
      Directories.push_back(Directories.back());
    else if (Rest.starts_with(")") && Directories.size() > 1)
      Directories.pop_back();
    return 1;
  }

  void substitute(StringRef Whole) {
    static const Regex SourceFolder("^test -f '([^']*)' \\|\\| echo '([^']*)'$");
    const StringRef Inner = Whole.trim("`$(){} ");
    if (SmallVector<StringRef, 3> Parts; SourceFolder.match(Inner, &Parts)) {
      appendLiterally(sys::fs::exists(absolute(Parts[1])) ? "" : Parts[2]);
    } else if (Inner.equals_insensitive("pwd")) {
      appendLiterally(Directories.back());
    } else {
      Text += UnknownMark;
      Unknown.emplace_back(Whole);
    }
  }

  void appendLiterally(StringRef Value) {
    for (const char Each : Value)
      Text += {'\\', Each};
  }

  std::string absolute(StringRef Path) const {
    SmallString<256> Whole(sys::path::is_absolute(Path) ? "" : Directories.back());
    sys::path::append(Whole, Path);
    return std::string(Whole);
  }

  void endCommand() {
    BumpPtrAllocator Memory;
    StringSaver Saver(Memory);
    SmallVector<const char *, 64> Words;
    cl::TokenizeGNUCommandLine(std::exchange(Text, {}), Saver, Words);
    ShellCommand Made{Directories.back(), {}, std::exchange(Unknown, {})};
    for (const StringRef Word : Words) {
      if (Made.Words.empty() && is_contained(Keywords, Word))
        continue;
      if (!Word.contains(UnknownMark))
        Made.Words.emplace_back(Word);
    }
    if (Made.Words.size() > 1 && Made.Words.front() == "cd")
      Directories.back() = absolute(Made.Words.back());
    else if (!Made.Words.empty())
      Commands.push_back(std::move(Made));
  }

  std::vector<std::string> Directories; ///< One for each subshell.
  std::string Text;                     ///< Of the current command.
  std::vector<std::string> Unknown;
  char Quote = '\0';
  std::vector<ShellCommand> Commands;
};

} // namespace

std::vector<ShellCommand> commandsIn(StringRef Line, StringRef Directory) {
  return Splitter(Directory).split(Line);
}

} // namespace mpilint
