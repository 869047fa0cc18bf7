#include "checks/ir/text/Scanner.h"
#include "checks/ir/text/Words.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace mpilint::ir::text {

bool Scanner::nextLine() {
  if (peek())
    failExpecting("the end of the line");
  while (!Later.empty()) {
    std::tie(Rest, Later) = Later.split('\n');
    ++Line;
    if (peek())
      return true;
  }
  return false;
}

char Scanner::peek() {
  Rest = Rest.ltrim();
  return Rest.empty() || Rest.front() == ';' ? 0 : Rest.front();
}

bool Scanner::take(char Wanted) { return peek() && Rest.consume_front(StringRef(&Wanted, 1)); }

void Scanner::expect(char Wanted) {
  if (!take(Wanted))
    failExpecting("'" + Twine(Wanted) + "'");
}

StringRef Scanner::peekWord() { return peek() ? Rest.take_while(isWordCharacter) : ""; }

bool Scanner::takeWord(StringRef Wanted) {
  return peekWord() == Wanted && Rest.consume_front(Wanted);
}

bool Scanner::isAtWordBefore(char Follower) {
  size_t Length = peekWord().size();
  return Length > 0 && Length < Rest.size() && Rest[Length] == Follower;
}

StringRef Scanner::word(StringRef What) {
  StringRef Found = peekWord();
  if (Found.empty())
    failExpecting(What);
  Rest = Rest.drop_front(Found.size());
  return Found;
}

/// Undoes llvm::printEscapedString, which writes \\ and \0A.
std::string Scanner::quoted() {
  expect('"');
  std::string Text;
  while (!Rest.empty() && Rest.front() != '"') {
    uint8_t Next = Rest.front();
    size_t Length = 1;
    if (Rest.starts_with("\\\\")) {
      Length = 2;
    } else if (Next == '\\') {
      Length = 3;
      if (Rest.size() < Length || !tryGetHexFromNibbles(Rest[1], Rest[2], Next))
        fail("a backslash needs two hexadecimal digits or another backslash");
    }
    Text += static_cast<char>(Next);
    Rest = Rest.substr(Length);
  }
  expect('"');
  return Text;
}

bool Scanner::isAtNumber() { return isDigit(peek()) || peek() == '-'; }

void Scanner::failAt(unsigned Where, const Twine &Cause) {
  if (!hasFailed())
    Failure = ("line " + Twine(Where) + ": " + Cause).str();
  Rest = Later = "";
}

void Scanner::failExpecting(const Twine &What) {
  if (!peek())
    return fail("expected " + What + " before the end of the line");
  fail("expected " + What + ", not '" + Rest.take_until(isSpace) + "'");
}

Error Scanner::error() const { return hasFailed() ? createStringError(Failure) : Error::success(); }

} // namespace mpilint::ir::text
