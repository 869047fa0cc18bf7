#include "checks/rules/FixVetting.h"
#include "checks/rules/Source.h"

using namespace clang;

namespace mpilint {

/// Whether a macro uses some token of \p Range more than once, so that one edit would make two.
static bool isExpandedTwice(const SourceManager &Sources, const FunctionDecl &Function,
                            CharSourceRange Range) {
  llvm::DenseMap<std::pair<SourceLocation, SourceLocation>, SourceLocation> Uses;
  bool Twice = false;
  forEachStatement(Function, [&](const Stmt &Node) {
    SourceLocation At =
        isa<Expr>(Node) && Node.children().empty() ? Node.getBeginLoc() : SourceLocation();
    if (!At.isMacroID())
      return;
    SourceLocation Written = Sources.getFileLoc(At);
    if (!(Written < Range.getBegin()) && Written < Range.getEnd())
      Twice |= Uses.try_emplace({Written, Sources.getSpellingLoc(At)}, At).first->second != At;
  });
  return Twice;
}

static bool reachesFurther(Program &Unit, const Definitions &Defined, const Report &Found,
                           CharSourceRange Range) {
  const SourceManager &Sources = Unit.Context.getSourceManager();
  if (Source(Unit.Context).hasDirective(Range))
    return true;
  return llvm::any_of(
      llvm::concat<const FunctionDecl *const>(Defined.Functions, Defined.Initializers),
      [&](const FunctionDecl *Function) {
        CharSourceRange Whole =
            Sources.getExpansionRange({Function->getLocation(), Function->getBody()->getEndLoc()});
        if (Range.getBegin() < Whole.getBegin() || Whole.getEnd() < Range.getBegin())
          return false;
        return (Function->isTemplateInstantiation() && !Found.SuitsAllInstances) ||
               isExpandedTwice(Sources, *Function, Range);
      });
}

void vetFixes(Program &Unit, const Definitions &Defined, llvm::MutableArrayRef<Report> Standing) {
  bool HasOtherFaults = llvm::any_of(
      Standing, [](const Report &Each) { return !Each.IsPedantic && !Each.FixIsGuard; });
  for (Report &Found : Standing) {
    auto Vet = [&](Fix &Edits) {
      if ((Found.FixIsGuard && HasOtherFaults) || llvm::any_of(Edits, [&](const FixItHint &Each) {
            return reachesFurther(Unit, Defined, Found, Each.RemoveRange);
          }))
        Edits.clear();
    };
    Vet(Found.Edits);
    for (Note &Each : Found.Notes)
      Vet(Each.Edits);
  }
}

} // namespace mpilint
