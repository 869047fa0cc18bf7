//===- Scanner.h - Reading the text form a word at a time -----------------===//
// The first failure sticks and leaves nothing more to read, so a caller can go
// on as though all were well, and ask once at the end.
//===----------------------------------------------------------------------===//
#pragma once

#include "llvm/ADT/StringRef.h"
#include "llvm/ADT/Twine.h"
#include "llvm/Support/Error.h"

namespace mpilint::ir::text {

class Scanner {
public:
  explicit Scanner(llvm::StringRef Text) : Later(Text) {}

  /// Moves to the next line that holds more than a comment. False if there is none.
  bool nextLine();
  void skipLine() { Rest = ""; }
  unsigned line() const { return Line; }

  /// The next character that is no space; 0 at the end of the line.
  char peek();
  bool take(char Wanted);
  void expect(char Wanted);
  /// Empty if no word is next.
  llvm::StringRef peekWord();
  bool takeWord(llvm::StringRef Wanted);
  /// Whether a word is next that goes on with \p Follower.
  bool isAtWordBefore(char Follower);
  /// \p What names it in an error: "a label".
  llvm::StringRef word(llvm::StringRef What);
  std::string quoted();
  bool isAtNumber();
  template <typename Integer> Integer number() {
    llvm::StringRef Digits = word("a number");
    Integer Value = 0;
    if (Digits.getAsInteger(10, Value))
      fail("'" + Digits + "' is not a number that fits here");
    return Value;
  }

  void fail(const llvm::Twine &Cause) { failAt(Line, Cause); }
  void failAt(unsigned Where, const llvm::Twine &Cause);
  void failExpecting(const llvm::Twine &What);
  bool hasFailed() const { return !Failure.empty(); }
  llvm::Error error() const;

private:
  llvm::StringRef Rest, Later; ///< Of this line, and the lines after it.
  unsigned Line = 0;
  std::string Failure;
};

} // namespace mpilint::ir::text
