//===- LowerCalls.cpp - Calls, and what is left of rejected ones ----------===//
#include "checks/frontend/clang/Threads.h"
#include "checks/frontend/clang/lowering/Lowering.h"
#include "checks/link/Library.h"

using namespace clang;

namespace mpilint {

Reg Lowering::emitCall(CallSite Site, ArrayRef<const Expr *> Args) {
  const Expr *Written = expressionOf(Site.Node);
  const bool IsUnresolved = isa_and_nonnull<RecoveryExpr>(Written) ||
                            (Written && IsTemplate && Written->isTypeDependent());
  const FunctionDecl *Rejected = IsUnresolved ? CallSyntax::of(Written)->Callee : nullptr;
  for (auto [Position, Arg] : llvm::enumerate(Args)) {
    // The arguments of an unresolved call have not been converted, so variables are still unread.
    bool NeedsLoad = Rejected && Arg->isGLValue() && !isDependent(Arg) &&
                     !Rejected->getParamDecl(Position)->getType()->isReferenceType();
    Site.Args.push_back(NeedsLoad ? load(place(Arg), Arg) : value(Arg));
    Site.ArgNodes.push_back(node(Arg));
  }
  if (Written)
    Site.Starts = Unit.function(threadStartedBy(Unit, *Written));
  Shape Type = Unit.shapeOf(typeOf(Site.Returns));
  Out.Calls.push_back(std::move(Site));
  return compute(
      {.Does = Op::Call, .Type = Type, .Imm = std::ssize(Out.Calls) - 1, .Node = node(Written)});
}

/// C++ rejects a call of the C library whose header is missing, but we still know what it does.
bool Lowering::callUndeclared(const Expr &Node) {
  const auto *Rejected = dyn_cast<RecoveryExpr>(&Node);
  if (!Rejected || Rejected->subExpressions().empty())
    return false;
  const auto *Name = dyn_cast<UnresolvedLookupExpr>(Rejected->subExpressions().front());
  if (!Name || Name->getNumDecls() != 0 ||
      libraryKindOf(Name->getName().getAsString()) != LibraryKind::Plain)
    return false;
  for (const Expr *Arg : llvm::drop_begin(Rejected->subExpressions()))
    if (Arg->getType()->isPointerType() && Arg->isGLValue())
      emit({.Does = Op::Forget, .A = load(place(Arg), Arg)});
    else if (Arg->getType()->isPointerType() || Arg->getType()->isArrayType())
      emit({.Does = Op::Forget, .A = value(Arg)});
  return true;
}

/// \p Given is a pointer, or the address of a class whose members may be pointers.
void Lowering::forgetReachable(Reg Given, QualType Type, const Expr *Node) {
  if (Type->isPointerType() && !Type->getPointeeType().isConstQualified())
    emit({.Does = Op::Forget, .A = Given});
  const RecordDecl *Class = Type->getAsRecordDecl();
  if (!Class || !Class->isCompleteDefinition() || Class->isInvalidDecl())
    return;
  for (const FieldDecl *Field : Class->fields()) {
    const QualType Of = Field->getType();
    if (!Of->isPointerType() && !Of->isRecordType())
      continue;
    Reg Member = offset(Given, offsetOf(Field));
    if (Of->isPointerType())
      Member =
          compute({.Does = Op::Load, .Type = Unit.shapeOf(Of), .A = Member, .Node = node(Node)});
    forgetReachable(Member, Of, Node);
  }
}

/// A kernel calls no MPI. Which bytes it touches is unknown, so it is no access to any: it often
/// works on the inside of an array whose edges are in flight.
Reg Lowering::launch(const CUDAKernelCallExpr &Launch) {
  for (const Expr *Setting : Launch.getConfig()->arguments())
    discard(Setting);
  for (const Expr *Arg : Launch.arguments())
    forgetReachable(value(Arg), Arg->getType(), Arg);
  for (const Decl *Each : Context.getTranslationUnitDecl()->decls())
    if (const auto *Managed = dyn_cast<VarDecl>(Each);
        Managed && Managed->hasAttr<CUDADeviceAttr>() && !Managed->getType().isConstQualified())
      emit({.Does = Op::Forget, .A = variable(Managed, &Launch).Where});
  return number(0);
}

Reg Lowering::call(const Expr &Node, Reg Into) {
  if (const auto *Launch = dyn_cast<CUDAKernelCallExpr>(&Node))
    return launch(*Launch);
  if (callUndeclared(Node))
    return unknown(&Node);
  // The checks would judge the call by a name that the author did not write.
  bool HasTypo = false;
  if (Context.getDiagnostics().hasUncompilableErrorOccurred())
    forEachStatement(&Node, [&](const Stmt &Part) { HasTypo |= isCorrectedTypo(Context, Part); });
  std::optional<CallSyntax> Syntax = CallSyntax::of(&Node);
  const auto *Call = dyn_cast<CallExpr>(&Node);
  if (!Syntax || HasTypo || (!Call && !procedureOf(Syntax->Callee)) ||
      (Call && Call->getCallee()->containsErrors())) {
    missCode(GapKind::CompileError, &Node);
    return unknown(&Node);
  }
  ArrayRef<const Expr *> Args = Syntax->Args;
  QualType Returns =
      Node.isGLValue() ? Context.getLValueReferenceType(Node.getType()) : Node.getType();
  CallSite Site{.Node = node(&Node),
                .Loc = locationOf(Node.getBeginLoc()),
                .Callee = Unit.function(Syntax->Callee),
                .Into = Into,
                .Returns = Unit.type(Call && !Call->isTypeDependent() ? Returns : Context.IntTy)};
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Syntax->Callee);
  const auto *Member = Call ? dyn_cast<MemberExpr>(Call->getCallee()->IgnoreParens()) : nullptr;
  if (Method && isa<CXXOperatorCallExpr>(Node) && !Args.empty()) {
    Site.This = value(Args.front());
    Args = Args.drop_front();
    if (Method->isTrivial() && Args.size() == 1) {
      store({Site.This}, value(Args.front()), Node.getType(), &Node);
      return Site.This;
    }
  } else if (Method && Member && Method->isInstance()) {
    Site.This = value(Member->getBase());
    if (const CXXNewExpr *New = Unit.allocationBy(Node)) {
      const Reg Element = emitCall(std::move(Site), {});
      initialize(Element, New->getAllocatedType(), New->getInitializer());
      return Element;
    }
    Site.IsVirtual = Method->isVirtual() && !Member->hasQualifier();
    if (Site.IsVirtual)
      if (const CXXMethodDecl *Exact = Method->getDevirtualizedMethod(Member->getBase(), false))
        Site.IsVirtual = Exact != Method;
  } else if (!Site.Callee) {
    Site.Target = value(Call->getCallee());
  }
  return emitCall(std::move(Site), Args);
}

} // namespace mpilint
