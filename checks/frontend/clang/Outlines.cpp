//===- Outlines.cpp - What a body mentions, in one walk -------------------===//
// Every function that can be reached is outlined, and few are lowered, so this
// is the walk that has to be fast.
//===----------------------------------------------------------------------===//
#include "checks/frontend/clang/Ast.h"
#include "checks/frontend/clang/Threads.h"
#include "checks/frontend/clang/Unit.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtOpenMP.h"
#include "llvm/ADT/DenseSet.h"

using namespace clang;

namespace mpilint {
namespace {

bool isOperation(const Stmt &Node) {
  if (const auto *Unary = dyn_cast<UnaryOperator>(&Node))
    return Unary->isIncrementDecrementOp();
  return !isa<Expr, NullStmt, CompoundStmt>(Node) ||
         isa<CallExpr, CXXConstructExpr, BinaryOperator, ArraySubscriptExpr, MemberExpr>(Node);
}

bool isOfLanguage(const FunctionDecl &Function) {
  return Function.getBuiltinID() != 0 ||
         Function.getDeclContext()->getEnclosingNamespaceContext()->isStdNamespace();
}

class Outliner {
public:
  Outliner(ClangUnit &Unit, ir::Outline &Into) : Unit(Unit), Into(Into) {}

  void outline(const FunctionDecl &Definition) {
    forEachStatement(Definition, [&](const Stmt &Node) { visit(Node); });
    if (const auto *Destructor = dyn_cast<CXXDestructorDecl>(&Definition)) {
      for (const FieldDecl *Field : Destructor->getParent()->fields())
        addDestructor(Field->getType());
      for (const CXXBaseSpecifier &Base : Destructor->getParent()->bases())
        addCallee(destructorOf(Base.getType()));
    }
  }

private:
  void visit(const Stmt &Node) {
    Into.Size += isOperation(Node);
    if (const FunctionDecl *Started = threadStartedBy(Unit, Node))
      Into.Threads.push_back(Unit.function(Started));
    if (const auto *Cast = dyn_cast<CastExpr>(&Node)) {
      if (Cast->getCastKind() == CK_IntegralCast && Unit.shapeOf(Cast->getType()).Bytes <= 2)
        addOperand(Into.Limited, Cast->getSubExpr());
    } else if (isa<DeclRefExpr, MemberExpr>(Node)) {
      visitName(*declarationOf(cast<Expr>(&Node)), /*IsCalled=*/&Node == LastCallee);
    } else if (std::optional<CallSyntax> Call = CallSyntax::of(&Node)) {
      visitCall(*Call);
    } else if (const auto *Binary = dyn_cast<BinaryOperator>(&Node)) {
      visitBinary(*Binary);
    } else if (const auto *Unary = dyn_cast<UnaryOperator>(&Node)) {
      if (Unary->isIncrementDecrementOp())
        addAssigned(integerPlace(Unary->getSubExpr()));
      else if (Unary->getOpcode() == UO_LNot)
        addOperand(Into.Tested, Unary->getSubExpr());
    } else if (const auto *Element = dyn_cast<ArraySubscriptExpr>(&Node)) {
      if (Element->getBase()->IgnoreParenImpCasts()->getType()->isConstantArrayType())
        addOperand(Into.Limited, Element->getIdx());
    } else if (const auto *Directive = dyn_cast<OMPExecutableDirective>(&Node)) {
      Into.HasParallelRegion |= isOpenMPParallelDirective(Directive->getDirectiveKind());
    } else if (isa<AtomicExpr>(Node)) {
      Into.Own |= Locks;
    } else if (isa<CXXNewExpr, CXXThrowExpr>(Node)) {
      Into.Own |= isa<CXXNewExpr>(Node) ? Allocates : Exits;
    } else {
      addImplicitCallees(Node);
    }
  }

  void visitName(const ValueDecl &Named, bool IsCalled) {
    const auto *Function = dyn_cast<FunctionDecl>(&Named);
    addCallee(Function);
    if (Function && !IsCalled && isNewTo(Into.Addressed, Named))
      Into.Addressed.push_back(Unit.function(Function));
    if (!Into.NamesKeptHandle && outlastsFunction(&Named))
      Into.NamesKeptHandle = Unit.holdsHandles(Named.getType());
    if (!Into.NamesMpiTypes && Named.getType()->getAs<TypedefType>()) {
      Shape Type = Unit.shapeOf(Named.getType());
      Into.NamesMpiTypes = Type.IsFileSized || Type.Handle != HandleKind::None ||
                           (Type.Bytes == 8 && hasTypedef(Named.getType(), "MPI_Aint"));
    }
    if (const auto *Variable = dyn_cast<VarDecl>(&Named);
        Variable && Variable->hasGlobalStorage() && isNewTo(Into.Globals, *Variable))
      Into.Globals.push_back(Unit.variable(Variable));
  }

  void visitCall(const CallSyntax &Call) {
    if (const auto *Written = dyn_cast<CallExpr>(Call.Node))
      LastCallee = Written->getCallee()->IgnoreParenImpCasts();
    if (const CXXNewExpr *New = Unit.allocationBy(*Call.Node)) {
      Into.Own |= Allocates;
      addImplicitCallees(*New->getInitializer());
    }
    addCallee(Call.Callee);
    if (!Call.Callee)
      Into.Own |= Unseen;
    else if (!isOfLanguage(*Call.Callee) && !Unit.definitionOf(Call.Callee))
      Into.OutsideCalls.push_back({Unit.function(Call.Callee), Unit.node(Call.Node)});
  }

  void visitBinary(const BinaryOperator &Binary) {
    const Expr *Left = Binary.getLHS(), *Right = Binary.getRHS();
    if (Binary.isComparisonOp()) {
      addOperand(Into.Tested, Left);
    } else if (Binary.getOpcode() == BO_Shl ||
               (Binary.getOpcode() == BO_Mul && declarationOf(Left) == declarationOf(Right))) {
      addOperand(Into.Limited, Right);
    } else if (Binary.isAssignmentOp()) {
      const Expr *Stored = Right->IgnoreParenCasts();
      if (const auto *Sign = dyn_cast<UnaryOperator>(Stored))
        Stored = Sign->getSubExpr();
      const ValueDecl *Place = integerPlace(Left);
      if (Binary.isCompoundAssignmentOp() ||
          (!isa<IntegerLiteral>(Stored) && declarationOf(Stored) != Place))
        addAssigned(Place);
    }
  }

  void addImplicitCallees(const Stmt &Node) {
    if (const auto *Construct = dyn_cast<CXXConstructExpr>(&Node)) {
      addCallee(Construct->getConstructor());
      addDestructor(Construct->getType());
    } else if (const auto *Temporary = dyn_cast<CXXBindTemporaryExpr>(&Node)) {
      addDestructor(Temporary->getType());
    } else if (const auto *Delete = dyn_cast<CXXDeleteExpr>(&Node)) {
      if (!Delete->getDestroyedType().isNull())
        addCallee(destructorOf(Delete->getDestroyedType()));
    } else if (const auto *Lambda = dyn_cast<LambdaExpr>(&Node)) {
      if (const FunctionTemplateDecl *Generic = Lambda->getDependentCallOperator())
        for (const FunctionDecl *Instance : Generic->specializations())
          addCallee(Instance);
      else
        addCallee(Lambda->getCallOperator());
    } else if (const auto *Declarations = dyn_cast<DeclStmt>(&Node)) {
      for (const Decl *Declared : Declarations->decls()) {
        if (const auto *Cleanup = Declared->getAttr<CleanupAttr>())
          addCallee(Cleanup->getFunctionDecl());
        if (const auto *Local = dyn_cast<VarDecl>(Declared);
            Local && Local->hasLocalStorage() && !Local->isInvalidDecl())
          addDestructor(Local->getType());
      }
    }
  }

  void addCallee(const FunctionDecl *Callee) {
    if (Callee && !Callee->isTrivial() && isNewTo(Into.Callees, *Callee))
      Into.Callees.push_back(Unit.function(Callee));
  }

  void addDestructor(QualType Type) {
    addCallee(destructorOf(Type));
    if (QualType Owned = objectOwnedBy(Type); !Owned.isNull())
      addCallee(destructorOf(Owned));
  }

  void addAssigned(const ValueDecl *Place) {
    if (Place && isNewTo(Into.AssignedPlaces, *Place))
      Into.AssignedPlaces.push_back(Unit.variable(Place));
  }

  /// Takes only what could hold a rank or a size.
  void addOperand(std::vector<ir::Outline::Operand> &List, const Expr *Operand) {
    Operand = Operand->IgnoreParenCasts();
    if (const auto *Call = dyn_cast<CallExpr>(Operand)) {
      if (const FunctionDecl *Callee = Call->getDirectCallee(); Callee && isNewTo(List, *Callee))
        List.push_back({.Accessor = Unit.function(Callee)});
    } else if (const ValueDecl *Place = integerPlace(Operand);
               Place && Unit.shapeOf(Place->getType()).Bytes == 4 && isNewTo(List, *Place)) {
      List.push_back({.Place = Unit.variable(Place)});
    }
  }

  template <typename Item> bool isNewTo(const std::vector<Item> &List, const Decl &Mentioned) {
    return Listed.insert({&List, Mentioned.getCanonicalDecl()}).second;
  }

  ClangUnit &Unit;
  ir::Outline &Into;
  const Stmt *LastCallee = nullptr; ///< It is the next name to be visited.
  llvm::SmallDenseSet<std::pair<const void *, const Decl *>, 32> Listed;
};

} // namespace

void ClangUnit::describe(const void *Origin, ir::Outline &Into) {
  Outliner(*this, Into).outline(*static_cast<const FunctionDecl *>(Origin));
}

} // namespace mpilint
