#include "tool/report/CallIndex.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"

using namespace clang;

namespace mpilint::report {
namespace {

/// The stretch that is being read between a pair of braces.
struct Block {
  std::optional<unsigned> First;
  unsigned Parentheses = 0;
};

void skipDirective(Lexer &Reader) {
  Reader.setParsingPreprocessorDirective(true);
  Token Next;
  do
    Reader.LexFromRawLexer(Next);
  while (!Next.isOneOf(tok::eod, tok::eof));
}

bool endsStretch(const Token &Last) {
  return Last.isOneOf(tok::r_paren, tok::semi, tok::colon, tok::l_brace, tok::r_brace) ||
         (Last.is(tok::raw_identifier) &&
          llvm::is_contained({"else", "do"}, Last.getRawIdentifier()));
}

} // namespace

CallIndex::CallIndex(FileID File, const SourceManager &Sources, const LangOptions &Language) {
  Lexer Reader(File, Sources.getBufferOrFake(File), Sources, Language);
  std::vector<Block> Open(1);
  for (Token Next; Reader.LexFromRawLexer(Next), Next.isNot(tok::eof);) {
    if (Next.is(tok::hash) && Next.isAtStartOfLine()) {
      skipDirective(Reader);
      continue;
    }
    if (Next.is(tok::r_brace) && Open.size() > 1)
      Open.pop_back();
    const unsigned Offset = Sources.getFileOffset(Next.getLocation());
    Block &Inner = Open.back();
    Inner.First = Inner.First.value_or(Offset);
    Inner.Parentheses += Next.is(tok::l_paren);
    Inner.Parentheses -= Next.is(tok::r_paren) && Inner.Parentheses > 0;
    if (Inner.Parentheses == 0 && endsStretch(Next))
      Stretches.push_back({*std::exchange(Inner.First, std::nullopt), Offset});
    if (Next.is(tok::l_brace))
      Open.emplace_back();
  }
}

CallIndex::Extent CallIndex::around(unsigned Offset) const {
  const auto Found = llvm::find_if(
      Stretches, [&](const Extent &Each) { return Each.First <= Offset && Offset <= Each.Last; });
  return Found == Stretches.end() ? Extent{Offset, Offset} : *Found;
}

CallIndex::Extent continuedLinesAround(StringRef Text, unsigned Offset) {
  // Whether the line that ends at a position goes on in the next.
  const auto GoesOn = [&](size_t End) {
    constexpr StringRef Margin = "     ";
    const StringRef Line = Text.slice(Text.rfind('\n', End) + 1, End).split('!').first.rtrim();
    StringRef Next = Text.substr(End + 1);
    const bool IsMarked = Next.consume_front(Margin) && !Next.empty() &&
                          StringRef("&$*+.123456789").contains(Next[0]);
    return Line.ends_with("&") || IsMarked;
  };
  size_t First = Text.rfind('\n', Offset), Last = Text.find('\n', Offset);
  while (First != StringRef::npos && GoesOn(First))
    First = Text.rfind('\n', First);
  while (Last != StringRef::npos && GoesOn(Last))
    Last = Text.find('\n', Last + 1);
  return {static_cast<unsigned>(First + 1), static_cast<unsigned>(std::min(Last, Text.size()))};
}

} // namespace mpilint::report
