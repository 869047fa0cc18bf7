//===- Conditionals.cpp - Which branch did each #if of the project take? --===//

#include "tool/worker/Conditionals.h"
#include "clang/Basic/CharInfo.h"
#include "clang/Lex/Lexer.h"

using namespace clang;

namespace mpilint {

Tokens lineAt(StringRef Text, size_t Offset) {
  LangOptions Language;
  Language.LineComment = true;
  Lexer Words({}, Language, Text.begin(), Text.begin() + Offset, Text.end());
  Tokens Line;
  for (Token Word; Words.LexFromRawLexer(Word), Word.isNot(tok::eof);) {
    if (Word.isAtStartOfLine() && !Line.empty())
      break;
    Line.emplace_back(Words.getBufferLocation() - Word.getLength(), Word.getLength());
  }
  return Line;
}

void Conditional::pin(std::string &Text) const {
  for (const unsigned Offset : Tests) {
    const Tokens Line = lineAt(Text, Offset);
    const StringRef Directive(Line.front().begin(), Line.back().end() - Line.front().begin());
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
  Closed.Close = Offset;
  if (Closed.End == 0)
    Closed.End = Offset;
  if (const FileEntry *Entry = Sources.getFileEntryForID(File)) {
    FileConditionals &InFile = Record[Entry->tryGetRealPathName().str()];
    InFile.Text = Sources.getBufferData(File);
    InFile.ByStart.try_emplace(Closed.Tests.front(), Closed);
  }
}

} // namespace mpilint
