#include "tool/report/Explain.h"
#include "tool/report/Embedded.h"
#include "tool/report/Wording.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Format.h"

using namespace llvm;

namespace mpilint::report {

static constexpr llvm::StringLiteral Prefix = "mpilint-";

ArrayRef<CheckDescription> describeChecks() {
  static constexpr CheckDescription Checks[] = {
#define CHECK(Id, Name, Summary) {"mpilint-" Name, Summary},
#include "checks/rules/Checks.def"
  };
  return Checks;
}

void listChecks(raw_ostream &OS) {
  std::vector<CheckDescription> Checks = describeChecks().vec();
  llvm::sort(Checks, [](const auto &A, const auto &B) { return A.Name < B.Name; });
  size_t Width = 0;
  for (const CheckDescription &Check : Checks)
    Width = std::max(Width, Check.Name.size());
  for (const CheckDescription &Check : Checks)
    OS << left_justify(Check.Name, Width + 2) << Check.Summary << '\n';
}

static StringRef withoutPrefix(StringRef Name) {
  Name.consume_front(Prefix);
  return Name;
}

static StringRef pageOf(StringRef Check, StringRef Ending) {
  return embeddedFile((withoutPrefix(Check) + Ending).str());
}

std::string adviceOnName(StringRef Misspelt) {
  const StringRef Short = withoutPrefix(Misspelt);
  auto Distance = [&](const CheckDescription &Check) {
    return withoutPrefix(Check.Name).edit_distance(Short);
  };
  const CheckDescription &Nearest = *llvm::min_element(
      describeChecks(), [&](const auto &A, const auto &B) { return Distance(A) < Distance(B); });
  return Distance(Nearest) <= Short.size() / 3 ? "did you mean '" + Nearest.Name.str() + "'?"
                                               : "--list-checks names them all";
}

Expected<std::string> explainCheck(StringRef Name) {
  const auto *Check = find_if(describeChecks(), [&](const CheckDescription &Known) {
    return withoutPrefix(Known.Name) == withoutPrefix(Name);
  });
  if (Check == describeChecks().end())
    return createStringError("there is no check '" + printable(Name) + "'; " + adviceOnName(Name));
  if (StringRef Page = pageOf(Name, ".md"); !Page.empty())
    return Page.str();
  return ("# " + Check->Name + "\n\nFinds " + Check->Summary + ".\n").str();
}

StringRef standaloneMarkdownOf(StringRef Check) { return pageOf(Check, ".standalone.md"); }
StringRef standaloneHtmlOf(StringRef Check) { return pageOf(Check, ".html"); }

} // namespace mpilint::report
