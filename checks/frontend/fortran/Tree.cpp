#include "checks/frontend/fortran/Tree.h"
#include "llvm/Support/MathExtras.h"

namespace mpilint::fortran {

std::optional<int64_t> elementsOf(const Entity &Named) {
  constexpr int64_t Most = int64_t{1} << 40;
  int64_t Count = 1;
  for (const Entity::Bounds &Each : Named.Dimensions)
    if (const std::optional<int64_t> Extent = extentOf(Each);
        !Extent || llvm::MulOverflow(Count, *Extent, Count) || Count > Most)
      return std::nullopt;
  return Count;
}

void forEachPart(const Expr *Whole, llvm::function_ref<void(const Expr &)> Visit) {
  if (!Whole)
    return;
  Visit(*Whole);
  for (const Expr *Each : Whole->Operands)
    forEachPart(Each, Visit);
}

void forEachStatement(const std::vector<Stmt> &Block,
                      llvm::function_ref<void(const Stmt &)> Visit) {
  for (const Stmt &Each : Block) {
    Visit(Each);
    forEachStatement(Each.Body, Visit);
    forEachStatement(Each.Else, Visit);
  }
}

void forEachExpression(const Routine &Within, llvm::function_ref<void(const Expr &)> Visit) {
  forEachStatement(Within.Body, [&](const Stmt &Each) {
    for (const Expr *Whole : llvm::concat<const Expr *const>(Each.Sets, Each.Uses))
      forEachPart(Whole, Visit);
  });
}

} // namespace mpilint::fortran
