//===- Pool.cpp - Analysing units in other processes ----------------------===//

#include "tool/worker/Pool.h"
#include "tool/worker/Fortran.h"
#include "tool/worker/Heap.h"
#include "tool/worker/Parse.h"
#include "llvm/Support/Errno.h"
#include <csignal>
#include <poll.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace llvm;

namespace mpilint {
namespace {

/// One attempt at every job.
class Pass {
public:
  Pass(ArrayRef<Job *> Jobs, const WorkerOptions &Options, const PoolListener &Listener)
      : Jobs(Jobs), Options(Options), Listener(Listener), Tree(plan(Jobs, Options.Shortcuts)),
        Answered(Jobs.size()) {}

  /// Returns the jobs that need another attempt.
  std::vector<Job *> run(const store::Overlay &Edited) {
    const size_t Bytes = Tree.size() * sizeof(Claims);
    void *Board = mmap(nullptr, Bytes, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (Board != MAP_FAILED) {
      for (size_t Left = std::min<size_t>(Options.Jobs, Jobs.size()); Left > 0; --Left)
        start(static_cast<Claims *>(Board), Edited);
      listen();
      munmap(Board, Bytes);
    }
    for (const auto &[Index, Unit] : enumerate(Jobs))
      if (!Answered[Index])
        Listener.OnDone(*Unit, {.Failure = "its worker process was killed or could not start"});
    return std::move(Again);
  }

private:
  void start(Claims *Board, const store::Overlay &Edited) {
    int Ends[2];
    if (pipe(Ends) != 0)
      return;
    const pid_t Process = fork();
    if (Process == 0) {
      // With no reader left among the workers, the first write ends them if mpilint is killed.
      close(Ends[0]);
      for (const pollfd &Other : Pipes)
        close(Other.fd);
      Worker Self(Jobs, Tree, Board, Options, Ends[1]);
      parseUnits(Self, Edited);
    }
    close(Ends[1]);
    Pipes.push_back({Ends[0], POLLIN, 0});
  }

  void listen() {
    std::vector<std::string> Received(Pipes.size());
    for (size_t Open = Pipes.size(); Open > 0;) {
      if (poll(Pipes.data(), Pipes.size(), -1) < 0)
        continue;
      for (auto [Pipe, Bytes] : zip(Pipes, Received)) {
        if (Pipe.revents == 0)
          continue;
        char Chunk[1 << 16];
        const ssize_t Length = sys::RetryAfterSignal(-1, read, Pipe.fd, &Chunk[0], sizeof Chunk);
        if (Length > 0) {
          consume(Bytes.append(Chunk, Length));
        } else {
          close(std::exchange(Pipe.fd, -1));
          --Open;
        }
      }
    }
    while (sys::RetryAfterSignal(-1, wait, nullptr) > 0) {
    }
  }

  void consume(std::string &Bytes) {
    size_t Used = 0;
    store::FieldReader Stream(Bytes);
    for (StringRef Whole = Stream.text(); !Stream.failed(); Whole = Stream.text()) {
      handle(Whole);
      Used = Whole.end() - Bytes.data();
    }
    Bytes.erase(0, Used);
  }

  void handle(StringRef Whole) {
    store::FieldReader In(Whole);
    const auto Kind = static_cast<Message>(In.number());
    if (Kind == Message::SharedLog)
      return Listener.OnSharedLog(In.text());
    const size_t Index = In.number();
    if (Index >= Jobs.size() || Answered[Index])
      return;
    Answered[Index] = true;
    Job &Unit = *Jobs[Index];
    if (Kind == Message::Done)
      return Listener.OnDone(Unit, Outcome::read(In));
    if (const size_t Failed = In.number(); Kind == Message::Unsuited && Failed < Tree.size())
      avoid(Unit, Tree[Failed], Tree[Tree[Failed].Parent], In.number());
    else if (Kind == Message::TooEarly && Unit.WorksAhead)
      Unit.WorksAhead = false;
    else
      Unit.FailedShares = MaxFailedShares;
    Again.push_back(&Unit);
  }

  ArrayRef<Job *> Jobs;
  const WorkerOptions &Options;
  const PoolListener &Listener;
  const std::vector<Branch> Tree;
  std::vector<bool> Answered;
  std::vector<pollfd> Pipes;
  std::vector<Job *> Again;
};

} // namespace

void runJobs(ArrayRef<Job *> Jobs, const WorkerOptions &Options, const store::Overlay &Edited,
             const PoolListener &Listener) {
  // Whoever started mpilint may have left it ignored, and then no exit status would be kept.
  std::signal(SIGCHLD, SIG_DFL);
  startFreshHeap();
  WorkerOptions Complete = Options;
  std::optional<FortranFolder> Folder;
  if (any_of(Jobs, [](const Job *Each) { return Each->Compile->isFortran(); }))
    Complete.FortranFolder = Folder.emplace().Path;
  for (std::vector<Job *> Left = Jobs; !Left.empty();)
    Left = Pass(Left, Complete, Listener).run(Edited);
}

} // namespace mpilint
