//===- HoistCheck.h - Did parsing headers ahead keep their meaning? -------===//
// A shared parse holds headers that the unit has not included yet. Each is
// "ahead" until the unit's own #include reaches it, which is then skipped.
// The parser has seen exactly the tokens of a plain parse if, while any header
// is ahead, the unit
//   - yields no token and no pragma,
//   - defines no name that the headers mention,
//   - looks at no macro that they define or undefine, and
//   - skips no other header, which may have been included by them.
// Otherwise the process ends through Worker::rejectPrefix().
//===----------------------------------------------------------------------===//
#pragma once

#include "clang/Lex/PPCallbacks.h"
#include "clang/Lex/Preprocessor.h"
#include <deque>

namespace mpilint {

class HoistCheck : public clang::PPCallbacks {
public:
  explicit HoistCheck(clang::Preprocessor &PP) : PP(PP) {}

  /// The next #include is parsed ahead of the units. It must itself include the last \p Absorbs
  /// of the headers that are ahead.
  void beginHeader(size_t Absorbs);
  void endHeader();
  /// The unit starts, and must include all the headers that are ahead.
  void beginUnit();
  /// Rejects the prefix if the header or unit did not include all that it had to.
  void requireAllReached() const;

  void InclusionDirective(clang::SourceLocation, const clang::Token &, llvm::StringRef, bool,
                          clang::CharSourceRange, clang::OptionalFileEntryRef File, llvm::StringRef,
                          llvm::StringRef, const clang::Module *, bool,
                          clang::SrcMgr::CharacteristicKind Kind) override;
  void FileSkipped(const clang::FileEntryRef &File, const clang::Token &,
                   clang::SrcMgr::CharacteristicKind Kind) override;
  void PragmaDirective(clang::SourceLocation Loc, clang::PragmaIntroducerKind) override;
  void MacroDefined(const clang::Token &Name, const clang::MacroDirective *) override;
  void MacroUndefined(const clang::Token &Name, const clang::MacroDefinition &Old,
                      const clang::MacroDirective *) override;
  void MacroExpands(const clang::Token &Name, const clang::MacroDefinition &, clang::SourceRange,
                    const clang::MacroArgs *) override;
  void If(clang::SourceLocation, clang::SourceRange, ConditionValueKind) override { condition(); }
  void Elif(clang::SourceLocation, clang::SourceRange, ConditionValueKind,
            clang::SourceLocation) override {
    condition();
  }

  using Name = const clang::Token &;
  using Macro = const clang::MacroDefinition &;
  using PPCallbacks::Elifdef, PPCallbacks::Elifndef;
  void Defined(Name Tested, Macro, clang::SourceRange) override { lookAt(Tested); }
  void Ifdef(clang::SourceLocation, Name Tested, Macro) override { lookAt(Tested); }
  void Ifndef(clang::SourceLocation, Name Tested, Macro) override { lookAt(Tested); }
  void Elifdef(clang::SourceLocation, Name Tested, Macro) override { lookAt(Tested); }
  void Elifndef(clang::SourceLocation, Name Tested, Macro) override { lookAt(Tested); }

private:
  /// Grows as files are entered, so it tells which header a location belongs to.
  using Offset = clang::SourceLocation::UIntTy;

  struct Header {
    clang::OptionalFileEntryRef File;
    clang::SrcMgr::CharacteristicKind Kind = clang::SrcMgr::C_User;
    Offset Start = 0, End = 0;
    int64_t NamesEnd = 0; ///< It mentions no name that was allocated after this.
  };
  struct Undefinition {
    Offset Defined, Undefined;
  };

  int64_t markNames() const;
  void require(bool Holds) const;
  void rejectFirst(llvm::function_ref<bool(const Header &)> IsCause) const;
  void expect(size_t Count);
  void awaitNext();
  bool isAhead(Offset Where) const;
  void change(Name Changed) const;
  void lookAt(Name Tested) const;
  void condition() const;

  clang::Preprocessor &PP;
  std::vector<Header> Parsed;  ///< Ahead, and not for the current header to include.
  std::deque<Header> Expected; ///< Ahead, in the order in which they must be included.
  Header Current;
  Offset AheadEnd = 0;
  size_t Reached = 0; ///< How many have left Expected.
  bool WasPragmaOnce = false;
  bool InUnit = false;
  std::vector<Undefinition> Undefinitions;
};

} // namespace mpilint
