//===- Wording.h - Putting the user's bytes into sentences ----------------===//
#pragma once

#include "tool/report/Report.h"

namespace mpilint::report {

inline constexpr llvm::StringLiteral ByteOrderMark = "\xEF\xBB\xBF";

/// With U+FFFD for bytes that are not UTF-8.
std::string toUTF8(llvm::StringRef Bytes);

/// One line that cannot steer a terminal: an escape character becomes <U+001B>
/// and a stray byte <E9>, as in Clang's diagnostics. Tabs stay.
std::string printable(llvm::StringRef Bytes);

/// printable(), and safe in HTML text and in quoted attributes.
std::string htmlText(llvm::StringRef Bytes);

/// The column in characters, for programs that read the file as UTF-8.
unsigned characterColumn(const Place &Where);

/// The name that starts at a column, or else the one character there.
llvm::StringRef wordAt(llvm::StringRef Line, unsigned Column);

/// Only the two ends of a text that is too long to be read.
std::string withoutLongMiddle(llvm::StringRef Text);

/// A source line cut down to what a reader can take in, split around the word at the column.
struct Excerpt {
  std::string Before, Word, After; ///< Each is printable().
  std::string whole() const { return Before + Word + After; }
};
Excerpt excerptOf(llvm::StringRef Line, unsigned Column = 1);

/// "1 file", "2 files".
std::string counted(size_t Count, llvm::StringRef Noun);

} // namespace mpilint::report
