//===- UnitMaker.h - From chosen entries to units -------------------------===//
// Gives each entry its configuration and flags, and decides whether it is
// reported, read only for what it teaches, or left out.
//===----------------------------------------------------------------------===//
#pragma once

#include "tool/driver/Database.h"
#include "tool/driver/GpuFlags.h"
#include "tool/driver/MpiFlags.h"
#include "tool/driver/Project.h"

namespace mpilint {

struct Selection {
  const std::string &Database; ///< Empty for none.
  llvm::ArrayRef<Entry> Entries;
  const llvm::StringSet<> &Included; ///< The names that #include lines are known to have.
  const mpilint::Database *Log;      ///< The run's build log, if it has one.
};

class UnitMaker {
public:
  UnitMaker(const Request &Asked, Project &Result, Paths &Resolver)
      : Asked(Asked), Result(Result), Resolver(Resolver) {}

  /// The project's scope must be final.
  llvm::Error addGroup(const Selection &Chosen);

  MpiFlags Mpi;

private:
  const Command *commandFor(const Entry &Source, const Config &Configured);
  std::optional<report::Unit> whyLeftOut(const Unit &Source) const;
  std::string treeOf(llvm::StringRef File);
  void grantLeeway(const Entry &Source, const Selection &Chosen, Unit &To);
  void lookForModules(UnitGroup &Group, llvm::ArrayRef<Entry> Entries);
  void lookForOtherSources(UnitGroup &Group, const Database *Log);

  const Request &Asked;
  Project &Result;
  Paths &Resolver;
  GpuFlags Gpu;
  llvm::StringMap<std::string> Trees;
};

} // namespace mpilint
