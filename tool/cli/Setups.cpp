#include "tool/cli/Setups.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace mpilint {

static std::string describe(const ProcessCounts &Counts) {
  std::vector<std::string> Ranges;
  for (const auto [Low, High] : Counts.spans())
    Ranges.push_back(itostr(Low) + (Low == High ? "" : " to " + itostr(High)));
  return join(Ranges, ", ");
}

static report::Setup setupOf(const Config &Configured) {
  report::Setup Asked{.Processes = describe(Configured.Options.Processes),
                      .ShowsPedantic = Configured.ShowsPedantic};
  for (const CheckInfo &Info : AllChecks)
    if (!Configured.Options.isEnabled(Info.Id))
      Asked.ChecksOff.insert(Info.Name.str());
  return Asked;
}

std::vector<report::Setup> setupsOf(const Project &Sources) {
  std::map<const Config *, unsigned> ByConfig;
  for (const UnitGroup &Group : Sources.Groups)
    for (const Unit &Each : Group.Units)
      if (Each.IsReported || Sources.NamesHeaders)
        ++ByConfig[Each.Configured];
  std::map<report::Setup, unsigned> Counts;
  for (const auto [Configured, Units] : ByConfig)
    Counts[setupOf(*Configured)] += Units;
  std::vector<report::Setup> Setups;
  for (const auto &[Asked, Units] : Counts)
    Setups.emplace_back(Asked).Units = Units;
  return Setups;
}

} // namespace mpilint
