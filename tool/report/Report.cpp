#include "tool/report/Report.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace mpilint::report {
namespace {

template <typename T> void moveAll(std::vector<T> &From, std::vector<T> &To) {
  To.insert(To.end(), std::make_move_iterator(From.begin()), std::make_move_iterator(From.end()));
}

template <typename T>
void moveAll(std::map<std::string, std::set<T>> &From, std::map<std::string, std::set<T>> &To) {
  for (auto &[File, InFile] : From)
    To[File].merge(InFile);
}

/// A header's call that one unit never came to is no gap if another unit did.
void closeGapsAt(const CallSites &Analysed, GapsByFile &Gaps) {
  const StringRef Missed[] = {infoOf(GapKind::Unreached).Name, infoOf(GapKind::Template).Name};
  for (auto &[File, InFile] : Gaps)
    if (auto Calls = Analysed.find(File); Calls != Analysed.end())
      std::erase_if(InFile, [&](const Gap &Open) {
        return is_contained(Missed, Open.Kind) && Calls->second.contains(Open.Offset);
      });
  std::erase_if(Gaps, [](const auto &InFile) { return InFile.second.empty(); });
}

auto checkAndPlace(const Warning &W) {
  return std::tie(W.Where.File, W.Where.Line, W.Where.Column, W.Check);
}

/// Among duplicates, an ordinary one comes first, then that of the code's own unit, then the one
/// that needs the fewest processes.
bool comesBefore(const Warning &A, const Warning &B) {
  return std::tuple_cat(checkAndPlace(A),
                        std::tie(A.IsPedantic, A.IsImported, A.Ranks.Processes, A)) <
         std::tuple_cat(checkAndPlace(B),
                        std::tie(B.IsPedantic, B.IsImported, B.Ranks.Processes, B));
}

std::vector<Warning> distinct(std::vector<Warning> Warnings) {
  llvm::sort(Warnings, comesBefore);
  std::vector<Warning> Distinct;
  for (Warning &W : Warnings) {
    if (Distinct.empty() || checkAndPlace(Distinct.back()) != checkAndPlace(W))
      Distinct.push_back(std::move(W));
    // A template in a header can need one fix for this unit's types and another for that unit's.
    else if (!W.IsImported &&
             (Distinct.back().Fix != W.Fix || Distinct.back().anyFix() != W.anyFix()))
      Distinct.back().dropFix();
  }
  return Distinct;
}

} // namespace

const Edits &Warning::anyFix() const {
  auto Fixing = find_if(Notes, [](const Note &N) { return !N.Fix.empty(); });
  return Fix.empty() && Fixing != Notes.end() ? Fixing->Fix : Fix;
}

void Warning::dropFix() {
  Fix.clear();
  for (Note &N : Notes)
    N.Fix.clear();
}

const GapInfo &Gap::info() const {
  const GapInfo *Known = find_if(AllGaps, [&](const GapInfo &Info) { return Info.Name == Kind; });
  return Known == std::end(AllGaps) ? RoundsBetweenFiles : *Known;
}

void Report::showPedantic() {
  moveAll(Hidden, Warnings);
  Hidden.clear();
}

std::vector<const Warning *> Report::findings() const {
  std::vector<const Warning *> All;
  for (const Warning &W :
       concat<const Warning>(Warnings, Hidden, Untouched.Warnings, Untouched.Hidden))
    All.push_back(&W);
  llvm::sort(All, [](const Warning *A, const Warning *B) { return comesBefore(*A, *B); });
  return All;
}

std::vector<Note> Report::verdicts() const {
  std::map<Place, StringRef> ByProgram;
  for (const Warning &W : Warnings)
    for (const Note &N : W.Notes)
      if (N.IsVerdict)
        ByProgram.try_emplace(N.Where, N.Message);
  std::vector<Note> Verdicts;
  for (auto [Main, Message] : ByProgram) {
    Message.consume_front("verdict: ");
    Verdicts.push_back({Main, Message.str()});
  }
  return Verdicts;
}

void Report::merge(Report Other) {
  moveAll(Other.Warnings, Warnings);
  moveAll(Other.Hidden, Hidden);
  moveAll(Other.Units, Units);
  moveAll(Other.Complaints, Complaints);
  moveAll(Other.Gaps, Gaps);
  moveAll(Other.AnalysedCalls, AnalysedCalls);
  moveAll(Other.ReplayedCalls, ReplayedCalls);
  moveAll(Other.UnreachedCalls, UnreachedCalls);
  moveAll(Other.SkippedCalls, SkippedCalls);
  moveAll(Other.FailedCalls, FailedCalls);
  StrayNoLints.merge(Other.StrayNoLints);
  Baselined += Other.Baselined;
  Fixed += Other.Fixed;
}

void Report::normalize() {
  for (std::vector<Warning> *Found : {&Warnings, &Hidden})
    std::erase_if(*Found, [&](const Warning &W) {
      const auto Calls = AnalysedCalls.find(W.Where.File);
      return W.TemplateCall && Calls != AnalysedCalls.end() &&
             Calls->second.contains(W.TemplateCall);
    });
  std::set<std::tuple<std::string, unsigned, unsigned, std::string>> Shown;
  for (const Warning &W : Warnings)
    Shown.insert(checkAndPlace(W));
  moveAll(Warnings, Hidden);
  Warnings.clear();
  for (Warning &W : distinct(std::exchange(Hidden, {})))
    (Shown.contains(checkAndPlace(W)) ? Warnings : Hidden).push_back(std::move(W));

  llvm::sort(Units);
  llvm::sort(Complaints);
  closeGapsAt(AnalysedCalls, Gaps);
  // Each call counts once, as the first of these that some unit takes it for.
  const std::array Outcomes = {&AnalysedCalls, &SkippedCalls, &UnreachedCalls, &FailedCalls};
  for (auto [Index, Calls] : enumerate(Outcomes))
    for (CallSites *Later : drop_begin(Outcomes, Index + 1))
      subtract(*Later, *Calls);
}

std::vector<Warning> extract(std::vector<Warning> &From, const WarningSet &Chosen) {
  std::vector<Warning> Taken, Left;
  for (Warning &W : From)
    (Chosen.contains(&W) ? Taken : Left).push_back(std::move(W));
  From = std::move(Left);
  return Taken;
}

void subtract(CallSites &From, const CallSites &Others) {
  for (auto &[File, Offsets] : From)
    if (auto Other = Others.find(File); Other != Others.end())
      std::erase_if(Offsets, [&](unsigned Offset) { return Other->second.contains(Offset); });
  std::erase_if(From, [](const auto &InFile) { return InFile.second.empty(); });
}

std::string hashOf(StringRef FileContents) {
  return utohexstr(xxh3_64bits(FileContents), /*LowerCase=*/true, /*Width=*/16);
}

} // namespace mpilint::report
