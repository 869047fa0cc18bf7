//===- SerialProgram.cpp - Is this a program that cannot reach MPI? -------===//

#include "tool/worker/SerialProgram.h"
#include "checks/frontend/clang/Ast.h"
#include "checks/link/Summary.h"
#include "clang/AST/DeclFriend.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace mpilint {

/// A name that only the preprocessor meets, as in `#ifdef MPI_VERSION`, has no declaration.
static bool declaresMpi(const IdentifierTable &Names) {
  return llvm::any_of(Names, [](const auto &Name) {
    const StringRef Text = Name.getKey();
    return (Text.starts_with("MPI_") || Text.starts_with("PMPI_")) &&
           Name.getValue()->getFETokenInfo();
  });
}

static bool leadsToOtherUnit(const Decl &Declared, Inquiry &Project) {
  if (Declared.getASTContext().getSourceManager().isInSystemHeader(Declared.getLocation()) ||
      Declared.isImplicit())
    return false;
  if (const auto *Friend = dyn_cast<FriendDecl>(&Declared))
    return Friend->getFriendDecl() && leadsToOtherUnit(*Friend->getFriendDecl(), Project);
  if (const auto *Generic = dyn_cast<RedeclarableTemplateDecl>(&Declared))
    return leadsToOtherUnit(*Generic->getTemplatedDecl(), Project);
  // It may be a table of functions.
  if (const auto *Variable = dyn_cast<VarDecl>(&Declared))
    return Variable->isExternallyVisible() && !Variable->isTemplated() &&
           !Variable->getTemplateInstantiationPattern() &&
           !Variable->getType()->isIntegralOrEnumerationType() &&
           !Variable->getType()->isRealFloatingType() && !Variable->hasDefinition();
  if (const auto *Function = dyn_cast<FunctionDecl>(&Declared); Function && !Function->isDefined())
    return !Function->getType()->isDependentType() &&
           !Project.ask(DefinedKey + linkNameOf(Function)).empty();
  const auto *Scope = dyn_cast<DeclContext>(&Declared);
  return Scope && llvm::any_of(Scope->decls(),
                               [&](const Decl *Each) { return leadsToOtherUnit(*Each, Project); });
}

bool definesMain(const ASTContext &Context) {
  return llvm::any_of(Context.getTranslationUnitDecl()->lookup(&Context.Idents.get("main")),
                      [](const Decl *Each) {
                        const auto *Function = dyn_cast<FunctionDecl>(Each);
                        return Function && Function->isMain() && Function->isDefined();
                      });
}

bool isSerialProgram(ASTContext &Context, Inquiry &Project) {
  return definesMain(Context) && !declaresMpi(Context.Idents) &&
         !leadsToOtherUnit(*Context.getTranslationUnitDecl(), Project);
}

} // namespace mpilint
