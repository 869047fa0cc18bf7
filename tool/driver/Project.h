//===- Project.h - From what the user named to the units to analyse -------===//
#pragma once

#include "tool/driver/Config.h"
#include "tool/driver/Scope.h"
#include "tool/report/Report.h"
#include "tool/worker/FortranModules.h"

namespace mpilint {

struct Request {
  std::string WorkingDir; ///< Absolute, with links resolved.
  std::vector<std::string> Paths;
  std::string Database;
  std::string BuildLog; ///< In place of a database; "-" for standard input.
  std::optional<std::vector<std::string>> Flags; ///< What follows "--".
  std::vector<std::string> Excluded;
  ConfigOverrides Overrides;
  std::string MpiWrapper;
  bool AllowEmpty = false; ///< A hook names whatever a commit touches, lone headers too.
};

/// What was named is sound, but none of it is there to be analysed.
class NothingToAnalyse : public llvm::ErrorInfo<NothingToAnalyse, llvm::StringError> {
public:
  static inline char ID;
  explicit NothingToAnalyse(const llvm::Twine &Cause)
      : ErrorInfo("nothing to analyse: " + Cause, llvm::inconvertibleErrorCode()) {}
};

struct Unit {
  std::string File;     ///< As the compiler is given it.
  std::string RealPath; ///< As it is reported.
  const Command *Compile = nullptr;
  const Config *Configured = nullptr;
  std::string Directory;      ///< Where its command runs.
  bool IsReported = true;     ///< Others are there for what they teach.
  llvm::StringRef Excuse;     ///< If it has one, it is skipped for this reason unless it compiles.
  bool MayBeIncluded = false; ///< It is no unit if another turns out to include it.
  Leeway Allowed;
};

/// Units that learn from each other: those of one database. With none, each stands alone.
struct UnitGroup {
  std::string Database;
  std::vector<Unit> Units; ///< In an order that does not depend on the database's.
  bool LacksUnits = false; ///< Some are in a language that is not read, or were not named.
  bool IsFromLog = false;  ///< Then Database names the log.
  FortranModules Modules;
};

struct Project {
  /// An error is one line for the user. \p Asked must outlive the project.
  static llvm::Expected<Project> gather(const Request &Asked);

  std::vector<UnitGroup> Groups;
  std::vector<report::Unit> NotAnalysed; ///< Skipped, or failed before a parse.
  Scope Reported;
  bool NamesHeaders = false;         ///< Then the units that include them count as analysed.
  std::vector<std::string> Warnings; ///< For the user, a line each.

  std::unique_ptr<Configs> Configurations;
  std::set<Command> Commands;
};

} // namespace mpilint
