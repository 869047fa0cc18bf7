//===- Audit.h - Analysing a project until its units agree ----------------===//
// Units are analysed in rounds. Each round sees the facts of the rounds before
// it, and takes the units that are new or whose questions now have other
// answers. What a round holds depends on nothing but the sources, so the result
// is the same for any number of jobs, and with or without the cache.
//===----------------------------------------------------------------------===//
#pragma once

#include "tool/driver/Project.h"
#include "tool/driver/ResultCache.h"
#include "tool/worker/Worker.h"

namespace mpilint {

/// What the work took, for --stats.
struct Effort {
  unsigned Rounds = 0;
  unsigned Analyses = 0;
  unsigned SharedParses = 0; ///< Analyses that started from a shared parse.
  unsigned CacheHits = 0;
};

class Auditor {
public:
  /// Called when a unit is done, with the analyses that are known to be due.
  using Progress = std::function<void(size_t Done, size_t Total, llvm::StringRef File)>;

  Auditor(const Project &Sources, WorkerOptions Options, bool UseCache, Progress OnProgress)
      : Sources(Sources), Options(Options), Cache(UseCache), OnProgress(std::move(OnProgress)) {}

  /// A normalized report. A later call repeats only the work that changed files make necessary.
  report::Report run(const store::Overlay &Edited = {});

  Effort Spent;
  /// What WorkerOptions::Shown asks for, from the last analysis of each unit that is reported.
  std::string Dumped;
  /// For the user, a line each: the liberties that the last run took with units that are reported.
  std::vector<std::string> notes(llvm::StringRef WorkingDir) const;

private:
  class Rounds;
  void runGroup(const UnitGroup &Group, const store::Overlay &Edited, report::Report &Whole);

  const Project &Sources;
  const WorkerOptions Options;
  ResultCache Cache;
  Progress OnProgress;
  std::map<std::string, std::set<std::string>> FilesByRemark;
};

} // namespace mpilint
