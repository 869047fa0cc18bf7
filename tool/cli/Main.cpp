//===- Main.cpp - The mpilint command -------------------------------------===//

#include "tool/cli/Arguments.h"
#include "tool/cli/ChangedLines.h"
#include "tool/cli/IdleSuppressions.h"
#include "tool/cli/Setups.h"
#include "tool/driver/Audit.h"
#include "tool/driver/EditableTrees.h"
#include "tool/report/Baseline.h"
#include "tool/report/Explain.h"
#include "tool/report/FixRounds.h"
#include "tool/report/Paths.h"
#include "tool/report/Wording.h"
#include "tool/report/formats/Formats.h"
#include "tool/report/formats/Totals.h"
#include "llvm/ADT/SetOperations.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Signals.h"

using namespace llvm;
using namespace mpilint;

namespace {

enum ExitCode : uint8_t { Clean, Findings, Trouble };

void say(StringRef Severity, StringRef Text) {
  errs() << "mpilint: " << Severity << ": " << report::printable(Text) << '\n';
}

bool hasFailed(const report::Unit &Unit) { return Unit.Result == report::Unit::Outcome::Failed; }

bool lacksOnlyMpiHeader(const report::Report &Run) {
  return any_of(Run.Units, hasFailed) && all_of(Run.Units, [](const report::Unit &Unit) {
           return Unit.Result == report::Unit::Outcome::Skipped || Unit.Reason == NoMpiHeader;
         });
}

class Linter {
public:
  Linter(const Arguments &Given, const Project &Sources, std::optional<report::Baseline> Known,
         std::optional<ChangedLines> Changes)
      : Given(Given), Sources(Sources), Known(std::move(Known)), Changes(std::move(Changes)),
        Fixes(Given.FixNotes, Given.wantsFixes() ? editableTrees(Given.Sources, Sources)
                                                 : std::vector<std::string>()),
        Audits(Sources, Given.Workers, Given.UseCache,
               std::bind_front(&Linter::showProgress, this)) {}

  Expected<ExitCode> run() {
    report::Report Run = audit({});
    if (lacksOnlyMpiHeader(Run))
      return createStringError(NoMpiHeader);
    if (Run.Units.empty())
      return make_error<NothingToAnalyse>("no unit of the database includes what was named");
    for (const std::string &Note : Audits.notes(Given.Sources.WorkingDir))
      say("note", Note);
    outs() << Audits.Dumped;
    if (Given.Workers.Shown.Module)
      return nameFailures(Run);
    if (Given.wantsFixes())
      if (Error Failed = fix(Run))
        return Failed;
    Run.Setups = setupsOf(Sources);
    if (Error Failed = leaveOutWhatIsOld(Run))
      return Failed;
    for (const std::string &Line : describeStrayNoLints(Run, Sources, Given.Sources.WorkingDir))
      say("note", Line);
    if (Given.Diff) {
      Fixes.writeDiff(report::styleFor(outs()), outs());
    } else {
      if (!Given.NewBaseline.empty())
        if (Error Failed = recordBaseline(Run))
          return Failed;
      report::writeReport(Run, Given.Format, report::styleFor(outs()), outs());
    }
    outs().flush();
    return summarize(Run);
  }

private:
  void showProgress(size_t Done, size_t Total, StringRef File) const {
    if (!ShowsProgress)
      return;
    const std::string Line = formatv("[{0}/{1}] {2}", Done, Total, sys::path::filename(File));
    const unsigned Columns = sys::Process::StandardErrColumns();
    errs() << "\r" + report::printable(Line).substr(0, (Columns > 1 ? Columns : 80) - 1) + "\x1b[K";
  }

  report::Report audit(const store::Overlay &Edited) {
    report::Report Run = Audits.run(Edited);
    if (ShowsProgress)
      errs() << "\r\x1b[K";
    return Run;
  }

  Error leaveOutWhatIsOld(report::Report &Run) {
    if (Known) {
      for (const std::string &Line : describeStaleEntries(*Known, Run, Sources))
        say("note", Line);
      Known->subtractFrom(Run);
    }
    if (!Changes)
      return Error::success();
    if (Error Failed = Changes->compareFilesOf(Run))
      return Failed;
    Changes->subtractFrom(Run);
    return Error::success();
  }

  report::WarningSet whatIsOld(const report::Report &Run) const {
    report::WarningSet Old = Known ? Known->knownIn(Run) : report::WarningSet();
    if (Changes)
      set_union(Old, Changes->untouchedIn(Run));
    return Old;
  }

  /// \p Run becomes the analysis of what is then on disk.
  Error fix(report::Report &Run) {
    if (Changes)
      if (Error Failed = Changes->compareFilesOf(Run))
        return Failed;
    const report::FixRounds Rounds{Fixes, std::bind_front(&Linter::audit, this),
                                   std::bind_front(&Linter::whatIsOld, this)};
    report::FixOutcome Done = Given.Diff ? Rounds.draft(Run) : Rounds.save(std::move(Run));
    const StringRef Root = Given.Sources.WorkingDir;
    for (const report::UndoneFix &Each : Done.Undone)
      say("note", report::locationOf(Each.Where, Root) + ": the fix was undone: " + Each.Reason);
    for (const std::string &File : Fixes.savedFiles())
      say("note", "changed '" + report::relativeTo(Root, File).str() + "'");
    // Summaries for the plugin and the editor are saved only from what is on disk.
    if (Given.UseCache && !Fixes.savedFiles().empty())
      audit({});
    Run = std::move(Done.Left);
    return Error::success();
  }

  Error recordBaseline(report::Report &Run) const {
    // It would replace a whole baseline with one that lacks those units' findings.
    if (any_of(Run.Units, hasFailed)) {
      summarize(Run);
      return createStringError(
          "the baseline was not written, because a unit failed: mend it or use --exclude");
    }
    if (Error Failed = report::Baseline::write(Run, Given.NewBaseline))
      return Failed;
    Run.Baselined = std::exchange(Run.Warnings, {}).size();
    return Error::success();
  }

  /// With no analysis, a summary would call the units clean.
  ExitCode nameFailures(const report::Report &Run) const {
    outs().flush();
    for (const report::Unit &Each : make_filter_range(Run.Units, hasFailed))
      say("error",
          report::relativeTo(Given.Sources.WorkingDir, Each.File).str() + ": " + Each.Reason);
    return any_of(Run.Units, hasFailed) ? Trouble : Clean;
  }

  ExitCode summarize(const report::Report &Run) const {
    const report::Style How = report::styleFor(errs());
    const bool AnyFailed = any_of(Run.Units, hasFailed);
    if (Given.Stats)
      report::writeGaps(Run, How, errs());
    if (!Given.Quiet || !report::noticesOf(Run).empty())
      report::writeSummary(Run, How, errs());
    if (const Effort &Spent = Audits.Spent; Given.Stats)
      say("stats", formatv("{0} rounds, {1} analyses ({2} from a shared parse), {3} from the cache",
                           Spent.Rounds, Spent.Analyses, Spent.SharedParses, Spent.CacheHits)
                       .str());
    const std::vector<std::string> Problems = Fixes.problems(How);
    for (const std::string &Problem : Problems)
      say("error", Problem);
    if (AnyFailed || !Problems.empty())
      return Trouble;
    return Run.Warnings.empty() || Given.Review.ExitsZero ? Clean : Findings;
  }

  const Arguments &Given;
  const Project &Sources;
  const bool ShowsProgress =
      !Given.Quiet && errs().is_displayed() && sys::Process::GetEnv("TERM") != "dumb";
  const std::optional<report::Baseline> Known;
  std::optional<ChangedLines> Changes;
  report::Fixer Fixes;
  Auditor Audits;
};

Expected<ExitCode> lint(Arguments &Given) {
  if (Error Invalid = checkReviewOptions(Given))
    return Invalid;
  Given.Sources.WorkingDir = report::workingDirectory();
  if (Given.Sources.WorkingDir.empty())
    return createStringError("cannot read the working directory");
  std::optional<report::Baseline> Known;
  if (!Given.Baseline.empty())
    if (Error Failed = report::Baseline::read(Given.Baseline).moveInto(Known))
      return Failed;
  Expected<Project> Sources = Project::gather(Given.Sources);
  if (!Sources)
    return Sources.takeError();
  for (const std::string &Warning : Sources->Warnings)
    say("note", Warning);
  std::optional<ChangedLines> Changes;
  if (const std::string &Revision = Given.Review.ChangedSince; !Revision.empty())
    if (Error Failed =
            ChangedLines::since(Revision, *Sources, Given.Sources.WorkingDir).moveInto(Changes))
      return Failed;
  return Linter(Given, *Sources, std::move(Known), std::move(Changes)).run();
}

Expected<ExitCode> perform(MutableArrayRef<char *> Words) {
  Expected<Arguments> Given = Arguments::parse(Words);
  if (!Given)
    return Given.takeError();
  switch (Given->What) {
  case Arguments::Action::Analyse:
    return handleExpected(
        lint(*Given), [] { return Clean; },
        [&](std::unique_ptr<NothingToAnalyse> Empty) {
          return Given->Sources.AllowEmpty ? Error::success() : Error(std::move(Empty));
        });
  case Arguments::Action::Help:
  case Arguments::Action::HelpAll:
    printHelp(outs(), Given->What == Arguments::Action::HelpAll);
    break;
  case Arguments::Action::Version:
    outs() << "mpilint " MPILINT_VERSION " (LLVM " LLVM_VERSION_STRING ")\n";
    break;
  case Arguments::Action::ListChecks:
    report::listChecks(outs());
    break;
  case Arguments::Action::Explain:
    Expected<std::string> Page = report::explainCheck(Given->CheckToExplain);
    if (!Page)
      return Page.takeError();
    outs() << *Page;
    break;
  }
  return Clean;
}

} // namespace

int main(int Count, char **Words) {
  if (sys::Process::GetEnv("MPILINT_BACKTRACE"))
    sys::PrintStackTraceOnErrorSignal(Words[0]);
  Expected<ExitCode> Result = perform({Words, Words + Count});
  if (!Result) {
    say("error", toString(Result.takeError()));
    return Trouble;
  }
  // A report that was cut short by a full disk must not pass for a whole one.
  outs().flush();
  if (outs().has_error()) {
    say("error", "cannot write the output: " + outs().error().message());
    outs().clear_error();
    return Trouble;
  }
  return *Result;
}
