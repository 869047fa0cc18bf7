//===- Instantiations.h - Which templates are compiled, and when? ---------===//
// Clang instantiates at the end of a unit all that the unit has used. That is
// most of the time that C++ takes, and these are the ways to spend less of it.
//===----------------------------------------------------------------------===//
#pragma once

#include "tool/worker/Job.h"
#include "tool/worker/SystemCode.h"
#include "clang/Sema/ExternalSemaSource.h"

namespace mpilint {

class Instantiations : public clang::ExternalSemaSource {
public:
  /// Which unit this is may not be known until its end.
  Instantiations(clang::Sema &Semantics, std::function<const Job &()> Unit);

  /// Clang has just queued \p Function, which is taken off again unless it can matter.
  void consider(clang::FunctionDecl &Function);
  /// Does now, once, what each unit that shares the headers so far would do at its end. False if
  /// there was nothing to do.
  bool performAhead();
  /// A program that cannot reach MPI has nothing instantiated. That decision rests on these.
  Facts questions() const { return Asked; }

private:
  using Request = std::pair<clang::ValueDecl *, clang::SourceLocation>;
  /// Clang calls this at the end of the unit, just before it works off its queue.
  void ReadPendingInstantiations(llvm::SmallVectorImpl<Request> &More) override;

  clang::Sema &Semantics;
  std::function<const Job &()> Unit;
  SystemCode System;
  std::optional<std::vector<Request>> Ahead; ///< What performAhead has led to.
  Facts Asked;
};

/// Has the bodies of templates in system headers kept as tokens, and parsed if they are
/// instantiated.
void delaySystemTemplates(clang::Preprocessor &PP, clang::LangOptions &Language);

} // namespace mpilint
