#include "tool/cli/IdleSuppressions.h"
#include "tool/report/Explain.h"
#include "tool/report/Wording.h"
#include "tool/report/formats/Formats.h"
#include "tool/report/formats/Totals.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace mpilint {
namespace {

bool isAskedAbout(StringRef File, const Project &Sources) {
  return Sources.Reported.isNamed(File) && !Sources.Reported.isExcluded(File);
}

/// Says whether a run would have found an entry's warning, if that were still there.
class Reach {
public:
  Reach(const report::Report &Run, const Project &Sources) : Run(Run), Sources(Sources) {
    for (const report::Unit &Each : Run.Units) {
      bool &Analysed = IsAnalysed.try_emplace(Each.File, true).first->second;
      Analysed &= Each.Result == report::Unit::Outcome::Analysed;
      AnyFailed |= Each.Result == report::Unit::Outcome::Failed;
      for (StringRef Folder = Each.File; !(Folder = sys::path::parent_path(Folder)).empty();)
        Folders.insert(Folder.rtrim('/'));
    }
  }

  bool covers(const report::Baseline::Entry &Old) const {
    // A unit that failed may hold what the warning rested on.
    if (AnyFailed || any_of(Run.Setups, [&](const report::Setup &Each) {
          return Each.ChecksOff.contains(Old.Check);
        }))
      return false;
    // The entry's path may start from any folder above the units. If from none, the file is gone.
    return all_of(Folders, [&](StringRef Folder) {
      const std::string File = (Folder + "/" + Old.File).str();
      if (const auto Found = IsAnalysed.find(File); Found != IsAnalysed.end())
        return Found->second;
      return !sys::fs::exists(File) || isAskedAbout(File, Sources);
    });
  }

private:
  const report::Report &Run;
  const Project &Sources;
  StringMap<bool> IsAnalysed;
  std::set<StringRef> Folders;
  bool AnyFailed = false;
};

} // namespace

std::vector<std::string> describeStaleEntries(const report::Baseline &Known,
                                              const report::Report &Run, const Project &Sources) {
  const Reach Looked(Run, Sources);
  std::vector<std::string> Lines;
  for (const report::Baseline::Entry *Old : Known.unusedIn(Run))
    if (Looked.covers(*Old))
      Lines.push_back(formatv("a baseline entry matches nothing: {0} in {1}, at '{2}'", Old->Check,
                              Old->File, report::excerptOf(Old->Code).whole()));
  return report::firstOf(std::move(Lines), "; --write-baseline drops them");
}

std::vector<std::string> describeStrayNoLints(const report::Report &Run, const Project &Sources,
                                              StringRef WorkingDir) {
  std::map<StringRef, std::vector<const report::Place *>> ByName;
  for (const auto &[Name, Where] : Run.StrayNoLints)
    if (isAskedAbout(Where.File, Sources) || Run.AnalysedCalls.contains(Where.File))
      ByName[Name].push_back(&Where);
  std::vector<std::string> Lines;
  for (const auto &[Name, Places] : ByName) {
    const size_t Others = Places.size() - 1;
    Lines.push_back(formatv("{0}: NOLINT names '{1}'{2}, but there is no such check; {3}",
                            report::locationOf(*Places.front(), WorkingDir), Name,
                            Others ? " here and in " + report::counted(Others, "other place") : "",
                            report::adviceOnName(Name)));
  }
  return report::firstOf(std::move(Lines), " such names");
}

} // namespace mpilint
