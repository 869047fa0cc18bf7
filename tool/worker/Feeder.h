//===- Feeder.h - Giving a shared parse its headers and its unit ----------===//
// A shared parse has an empty main file. A pragma after the predefined macros
// hands control to Feeder, which gives the preprocessor a header and the same
// pragma again, and at last, in a copy of the process, the unit's own file.
//===----------------------------------------------------------------------===//
#pragma once

#include "tool/worker/Session.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/Pragma.h"

namespace mpilint {

class Feeder : public clang::PragmaHandler {
public:
  /// The preprocessor owns the result.
  static Feeder *install(Session &State, clang::CompilerInstance &Clang);

  /// The parser has finished a declaration at the top level.
  void declared(const clang::Decl &Finished);

private:
  enum class Step : uint8_t { Between, InHeader, WorkingAhead, WorkedAhead };

  Feeder(Session &State, clang::CompilerInstance &Clang);
  void HandlePragma(clang::Preprocessor &PP, clang::PragmaIntroducer Introducer,
                    clang::Token &) override;
  bool isFed(clang::SourceLocation Loc) const;
  void aim();
  void feed(const llvm::Twine &Text, clang::SourceLocation From);
  void enterHeader(clang::SourceLocation From);
  void workAhead(clang::SourceLocation From);
  void enterUnit();

  Session &State;
  clang::CompilerInstance &Clang;
  std::vector<std::string> Parsed, Wanted;
  Step At = Step::Between;
};

} // namespace mpilint
