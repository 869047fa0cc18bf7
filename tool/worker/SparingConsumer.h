//===- SparingConsumer.h - A parse that leaves out what cannot matter -----===//
#pragma once

#include "tool/worker/Gpu.h"
#include "tool/worker/Instantiations.h"

namespace clang {
class CompilerInstance;
} // namespace clang

namespace mpilint {

enum class Sparing : uint8_t { Nothing, Bodies, BodiesAndTemplates };

class SparingConsumer : public HostSideConsumer {
public:
  /// Which unit this is may not be known until its end.
  SparingConsumer(clang::CompilerInstance &Clang, ErrorList &Compiler, Sparing Wanted,
                  std::function<const Job &()> Unit);

  void InitializeSema(clang::Sema &S) override;
  bool shouldSkipFunctionBody(clang::Decl *Function) override;
  void HandleCXXImplicitFunctionInstantiation(clang::FunctionDecl *Function) override;

  /// Null unless templates are spared. Clang owns it.
  Instantiations *templates() const { return Templates; }
  /// A template that is parsed late sees names that it was not written for.
  bool mayHaveCausedErrors() const;
  /// What other units were asked in order to spare this one.
  Facts questions() const { return Templates ? Templates->questions() : Facts(); }

private:
  const clang::SourceManager &Sources;
  const ErrorList &Compiler;
  Sparing Spared;
  std::function<const Job &()> Unit;
  Instantiations *Templates = nullptr;
};

} // namespace mpilint
