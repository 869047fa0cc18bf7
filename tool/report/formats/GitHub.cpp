//===- GitHub.cpp - Workflow commands that annotate a pull request --------===//
#include "tool/report/Paths.h"
#include "tool/report/Wording.h"
#include "tool/report/formats/Formats.h"
#include "tool/report/formats/Totals.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace mpilint::report {

static std::string escaped(StringRef Text, StringRef Reserved) {
  std::string Result;
  for (char C : Text)
    Result += Reserved.contains(C) ? "%" + toHex(StringRef(&C, 1)) : std::string(1, C);
  return Result;
}

static void annotate(raw_ostream &OS, StringRef Level, StringRef Root, const Place &Where,
                     StringRef Title, StringRef Message) {
  OS << "::" << Level << " file=" << escaped(printable(relativeTo(Root, Where.File)), "%:,");
  if (Where.Line)
    OS << ",line=" << Where.Line << ",col=" << characterColumn(Where);
  OS << ",title=" << Title << "::" << escaped(Message, "%\n") << '\n';
}

void writeGitHub(const Report &Run, const Style &How, raw_ostream &OS) {
  StringRef Root = checkoutRoot(How.WorkingDir);
  for (const Warning &W : Run.Warnings) {
    // A step shows only a few annotations, so notes go into their warning's.
    std::string Message = printable(W.Message);
    for (const Note &N : W.Notes)
      Message += "\n" + locationOf(N.Where, Root) + ": note: " + printable(N.Message);
    annotate(OS, "warning", Root, W.Where, W.Check, Message);
  }
  // Budgets seldom run out in the code that a pull request changes, so several share one notice.
  const size_t Budgets = Totals(Run).SpentBudgets;
  for (const Notice &Missed : noticesOf(Run))
    if (Missed.isFailedUnit() || Budgets == 1)
      annotate(OS, Missed.isFailedUnit() ? "error" : "notice", Root, Missed.Where, "mpilint",
               printable(Missed.Message));
  if (Budgets > 1)
    OS << "::notice title=mpilint::Budgets ran out " << Budgets << " times:%0A"
       << escaped(join(nameFirstBudgets(Run, Root), "\n"), "%\n") << '\n';
}

} // namespace mpilint::report
