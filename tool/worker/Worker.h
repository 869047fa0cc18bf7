//===- Worker.h - One job's walk through the plan -------------------------===//
// A worker is a stack of processes, of which only the top one runs. Each has
// parsed one more branch of the plan than its parent, and starts a copy of
// itself for every branch or unit below. So a unit starts with its headers
// parsed, and whatever it does to its process, the parent lives to say so.
//===----------------------------------------------------------------------===//
#pragma once

#include "tool/store/Inputs.h"
#include "tool/worker/Plan.h"
#include <atomic>

namespace mpilint {

struct WorkerOptions {
  unsigned Jobs = 1;
  unsigned Seconds = 300;    ///< For one unit.
  unsigned Mebibytes = 4096; ///< For one unit.
  bool Shortcuts = true;
  bool CollectsComplaints = false; ///< For Report::Complaints.
  Dumps Shown;
  std::string FortranFolder; ///< Set by the pool.
};

/// Each message is a text field that holds one of these numbers, then the fields named here.
enum class Message : uint8_t {
  SharedLog, ///< The log.
  Done,      ///< The job and its Outcome.
  Unsuited,  ///< The job, the branch that could not be reached, and the harmless headers.
  Unshared,  ///< The job, which needs a parse of its own.
  TooEarly,  ///< The job, which may be shared if nothing is worked ahead.
};

/// The state of a branch, in memory that all workers share.
struct Claims {
  std::atomic<unsigned> Taken; ///< Units below that a worker has started.
  std::atomic<bool> Entered;   ///< For a unit: taken.
};

class Worker {
public:
  Worker(llvm::ArrayRef<Job *> Jobs, llvm::ArrayRef<Branch> Tree, Claims *Board,
         const WorkerOptions &Options, int Pipe)
      : Jobs(Jobs), Tree(Tree), Board(Board), Options(Options), Pipe(Pipe) {}

  /// Returns once for each branch below the current one, in a new process whose current branch
  /// it is. The calling process exits when none is left.
  void descend(llvm::StringRef InputLog);

  const Branch &branch() const { return Tree[Current]; }
  const Job &job() const { return *Jobs[branch().Job]; }
  bool isShared() const { return branch().What == Branch::Kind::Shared || branch().Parent != 0; }
  bool mayTakeShortcuts() const { return Options.Shortcuts; }
  const std::string &fortranFolder() const { return Options.FortranFolder; }
  bool collectsComplaints() const { return Options.CollectsComplaints; }

  [[noreturn]] void finish(Outcome Result);
  /// What was parsed ahead does not mean here what it would have meant in its place.
  /// The first \p Harmless of the headers are not the cause.
  [[noreturn]] static void rejectPrefix(size_t Harmless);
  /// No shared parse will do for the units below.
  [[noreturn]] static void rejectSharing();
  /// What was done before its time, by Job::WorksAhead, may be the cause of an error.
  [[noreturn]] static void rejectWorkAhead();

private:
  bool claim(size_t Unit);
  void run(size_t Child);
  void limitResources() const;
  void account(size_t Child, int Status);
  void giveBack(size_t Below, Message Why, size_t Failed, size_t Harmless = 0);
  void send(store::FieldWriter &Fields) const;
  void sendOutcome(size_t Job, const Outcome &Result) const;

  llvm::ArrayRef<Job *> Jobs;
  llvm::ArrayRef<Branch> Tree;
  Claims *Board;
  const WorkerOptions &Options;
  int Pipe;
  size_t Current = 0;
  std::vector<std::string> SharedLogs;
};

} // namespace mpilint
