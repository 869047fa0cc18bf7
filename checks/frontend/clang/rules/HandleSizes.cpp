//===- HandleSizes.cpp - The size of a handle, taken for that of its data -===//
//   malloc(n * sizeof(MPI_DOUBLE))   // 4 bytes each with MPICH
//===----------------------------------------------------------------------===//
#include "checks/frontend/clang/Ast.h"
#include "checks/frontend/clang/fixes/Source.h"
#include "checks/frontend/clang/rules/SyntaxRules.h"
#include "checks/rules/support/Pedantic.h"
#include "checks/rules/support/Wording.h"

using namespace clang;

namespace mpilint {

/// The predefined datatype whose handle a node measures, or None.
static Constant measuredBy(ClangUnit &Unit, const Stmt &Node) {
  const auto *Size = dyn_cast<UnaryExprOrTypeTraitExpr>(&Node);
  if (!Size || Size->getKind() != UETT_SizeOf || Size->isArgumentType())
    return Constant::None;
  const Expr *Handle = Size->getArgumentExpr();
  // The parentheses may be those of sizeof, around the macro's own.
  const auto *Outer = dyn_cast<ParenExpr>(Handle);
  const Constant Name = Unit.Mpi.constantOf(
      Outer && Unit.Mpi.constantOf(Handle) == Constant::None ? Outer->getSubExpr() : Handle);
  return infoOf(Name).Class == TypeClass::None ? Constant::None : Name;
}

void checkHandleSizes(ClangUnit &Unit, ArrayRef<const FunctionDecl *> Users, Findings &Found) {
  for (const FunctionDecl *Each : Users) {
    llvm::DenseMap<const Stmt *, const Stmt *> CallAround;
    forEachStatement(*Each, [&](const Stmt &Node) {
      if (const auto *Call = dyn_cast<CallExpr>(&Node);
          Call && procedureOf(CallSyntax::of(Call)->Callee))
        forEachStatement(Call, [&](const Stmt &Part) {
          if (isa<UnaryExprOrTypeTraitExpr>(Part))
            CallAround[&Part] = Call;
        });
      const Constant Name = measuredBy(Unit, Node);
      if (Name == Constant::None)
        return;
      const Stmt *Call = CallAround.lookup(&Node);
      Found
          .add(Check::InvalidArgument, locationOf(Node.getBeginLoc()),
               say("{0} is the size of a handle, 4 bytes in MPICH and 8 in Open MPI, and not that "
                   "of an element",
                   Source(Unit.Context).quote(cast<Expr>(&Node))))
          .because("size of a handle")
          .about(Call ? locationOf(Call->getBeginLoc()) : Location())
          .note(locationOf(Node.getBeginLoc()), "take the size of the C type, or ask MPI_Type_size")
          .pedanticIf(pedantic::handleSize(Unit.Form.Machine.sizeOf(Name), Call != nullptr));
    });
  }
}

} // namespace mpilint
