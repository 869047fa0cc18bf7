#include "checks/frontend/clang/Threads.h"
#include "checks/frontend/clang/Ast.h"
#include "clang/AST/StmtOpenMP.h"
#include "clang/ASTMatchers/ASTMatchFinder.h"

using namespace clang;
using namespace clang::ast_matchers;

namespace mpilint {

static StatementMatcher threadStart() {
  const auto ThreadType = qualType(hasCanonicalType(
      hasDeclaration(cxxRecordDecl(hasAnyName("thread", "jthread"), isInStdNamespace()))));
  const auto ConstructsThread = cxxConstructExpr(hasType(ThreadType));
  const auto EmplacesThread = cxxMemberCallExpr(callee(cxxMethodDecl(
      hasName("emplace_back"),
      ofClass(classTemplateSpecializationDecl(hasTemplateArgument(0, refersToType(ThreadType)))))));
  const auto CreatesThreadInC = callExpr(
      callee(functionDecl(hasAnyName("pthread_create", "thrd_create"), unless(cxxMethodDecl()))));
  const auto Deferred = declRefExpr(to(namedDecl(hasName("deferred"))));
  const auto LaunchesAsync =
      callExpr(callee(functionDecl(hasName("async"), isInStdNamespace())),
               unless(hasArgument(0, expr(anyOf(Deferred, hasDescendant(Deferred))))));
  return stmt(anyOf(ConstructsThread, EmplacesThread, CreatesThreadInC, LaunchesAsync));
}

/// Every node of every body comes here, and few are worth a matcher's time.
static bool mayStartThread(const Stmt &Node) {
  const NamedDecl *Named = nullptr;
  if (const auto *Construct = dyn_cast<CXXConstructExpr>(&Node))
    Named = Construct->getConstructor()->getParent();
  else if (const auto *Call = dyn_cast<CallExpr>(&Node))
    Named = Call->getDirectCallee();
  return Named && Named->getIdentifier() &&
         llvm::is_contained<StringRef>(
             {"thread", "jthread", "emplace_back", "pthread_create", "thrd_create", "async"},
             Named->getName());
}

const FunctionDecl *threadStartedBy(ClangUnit &Unit, const Stmt &Node) {
  if (!mayStartThread(Node))
    return nullptr;
  static const StatementMatcher ThreadStart = threadStart();
  if (match(ThreadStart, Node, Unit.Context).empty())
    return nullptr;
  const FunctionDecl *Found = nullptr;
  for (const Stmt *Arg : llvm::drop_begin(Node.children(), isa<CallExpr>(Node) ? 1 : 0))
    forEachStatement(Arg, [&](const Stmt &Part) {
      const auto *Operand = dyn_cast<Expr>(&Part);
      if (Found || !Operand || Operand->getType().isNull())
        return;
      if (const CXXRecordDecl *Class = Operand->getType()->getAsCXXRecordDecl())
        Found = Unit.definitionOf(Class->getLambdaCallOperator());
      else if (isa<DeclRefExpr>(Operand))
        Found = Unit.definitionOf(dyn_cast<FunctionDecl>(declarationOf(Operand)));
    });
  return Found;
}

bool isThreadQuery(const NamedDecl &Named) {
  const IdentifierInfo *Name = Named.getIdentifier();
  return Name && (Name->isStr("omp_get_thread_num") || Name->isStr("MPI_Is_thread_main"));
}

bool mentionsThreadQuery(const Stmt *Root) {
  bool Found = false;
  forEachStatement(Root, [&](const Stmt &Node) {
    const auto *Reference = dyn_cast<DeclRefExpr>(&Node);
    Found |= Reference && isThreadQuery(*Reference->getDecl());
  });
  return Found;
}

static Region::Kind kindOf(const OMPExecutableDirective &Directive) {
  if (isa<OMPMasterDirective, OMPMaskedDirective, OMPParallelMasterDirective,
          OMPParallelMaskedDirective>(Directive))
    return Region::Master;
  if (isa<OMPSingleDirective>(Directive))
    return Region::Single;
  if (isa<OMPCriticalDirective, OMPOrderedDirective>(Directive))
    return Region::Critical;
  if (isa<OMPSectionsDirective, OMPParallelSectionsDirective>(Directive))
    return Region::Sections;
  if (isa<OMPSectionDirective>(Directive))
    return Region::Section;
  return isa<OMPTaskDirective>(Directive) ? Region::Task : Region::Directive;
}

static bool asksForOneThread(const ASTContext &Context, const OMPExecutableDirective &Directive) {
  const auto *Clause = Directive.getSingleClause<OMPNumThreadsClause>();
  Expr::EvalResult Count;
  return Clause && !Clause->getNumThreads()->isValueDependent() &&
         Clause->getNumThreads()->EvaluateAsInt(Count, Context) && Count.Val.getInt() == 1;
}

template <typename Clause>
static void addCopies(ClangUnit &Unit, const OMPExecutableDirective &Directive,
                      std::vector<VariableRef> &Into) {
  for (const Clause *Each : Directive.getClausesOfKind<Clause>())
    for (const Expr *Name : Each->varlist())
      if (const VariableRef Copied = Unit.variable(declarationOf(Name)))
        Into.push_back(Copied);
}

static bool waits(const OMPExecutableDirective &Directive) {
  const OpenMPDirectiveKind Kind = Directive.getDirectiveKind();
  return isa<OMPBarrierDirective, OMPTaskwaitDirective, OMPTaskgroupDirective>(Directive) ||
         isOpenMPTaskLoopDirective(Kind) || isOpenMPParallelDirective(Kind) ||
         (isOpenMPWorksharingDirective(Kind) && !isa<OMPSectionDirective>(Directive) &&
          !Directive.hasClausesOfKind<OMPNowaitClause>());
}

Region regionOf(ClangUnit &Unit, const OMPExecutableDirective &Directive) {
  const bool IsParallel = isOpenMPParallelDirective(Directive.getDirectiveKind());
  const bool IsConditional = Directive.hasClausesOfKind<OMPIfClause>();
  Region Made{.Is = kindOf(Directive),
              .IsParallel = IsParallel,
              .MayHaveOneThread =
                  IsParallel && (IsConditional || asksForOneThread(Unit.Context, Directive)),
              .Waits = waits(Directive),
              .Signals =
                  isa<OMPFlushDirective>(Directive) || Directive.hasClausesOfKind<OMPReadClause>(),
              .HasDependences =
                  !IsParallel && (IsConditional || Directive.hasClausesOfKind<OMPDependClause>() ||
                                  Directive.hasClausesOfKind<OMPFinalClause>())};
  addCopies<OMPPrivateClause>(Unit, Directive, Made.Copies);
  // A class has a constructor.
  llvm::copy_if(Made.Copies, std::back_inserter(Made.UnsetCopies),
                [](VariableRef Each) { return ir::innermostElement(Each->Of)->isScalar(); });
  addCopies<OMPFirstprivateClause>(Unit, Directive, Made.Copies);
  addCopies<OMPLastprivateClause>(Unit, Directive, Made.Copies);
  addCopies<OMPReductionClause>(Unit, Directive, Made.Copies);
  addCopies<OMPLinearClause>(Unit, Directive, Made.Copies);
  // The counter of a shared loop is private without a clause.
  if (const auto *Loop = dyn_cast<OMPLoopDirective>(&Directive))
    for (const Expr *Counter : Loop->counters())
      if (const VariableRef Own = Unit.variable(declarationOf(Counter))) {
        Made.Copies.push_back(Own);
        std::erase(Made.UnsetCopies, Own);
      }
  return Made;
}

} // namespace mpilint
