//===- Json.cpp - Everything in a report, for scripts ---------------------===//
// docs/output.md describes the layout. Keys may be added within a version.
//===----------------------------------------------------------------------===//
#include "llvm/Support/JSON.h"
#include "tool/report/Embedded.h"
#include "tool/report/Fingerprint.h"
#include "tool/report/GapWording.h"
#include "tool/report/Paths.h"
#include "tool/report/Wording.h"
#include "tool/report/fix/LineChange.h"
#include "tool/report/formats/Formats.h"
#include "tool/report/formats/Totals.h"

using namespace llvm;

namespace mpilint::report {
namespace {

class JsonWriter {
public:
  JsonWriter(const Style &How, raw_ostream &OS) : Root(How.WorkingDir), J(OS, /*IndentSize=*/2) {}

  void write(const Report &Run) {
    std::vector<std::string> Fingerprints = fingerprintsOf(Run, Root);
    auto Fingerprint = Fingerprints.begin();
    J.object([&] {
      J.attribute("version", 1);
      J.attribute("release", releaseVersion());
      list("warnings", Run.Warnings, [&](const Warning &W) { warning(W, *Fingerprint++); });
      list("verdicts", Run.verdicts(), [&](const Note &N) { note(N); });
      unitsWith(Unit::Outcome::Failed, "failedUnits", Run);
      unitsWith(Unit::Outcome::Skipped, "skippedUnits", Run);
      J.attributeArray("exhaustedBudgets", [&] { spentBudgets(Run.Gaps); });
      J.attributeArray("gaps", [&] { gaps(Run.Gaps); });
      J.attributeObject("summary", [&] { summary(Totals(Run)); });
    });
  }

private:
  void text(StringRef Key, StringRef Bytes) { J.attribute(Key, toUTF8(Bytes)); }

  void list(StringRef Key, auto &&Items, auto WriteFields) {
    J.attributeArray(Key, [&] {
      for (const auto &Item : Items)
        J.object([&] { WriteFields(Item); });
    });
  }

  void place(const Place &Where) {
    text("file", relativeTo(Root, Where.File));
    J.attribute("line", Where.Line);
    J.attribute("column", Where.Column);
  }

  void note(const Note &N) {
    place(N.Where);
    text("message", N.Message);
  }

  void warning(const Warning &W, StringRef Fingerprint) {
    place(W.Where);
    text("check", W.Check);
    text("message", W.Message);
    text("function", W.Function);
    text("source", W.Where.Source);
    text("fingerprint", Fingerprint);
    J.attribute("pedantic", W.IsPedantic);
    list("notes", W.Notes, [&](const Note &N) { note(N); });
    if (!W.anyFix().empty())
      J.attributeObject("fix", [&] { fix(W); });
    if (!W.Ranks.Steps.empty())
      J.attributeObject("timeline", [&] { timeline(W.Ranks); });
  }

  void fix(const Warning &W) {
    text("option", optionThatFixes(W));
    list("edits", W.anyFix(), [&](const Edit &E) {
      place(E.Begin);
      J.attribute("offset", E.Offset);
      J.attribute("length", E.Removed.size());
      text("text", E.Inserted);
    });
  }

  void timeline(const Timeline &Ranks) {
    J.attribute("processes", Ranks.Processes);
    list("steps", Ranks.Steps, [&](const Timeline::Step &Step) {
      J.attribute("rank", Step.Rank);
      place(Step.Where);
      text("label", Step.Label);
      J.attribute("faulty", Step.Faulty);
      J.attribute("followsLeftOut", Step.FollowsLeftOut);
      text("difference", Step.Difference);
    });
    list("arrows", Ranks.Arrows, [&](const Timeline::Arrow &Arrow) {
      J.attribute("from", Arrow.From);
      J.attribute("to", Arrow.To);
      J.attribute("faulty", Arrow.Faulty);
    });
  }

  void unitsWith(Unit::Outcome Result, StringRef Key, const Report &Run) {
    auto Units = make_filter_range(Run.Units, [&](const Unit &U) { return U.Result == Result; });
    list(Key, Units, [&](const Unit &U) {
      text("file", relativeTo(Root, U.File));
      text("reason", U.Reason);
    });
  }

  void spentBudgets(const GapsByFile &Gaps) {
    for (const auto &[File, InFile] : Gaps)
      for (const Gap &Open : make_filter_range(InFile, std::mem_fn(&Gap::isSpentBudget)))
        J.object([&] {
          place(Open.placeIn(File));
          text("function", Open.Function);
          text("budget", Open.Kind);
        });
  }

  void gaps(const GapsByFile &Gaps) {
    for (const auto &[File, InFile] : Gaps)
      for (const Gap &Open : InFile)
        J.object([&] {
          const GapInfo &Info = Open.info();
          place(Open.placeIn(File));
          text("function", Open.Function);
          text("stage", stageOf(Info));
          text("kind", Info.Name);
          text("reason", Info.Reason);
          text("mayMiss", Info.MayMiss);
        });
  }

  void coverage(const Coverage &Of) {
    J.attribute("analysed", Of.Analysed);
    J.attribute("failed", Of.Failed);
    J.attribute("skipped", Of.Skipped);
  }

  void summary(const Totals &Sum) {
    J.attribute("warnings", Sum.Run.Warnings.size());
    J.attribute("baselined", Sum.Run.Baselined);
    J.attribute("untouched", Sum.Run.Untouched.Warnings.size());
    J.attribute("hiddenPedantic", Sum.Run.Hidden.size());
    J.attribute("fixed", Sum.Run.Fixed);
    J.attributeObject("byCheck", [&] {
      for (auto [Check, Count] : Sum.ByCheck)
        J.attribute(Check, Count);
    });
    J.attribute("gaps", Sum.Gaps);
    J.attributeObject("units", [&] { coverage(Sum.Units); });
    J.attributeObject("callSites", [&] {
      coverage(Sum.Calls);
      J.attribute("unreached", Sum.UnreachedCalls);
      J.attribute("replayed", Sum.ReplayedCalls);
    });
  }

  StringRef Root;
  json::OStream J;
};

} // namespace

void writeJson(const Report &Run, const Style &How, raw_ostream &OS) {
  JsonWriter(How, OS).write(Run);
  OS << '\n';
}

} // namespace mpilint::report
