//===- Words.h - Spellings that the printer and the parser agree on -------===//
#pragma once

#include "checks/ir/EnumNames.h"
#include "checks/ir/Members.h"

namespace mpilint::ir::text {

/// Of labels, keys and the names of files.
bool isWordCharacter(char Each);

/// The word that starts an entry's line: "function".
template <typename Entry> const std::string &keywordOf() {
  static const std::string Keyword = llvm::getTypeName<Entry>().rsplit("::").second.lower();
  return Keyword;
}

/// Whether an entry's label stands for its Name.
template <typename Entry>
inline constexpr bool IsNamed = std::is_same_v<Entry, Function> ||
                                std::is_same_v<Entry, Variable> || std::is_same_v<Entry, Record>;

/// What a line with no members says: @buffer and @buffer.2 are both called "buffer".
template <typename Entry> Entry impliedBy(llvm::StringRef Label) {
  Entry Implied;
  if constexpr (IsNamed<Entry>)
    Implied.Name = Label.split('.').first.str();
  return Implied;
}

/// "loop_enter". A Binary goes by its operator: "add".
std::string mnemonicOf(const Instruction &Step);
std::optional<Instruction> instructionCalled(llvm::StringRef Mnemonic);
/// Whether Imm is a position.
bool jumps(Op Does);

/// "i32", "u8", "f64", "ptr64", "i32.Comm", "i64.file".
std::string spell(Shape Type);
std::optional<Shape> shapeCalled(llvm::StringRef Word);

} // namespace mpilint::ir::text
