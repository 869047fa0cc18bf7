//===- Sarif.cpp - SARIF 2.1.0, for code scanning services ----------------===//
// Clang's SarifDocumentWriter needs a live SourceManager and writes no fixes.
//===----------------------------------------------------------------------===//
#include "tool/report/Embedded.h"
#include "tool/report/Explain.h"
#include "tool/report/Fingerprint.h"
#include "tool/report/Links.h"
#include "tool/report/Paths.h"
#include "tool/report/Wording.h"
#include "tool/report/fix/LineChange.h"
#include "tool/report/formats/Formats.h"
#include "tool/report/formats/Totals.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Base64.h"
#include "llvm/Support/JSON.h"

using namespace llvm;
using json::Array;
using json::Object;

namespace mpilint::report {
namespace {

constexpr llvm::StringLiteral RootId = "SRCROOT";

/// Even in plain text, SARIF reads "{0}" as a placeholder and "[a](0)" as a link (3.11.5, 3.11.6).
Object message(StringRef Text) {
  bool LooksLinked = Text.contains("](");
  std::string Escaped;
  for (char C : toUTF8(Text)) {
    if (C == '{' || C == '}')
      Escaped += C;
    else if (LooksLinked && StringRef("[]\\").contains(C))
      Escaped += '\\';
    Escaped += C;
  }
  return Object{{"text", std::move(Escaped)}};
}

Array rules() {
  Array Rules;
  for (const CheckDescription &Check : describeChecks()) {
    const StringRef Page = standaloneMarkdownOf(Check.Name);
    std::string Sentence = ("Finds " + Check.Summary + ".").str();
    Object Rule{{"id", Check.Name},
                {"shortDescription", message(Sentence)},
                {"fullDescription", message(Sentence)},
                {"help", Object{{"text", Page}, {"markdown", Page}}},
                {"defaultConfiguration", Object{{"level", "warning"}}},
                {"properties", Object{{"tags", Array{"correctness", "mpi"}}}}};
    if (std::optional<std::string> Link = linkToHelp(Check.Name))
      Rule["helpUri"] = std::move(*Link);
    Rules.push_back(std::move(Rule));
  }
  return Rules;
}

Object startingAt(const Place &Where) {
  return Object{{"startLine", Where.Line}, {"startColumn", characterColumn(Where)}};
}

Object replacement(const Edit &E) {
  Object Region = startingAt(E.Begin);
  Region["endLine"] = E.End.Line;
  Region["endColumn"] = characterColumn(E.End);
  Region["byteOffset"] = E.Offset;
  Region["byteLength"] = E.Removed.size();
  Object Content = json::isUTF8(E.Inserted) ? Object{{"text", E.Inserted}}
                                            : Object{{"binary", encodeBase64(E.Inserted)}};
  return Object{{"deletedRegion", std::move(Region)}, {"insertedContent", std::move(Content)}};
}

class SarifWriter {
public:
  explicit SarifWriter(StringRef Root) : Root(Root) {}

  Object result(const Warning &W, StringRef Fingerprint) const {
    Object Where = location(W.Where);
    if (!W.Function.empty())
      Where["logicalLocations"] =
          Array{Object{{"fullyQualifiedName", toUTF8(W.Function)}, {"kind", "function"}}};
    auto Rule = find_if(describeChecks(), [&](const auto &Check) { return Check.Name == W.Check; });
    Object Result{{"ruleId", W.Check},
                  {"level", "warning"},
                  {"message", message(W.Message)},
                  {"locations", Array{std::move(Where)}},
                  {"partialFingerprints", Object{{"mpilint/v1", Fingerprint}}}};
    if (Rule != describeChecks().end())
      Result["ruleIndex"] = Rule - describeChecks().begin();
    if (!W.Notes.empty())
      Result["relatedLocations"] = notes(W);
    if (!W.anyFix().empty())
      Result["fixes"] = Array{fix(W)};
    if (!W.Ranks.Steps.empty())
      Result["codeFlows"] = Array{codeFlow(W.Ranks)};
    return Result;
  }

  Object invocation(const Report &Run) const {
    Array Notifications;
    std::vector<Notice> Notices = noticesOf(Run);
    for (const Notice &Missed : Notices)
      Notifications.push_back(Object{{"level", Missed.isFailedUnit() ? "error" : "warning"},
                                     {"message", message(Missed.Message)},
                                     {"locations", Array{location(Missed.Where)}}});
    // The other gaps are too many to list, but a reader must not take the run to have none.
    if (const Totals Sum(Run); Sum.Gaps > Sum.SpentBudgets)
      Notifications.push_back(
          Object{{"level", "note"},
                 {"message", message(Sum.describeCalls() + ". The analysis has " +
                                     counted(Sum.Gaps, "gap") + "; --format=json lists them.")}});
    return Object{{"executionSuccessful", none_of(Notices, std::mem_fn(&Notice::isFailedUnit))},
                  {"toolExecutionNotifications", std::move(Notifications)}};
  }

  Object baseIds() const {
    return Object{{RootId, Object{{"uri", fileUri(Root.rtrim('/')) + "/"}}}};
  }

private:
  Object artifact(StringRef File) const {
    if (StringRef Relative = relativeTo(Root, File); Relative != File)
      return Object{{"uri", percentEncoded(Relative)}, {"uriBaseId", RootId}};
    return Object{{"uri", fileUri(File)}};
  }

  Object location(const Place &Where) const {
    Object Physical{{"artifactLocation", artifact(Where.File)}};
    if (Where.Line) {
      Physical["region"] = startingAt(Where);
      Physical["contextRegion"] =
          Object{{"startLine", Where.Line}, {"snippet", Object{{"text", toUTF8(Where.Source)}}}};
    }
    return Object{{"physicalLocation", std::move(Physical)}};
  }

  Object location(const Place &Where, StringRef Text) const {
    Object Location = location(Where);
    Location["message"] = message(Text);
    return Location;
  }

  Array notes(const Warning &W) const {
    Array Related;
    for (const Note &N : W.Notes) {
      Object Location = location(N.Where, N.Message);
      Location["id"] = Related.size();
      Related.push_back(std::move(Location));
    }
    return Related;
  }

  Object fix(const Warning &W) const {
    std::map<StringRef, Array> ByFile;
    // Last first: then it does not matter whether a reader counts positions in
    // the original file, as SARIF says, or in the file as changed so far.
    for (const Edit &E : reverse(W.anyFix()))
      ByFile[E.Begin.File].push_back(replacement(E));
    Array Changes;
    for (auto &[File, Replacements] : ByFile)
      Changes.push_back(
          Object{{"artifactLocation", artifact(File)}, {"replacements", std::move(Replacements)}});
    return Object{
        {"description", message("The fix that mpilint " + optionThatFixes(W).str() + " applies")},
        {"artifactChanges", std::move(Changes)}};
  }

  Object codeFlow(const Timeline &Ranks) const {
    std::map<unsigned, Array> ByRank;
    for (auto [Order, Step] : enumerate(Ranks.Steps))
      ByRank[Step.Rank].push_back(Object{{"location", location(Step.Where, Step.Label)},
                                         {"executionOrder", Order},
                                         {"importance", Step.Faulty ? "essential" : "important"}});
    Array Threads;
    for (auto &[Rank, Steps] : ByRank)
      Threads.push_back(Object{{"id", "rank " + utostr(Rank)}, {"locations", std::move(Steps)}});
    return Object{{"message", message("Process count: " + utostr(Ranks.Processes))},
                  {"threadFlows", std::move(Threads)}};
  }

  StringRef Root;
};

} // namespace

void writeSarif(const Report &Run, const Style &How, raw_ostream &OS) {
  SarifWriter Sarif(checkoutRoot(How.WorkingDir));
  json::OStream J(OS, /*IndentSize=*/2);
  auto WriteRun = [&] {
    J.attribute("tool", Object{{"driver", Object{{"name", "mpilint"},
                                                 {"version", releaseVersion()},
                                                 {"rules", rules()}}}});
    J.attribute("columnKind", "unicodeCodePoints");
    J.attribute("originalUriBaseIds", Sarif.baseIds());
    J.attribute("invocations", Array{Sarif.invocation(Run)});
    J.attributeArray("results", [&] {
      for (auto [W, Fingerprint] : zip(Run.Warnings, fingerprintsOf(Run, How.WorkingDir)))
        J.value(Sarif.result(W, Fingerprint));
    });
  };
  J.object([&] {
    J.attribute("version", "2.1.0");
    J.attribute("$schema", "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/"
                           "sarif-schema-2.1.0.json");
    J.attributeArray("runs", [&] { J.object(WriteRun); });
  });
  OS << '\n';
}

} // namespace mpilint::report
