//===- BodyIndex.cpp - Where does a function mention a name? --------------===//

#include "checks/frontend/clang/fixes/BodyIndex.h"
#include "checks/frontend/clang/Ast.h"
#include "checks/frontend/clang/fixes/Source.h"

using namespace clang;

namespace mpilint {

BodyIndex::BodyIndex(const FunctionDecl &Function, const Source &Text)
    : Parents(Function.getBody()) {
  const SourceManager &Sources = Function.getASTContext().getSourceManager();
  llvm::DenseSet<SourceLocation> Mentions;
  forEachStatement(Function, [&](const Stmt &Node) {
    if (const auto *Declaration = dyn_cast<DeclStmt>(&Node);
        Declaration && Declaration->isSingleDecl())
      Variables[Declaration->getSingleDecl()].IsDeclaredAlone = true;
    if (const auto *Assignment = dyn_cast<BinaryOperator>(&Node);
        Assignment && Assignment->isAssignmentOp())
      Variables[declarationOf(Assignment->getLHS())].AssignedValues.push_back(Assignment->getRHS());
    if (const ValueDecl *Named = namedBy(Node)) {
      Variables[Named].Uses.push_back(cast<Expr>(&Node));
      Mentions.insert(Sources.getSpellingLoc(cast<Expr>(Node).getExprLoc()));
    }
  });
  Text.forEachToken(Sources.getExpansionRange(Function.getBody()->getSourceRange()),
                    [&](const Token &Each) {
                      if (Each.is(tok::raw_identifier) && !Mentions.contains(Each.getLocation()))
                        LastHiddenMention[Each.getRawIdentifier()] = Each.getLocation();
                    });
}

bool BodyIndex::hasHiddenMention(const VarDecl &Local) const {
  // Its own declaration is one, unless there is a later one or a macro holds it.
  return LastHiddenMention.lookup(Local.getName()) != Local.getLocation();
}

const BodyIndex &Source::indexOf(const FunctionDecl &Function) const {
  std::shared_ptr<const BodyIndex> &Known = Indices[&Function];
  if (!Known)
    Known = std::make_shared<BodyIndex>(Function, *this);
  return *Known;
}

} // namespace mpilint
