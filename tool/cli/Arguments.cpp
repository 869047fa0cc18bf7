//===- Arguments.cpp - The command line -----------------------------------===//
// llvm::cl would mix in the options of every LLVM library, and print errors of
// several lines, so this uses getopt.
//===----------------------------------------------------------------------===//

#include "tool/cli/Arguments.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/Threading.h"
#include <getopt.h>

using namespace llvm;

namespace mpilint {
namespace {

using Action = Arguments::Action;

struct Option {
  const char *Name;
  StringRef Value; ///< What --help calls it; empty if it takes none.
  StringRef Help;
  Error (*Apply)(Arguments &, StringRef Value);
};

template <auto Member, auto Value> Error set(Arguments &To, StringRef) {
  To.*Member = Value;
  return Error::success();
}

template <typename Text> Error assign(Text &To, const Twine &Value) {
  To = Value.str();
  return Error::success();
}

template <unsigned WorkerOptions::*Member> Error setCount(Arguments &To, StringRef Value) {
  if (Value.getAsInteger(10, To.Workers.*Member) || To.Workers.*Member == 0)
    return createStringError("expected a whole number from 1, not '" + Value + "'");
  return Error::success();
}

template <bool Dumps::*Member> Error show(Arguments &To, StringRef) {
  To.Workers.Shown.*Member = true;
  To.UseCache = false;
  return Error::success();
}

Error setProcesses(Arguments &To, StringRef Value) {
  if (!ProcessCounts::parse(Value))
    return createStringError("expected counts from 1 to " + Twine(ProcessCounts::Limit) +
                             ", such as 4, 2-64, 2- or 2,4,8, not '" + Value + "'");
  return assign(To.Sources.Overrides.Processes, Value);
}

const Option Options[] = {
    {"p", "DIR", "folder of compile_commands.json (default: searched for)",
     [](Arguments &A, StringRef V) { return assign(A.Sources.Database, V); }},
    {"build-log", "FILE", "the units, as 'make -nwk' prints them; - for stdin",
     [](Arguments &A, StringRef V) { return assign(A.Sources.BuildLog, V); }},
    {"checks", "GLOBS", "as in clang-tidy, such as '-*,mpilint-deadlock'",
     [](Arguments &A, StringRef V) {
       return assign(A.Sources.Overrides.Checks, A.Sources.Overrides.Checks + "," + V);
     }},
    {"processes", "SPEC", "the process counts that matter: 4, 2-64, 2- or a list", setProcesses},
    {"pedantic", "", "also report what few would mend",
     [](Arguments &A, StringRef) -> Error {
       return A.Sources.Overrides.Pedantic = true, Error::success();
     }},
    {"exclude", "GLOB", "report nothing in these files or folders; repeatable",
     [](Arguments &A, StringRef V) { return assign(A.Sources.Excluded.emplace_back(), V); }},
    {"fix", "", "apply the fixes that have one right answer", set<&Arguments::Fix, true>},
    {"fix-notes", "", "also apply those that need your judgement", set<&Arguments::FixNotes, true>},
    {"diff", "", "print the fixes as a patch, and change no file", set<&Arguments::Diff, true>},
    {"format", "NAME", "text, json, sarif, github, gitlab or html",
     [](Arguments &A, StringRef V) { return report::parseFormat(V).moveInto(A.Format); }},
    {"baseline", "FILE", "report only findings that FILE does not record",
     [](Arguments &A, StringRef V) { return assign(A.Baseline, V); }},
    {"write-baseline", "FILE", "record today's findings in FILE",
     [](Arguments &A, StringRef V) { return assign(A.NewBaseline, V); }},
    {"mpi-wrapper", "PROG", "ask this mpicc where mpi.h is",
     [](Arguments &A, StringRef V) { return assign(A.Sources.MpiWrapper, V); }},
    {"j", "N", "units to analyse at once (default: one per core)", setCount<&WorkerOptions::Jobs>},
    {"no-cache", "", "neither read nor write the cache", set<&Arguments::UseCache, false>},
    {"quiet", "", "no progress, and no summary unless a unit failed", set<&Arguments::Quiet, true>},
    {"list-checks", "", "name every check", set<&Arguments::What, Action::ListChecks>},
    {"explain", "CHECK", "print a check's page of the manual",
     [](Arguments &A, StringRef V) {
       return A.What = Action::Explain, assign(A.CheckToExplain, V);
     }},
    {"config", "YAML", "use this text in place of the .clang-tidy files",
     [](Arguments &A, StringRef V) { return assign(A.Sources.Overrides.Text, V); }},
    {"allow-empty", "", "succeed if the files named leave nothing to analyse",
     [](Arguments &A, StringRef) -> Error {
       return A.Sources.AllowEmpty = true, Error::success();
     }},
    {"changed-since", "REV", "report only what touches lines changed since REV", setChangedSince},
    {"exit-zero", "", "exit with 0 even if there are findings", setExitZero},
    {"timeout", "SECONDS", "give up on a unit after this long (default: 300)",
     setCount<&WorkerOptions::Seconds>},
    {"memory-limit", "MIB", "give up on a unit that needs more (default: 4096)",
     setCount<&WorkerOptions::Mebibytes>},
    {"plain-parse", "", "parse every unit whole and by itself, which is slower",
     [](Arguments &A, StringRef) -> Error {
       return A.Workers.Shortcuts = false, Error::success();
     }},
    {"stats", "", "list the gaps, and say how much work was done", set<&Arguments::Stats, true>},
    {"dump-ir", "", "print each unit's instruction form, and analyse nothing",
     show<&Dumps::Module>},
    {"dump-state", "", "print what is known at each MPI call", show<&Dumps::State>},
    {"trace-replay", "", "print each rank's steps, and why it stopped", show<&Dumps::Replay>},
    {"version", "", "print the version", set<&Arguments::What, Action::Version>},
    {"help", "", "describe the common options", set<&Arguments::What, Action::Help>},
    {"help-all", "", "describe every option", set<&Arguments::What, Action::HelpAll>},
};

/// Those from here on are left out of --help, so that it fits a screen.
constexpr StringLiteral FirstRareOption = "config";

/// Above every character, which is what getopt returns for a short option.
constexpr int FirstCode = 256;

bool isShort(const Option &Each) { return Each.Name[1] == '\0'; }
std::string spelling(const Option &Each) {
  return (isShort(Each) ? "-" : "--") + std::string(Each.Name);
}

const Option *optionFor(int Code) {
  if (Code >= FirstCode)
    return &Options[Code - FirstCode];
  const auto *Found =
      find_if(Options, [&](const Option &Each) { return isShort(Each) && Each.Name[0] == Code; });
  return Found == std::end(Options) ? nullptr : Found;
}

Error unknownOption(StringRef Word) {
  const StringRef Name = Word.split('=').first.ltrim('-');
  for (const Option &Each : Options)
    if (!isShort(Each) && Name.edit_distance(Each.Name) <= 2 && Name.size() > 2)
      return createStringError("unknown option '" + Word + "'; did you mean " + spelling(Each) +
                               "?");
  return createStringError("unknown option '" + Word + "'; " +
                           (Word.starts_with("--") ? "see --help" : "compiler flags go after --"));
}

Error checkDumps(const Arguments &Given) {
  const Dumps &Shown = Given.Workers.Shown;
  const auto Refuse = [&](StringRef Other) {
    const StringRef Analysing = Shown.State ? "--dump-state" : "--trace-replay";
    return createStringError((Shown.Module ? "--dump-ir" : Analysing) + " cannot go with " + Other);
  };
  if (!Shown.any())
    return Error::success();
  if (Given.Format != report::Format::Text)
    return Refuse("--format");
  if (Given.wantsFixes())
    return Refuse("--fix, --fix-notes or --diff");
  if (Shown.Module && (Shown.State || Shown.Replay || !Given.NewBaseline.empty()))
    return Refuse("--dump-state, --trace-replay or --write-baseline, since it analyses nothing");
  return Error::success();
}

Error checkCombination(const Arguments &Given) {
  if (!Given.Sources.BuildLog.empty() && !Given.Sources.Database.empty())
    return createStringError("--build-log cannot go with -p");
  if (Given.Diff && Given.Format != report::Format::Text)
    return createStringError("--diff prints a patch, so it cannot go with --format");
  if (!Given.NewBaseline.empty() && (Given.Diff || !Given.Baseline.empty()))
    return createStringError(Twine("--write-baseline cannot go with ") +
                             (Given.Diff ? "--diff" : "--baseline"));
  return checkDumps(Given);
}

} // namespace

Expected<Arguments> Arguments::parse(MutableArrayRef<char *> Words) {
  Arguments Result;
  Result.Workers.Jobs = hardware_concurrency().compute_thread_count();
  if (auto *Dashes = find(Words, StringRef("--")); Dashes != Words.end()) {
    Result.Sources.Flags.emplace(Dashes + 1, Words.end());
    Words = {Words.begin(), Dashes};
  }

  std::vector<option> Long;
  for (const auto &[Index, Each] : enumerate(Options))
    Long.push_back({Each.Name, Each.Value.empty() ? no_argument : required_argument, nullptr,
                    FirstCode + int(Index)});
  Long.push_back({});
  for (int Code; (Code = getopt_long_only(Words.size(), Words.data(), ":p:j:", Long.data(),
                                          nullptr)) != -1;) {
    const Option *Found = optionFor(Code == ':' || Code == '?' ? optopt : Code);
    if (!Found)
      return unknownOption(Words[optind - 1]);
    const StringRef Value = Found->Value.empty() || !optarg ? "" : optarg;
    if (Code == '?')
      return createStringError(spelling(*Found) + " takes no value");
    if (!Found->Value.empty() && Value.empty())
      return createStringError(spelling(*Found) + " needs a value");
    if (Error Invalid = Found->Apply(Result, Value))
      return createStringError(spelling(*Found) + ": " + toString(std::move(Invalid)));
  }
  Result.Sources.Paths.assign(Words.begin() + optind, Words.end());
  if (is_contained(Result.Sources.Paths, ""))
    return createStringError("an empty string is not a file or folder");
  Result.Workers.CollectsComplaints = Result.wantsFixes();
  if (Error Invalid = checkCombination(Result))
    return Invalid;
  return Result;
}

void printHelp(raw_ostream &OS, bool All) {
  OS << "Usage: mpilint [options] [FILE|DIR ...] [-- compiler flags]\n"
        "Finds mistakes in the use of MPI in C, C++, Fortran and Java sources.\n\n";
  const auto Line = [&](const Option &Each) {
    std::string Usage = spelling(Each);
    if (!Each.Value.empty())
      Usage += (isShort(Each) ? " " : "=") + Each.Value.str();
    OS << "  " << left_justify(Usage, 23) << Each.Help << '\n';
  };
  for_each(ArrayRef(Options).take_until(
               [&](const Option &Each) { return !All && Each.Name == FirstRareOption; }),
           Line);
  if (!All)
    Line(ArrayRef(Options).back());
  OS << "\nExit status: 0 clean, 1 findings, 2 bad usage or a unit not fully analysed.\n";
}

} // namespace mpilint
