//===- Conditionals.cpp - Which branch did each #if of the project take? --===//

#include "tool/worker/Conditionals.h"
#include "clang/Basic/CharInfo.h"
#include "clang/Lex/Lexer.h"

using namespace clang;

namespace mpilint {

/// From the directive's name at \p Offset to its last token. \p Text is followed by a NUL.
static StringRef directiveAt(StringRef Text, unsigned Offset) {
  LangOptions Language;
  Language.LineComment = true;
  const char *Start = Text.begin() + Offset;
  Lexer Words({}, Language, Text.begin(), Start, Text.end());
  Token Word;
  Words.LexFromRawLexer(Word);
  const char *End = Words.getBufferLocation();
  while (Words.LexFromRawLexer(Word), Word.isNot(tok::eof) && !Word.isAtStartOfLine())
    End = Words.getBufferLocation();
  return {Start, size_t(End - Start)};
}

void Conditional::pin(std::string &Text) const {
  for (const unsigned Offset : Tests) {
    const StringRef Directive = directiveAt(Text, Offset);
    if (Directive.starts_with("else"))
      continue;
    std::string Pinned = Offset == Tests.front() ? "if " : "elif ";
    Pinned += LastHeld && Offset == Tests.back() ? '1' : '0';
    Pinned.resize(Directive.size(), ' ');
    for (size_t I = 0; I < Directive.size(); ++I)
      if (!isVerticalWhitespace(Directive[I]))
        Text[Offset + I] = Pinned[I];
  }
}

bool anyTests(const Conditionals &Record, StringRef Macro) {
  for (const FileConditionals &InFile : llvm::make_second_range(Record))
    if (InFile.Text.contains(Macro))
      for (const Conditional &Each : llvm::make_second_range(InFile.ByStart))
        for (const unsigned Offset : Each.Tests)
          if (directiveAt(InFile.Text, Offset).contains(Macro))
            return true;
  return false;
}

void ConditionalRecorder::open(Place At, bool Holds) {
  Open.emplace_back();
  next(At, Holds);
}

void ConditionalRecorder::next(Place At, bool Holds) {
  if (Open.empty() || Sources.isInSystemHeader(At))
    return;
  Conditional &Current = Open.back();
  if (!Current.LastHeld) {
    Current.Tests.push_back(Sources.getFileOffset(At));
    Current.LastHeld = Holds;
  } else if (Current.End == 0) {
    Current.End = Sources.getFileOffset(At);
  }
}

void ConditionalRecorder::Endif(Place At, Place) {
  if (Open.empty())
    return;
  Conditional Closed = std::move(Open.back());
  Open.pop_back();
  if (Closed.Tests.empty())
    return;
  const auto [File, Offset] = Sources.getDecomposedLoc(At);
  if (Closed.End == 0)
    Closed.End = Offset;
  if (const FileEntry *Entry = Sources.getFileEntryForID(File)) {
    FileConditionals &InFile = Record[Entry->tryGetRealPathName().str()];
    InFile.Text = Sources.getBufferData(File);
    InFile.ByStart.try_emplace(Closed.Tests.front(), Closed);
  }
}

} // namespace mpilint
