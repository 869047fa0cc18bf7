#include "checks/rules/support/Findings.h"
#include "checks/flow/domain/MpiCall.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace mpilint {

Report &Report::note(SourceLocation At, std::string Text, Fix Judged) {
  bool HasFix =
      !Edits.empty() || llvm::any_of(Notes, [](const Note &Each) { return !Each.Edits.empty(); });
  if (At.isValid())
    Notes.push_back({At, std::move(Text), HasFix ? Fix() : std::move(Judged)});
  return *this;
}

Report &Report::fix(Fix Safe) {
  Edits = std::move(Safe);
  return *this;
}

Report &Report::offer(Fix Edit, bool IsSafe, SourceLocation At, std::string Advice) {
  if (IsSafe)
    return fix(std::move(Edit));
  return note(At, std::move(Advice), std::move(Edit));
}

Report &Report::about(SourceLocation Place) {
  if (Place.isValid())
    Claims.push_back(Place);
  return *this;
}

Report &Report::standsAlone() {
  YieldsAt.clear();
  Claims = {Loc.getLocWithOffset(1)};
  return *this;
}

Report &Report::following(const MpiCall *Call) {
  if (!Call)
    return *this;
  YieldsAt.push_back(Call->loc());
  for (const CallChain *Each = Call->Chain; Each && Each->Caller; Each = Each->Caller)
    YieldsAt.push_back(Each->Site->Loc);
  return *this;
}

Report &Findings::add(Check Id, SourceLocation Loc, std::string Message) {
  Report &New = Reports.emplace_back();
  New.Id = Id;
  New.Loc = Loc;
  New.Message = std::move(Message);
  return New.about(Loc);
}

std::vector<Report> Findings::settle(const SourceManager &Sources) {
  std::vector<std::tuple<bool, bool, Check, int64_t, size_t>> Order;
  for (auto [Position, Each] : llvm::enumerate(Reports))
    if (!Each.IsVoid && Each.Loc.isValid())
      Order.emplace_back(Each.IsPedantic, Each.IsLastResort, Each.Id, -Each.Weight, Position);
  llvm::sort(Order);
  llvm::DenseMap<SourceLocation, size_t> Claimed;
  std::vector<Report> Standing;
  for (auto [IsPedantic, IsLastResort, Id, Lightness, Position] : Order) {
    Report &Each = Reports[Position];
    auto Rival =
        llvm::find_if(Each.Claims, [&](SourceLocation Place) { return Claimed.contains(Place); });
    if (Rival == Each.Claims.end() &&
        llvm::any_of(Each.YieldsAt, [&, Id = Id](SourceLocation Place) {
          return Claimed.contains(Place) && Standing[Claimed[Place]].Id != Id;
        }))
      continue;
    size_t Winner = Rival == Each.Claims.end() ? Standing.size() : Claimed[*Rival];
    if (Winner == Standing.size())
      Standing.push_back(Each);
    if (Standing[Winner].Id == Id)
      for (SourceLocation Place : Each.Claims)
        Claimed.try_emplace(Place, Winner);
  }
  auto Where = [&](const Finding &Each) {
    SourceLocation Loc = Sources.getFileLoc(Each.Loc);
    return std::tuple(Sources.getFilename(Loc), Sources.getFileOffset(Loc), Each.Id,
                      StringRef(Each.Message));
  };
  llvm::sort(Standing, [&](const Finding &A, const Finding &B) { return Where(A) < Where(B); });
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
