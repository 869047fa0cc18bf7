#include "checks/frontend/clang/Threads.h"
#include "checks/ir/Layout.h"

using namespace clang;

namespace mpilint {

static bool isThread(QualType Type) {
  return llvm::is_contained({"thread", "jthread"}, standardClassName(Type));
}

static bool startsThread(const Stmt &Node) {
  if (const auto *Construct = dyn_cast<CXXConstructExpr>(&Node))
    return isThread(Construct->getType());
  const auto *Call = dyn_cast<CallExpr>(&Node);
  const FunctionDecl *Callee = Call ? Call->getDirectCallee() : nullptr;
  StringRef Name = Callee && Callee->getIdentifier() ? Callee->getName() : "";
  if (const auto *Method = dyn_cast<CXXMemberCallExpr>(&Node))
    return Name == "emplace_back" && isThread(firstTypeArgument(Method->getRecordDecl()));
  if (Name != "async" || !Callee->isInStdNamespace())
    return Name == "pthread_create" || Name == "thrd_create";
  bool IsDeferred = false;
  forEachStatement(Call, [&](const Stmt &Part) {
    const auto *Reference = dyn_cast<DeclRefExpr>(&Part);
    IsDeferred |= Reference && Reference->getDecl()->getNameAsString() == "deferred";
  });
  return !IsDeferred;
}

const FunctionDecl *threadStartedBy(Program &Unit, const Stmt &Node) {
  if (!startsThread(Node))
    return nullptr;
  const FunctionDecl *Found = nullptr;
  for (const Stmt *Arg : llvm::drop_begin(Node.children(), isa<CallExpr>(Node) ? 1 : 0))
    forEachStatement(Arg, [&](const Stmt &Part) {
      const auto *Operand = dyn_cast<Expr>(&Part);
      if (Found || !Operand || Operand->getType().isNull())
        return;
      if (const CXXRecordDecl *Class = Operand->getType()->getAsCXXRecordDecl())
        Found = Unit.definitionOf(Class->getLambdaCallOperator());
      else if (isa<DeclRefExpr>(Operand))
        Found = Unit.definitionOf(dyn_cast<FunctionDecl>(declarationOf(Operand)));
    });
  return Found;
}

bool looksLikeThread(const FunctionDecl &Function) {
  return Function.getReturnType()->isVoidPointerType() && Function.getNumParams() == 1 &&
         Function.getParamDecl(0)->getType()->isVoidPointerType();
}

} // namespace mpilint
