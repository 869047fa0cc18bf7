//===- Conditionals.h - Which branch did each #if of the project take? ----===//
// Two parses with other macros can be compared by their records, and a third
// can be given a mixture of their choices, by pinning the directives:
//   #ifdef NDEBUG    becomes    #if 1
// A file that is included twice is recorded as it was read the first time.
//===----------------------------------------------------------------------===//
#pragma once

#include "clang/Basic/SourceManager.h"
#include "clang/Lex/MacroInfo.h"
#include "clang/Lex/PPCallbacks.h"
#include <map>

namespace mpilint {

/// Places are offsets in the file.
struct Conditional {
  std::vector<unsigned> Tests; ///< The directives' names, up to the first that held.
  bool LastHeld = false;
  unsigned End = 0;   ///< Of the branch that was taken.
  unsigned Close = 0; ///< The name of the #endif.

  bool choseAs(const Conditional &Other) const {
    return Tests == Other.Tests && LastHeld == Other.LastHeld;
  }
  /// Rewrites \p Text so that it makes this choice whatever is defined. No offset changes.
  void pin(std::string &Text) const;
};

struct FileConditionals {
  llvm::StringRef Text;
  std::map<unsigned, Conditional> ByStart;
};

/// By path with links resolved. It points into the parse, and must not outlive it.
using Conditionals = std::map<std::string, FileConditionals>;

using Tokens = llvm::SmallVector<llvm::StringRef, 16>;

/// From the first token at or after \p Offset to the end of its line. \p Text is followed by a NUL.
Tokens lineAt(llvm::StringRef Text, size_t Offset);

class ConditionalRecorder : public clang::PPCallbacks {
public:
  ConditionalRecorder(const clang::SourceManager &Sources, Conditionals &Record)
      : Sources(Sources), Record(Record) {}

  using Place = clang::SourceLocation;
  using Name = const clang::Token &;
  using Macro = const clang::MacroDefinition &;
  void If(Place At, clang::SourceRange, ConditionValueKind Value) override {
    open(At, Value == CVK_True);
  }
  void Ifdef(Place At, Name, Macro Tested) override { open(At, bool(Tested)); }
  void Ifndef(Place At, Name, Macro Tested) override { open(At, !Tested); }
  void Elif(Place At, clang::SourceRange, ConditionValueKind Value, Place) override {
    next(At, Value == CVK_True);
  }
  void Elifdef(Place At, Name, Macro Tested) override { next(At, bool(Tested)); }
  void Elifndef(Place At, Name, Macro Tested) override { next(At, !Tested); }
  void Elifdef(Place At, clang::SourceRange, Place) override { next(At, false); }
  void Elifndef(Place At, clang::SourceRange, Place) override { next(At, false); }
  void Else(Place At, Place) override { next(At, true); }
  void Endif(Place At, Place) override;

private:
  void open(Place At, bool Holds);
  void next(Place At, bool Holds);

  const clang::SourceManager &Sources;
  Conditionals &Record;
  std::vector<Conditional> Open;
};

} // namespace mpilint
