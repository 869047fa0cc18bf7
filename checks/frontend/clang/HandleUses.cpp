//===- HandleUses.cpp - Where do the handles in a member or global go? ----===//
// Variables that are assigned to each other share their uses:
//   MPI_Request *r = halo->requests;  MPI_Waitall(n, r, ...);   // a use of 'requests'
// Any mention that is not understood may take the handles anywhere.
//===----------------------------------------------------------------------===//
#include "checks/frontend/clang/Ast.h"
#include "checks/frontend/clang/Effects.h"
#include "llvm/ADT/EquivalenceClasses.h"

using namespace clang;

namespace mpilint {

bool ClangUnit::holdsHandles(QualType Type) {
  // A handle may itself be a pointer, so each layer is looked at.
  while (!Type.isNull() && !Type->isDependentType() && shapeOf(Type).Handle == HandleKind::None) {
    if (const ArrayType *Array = Type->getAsArrayTypeUnsafe())
      Type = Array->getElementType();
    else if (Type->isRecordType())
      Type = standardClassName(Type).empty() ? QualType()
                                             : firstTypeArgument(Type->getAsCXXRecordDecl());
    else
      Type = Type->getPointeeType();
  }
  return !Type.isNull() && !Type->isDependentType();
}

namespace {

/// What an expression selects a part of, or gives the address of; else null.
const Expr *wholeOf(const Expr &Part) {
  if (const auto *Element = dyn_cast<ArraySubscriptExpr>(&Part))
    return Element->getBase();
  if (const auto *Unary = dyn_cast<UnaryOperator>(&Part))
    return Unary->getSubExpr();
  if (const auto *Sum = dyn_cast<BinaryOperator>(&Part); Sum && Sum->isAdditiveOp())
    return Sum->getLHS();
  if (const auto *Temporary = dyn_cast<MaterializeTemporaryExpr>(&Part))
    return Temporary->getSubExpr();
  return containerAccessedBy(Part);
}

class HandleUseFinder {
public:
  explicit HandleUseFinder(ClangUnit &Unit) : Unit(Unit) {}

  void run(const FunctionDecl &Definition, ir::Effects &Into) {
    if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(&Definition))
      for (const CXXCtorInitializer *Init : Constructor->inits())
        if (Init->getMember() && Unit.holdsHandles(Init->getMember()->getType()))
          assign(Init->getMember(), Init->getInit());
    forEachStatement(Definition, [&](const Stmt &Node) { visit(Node); });
    for (const ValueDecl *Place : Places) {
      for (const ValueDecl *Alias : Aliases.members(Place))
        if (Alias != Place && leadsElsewhere(*Alias))
          Into.HandleUses.push_back({Unit.variable(Place)});
      for (auto [Named, Use] : Uses)
        if (Aliases.isEquivalent(Named, Place))
          Into.HandleUses.emplace_back(Use).Place = Unit.variable(Place);
    }
  }

private:
  bool leadsElsewhere(const ValueDecl &Alias) {
    return outlastsFunction(&Alias) ||
           (isa<ParmVarDecl>(Alias) &&
            (Alias.getType()->isReferenceType() || !isHandle(Alias.getType())));
  }
  bool isHandle(QualType Type) { return Unit.shapeOf(Type).Handle != HandleKind::None; }

  /// The variable with handles that an expression leads into, whose mention is then accounted for.
  const ValueDecl *take(const Expr *Whole) {
    for (; Whole; Whole = wholeOf(*Whole)) {
      Whole = Whole->IgnoreParenCasts();
      if (const ValueDecl *Named = declarationOf(Whole);
          isa_and_nonnull<VarDecl, FieldDecl>(Named) && Unit.holdsHandles(Named->getType())) {
        Taken.insert(Whole);
        note(Named);
        return Named;
      }
    }
    return nullptr;
  }

  void note(const ValueDecl *Named) {
    Aliases.insert(Named);
    if (outlastsFunction(Named))
      Places.insert(Named);
  }

  void assign(const ValueDecl *Target, const Expr *Source, bool IsHandle = false) {
    note(Target);
    if (const ValueDecl *From = take(Source)) {
      Aliases.unionSets(Target, From);
      return;
    }
    // Memory that is not fresh may have other names.
    const Expr *Made = Source->IgnoreImplicit()->IgnoreParenCasts();
    const bool IsFresh =
        isa<CXXNewExpr, CXXConstructExpr, InitListExpr, ImplicitValueInitExpr, CXXDefaultInitExpr,
            IntegerLiteral, CXXNullPtrLiteralExpr, GNUNullExpr>(Made) ||
        (isa<CallExpr>(Made) && Made->getType()->isVoidPointerType());
    if (!IsFresh && !IsHandle && !isHandle(Target->getType()))
      Uses.push_back({Target, {}});
  }

  void visitCall(const CallExpr &Call) {
    if (containerAccessedBy(Call))
      return;
    if (const auto *OfMethod = dyn_cast<CXXMemberCallExpr>(&Call);
        OfMethod && OfMethod->getMethodDecl() && OfMethod->getMethodDecl()->getIdentifier()) {
      const StringRef Name = OfMethod->getMethodDecl()->getName();
      const bool Appends = llvm::is_contained({"push_back", "emplace_back"}, Name);
      if (Appends ||
          llvm::is_contained({"size", "empty", "resize", "reserve", "clear", "assign"}, Name))
        if (const ValueDecl *Container = take(OfMethod->getImplicitObjectArgument())) {
          if (Appends && Call.getNumArgs() == 1)
            assign(Container, Call.getArg(0), /*IsHandle=*/true);
          return;
        }
    }
    if (!isa<CXXOperatorCallExpr>(Call))
      for (unsigned Position = 0; Position < Call.getNumArgs(); ++Position)
        if (const ValueDecl *Given = take(Call.getArg(Position)))
          Uses.push_back({Given,
                          {.Callee = Unit.function(Call.getDirectCallee()),
                           .Position = Position,
                           .Call = Unit.node(&Call)}});
  }

  void visit(const Stmt &Node) {
    if (const auto *Call = dyn_cast<CallExpr>(&Node)) {
      visitCall(*Call);
    } else if (const auto *Binary = dyn_cast<BinaryOperator>(&Node)) {
      if (Binary->isComparisonOp() || Binary->isLogicalOp()) {
        take(Binary->getLHS());
        take(Binary->getRHS());
      } else if (const ValueDecl *Target =
                     Binary->getOpcode() == BO_Assign ? take(Binary->getLHS()) : nullptr) {
        assign(Target, Binary->getRHS(), isHandle(Binary->getLHS()->getType()));
      }
    } else if (const auto *Declarations = dyn_cast<DeclStmt>(&Node)) {
      for (const Decl *Each : Declarations->decls())
        if (const auto *Local = dyn_cast<VarDecl>(Each);
            Local && Local->getInit() && Unit.holdsHandles(Local->getType()))
          assign(Local, Local->getInit());
    } else if (const auto *If = dyn_cast<IfStmt>(&Node)) {
      take(If->getCond());
    } else if (const auto *Delete = dyn_cast<CXXDeleteExpr>(&Node)) {
      take(Delete->getArgument());
    } else if (isa<DeclRefExpr, MemberExpr>(Node) && !Taken.contains(&Node)) {
      if (const ValueDecl *Named = take(cast<Expr>(&Node)))
        Uses.push_back({Named, {}});
    }
  }

  ClangUnit &Unit;
  llvm::EquivalenceClasses<const ValueDecl *> Aliases;
  llvm::SetVector<const ValueDecl *> Places;
  llvm::DenseSet<const Stmt *> Taken;
  std::vector<std::pair<const ValueDecl *, ir::Effects::HandleUse>> Uses;
};

} // namespace

void findHandleUses(ClangUnit &Unit, const FunctionDecl &Definition, ir::Effects &Into) {
  HandleUseFinder(Unit).run(Definition, Into);
}

} // namespace mpilint
