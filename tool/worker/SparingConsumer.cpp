//===- SparingConsumer.cpp - A parse that leaves out what cannot matter ---===//

#include "tool/worker/SparingConsumer.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Sema/Sema.h"

using namespace clang;

namespace mpilint {

SparingConsumer::SparingConsumer(CompilerInstance &Clang, ErrorList &Compiler, Sparing Wanted,
                                 std::function<const Job &()> Unit)
    : HostSideConsumer(Compiler), Sources(Clang.getSourceManager()), Compiler(Compiler),
      Spared(Clang.getLangOpts().CPlusPlus ? Wanted : std::min(Wanted, Sparing::Bodies)),
      Unit(std::move(Unit)) {
  Clang.getFrontendOpts().SkipFunctionBodies |= Spared != Sparing::Nothing;
  if (Spared == Sparing::BodiesAndTemplates)
    delaySystemTemplates(Clang.getPreprocessor(), Clang.getLangOpts());
}

void SparingConsumer::InitializeSema(Sema &S) {
  HostSideConsumer::InitializeSema(S);
  if (Spared != Sparing::BodiesAndTemplates)
    return;
  Templates = new Instantiations(S, Unit);
  S.addExternalSource(Templates);
}

bool SparingConsumer::shouldSkipFunctionBody(Decl *Function) {
  return (Spared != Sparing::Nothing && !SystemCode(Sources).needsBody(*Function)) ||
         HostSideConsumer::shouldSkipFunctionBody(Function);
}

void SparingConsumer::HandleCXXImplicitFunctionInstantiation(FunctionDecl *Function) {
  if (Templates)
    Templates->consider(*Function);
}

bool SparingConsumer::mayHaveCausedErrors() const {
  return Templates && llvm::any_of(Compiler.Errors, [&](const CompileError &Each) {
           return Sources.isInSystemHeader(Each.Loc);
         });
}

} // namespace mpilint
