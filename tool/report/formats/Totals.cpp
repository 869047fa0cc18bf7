#include "tool/report/formats/Totals.h"
#include "tool/report/GapWording.h"
#include "tool/report/Paths.h"
#include "tool/report/Wording.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace mpilint::report {

static Tally mostFrequentFirst(const std::map<StringRef, size_t> &Counts) {
  Tally Sorted(Counts.begin(), Counts.end());
  llvm::sort(Sorted, [](const auto &A, const auto &B) {
    return std::tie(B.second, A.first) < std::tie(A.second, B.first);
  });
  return Sorted;
}

static size_t sizeOf(const CallSites &Calls) {
  size_t Count = 0;
  for (const auto &[File, Offsets] : Calls)
    Count += Offsets.size();
  return Count;
}

static std::string describe(const Coverage &Of, StringRef WhySkipped) {
  std::string Text = utostr(Of.Analysed) + " analysed";
  if (Of.Skipped)
    Text += formatv(", {0} skipped ({1})", Of.Skipped, WhySkipped);
  if (Of.Failed)
    Text += formatv(", {0} failed", Of.Failed);
  return Text;
}

Totals::Totals(const Report &Run)
    : Run(Run), Calls{sizeOf(Run.AnalysedCalls), sizeOf(Run.SkippedCalls), sizeOf(Run.FailedCalls)},
      UnreachedCalls(sizeOf(Run.UnreachedCalls)), ReplayedCalls(sizeOf(Run.ReplayedCalls)) {
  for (const auto &[File, InFile] : Run.Gaps) {
    Gaps += InFile.size();
    SpentBudgets += count_if(InFile, std::mem_fn(&Gap::isSpentBudget));
  }
  std::map<StringRef, size_t> Checks, Files, Reasons;
  for (const Warning &W : Run.Warnings) {
    ++Checks[W.Check];
    ++Files[W.Where.File];
    if (!W.anyFix().empty())
      ++(W.Fix.empty() ? FixableByNotes : Fixable);
  }
  for (const Unit &U : Run.Units) {
    Units.Analysed += U.Result == Unit::Outcome::Analysed;
    Units.Failed += U.Result == Unit::Outcome::Failed;
    if (U.Result == Unit::Outcome::Skipped)
      ++Units.Skipped, ++Reasons[U.Reason];
  }
  ByCheck = mostFrequentFirst(Checks);
  ByFile = mostFrequentFirst(Files);
  SkippedByReason = mostFrequentFirst(Reasons);
}

std::vector<std::string> Totals::sentences() const {
  std::string Found = counted(Run.Warnings.size(), Run.Baselined ? "new warning" : "warning");
  if (!ByFile.empty())
    Found += " in " + counted(ByFile.size(), "file");
  const std::string Elsewhere = "on lines not changed since " + printable(Run.Untouched.Revision);
  for (auto [Count, What] : {std::pair<size_t, StringRef>{Fixable, "fixable with --fix"},
                             {FixableByNotes, "fixable with --fix-notes"},
                             {Run.Fixed, "fixed"},
                             {Run.Baselined, "in the baseline"},
                             {Run.Untouched.Warnings.size(), Elsewhere},
                             {Run.Hidden.size(), "more with --pedantic"}})
    if (Count)
      Found += formatv("; {0} {1}", Count, What);

  std::vector<std::string> Reasons;
  for (auto [Reason, Count] : SkippedByReason)
    Reasons.push_back(printable(Reason) + (SkippedByReason.size() > 1 ? ": " + utostr(Count) : ""));
  std::vector<std::string> Lines = {Found, "Units: " + describe(Units, join(Reasons, "; ")),
                                    describeCalls()};
  if (SpentBudgets)
    Lines.push_back("Budgets: ran out " + counted(SpentBudgets, "time"));
  if (Gaps > SpentBudgets)
    Lines.push_back("Gaps: " + utostr(Gaps) + "; --stats lists them");
  return Lines;
}

std::string Totals::describeCalls() const {
  if (Calls.Analysed + Calls.Skipped + Calls.Failed + UnreachedCalls == 0)
    return "MPI call sites: no MPI call was seen";
  std::string Text = "MPI call sites: " + describe(Calls, "in excluded files");
  if (UnreachedCalls)
    Text += formatv(", {0} not reached", UnreachedCalls);
  if (Calls.Analysed)
    Text += formatv("; {0} also checked between ranks", ReplayedCalls);
  return Text;
}

std::string Notice::sentence(StringRef Root) const {
  std::string Line = isFailedUnit() ? "" : ":" + utostr(Where.Line);
  return printable(relativeTo(Root, Where.File).str() + Line + ": " + Message);
}

std::vector<Notice> noticesOf(const Report &Run) {
  std::vector<Notice> Notices;
  for (const Unit &U : Run.Units)
    if (U.Result == Unit::Outcome::Failed)
      Notices.push_back({{U.File}, "not fully analysed: " + U.Reason});
  for (const auto &[File, InFile] : Run.Gaps)
    for (const Gap &Open : InFile)
      if (Open.isSpentBudget())
        Notices.push_back({Open.placeIn(File), describeGap(Open.Function, Open.info())});
  return Notices;
}

std::vector<std::string> firstOf(std::vector<std::string> Lines, StringRef WhereTheRestIs) {
  constexpr size_t Named = 5;
  if (Lines.size() > Named) {
    Lines[Named] = formatv("and {0} more{1}", Lines.size() - Named, WhereTheRestIs);
    Lines.resize(Named + 1);
  }
  return Lines;
}

std::vector<std::string> nameFirstBudgets(const Report &Run, StringRef Root) {
  std::vector<std::string> Lines;
  for (const Notice &Missed : noticesOf(Run))
    if (!Missed.isFailedUnit())
      Lines.push_back(Missed.sentence(Root));
  return firstOf(std::move(Lines), "; --format=json lists them");
}

} // namespace mpilint::report
