#include "checks/frontend/clang/Advisor.h"
#include "checks/frontend/clang/Ast.h"
#include "checks/frontend/clang/fixes/Patterns.h"
#include "checks/frontend/clang/rules/SyntaxRules.h"
#include "checks/link/Program.h"

using namespace clang;

namespace mpilint {

static bool mentionsMpi(Program &Unit, FunctionRef Definition) {
  const ir::Outline &Body = Unit.outlineOf(Definition);
  return Body.NamesMpiTypes || !Unit.mpiCallsOf(Definition).empty() ||
         llvm::any_of(Body.Callees, ir::procedureOf);
}

void ClangAdvisor::checkSyntax(Program &Unit, const Settings &Options, Findings &Found) {
  std::vector<const FunctionDecl *> Users;
  for (FunctionRef Each : Parsed.Form.Functions)
    if (mentionsMpi(Unit, Each))
      Users.push_back(declarationOf(Each));
  if (Options.isEnabled(Check::Deprecated))
    checkDeprecated(Parsed, Users, Found);

  if (Options.isEnabled(Check::OffsetOverflow))
    checkPrintedOffsets(Parsed, Users, Found);
  for (const ir::Module::GenericCall &Each : Parsed.Form.GenericCalls)
    if (Each.In->isDefined() && (Users.empty() || Users.back() != declarationOf(Each.In)))
      Users.push_back(declarationOf(Each.In));
  if (Options.isEnabled(Check::InvalidArgument))
    checkHandleSizes(Parsed, Users, Found);
}

bool ClangAdvisor::hasProcedure(StringRef Name) { return Parsed.Mpi.function(Name); }

bool ClangAdvisor::mayBeSwitched(Span Written) {
  return Text.hasDirective(
      Parsed.Context.getSourceManager().getExpansionRange(sourceRangeOf(Written)));
}

bool ClangAdvisor::isScaled(NodeRef Count) {
  if (isImported(Count))
    return false;
  using namespace patterns;
  static const auto Scaled = containing(expr(anyOf(anySize(), scaledByLiteral())));
  return Text.matches(Scaled, expressionOf(Count));
}

VariableRef ClangAdvisor::initializedBy(FunctionRef In, NodeRef Value) {
  if (isImported(In, Value))
    return {};
  if (!In)
    return nullptr;
  const VarDecl *Found = nullptr;
  forEachStatement(*declarationOf(In), [&](const Stmt &Node) {
    const auto *Declaration = dyn_cast<DeclStmt>(&Node);
    const auto *Variable = Declaration && Declaration->isSingleDecl()
                               ? dyn_cast<VarDecl>(Declaration->getSingleDecl())
                               : nullptr;
    if (Variable && Variable->getInit() == expressionOf(Value))
      Found = Variable;
  });
  return Parsed.variable(Found);
}

Fix ClangAdvisor::useVariable(NodeRef Written, VariableRef Instead) {
  return isImported(Written, Instead) ? Fix() : Text.replace(statementOf(Written), Instead->Name);
}

Fix ClangAdvisor::useConstant(NodeRef Written, Constant Name) {
  if (isImported(Written))
    return {};
  return Written ? Text.replace(statementOf(Written), infoOf(Name).Name) : Fix();
}

} // namespace mpilint
