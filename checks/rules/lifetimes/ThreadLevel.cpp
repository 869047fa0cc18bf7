//===- ThreadLevel.cpp - Calls from threads, against the level asked for --===//
// The level that is asked for comes from the evaluator, and the one that is
// needed from ThreadNeeds.h.
//===----------------------------------------------------------------------===//
#include "checks/rules/lifetimes/ThreadNeeds.h"
#include "checks/rules/support/Rule.h"

namespace mpilint {
namespace {

Constant constantFor(ThreadSupport Level) {
  return static_cast<Constant>(static_cast<int>(Mpi_THREAD_SINGLE) + static_cast<int>(Level));
}

/// A level that is not known may be the highest.
ThreadSupport levelAskedBy(const MpiCall &Init) {
  if (Init.Proc->find(Role::Level) == Absent)
    return ThreadSupport::Single;
  Constant Named = Init[Role::Level].Name;
  if (infoOf(Named).Plays != Role::Level)
    return ThreadSupport::Multiple;
  return static_cast<ThreadSupport>(static_cast<int>(Named) - static_cast<int>(Mpi_THREAD_SINGLE));
}

class ThreadLevelRule : public Rule {
public:
  using Rule::Rule;

  void mpiCall(const Query &Flow, const MpiCall &Call) override {
    HasSession |= Call.Proc->is(Action::SessionInit);
    if (!Call.Proc->is(Action::Init) || Flow.knowsRanks())
      return;
    Asked = Init ? std::max(Asked, levelAskedBy(Call)) : levelAskedBy(Call);
    Init = &Call;
  }

  void entryDone(const Evaluation &Flow) override {
    // A session has a level of its own, which it is asked for in a string.
    if (!std::exchange(HasSession, false) && Init && Asked != ThreadSupport::Multiple) {
      VariableRef Provided = variableOf(addressedBy(Init->node(Init->Proc->find(Role::Int))));
      if (ThreadNeed Need = threadNeedOf(Unit, Flow.entry(), Provided); Need.Level > Asked)
        report(Need);
    }
    Init = nullptr;
  }

private:
  void report(const ThreadNeed &Need) {
    static constexpr const char *Callers[] = {"", "while other threads run",
                                              "from a thread other than the main one",
                                              "from several threads at once"};
    llvm::StringRef Needed = infoOf(constantFor(Need.Level)).Name;
    llvm::StringRef Given = infoOf(constantFor(Asked)).Name;
    NodeRef Written = (*Init)[Role::Level].Source;
    warn(Need.At, say("'{0}' is called {1}, which needs {2}, but the program asks for {3}",
                      Need.Proc->Name, Callers[static_cast<size_t>(Need.Level)], Needed, Given))
        .because(Needed, Given)
        .note(Need.Start->begin(), "the threads start here")
        .note(Init->loc(), say("ask MPI_Init_thread for {0}, and check what it provides", Needed),
              Written ? Language.useConstant(Written, constantFor(Need.Level)) : Fix());
  }

  const MpiCall *Init = nullptr;
  bool HasSession = false;
  ThreadSupport Asked = ThreadSupport::Single;
};

} // namespace

MPILINT_RULE(ThreadLevel)

} // namespace mpilint
