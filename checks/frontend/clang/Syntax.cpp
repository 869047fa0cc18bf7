//===- Syntax.cpp - Describing how a node is written ----------------------===//
#include "checks/frontend/clang/Ast.h"
#include "checks/frontend/clang/Unit.h"
#include "checks/frontend/clang/fixes/Patterns.h"
#include "checks/frontend/clang/fixes/Source.h"

using namespace clang;

namespace mpilint {

static bool complains(const Stmt &Part) {
  const auto *Reference = dyn_cast<DeclRefExpr>(&Part);
  const IdentifierInfo *Name = Reference ? Reference->getDecl()->getIdentifier() : nullptr;
  return Name && llvm::is_contained({"stderr", "cerr", "perror"}, Name->getName());
}

static bool hasMacroType(MpiHeader &Mpi, const Stmt &Part) {
  const auto *Named = dyn_cast_or_null<DeclaratorDecl>(namedBy(Part));
  return Named && Named->getTypeSpecStartLoc().isMacroID() && !Mpi.isForeign(Named->getLocation());
}

static bool isAddressable(const Expr &Whole) {
  const auto *Variable = dyn_cast_or_null<VarDecl>(declarationOf(&Whole));
  return Whole.isLValue() && !Whole.refersToBitField() &&
         !(Variable && Variable->getStorageClass() == SC_Register);
}

static ir::Syntax::Form formOf(const Source &Text, const Expr *Number) {
  static const auto Size = patterns::wholeSize(), TimesSize = patterns::timesSize(),
                    Product = patterns::product();
  if (Text.matches(Size, Number))
    return ir::Syntax::Size;
  if (Text.matches(TimesSize, Number))
    return ir::Syntax::TimesSize;
  return Text.matches(Product, Number) ? ir::Syntax::Product : ir::Syntax::Other;
}

void ClangUnit::describe(const void *Origin, ir::Syntax &Into) {
  const auto *Statement = static_cast<const Stmt *>(Origin);
  const auto *Whole = dyn_cast<Expr>(Statement);
  forEachStatement(Statement, [&](const Stmt &Part) {
    Into.Complains |= complains(Part);
    Into.MentionsMacroType |= Whole && hasMacroType(Mpi, Part);
  });
  if (!Whole)
    return;
  Source Text(Context);
  std::string Written = Text.text(Whole);
  Into.Quoted = Text.quote(Whole);
  Into.Spells = findConstant(Written);
  Into.IsOne = Written == "1";
  Into.IsAddressable = isAddressable(*Whole);
  Into.IsInMacro = Whole->getExprLoc().isMacroID();
  if (const ValueDecl *Named = declarationOf(Whole))
    Into.Declared = locationOf(Named->getLocation());
  if (Whole->getType().isNull() || !Whole->getType()->isArithmeticType())
    return;
  static const auto SomeSize = patterns::containing(patterns::anySize());
  Into.Computes = formOf(Text, Whole);
  Into.MentionsSize = Text.matches(SomeSize, Whole);
  Into.IsConstant = isEvaluatable(Context, Whole);
  Into.IsNullPointer = Whole->isNullPointerConstant(Context, Expr::NPC_ValueDependentIsNull);
}

} // namespace mpilint
