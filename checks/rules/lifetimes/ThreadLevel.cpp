//===- ThreadLevel.cpp - Calls from threads, against the level asked for --===//
// The level comes from the evaluator, and who runs a call from the syntax of
// OpenMP regions and of the places where threads are started. Any condition on
// the thread's number, and any lock, is trusted to do its job.
//===----------------------------------------------------------------------===//
#include "checks/ir/Budgets.h"
#include "checks/frontend/clang/Threads.h"
#include "checks/rules/support/Rule.h"
#include "clang/AST/StmtOpenMP.h"

using namespace clang;

namespace mpilint {
namespace {

/// In the order of MPI_THREAD_SINGLE and the rest.
enum Level : uint8_t { Single, Funneled, Serialized, Multiple };

StringRef levelName(Level Of) {
  return infoOf(static_cast<Constant>(static_cast<int>(Mpi_THREAD_SINGLE) + Of)).Name;
}

class ThreadLevelRule : public Rule {
public:
  using Rule::Rule;

  void mpiCall(Evaluator &Flow, const State &Now, const MpiCall &Call) override {
    HasSession |= Call.Proc->is(Action::SessionInit);
    if (!Call.Proc->is(Action::Init) || Flow.Replaying)
      return;
    Constant Named =
        Call.Proc->find(Role::Level) == Absent ? Mpi_THREAD_SINGLE : Call[Role::Level].Name;
    Level Here =
        infoOf(Named).Plays == Role::Level
            ? static_cast<Level>(static_cast<int>(Named) - static_cast<int>(Mpi_THREAD_SINGLE))
            : Multiple;
    Asked = Init ? std::max(Asked, Here) : Here;
    Init = &Call;
  }

  void entryDone(Evaluator &Flow) override {
    // A session has a level of its own, which it is asked for in a string.
    if (!std::exchange(HasSession, false) && Init && Asked != Multiple) {
      Provided = declarationOf(addressedBy(Init->node(Init->Proc->find(Role::Int))));
      for (const FunctionDecl *Each : Unit.reachableFrom(&Flow.Entry))
        if (Unit.traitsOf(Each) & UsesMpi) {
          findRegions(Each->getBody());
          findThreads(*Each);
        }
      if (Needed > Asked)
        report();
    }
    Init = nullptr;
    Needed = Single;
    Visited.clear();
  }

private:
  static bool mentions(const Stmt *Root, llvm::function_ref<bool(const ValueDecl &)> Wanted) {
    bool Found = false;
    forEachStatement(Root, [&](const Stmt &Node) {
      const auto *Construct = dyn_cast<CXXConstructExpr>(&Node);
      const ValueDecl *Named = Construct ? Construct->getConstructor()
                               : isa<DeclRefExpr, MemberExpr>(Node)
                                   ? declarationOf(cast<Expr>(&Node))
                                   : nullptr;
      Found |= Named && Wanted(*Named);
    });
    return Found;
  }

  static bool isThreadQuery(const ValueDecl &Named) {
    return llvm::is_contained({"omp_get_thread_num", "MPI_Is_thread_main"},
                              Named.getNameAsString());
  }

  /// Code that we cannot see may do so too.
  bool takesLock(const Stmt *Root) {
    return mentions(Root, [&](const ValueDecl &Named) {
      const auto *Function = dyn_cast<FunctionDecl>(&Named);
      if (!Function || !(Unit.traitsOf(Function) & (Locks | Unseen)))
        return false;
      if (Unit.definitionOf(Function) || Unit.isLibrary(Function))
        return (Unit.traitsOf(Function) & Locks) != 0;
      return (Unit.projectTraitsOf(Function) & (Locks | Unseen)) != 0;
    });
  }

  /// Whether a condition may single out one thread, or depends on the level that was granted.
  bool selectsThreads(const Expr *Condition, const Stmt *Region) const {

    return mentions(Condition, [&](const ValueDecl &Named) {
      return isThreadQuery(Named) || &Named == Provided ||
             (isa<ParmVarDecl>(Named) && RegionAsksNumber) ||
             (isa<VarDecl>(Named) && mentions(cast<VarDecl>(Named).getInit(), isThreadQuery)) ||
             (isa<VarDecl>(Named) && mentions(Region, isThreadQuery) && isSetIn(Named, Region));
    });
  }

  static bool isSetIn(const ValueDecl &Variable, const Stmt *Region) {
    bool Found = false;
    forEachStatement(Region, [&](const Stmt &Node) {
      const auto *Declaration = dyn_cast<DeclStmt>(&Node);
      const auto *Assignment = dyn_cast<BinaryOperator>(&Node);
      Found |=
          (Declaration && llvm::is_contained(Declaration->decls(), &Variable)) ||
          (Assignment && Assignment->isAssignmentOp() &&
           declarationOf(Assignment->getLHS()) == &Variable) ||
          (isa<UnaryOperator>(Node) && declarationOf(addressedBy(cast<Expr>(&Node))) == &Variable);
    });
    return Found;
  }

  void findRegions(const Stmt *Body) {
    llvm::DenseSet<const Stmt *> Guarded;
    forEachStatement(Body, [&](const Stmt &Node) {
      if (const auto *If = dyn_cast<IfStmt>(&Node);
          If && Provided &&
          mentions(If->getCond(), [&](const ValueDecl &Named) { return &Named == Provided; }))
        forEachStatement(If, [&](const Stmt &Inner) { Guarded.insert(&Inner); });
      const auto *Region = dyn_cast<OMPExecutableDirective>(&Node);
      if (Region && isOpenMPParallelDirective(Region->getDirectiveKind()) &&
          !Guarded.contains(Region) && !Region->hasClausesOfKind<OMPIfClause>() &&
          !hasOneThread(*Region)) {
        RegionAsksNumber = mentions(Region, isThreadQuery);
        walk(Region, Region, takesLock(Region) ? Serialized : Multiple, 0);
      }
    });
  }

  bool hasOneThread(const OMPExecutableDirective &Region) const {
    const auto *Clause = Region.getSingleClause<OMPNumThreadsClause>();
    Expr::EvalResult Count;
    return Clause && !Clause->getNumThreads()->isValueDependent() &&
           Clause->getNumThreads()->EvaluateAsInt(Count, Unit.Context) && Count.Val.getInt() == 1;
  }

  /// Notes the level that the calls in \p Node need, when it is run as \p Runs says.
  void walk(const Stmt *Node, const Stmt *Start, Level Runs, unsigned Depth) {
    if (!Node || Depth > budget::Nesting)
      return;
    if (const auto *Region = dyn_cast<OMPExecutableDirective>(Node)) {
      if (isa<OMPMasterDirective, OMPMaskedDirective, OMPParallelMasterDirective,
              OMPParallelMaskedDirective>(Region))
        Runs = Funneled;
      else if (isa<OMPSingleDirective, OMPCriticalDirective, OMPOrderedDirective>(Region))
        Runs = std::min(Runs, Serialized);
      else if (isa<OMPSectionsDirective, OMPParallelSectionsDirective>(Region))
        Runs = std::min(Runs, sectionsWithMpi(*Region) > 1 ? Multiple : Serialized);
      else if (isa<OMPTaskDirective>(Region))
        Runs = std::max(Runs, Serialized);
      return walk(Region->hasAssociatedStmt() ? Region->getRawStmt() : nullptr, Start, Runs,
                  Depth + 1);
    }
    if (const auto *If = dyn_cast<IfStmt>(Node); If && selectsThreads(If->getCond(), Start))
      Runs = std::min(Runs, Funneled);
    if (const auto *Call = dyn_cast<CallExpr>(Node))
      called(Call->getDirectCallee(), Call->getBeginLoc(), Start, Runs, Depth);
    for (const Stmt *Child : Node->children()) {
      walk(Child, Start, Runs, Depth + 1);
      // The other threads have left by now.
      const auto *If = dyn_cast_or_null<IfStmt>(Child);
      bool Returns = false;
      forEachStatement(If && selectsThreads(If->getCond(), Node) ? If : nullptr,
                       [&](const Stmt &Inner) { Returns |= isa<ReturnStmt, ContinueStmt>(Inner); });
      Runs = Returns ? std::min(Runs, Funneled) : Runs;
    }
  }

  void called(const FunctionDecl *Callee, SourceLocation At, const Stmt *Start, Level Runs,
              unsigned Depth) {
    const Procedure *Proc = Unit.procedureBehind(Callee);
    if (Proc && !Proc->Anytime && !Proc->is(Action::QueryThread) &&
        Proc != findProcedure("MPI_Is_thread_main") && Runs > Needed) {
      Needed = Runs;
      Worst = {Proc, At, Start};
    }
    if (const FunctionDecl *Definition = Unit.definitionOf(Callee);
        Definition && (Unit.traitsOf(Definition) & UsesMpi) &&
        Visited.insert({Definition, Runs}).second)
      walk(Definition->getBody(), Start,
           takesLock(Definition->getBody()) ? std::min(Runs, Serialized) : Runs, Depth + 1);
  }

  bool communicates(const Stmt *Root) {
    return mentions(Root, [&](const ValueDecl &Named) {
      return isa<FunctionDecl>(Named) &&
             (Unit.traitsOf(cast<FunctionDecl>(&Named)) & (Messages | Collectives));
    });
  }

  int64_t sectionsWithMpi(const OMPExecutableDirective &Region) {
    return llvm::count_if(Region.getRawStmt()->children(),
                          [&](const Stmt *Each) { return communicates(Each); });
  }

  bool mayJoin(const FunctionDecl *Callee) {
    const FunctionDecl *Definition = Unit.definitionOf(Callee);
    if (!Definition)
      return Callee &&
             (Unit.kindOf(Callee) == LibraryKind::Joins || (Unit.traitsOf(Callee) & Unseen));
    return llvm::any_of(Unit.reachableFrom(Definition), [&](const FunctionDecl *Each) {
      return llvm::any_of(Unit.outlineOf(Each).Callees, [&](const FunctionDecl *Inner) {
        return Unit.kindOf(Inner) == LibraryKind::Joins;
      });
    });
  }

  /// A thread needs MPI_THREAD_MULTIPLE if its starter communicates, or starts another, before
  /// joining.
  void findThreads(const FunctionDecl &Definition) {
    std::vector<std::pair<const Stmt *, const FunctionDecl *>> Running;
    Level Most = takesLock(Definition.getBody()) ? Serialized : Multiple;
    forEachStatement(Definition, [&](const Stmt &Node) {
      const auto *Call = dyn_cast<CallExpr>(&Node);
      const FunctionDecl *Callee = Call ? Call->getDirectCallee() : nullptr;
      const FunctionDecl *Body = threadStartedBy(Unit, Node);
      bool Overlaps = Body ? Unit.traitsOf(Body) & UsesMpi
                           : Callee && (Unit.traitsOf(Callee) & (Messages | Collectives)) &&
                                 !(Unit.traitsOf(Callee) & Finalizes);
      for (auto [Start, Function] : Running)
        if (Overlaps && Function != Body)
          called(Function, {}, Start, Most, 0);
      if (Body && (Unit.traitsOf(Body) & UsesMpi) && !(Unit.traitsOf(Body) & Finalizes)) {
        called(Body, {}, &Node, Serialized, 0);
        Running.emplace_back(&Node, Body);
      } else if (mayJoin(Callee)) {
        Running.clear();
      }
    });
  }

  void report() {
    static constexpr const char *Callers[] = {"", "while other threads run",
                                              "from a thread other than the main one",
                                              "from several threads at once"};
    int Position = Init->Proc->find(Role::Level);
    const Expr *Written = Position == Absent ? nullptr : (*Init)[Position].Source;
    warn(Worst.At, say("'{0}' is called {1}, which needs {2}, but the program asks for {3}",
                       Worst.Proc->Name, Callers[Needed], levelName(Needed), levelName(Asked)))
        .because(levelName(Needed), levelName(Asked))
        .note(Worst.Start->getBeginLoc(), "the threads start here")
        .note(Init->loc(),
              say("ask MPI_Init_thread for {0}, and check what it provides", levelName(Needed)),
              Written ? Text.replace(Written, levelName(Needed)) : Fix());
  }

  const MpiCall *Init = nullptr;
  const ValueDecl *Provided = nullptr;
  bool HasSession = false;
  bool RegionAsksNumber = false; ///< So a helper's parameter may be the thread's number.
  Level Asked = Single, Needed = Single;
  struct {
    const Procedure *Proc = nullptr;
    SourceLocation At;
    const Stmt *Start = nullptr;
  } Worst;
  std::set<std::pair<const FunctionDecl *, Level>> Visited;
};

} // namespace

MPILINT_RULE(ThreadLevel)

} // namespace mpilint
