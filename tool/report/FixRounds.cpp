#include "tool/report/FixRounds.h"
#include "tool/report/fix/Flaws.h"
#include "llvm/ADT/SmallVectorExtras.h"

using namespace llvm;

namespace mpilint::report {
namespace {

/// Fixes that overlap take a round each.
constexpr unsigned MaxRounds = 20;
/// Mistakes in a row that one fix may uncover. Two fixes could undo each other for ever.
constexpr unsigned MaxUncovered = 4;

/// A report with the flaws that point into it.
struct Analysis {
  Analysis(Report Made, const Fixer &Edited) : Run(std::move(Made)), Flaws(flawsOf(Run, Edited)) {}
  Analysis(Analysis &&) = default;
  Analysis &operator=(Analysis &&) = default;

  Report Run;
  std::vector<Flaw> Flaws;
};

/// Warnings by name, which outlasts the edits that are kept meanwhile.
using Group = std::vector<Flaw::Name>;

/// The outcome of making a group's fixes, and those of the warnings that they uncover.
struct Trial {
  std::optional<Analysis> After;
  std::vector<Flaw> Harm;
  unsigned Fixed = 0;
};

class Search {
public:
  Search(const FixRounds &With, const Report &OnDisk) : With(With), Kept(OnDisk, With.Edited) {
    if (!With.LeftAlone)
      return;
    const WarningSet Known = With.LeftAlone(Kept.Run);
    for (const Flaw &Each : Kept.Flaws)
      if (Known.contains(Each.Ours))
        Spared.insert(Each.name());
  }

  void run() {
    for (unsigned Round = 0; Round < MaxRounds; ++Round) {
      const unsigned Before = Fixed;
      settle(untried());
      if (Fixed == Before)
        return;
    }
  }

  /// Takes the undone fixes out of an analysis from before or after the search.
  FixOutcome conclude(Analysis Shown) const {
    FixOutcome Done;
    for (auto [W, Each] : zip(Shown.Run.Warnings, Shown.Flaws))
      if (auto Found = Refused.find(Each.name()); Found != Refused.end() && remains(Each.name())) {
        W.dropFix();
        Done.Undone.push_back({W.Where, Found->second.Reason});
      }
    Done.Left = std::move(Shown.Run);
    return Done;
  }

  FixOutcome concludeAsEdited() const {
    FixOutcome Done = conclude({Kept.Run, With.Edited});
    Done.Left.Fixed = Fixed;
    return Done;
  }

private:
  bool remains(const Flaw::Name &Name) const {
    return any_of(Kept.Flaws, [&](const Flaw &Each) { return Each.Is == Name.first; });
  }

  bool isFixable(const Flaw &Each) const {
    return Each.Ours && !With.Edited.fixOf(*Each.Ours).empty() && !Spared.contains(Each.name());
  }

  /// A fix that did harm is worth another try once other fixes have changed the program.
  Group untried() const {
    std::set<Flaw::Name> Names;
    for (const Flaw &Each : Kept.Flaws)
      if (auto Found = Refused.find(Each.name());
          isFixable(Each) && (Found == Refused.end() || Found->second.FixedThen != Fixed))
        Names.insert(Each.name());
    return {Names.begin(), Names.end()};
  }

  /// Returns the flaws whose fixes were made.
  std::vector<Flaw> fix(std::vector<Flaw> Wanted) const {
    std::erase_if(Wanted, [&](const Flaw &Each) { return !isFixable(Each); });
    const std::vector<const Warning *> Made =
        With.Edited.apply(map_to_vector(Wanted, std::mem_fn(&Flaw::Ours)));
    const WarningSet IsMade(Made.begin(), Made.end());
    std::erase_if(Wanted, [&](const Flaw &Each) { return !IsMade.contains(Each.Ours); });
    return Wanted;
  }

  /// \p Made are flaws of the kept analysis whose fixes have just been made.
  Trial judge(std::vector<Flaw> Made) const {
    std::multiset<Flaw::Name> Expected;
    for (const Flaw &Each : Kept.Flaws)
      Expected.insert(Each.name());
    for (const Flaw &Each : Made)
      Expected.extract(Each.name());

    Trial Tried;
    std::set<Flaw::Name> Gone;
    for (unsigned Uncovered = 0; !Made.empty(); ++Uncovered) {
      Tried.Fixed += Made.size();
      for (const Flaw &Each : Made)
        Gone.insert(Each.name());
      Tried.After.emplace(With.Analyse(With.Edited.changedFiles()), With.Edited);
      Tried.Harm = flawsBeyond(Expected, Tried.After->Flaws);
      if (Uncovered == MaxUncovered ||
          any_of(Tried.Harm, [&](const Flaw &Each) { return Gone.contains(Each.name()); }))
        break;
      Made = fix(Tried.Harm);
    }
    return Tried;
  }

  void settle(const Group &Names) {
    std::vector<Flaw> Wanted;
    copy_if(Kept.Flaws, std::back_inserter(Wanted),
            [&](const Flaw &Each) { return binary_search(Names, Each.name()); });
    const std::vector<Flaw> Made = fix(std::move(Wanted));
    if (Made.empty())
      return;
    Trial Tried = judge(Made);
    if (Tried.Harm.empty()) {
      With.Edited.keep();
      Kept = std::move(*Tried.After);
      Fixed += Tried.Fixed;
      return;
    }
    With.Edited.undo();
    const auto [Others, Suspects] = divide(Made, Tried.Harm);
    if (Others.empty()) {
      Refused[Suspects.front()] = {reasonAgainst(Made.front(), Tried.Harm), Fixed};
      // It may have crowded out fixes that overlap it.
      Group Rest = Names;
      erase(Rest, Suspects.front());
      return settle(Rest);
    }
    Group Rest;
    std::ranges::set_difference(Names, Suspects, std::back_inserter(Rest));
    settle(Rest);
    settle(Suspects);
  }

  /// Those far from the harm, then those near it. The first is empty only for a single warning.
  static std::pair<Group, Group> divide(ArrayRef<Flaw> Made, ArrayRef<Flaw> Harm) {
    using Nearness = bool (*)(const Flaw &, const Flaw &);
    // Widest first, which keeps together the fixes that need each other.
    constexpr Nearness Tests[] = {
        [](const Flaw &A, const Flaw &B) { return A.Is.File == B.Is.File; },
        [](const Flaw &A, const Flaw &B) { return B.Ours && A.Ours->Function == B.Ours->Function; },
        [](const Flaw &A, const Flaw &B) { return A.Is.Line == B.Is.Line; }};
    std::map<Flaw::Name, const Flaw *> Distinct;
    for (const Flaw &Each : Made)
      Distinct.try_emplace(Each.name(), &Each);
    for (const Nearness IsNear : Tests) {
      Group Far, Near;
      for (const auto &[Name, Fixed] : Distinct)
        (any_of(Harm, std::bind_front(IsNear, std::cref(*Fixed))) ? Near : Far).push_back(Name);
      if (!Far.empty() && !Near.empty())
        return {Far, Near};
    }
    const auto All = to_vector(make_first_range(Distinct));
    const auto *Middle = All.begin() + All.size() / 2;
    return {{All.begin(), Middle}, {Middle, All.end()}};
  }

  static std::string reasonAgainst(const Flaw &Own, ArrayRef<Flaw> Harm) {
    if (any_of(Harm, [&](const Flaw &Each) { return Each.Is == Own.Is; }))
      return "it does not remove the warning";
    return ("it would add a " + Harm.back().Noun + ": " + Harm.back().Message).str();
  }

  struct Refusal {
    std::string Reason;
    unsigned FixedThen = 0;
  };

  const FixRounds &With;
  Analysis Kept;
  unsigned Fixed = 0;
  std::set<Flaw::Name> Spared;
  std::map<Flaw::Name, Refusal> Refused;
};

} // namespace

FixOutcome FixRounds::draft(const Report &Run) const {
  Analysis OnDisk(Run, Edited);
  Search Rounds(*this, Run);
  Rounds.run();
  return Rounds.conclude(std::move(OnDisk));
}

FixOutcome FixRounds::save(Report Run) const {
  // Each failure rules out a file, so this ends.
  for (;; Run = Analyse({})) {
    Search Rounds(*this, Run);
    Rounds.run();
    if (FixOutcome Done = Rounds.concludeAsEdited(); Edited.save())
      return Done;
  }
}

} // namespace mpilint::report
