//===- Job.h - What a worker is asked to do, and what it answers ----------===//
#pragma once

#include "checks/analysis/Analysis.h"
#include "tool/store/Fields.h"
#include <bitset>

namespace mpilint {

class FortranModules;

/// Flags as Command.h leaves them: no compiler, input or output, and absolute paths.
struct Command {
  std::string Language; ///< As for -x.
  std::vector<std::string> Flags;
  bool HadNoAsserts = false; ///< The build defines NDEBUG, so its asserts need not compile.
  auto operator<=>(const Command &) const = default;

  bool isFortran() const { return Language == "fortran"; }
  bool isJava() const { return Language == "java"; }
  bool isForClang() const { return !isFortran() && !isJava(); }
  bool isForGpu() const { return Language == "cuda" || Language == "hip"; }
};

/// What may be guessed where a unit does not compile as it is.
struct Leeway {
  std::string Tree;          ///< The top of its project, where a missing header is looked for.
  bool FindsHeaders = false; ///< Otherwise one that is found there is only named.
  bool MayBePasted = false;  ///< See Pasted.h.
};

/// Which headers' findings are shown, as in .clang-tidy.
struct HeaderFilter {
  std::string Include, Exclude; ///< Regular expressions; empty for all and for none.
  bool SystemHeaders = false;
};

/// A header that a unit includes before its first token. See LeadingIncludes.h.
struct LeadingInclude {
  std::string Name;     ///< With its quotes or angle brackets.
  unsigned Absorbs = 0; ///< How many headers at the end of the list so far it includes itself.
  auto operator<=>(const LeadingInclude &) const = default;
};

/// See StandardHeaders.h.
using StandardHeaders = std::bitset<40>;

/// What is to be shown of an analysis.
struct Dumps {
  bool Module = false; ///< In place of the analysis.
  bool State = false, Replay = false;

  bool any() const { return Module || State || Replay; }
};

struct Job {
  std::string File; ///< Absolute.
  const Command *Compile = nullptr;
  Settings Options;
  HeaderFilter Headers;
  Dumps Shown;
  Leeway Allowed;
  const FortranModules *Modules = nullptr; ///< For Fortran.
  uint64_t Size = 0;
  std::vector<LeadingInclude> Leading;
  unsigned FailedShares = 0; ///< How often a shared parse turned out not to suit this unit.
  StandardHeaders Standard;
  /// A shared parse may read standard headers, and instantiate templates, before the unit would.
  bool WorksAhead = true;

  /// Its Options, with \p Dump for what is to be shown.
  Settings settings(llvm::raw_ostream &Dump) const {
    Settings Chosen = Options;
    Chosen.StateDump = Shown.State ? &Dump : nullptr;
    Chosen.ReplayTrace = Shown.Replay ? &Dump : nullptr;
    return Chosen;
  }
};

struct Outcome {
  std::string Findings; ///< A serialized report::Report; empty if there was no analysis.
  std::string Failure;  ///< Why the unit could not be fully analysed.
  Facts Learned, Asked;
  /// What was read for this unit alone; see store/Inputs.h. Empty if the outcome is an accident
  /// of this run, such as a timeout.
  std::string InputLog;
  std::vector<std::string> SharedLogs; ///< Digests of the logs of shared parses.
  bool DefinesMain = false;
  std::string Dump;  ///< What Job::Shown asks for.
  StoredUnit Module; ///< The cache takes the bytes out, and keeps them by themselves.
  std::vector<std::string> Remarks; ///< See ErrorList::Remarks.

  void write(store::FieldWriter &Out) const {
    Out.text(Findings).text(Failure).pairs(Learned).pairs(Asked).text(InputLog).texts(SharedLogs);
    Out.number(DefinesMain).text(Dump).text(Module.Digest).text(Module.Bytes).texts(Remarks);
  }
  static Outcome read(store::FieldReader &In) {
    return {In.text().str(),  In.text().str(), In.pairs(),
            In.pairs(),       In.text().str(), In.texts(),
            In.number() != 0, In.text().str(), {In.text().str(), In.text().str()},
            In.texts()};
  }
};

inline constexpr llvm::StringLiteral NoMpiHeader =
    "cannot find mpi.h: put mpicc on PATH, name it with --mpi-wrapper, or add -I after --";

} // namespace mpilint
