#include "tool/report/fix/Flaws.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace mpilint::report {

std::vector<Flaw> flawsOf(const Report &Run, const Fixer &Edited) {
  std::vector<Flaw> Flaws;
  for (const Warning &W : Run.Warnings)
    Flaws.push_back(
        {{W.Where.File, Edited.originalLine(W.Where), W.Check}, W.Message, "warning", &W});
  for (const Complaint &Said : Run.Complaints)
    Flaws.push_back({{Said.Where.File, Edited.originalLine(Said.Where), utostr(Said.Id)},
                     Said.Message,
                     Said.IsError ? "compile error" : "compiler warning"});
  return Flaws;
}

std::vector<Flaw> flawsBeyond(std::multiset<Flaw::Name> Expected, ArrayRef<Flaw> Now) {
  std::vector<Flaw> Unexpected;
  for (const Flaw &Each : Now)
    if (!Expected.extract(Each.name()))
      Unexpected.push_back(Each);
  std::erase_if(Unexpected, [&](const Flaw &Each) {
    const auto Reworded = Expected.lower_bound({Each.Is, ""});
    return Reworded != Expected.end() && Reworded->first == Each.Is && Expected.extract(Reworded);
  });
  return Unexpected;
}

} // namespace mpilint::report
