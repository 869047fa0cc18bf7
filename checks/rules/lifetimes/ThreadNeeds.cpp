#include "checks/rules/lifetimes/ThreadNeeds.h"
#include "checks/ir/Budgets.h"
#include "checks/rules/support/Scope.h"
#include "llvm/ADT/DenseSet.h"

namespace mpilint {
namespace {

using enum ThreadSupport;

/// Null for the calls of constructors and destructors, which are not followed.
FunctionRef writtenCallee(const CallSite &Site) {
  return isA(Site.Node, ir::Node::Call) || isA(Site.Node, ir::Node::Operator) ? Site.Callee
                                                                              : nullptr;
}

/// The threads that run a piece of code.
struct Team {
  NodeRef Start;
  std::optional<Scope> Asking; ///< Their parallel region, if it tells them apart.
};

class NeedFinder {
public:
  NeedFinder(Program &Unit, VariableRef Provided) : Unit(Unit), Provided(Provided) {}

  ThreadNeed search(FunctionRef Entry) {
    for (FunctionRef Each : Unit.Calls.reachableFrom(Entry)) {
      if (!involves(Each, UsesMpi))
        continue;
      if (Unit.outlineOf(Each).HasParallelRegion)
        findRegions(*Each->Instructions);
      if (!Unit.outlineOf(Each).Threads.empty())
        findThreads(Each);
    }
    return Worst;
  }

private:
  bool involves(FunctionRef Function, Traits Any) {
    return Function && (Unit.traitsOf(Function) & Any);
  }

  /// The most that code can need if it takes a lock, which code that we cannot see may do too.
  ThreadSupport ceilingOf(Scope Where) {
    bool TakesLock = Where.names([&](FunctionRef Named) {
      if (Named->isDefined() || Named->IsLibrary)
        return involves(Named, Locks);
      return involves(Named, Locks | Unseen | Sourceless) &&
             (Unit.projectTraitsOf(Named) & (Locks | Unseen));
    });
    return TakesLock ? Serialized : Multiple;
  }

  bool dependsOnGrantedLevel(Scope Where) const {
    for (; Provided && Where.Index != 0; Where = Where.parent())
      if (mentions(Where.condition(), [&](const ir::Node &Part) { return Part.Named == Provided; }))
        return true;
    return false;
  }

  /// Whether an if statement may single out one thread, or depends on the level that was granted.
  /// A variable may be the thread's number if it is set in \p Around, and that asks for the number.
  bool selectsThreads(Scope If, const Team &Threads, std::optional<Scope> Around) const {
    return mentions(If.condition(), [&](const ir::Node &Part) {
      VariableRef Named = Part.Named;
      if (!Named)
        return Part.Callee && Part.Callee->IsThreadQuery;
      return Named == Provided || Named->IsFromThreadQuery ||
             (Named->Kept == ir::Variable::Parameter && Threads.Asking) ||
             (Named->Kept != ir::Variable::Member && Around && Around->asksForThread() &&
              Around->sets(Named));
    });
  }

  /// The statements before the first section's directive are a section too.
  bool communicatesInSeveral(Scope Sections) {
    llvm::SmallDenseSet<unsigned> Communicating;
    for (const Instruction &Step : Sections.steps())
      if (involves(Sections.functionNamedBy(Step), Messages | Collectives)) {
        Scope Part = Sections.partWith(Step);
        Communicating.insert(Part->Is == Region::Section ? Part.Index : Sections.Index);
      }
    return Communicating.size() > 1;
  }

  /// Whether a loop makes a task again before the last one has to be done.
  static bool isMadeOften(Scope Task) {
    const Scope Around = Task.parent();
    return !Task->HasDependences && Around->Is == Region::Loop && !Around.hasWait();
  }

  ThreadSupport levelWithin(Scope Where, const Team &Threads, ThreadSupport Outside) {
    switch (Where->Is) {
    case Region::Master:
      return Funneled;
    case Region::Single:
    case Region::Critical:
      return std::min(Outside, Serialized);
    case Region::Sections:
      return communicatesInSeveral(Where) ? Outside : std::min(Outside, Serialized);
    case Region::Task:
      return std::max(Outside, isMadeOften(Where) ? ceilingOf(Where) : Serialized);
    default:
      return selectsThreads(Where, Threads, Threads.Asking) ? std::min(Outside, Funneled) : Outside;
    }
  }

  /// A lambda is taken to run where it is made, since a library may be the one to call it.
  static FunctionRef lambdaMadeBy(const Instruction &Declare) {
    RecordRef Class = (Declare.Place ? Declare.Place->Of : Declare.Node->Of)->Members;
    return Class && Class->Name.empty() ? Class->CallOperator : nullptr;
  }

  /// Notes the level that the calls in a region need, when it is entered as \p Outside says.
  void walk(Scope Where, const Team &Threads, ThreadSupport Outside, unsigned Depth) {
    if (Depth > budget::Nesting)
      return;
    const ThreadSupport AtStart = levelWithin(Where, Threads, Outside);
    ThreadSupport Runs = AtStart;
    for (unsigned At = Where->Begin; At < Where->End;) {
      const Instruction &Step = Where.In->Body[At++];
      if (Scope Part = Where.partWith(Step); Part.Index != Where.Index) {
        walk(Part, Threads, Runs, Depth + 1);
        // The other threads have left by now.
        if (Part->HasReturnOrContinue && selectsThreads(Part, Threads, Where))
          Runs = std::min(Runs, Funneled);
        At = Part->End;
      } else if (Step.Does == Op::Call) {
        const CallSite &Site = Where.In->Calls[Step.Imm];
        called(writtenCallee(Site), Site.Loc, Threads, Runs, Depth);
      } else if (Step.Does == Op::Declare) {
        called(lambdaMadeBy(Step), {}, Threads, Runs, Depth);
      } else if (Step.Does == Op::Jump && !Step.Node && Where->Is == Region::IfElse) {
        // Those that left the first arm may still take the second.
        Runs = AtStart;
      }
    }
  }

  void called(FunctionRef Callee, Location At, const Team &Threads, ThreadSupport Runs,
              unsigned Depth = 0) {
    if (!Callee)
      return;
    const Procedure *Proc = Unit.procedureBehind(Callee);
    if (Proc && !Proc->Anytime && !Proc->is(Action::QueryThread) &&
        Proc != findProcedure("MPI_Is_thread_main") && Runs > Worst.Level)
      Worst = {Runs, Proc, At, Threads.Start};
    if (Callee->isDefined() && involves(Callee, UsesMpi) && Visited.insert({Callee, Runs}).second)
      walk(Scope::of(Callee), Threads, std::min(Runs, ceilingOf(Scope::of(Callee))), Depth + 1);
  }

  void findRegions(const ir::Code &In) {
    for (Scope Each{&In}; Each.Index < In.Regions.size(); ++Each.Index)
      if (Each->IsParallel && !Each->MayHaveOneThread && !dependsOnGrantedLevel(Each))
        walk(Each, {Each->Node, Each.asksForThread() ? std::optional(Each) : std::nullopt},
             ceilingOf(Each), 0);
  }

  bool mayJoin(FunctionRef Callee) {
    auto Joins = [](FunctionRef Any) { return libraryKindOf(Any) == LibraryKind::Joins; };
    if (!isDefined(Callee))
      return Joins(Callee) || involves(Callee, Unseen | Sourceless);
    return llvm::any_of(Unit.Calls.reachableFrom(Callee), [&](FunctionRef Each) {
      return llvm::any_of(Unit.outlineOf(Each).Callees, Joins);
    });
  }

  /// A thread needs MPI_THREAD_MULTIPLE if its starter communicates, or starts another, before
  /// joining.
  void findThreads(FunctionRef Starter) {
    std::vector<const CallSite *> Running;
    ThreadSupport Most = ceilingOf(Scope::of(Starter));
    for (const CallSite &Site : Starter->Instructions->Calls) {
      FunctionRef Callee = writtenCallee(Site);
      bool Overlaps =
          Site.Starts ? involves(Site.Starts, UsesMpi)
                      : involves(Callee, Messages | Collectives) && !involves(Callee, Finalizes);
      for (const CallSite *Earlier : Running)
        if (Overlaps && Earlier->Starts != Site.Starts)
          called(Earlier->Starts, {}, {Earlier->Node}, Most);
      if (involves(Site.Starts, UsesMpi) && !involves(Site.Starts, Finalizes)) {
        called(Site.Starts, {}, {Site.Node}, Serialized);
        Running.push_back(&Site);
      } else if (mayJoin(Callee)) {
        Running.clear();
      }
    }
  }

  Program &Unit;
  const VariableRef Provided;
  ThreadNeed Worst;
  llvm::DenseSet<std::pair<FunctionRef, ThreadSupport>> Visited;
};

} // namespace

ThreadNeed threadNeedOf(Program &Unit, FunctionRef Entry, VariableRef Provided) {
  return NeedFinder(Unit, Provided).search(Entry);
}

} // namespace mpilint
