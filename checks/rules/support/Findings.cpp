#include "checks/rules/support/Findings.h"
#include "checks/flow/domain/MpiCall.h"
#include <map>

using namespace llvm;

namespace mpilint {

Report &Report::note(Location At, std::string Text, Fix Judged) {
  bool HasFix =
      !Edits.empty() || llvm::any_of(Notes, [](const Note &Each) { return !Each.Edits.empty(); });
  if (At.isValid())
    Notes.push_back({At, std::move(Text), HasFix ? Fix() : std::move(Judged)});
  return *this;
}

Report &Report::strikes(Harm Does, const Witness &Example) {
  When.Does = Does;
  if (Example.DependsOnCount || Example.IsFromOneRun) {
    When.At = Example.FailsAt;
    When.add(Example.Processes);
    When.AndAbove = Example.AndAbove;
  }
  return *this;
}

Report &Report::fix(Fix Safe) {
  Edits = std::move(Safe);
  return *this;
}

Report &Report::offer(Fix Proposed, bool IsSafe, Location At, std::string Advice) {
  if (IsSafe)
    return fix(std::move(Proposed));
  return note(At, std::move(Advice), std::move(Proposed));
}

Report &Report::about(Location At, Subject::Kind Is) {
  if (At.isValid())
    Claims.push_back({At, Is});
  return *this;
}

Report &Report::yieldsOn(Location At, Subject::Kind Is) {
  YieldsOn.push_back({At, Is});
  return *this;
}

Report &Report::standsAlone() {
  YieldsOn.clear();
  Claims.clear();
  return about(Loc, Subject::OwnMistake);
}

Report &Report::following(const MpiCall *Call, Subject::Kind Is) {
  if (!Call)
    return *this;
  yieldsOn(Call->loc(), Is);
  for (const CallChain *Each = Call->Chain; Each && Each->Caller; Each = Each->Caller)
    yieldsOn(Each->Site->Loc, Is);
  return *this;
}

Report &Findings::add(Check Id, Location Loc, std::string Message) {
  Report &New = Reports.emplace_back();
  New.Id = Id;
  New.Loc = Loc;
  New.Message = std::move(Message);
  return New.about(Loc);
}

void Findings::assignToTemplate(size_t First, Location Call) {
  for (Report &Each : drop_begin(Reports, First)) {
    Each.TemplateCall = Call;
    Each.IsLastResort = true;
    // No compiler has checked the code around a fix.
    Each.Edits.clear();
    for (Note &One : Each.Notes)
      One.Edits.clear();
  }
}

/// Sorts by place, and then by check.
static std::vector<Report> inSourceOrder(std::vector<Report> Unsorted, const ir::Module &Form) {
  std::vector<std::tuple<StringRef, unsigned, unsigned, Check, StringRef, size_t>> Order;
  for (auto [Index, Each] : enumerate(Unsorted)) {
    Position Where = Form.locate(Each.Loc);
    Order.emplace_back(Where.File, Where.Line, Where.Column, Each.Id, Each.Message, Index);
  }
  sort(Order);
  std::vector<Report> Sorted;
  for (const auto &Each : Order)
    Sorted.push_back(std::move(Unsorted[std::get<size_t>(Each)]));
  return Sorted;
}

std::vector<Report> Findings::settleRivals() const {
  std::vector<std::tuple<bool, bool, Check, int64_t, size_t>> Order;
  for (auto [Index, Each] : enumerate(Reports))
    if (!Each.IsVoid && Each.Loc.isValid())
      Order.emplace_back(Each.IsPedantic, Each.IsLastResort, Each.Id, -Each.Weight, Index);
  sort(Order);
  std::map<Subject, size_t> Claimed;
  std::vector<Report> Standing;
  for (const auto &Next : Order) {
    const Report &Each = Reports[std::get<size_t>(Next)];
    const Subject *Rival = find_if(Each.Claims, [&](Subject Own) { return Claimed.contains(Own); });
    if (Rival == Each.Claims.end() && any_of(Each.YieldsOn, [&](Subject Other) {
          return Claimed.contains(Other) && Standing[Claimed[Other]].Id != Each.Id;
        }))
      continue;
    size_t Winner = Rival == Each.Claims.end() ? Standing.size() : Claimed[*Rival];
    if (Winner == Standing.size())
      Standing.push_back(Each);
    if (Standing[Winner].Id == Each.Id)
      for (Subject Own : Each.Claims)
        Claimed.try_emplace(Own, Winner);
  }
  return Standing;
}

std::vector<Report> Findings::settle(const ir::Module &Form) const {
  std::vector<Report> Standing = inSourceOrder(settleRivals(), Form);
  // Front ends show one warning of a check at one place.
  Standing.erase(llvm::unique(Standing,
                              [](const Finding &A, const Finding &B) {
                                return A.Loc == B.Loc && A.Id == B.Id &&
                                       A.IsPedantic == B.IsPedantic;
                              }),
                 Standing.end());
  return Standing;
}

} // namespace mpilint
