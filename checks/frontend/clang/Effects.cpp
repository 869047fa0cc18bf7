//===- Effects.cpp - Which members and globals may a function write? ------===//
// A mention is a write unless it is plainly a read. One of a class is neither:
// what counts is what happens to its members.
//===----------------------------------------------------------------------===//
#include "checks/frontend/clang/Effects.h"
#include "checks/frontend/clang/Ast.h"
#include "llvm/ADT/SetVector.h"

using namespace clang;

namespace mpilint {

const Expr *containerAccessedBy(const Stmt &Node) {
  const auto *Call = dyn_cast<CallExpr>(&Node);
  const auto *Method = Call ? dyn_cast_or_null<CXXMethodDecl>(Call->getDirectCallee()) : nullptr;
  if (!Method || standardClassName(Method->getParent()).empty())
    return nullptr;
  if (const auto *Operator = dyn_cast<CXXOperatorCallExpr>(Call))
    return Operator->getOperator() == OO_Subscript ? Operator->getArg(0) : nullptr;
  const auto *Member = dyn_cast<CXXMemberCallExpr>(Call);
  const bool Accesses =
      Member && Method->getIdentifier() &&
      llvm::is_contained({"data", "at", "front", "back", "begin", "end", "get"}, Method->getName());
  return Accesses ? Member->getImplicitObjectArgument() : nullptr;
}

namespace {

const RecordDecl *ownClassOf(QualType Type) {
  const RecordDecl *Class = Type->getBaseElementTypeUnsafe()->getAsRecordDecl();
  return Class && standardClassName(dyn_cast<CXXRecordDecl>(Class)).empty() ? Class->getDefinition()
                                                                            : nullptr;
}

class WriteFinder {
public:
  WriteFinder(ClangUnit &Unit, ir::Effects &Into) : Unit(Unit), Into(Into) {}

  void run(const FunctionDecl &Definition) {
    if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(&Definition))
      writeWhole(Constructor->getParent());
    forEachStatement(Definition, [&](const Stmt &Node) { visit(Node); });
    for (auto [Named, IsWritten] : Places) {
      Into.Mentioned.push_back(Unit.variable(Named));
      if (IsWritten)
        Into.Written.push_back(Into.Mentioned.back());
    }
  }

private:
  void visit(const Stmt &Node) {
    if (const auto *Cast = dyn_cast<CastExpr>(&Node)) {
      visitCast(*Cast);
    } else if (isa<DeclRefExpr, MemberExpr>(Node)) {
      if (const auto *Part = dyn_cast<BindingDecl>(declarationOf(cast<Expr>(&Node))))
        writeWhole(ownClassOf(Part->getDecomposedDecl()->getType().getNonReferenceType()));
      else if (const ValueDecl *Named = declarationOf(cast<Expr>(&Node)); outlastsFunction(Named))
        Places[Named] |= !Read.contains(&Node) && !ownClassOf(Named->getType()) &&
                         !Named->getType()->isReferenceType();
    } else if (const auto *Binary = dyn_cast<BinaryOperator>(&Node);
               Binary && Binary->isAssignmentOp()) {
      writeWhole(ownClassOf(Binary->getType()));
    } else if (const auto *Unary = dyn_cast<UnaryOperator>(&Node)) {
      if (Unary->getOpcode() == UO_AddrOf && !Single.contains(Unary))
        writeFrom(dyn_cast_or_null<FieldDecl>(declarationOf(Unary->getSubExpr())));
    } else if (const auto *Loop = dyn_cast<CXXForRangeStmt>(&Node)) {
      readContainer(Loop->getRangeInit());
    } else if (const auto *Call = dyn_cast<CallExpr>(&Node)) {
      visitCall(*Call);
    }
  }

  void visitCast(const CastExpr &Cast) {
    const Expr *Operand = Cast.getSubExpr();
    if (Cast.getCastKind() == CK_LValueToRValue ||
        (Cast.isGLValue() && Cast.getType().isConstQualified()))
      read(Operand);
    else if (Cast.getCastKind() == CK_BitCast && Operand->getType()->isPointerType() &&
             Cast.getType()->isPointerType() &&
             !Cast.getType()->getPointeeType().isConstQualified())
      writeWhole(ownClassOf(Operand->getType()->getPointeeType()));
  }

  void visitCall(const CallExpr &Call) {
    readContainer(containerAccessedBy(Call));
    const FunctionDecl *Callee = Call.getDirectCallee();
    if (Callee && !Callee->isInStdNamespace())
      Single.insert(Call.arg_begin(), Call.arg_end());
    if (!Callee || !(Callee->isTrivial() || Unit.isLibrary(Callee)))
      return;
    // No body says what becomes of an object that is assigned, swapped or the like.
    for (const Expr *Given : Call.arguments())
      if (Given->isGLValue() && !Given->getType().isConstQualified())
        writeWhole(ownClassOf(Given->getType()));
  }

  /// Its elements lie elsewhere, except those of an array.
  void readContainer(const Expr *Container) {
    if (Container && !llvm::is_contained({"", "array"}, standardClassName(Container->getType())))
      read(Container);
  }

  void read(const Expr *Place) {
    Place = Place->IgnoreParenImpCasts();
    while (const auto *Element = dyn_cast<ArraySubscriptExpr>(Place))
      Place = Element->getBase()->IgnoreParenImpCasts();
    Read.insert(Place);
  }

  /// The address of a number may stand for a run of members that begins there.
  void writeFrom(const FieldDecl *First) {
    if (First && !ownClassOf(First->getType()))
      for (const FieldDecl *Field :
           llvm::drop_begin(First->getParent()->fields(), First->getFieldIndex())) {
        Places[Field] = true;
        writeWhole(ownClassOf(Field->getType()));
      }
  }

  void writeWhole(const RecordDecl *Class) {
    if (!Class || !Whole.insert(Class).second)
      return;
    for (const FieldDecl *Field : Class->fields()) {
      Places[Field] = true;
      writeWhole(ownClassOf(Field->getType()));
    }
    if (const auto *Derived = dyn_cast<CXXRecordDecl>(Class))
      for (const CXXBaseSpecifier &Base : Derived->bases())
        writeWhole(ownClassOf(Base.getType()));
  }

  ClangUnit &Unit;
  ir::Effects &Into;
  llvm::MapVector<const ValueDecl *, bool> Places; ///< With whether it is written.
  llvm::DenseSet<const Stmt *> Read;
  llvm::DenseSet<const Stmt *>
      Single; ///< Arguments; an address that keeps its type is that of one value.
  llvm::DenseSet<const RecordDecl *> Whole;
};

} // namespace

void ClangUnit::describe(const void *Origin, ir::Effects &Into) {
  const auto &Definition = *static_cast<const FunctionDecl *>(Origin);
  WriteFinder(*this, Into).run(Definition);
  if (function(&Definition)->Mentions->NamesKeptHandle)
    findHandleUses(*this, Definition, Into);
}

} // namespace mpilint
