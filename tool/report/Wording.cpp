#include "tool/report/Wording.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Unicode.h"

using namespace llvm;

namespace mpilint::report {

static bool continuesCharacter(char Byte) { return (Byte & 0xC0) == 0x80; }

std::string toUTF8(StringRef Bytes) {
  return json::isUTF8(Bytes) ? Bytes.str() : json::fixUTF8(Bytes);
}

std::string printable(StringRef Bytes) {
  std::string Text;
  for (const UTF8 *At = Bytes.bytes_begin(), *End = Bytes.bytes_end(); At != End;) {
    const UTF8 *Next = At;
    UTF32 Character = 0;
    if (isPrint(*At) || *At == '\t') {
      Text += *Next++;
    } else if (convertUTF8Sequence(&Next, End, &Character, strictConversion) != conversionOK) {
      Text += "<" + toHex(*At) + ">";
      Next = At + 1;
    } else if (sys::unicode::isPrintable(Character)) {
      Text.append(At, Next);
    } else {
      std::string Digits = utohexstr(Character);
      Text += "<U+" + std::string(4 - std::min<size_t>(Digits.size(), 4), '0') + Digits + ">";
    }
    At = Next;
  }
  return Text;
}

std::string htmlText(StringRef Bytes) {
  std::string Escaped;
  raw_string_ostream OS(Escaped);
  printHTMLEscaped(printable(Bytes), OS);
  return Escaped;
}

unsigned characterColumn(const Place &Where) {
  std::string Before = toUTF8(StringRef(Where.Source).take_front(Where.Column - 1));
  return 1 + Before.size() - count_if(Before, continuesCharacter);
}

/// How much of a very long line is kept on each side of what matters, in bytes.
static constexpr size_t Reach = 200;

/// The first position from At on where a character starts.
static size_t characterFrom(StringRef Text, size_t At) {
  while (At < Text.size() && continuesCharacter(Text[At]))
    ++At;
  return std::min(At, Text.size());
}

StringRef wordAt(StringRef Line, unsigned Column) {
  const StringRef Rest = Line.substr(Column - 1);
  const StringRef Name =
      Rest.take_front(Reach).take_while([](char C) { return isAlnum(C) || C == '_'; });
  return Name.empty() ? Rest.take_front(characterFrom(Rest, 1)) : Name;
}

Excerpt excerptOf(StringRef Line, unsigned Column) {
  size_t At = std::min<size_t>(Column - 1, Line.size());
  size_t Begin = At > Reach ? characterFrom(Line, At - Reach) : 0;
  size_t End = characterFrom(Line, At + Reach);
  StringRef Word = wordAt(Line, Column);
  return {(Begin ? "..." : "") + printable(Line.slice(Begin, At)), printable(Word),
          printable(Line.slice(At + Word.size(), End)) + (End < Line.size() ? "..." : "")};
}

std::string withoutLongMiddle(StringRef Text) {
  if (Text.size() <= 3 * Reach)
    return Text.str();
  return (Text.take_front(characterFrom(Text, Reach)) + " ... " +
          Text.substr(characterFrom(Text, Text.size() - Reach)))
      .str();
}

std::string counted(size_t Count, StringRef Noun) {
  return (Twine(Count) + " " + Noun + (Count == 1 ? "" : "s")).str();
}

} // namespace mpilint::report
