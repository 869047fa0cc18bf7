//===- Worker.cpp - One job's walk through the plan -----------------------===//

#include "tool/worker/Worker.h"
#include "tool/StackSize.h"
#include "tool/store/CacheFolder.h"
#include "tool/worker/Heap.h"
#include "llvm/Support/Compiler.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/FormatVariadic.h"
#include <csignal>
#include <cstring>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace llvm;

namespace mpilint {
namespace {

enum Exit : uint8_t {
  Finished = 0,
  SharingRejected = 64,
  WorkAheadRejected,
  OutOfMemory,
  PrefixRejected, ///< And above, by the number of harmless headers.
};

void setLimit(int Resource, rlim_t Value) {
  rlimit Limit{};
  getrlimit(Resource, &Limit);
  Limit.rlim_cur = std::min(Value, Limit.rlim_max);
  setrlimit(Resource, &Limit);
}

bool exitedWith(int Status, Exit Code) { return WIFEXITED(Status) && WEXITSTATUS(Status) == Code; }

std::string describeDeath(int Status, const WorkerOptions &Options) {
  if (exitedWith(Status, OutOfMemory))
    return formatv("ran out of memory at {0} MiB (see --memory-limit)", Options.Mebibytes);
  if (WIFEXITED(Status))
    return formatv("crashed (exit code {0})", WEXITSTATUS(Status));
  if (WTERMSIG(Status) == SIGALRM)
    return formatv("timed out after {0} s (see --timeout)", Options.Seconds);
  return formatv("crashed ({0})", strsignal(WTERMSIG(Status)));
}

} // namespace

void Worker::limitResources() const {
  setLimit(RLIMIT_STACK, StackBytes);
  // A core file would land in the tree that is being audited.
  setLimit(RLIMIT_CORE, 0);
  // The sanitizer's shadow memory counts as data.
  if (!LLVM_ADDRESS_SANITIZER_BUILD) {
    setLimit(RLIMIT_DATA, rlim_t{Options.Mebibytes} << 20);
    std::set_new_handler([] { _exit(OutOfMemory); });
  }
  install_bad_alloc_error_handler([](void *, const char *, bool) { _exit(OutOfMemory); });
  std::signal(SIGALRM, SIG_DFL);
}

void Worker::descend(StringRef InputLog) {
  alarm(0);
  if (!InputLog.empty()) {
    send(store::FieldWriter().number(unsigned(Message::SharedLog)).text(InputLog));
    SharedLogs.push_back(store::digest(InputLog));
  }
  const auto TakesOn = [&](size_t Child, bool Joining) -> bool {
    if (Tree[Child].What == Branch::Kind::Unit)
      return claim(Child);
    return Joining ? Board[Child].Taken < Tree[Child].Units : !Board[Child].Entered.exchange(true);
  };
  // Joining another worker's branch means parsing it again, so that comes last.
  const size_t Parent = Current;
  for (const bool Joining : {false, true})
    for (const size_t Child : Tree[Parent].Children) {
      if (TakesOn(Child, Joining))
        run(Child);
      if (Current != Parent)
        return;
    }
  _exit(Finished);
}

bool Worker::claim(size_t Unit) {
  if (Board[Unit].Entered.exchange(true))
    return false;
  for (size_t Above = Tree[Unit].Parent; Above != 0; Above = Tree[Above].Parent)
    ++Board[Above].Taken;
  return true;
}

void Worker::run(size_t Child) {
  const pid_t Process = fork();
  if (Process == 0) {
    startFreshHeap();
    if (Current == 0)
      limitResources();
    Current = Child;
    alarm(Options.Seconds);
    return;
  }
  int Status = 0;
  if (Process > 0 && sys::RetryAfterSignal(-1, waitpid, Process, &Status, 0) == Process)
    account(Child, Status);
}

void Worker::account(size_t Child, int Status) {
  if (exitedWith(Status, Finished))
    return;
  if (WIFEXITED(Status) && WEXITSTATUS(Status) >= PrefixRejected)
    giveBack(Child, Message::Unsuited, Child, WEXITSTATUS(Status) - PrefixRejected);
  else if (exitedWith(Status, WorkAheadRejected))
    giveBack(Child, Message::TooEarly, Child);
  else if (exitedWith(Status, SharingRejected) || Tree[Child].What == Branch::Kind::Shared)
    giveBack(Child, Message::Unshared, Child);
  else
    sendOutcome(Tree[Child].Job, {.Failure = describeDeath(Status, Options)});
}

void Worker::giveBack(size_t Below, Message Why, size_t Failed, size_t Harmless) {
  for (const size_t Child : Tree[Below].Children)
    giveBack(Child, Why, Failed, Harmless);
  if (Tree[Below].What == Branch::Kind::Unit && (Below == Failed || claim(Below)))
    send(store::FieldWriter()
             .number(unsigned(Why))
             .number(Tree[Below].Job)
             .number(Failed)
             .number(Harmless));
}

void Worker::send(store::FieldWriter &Fields) const {
  raw_fd_ostream(Pipe, /*shouldClose=*/false) << store::FieldWriter().text(Fields.take()).take();
}

void Worker::sendOutcome(size_t Job, const Outcome &Result) const {
  store::FieldWriter Fields;
  Result.write(Fields.number(unsigned(Message::Done)).number(Job));
  send(Fields);
}

void Worker::finish(Outcome Result) {
  alarm(0);
  Result.SharedLogs = SharedLogs;
  sendOutcome(branch().Job, Result);
  _exit(Finished);
}

void Worker::rejectPrefix(size_t Harmless) {
  _exit(static_cast<int>(std::min<size_t>(PrefixRejected + Harmless, UINT8_MAX)));
}
void Worker::rejectSharing() { _exit(SharingRejected); }
void Worker::rejectWorkAhead() { _exit(WorkAheadRejected); }

} // namespace mpilint
