//===- Summary.cpp - The closing lines of a run ---------------------------===//
#include "tool/report/GapWording.h"
#include "tool/report/Wording.h"
#include "tool/report/formats/Formats.h"
#include "tool/report/formats/Paint.h"
#include "tool/report/formats/Totals.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace mpilint::report {

void writeSummary(const Report &Run, const Style &How, raw_ostream &OS) {
  for (const Notice &Missed : noticesOf(Run))
    if (Missed.isFailedUnit())
      OS << "mpilint: " << paint(How, Ink::Red, "error:") << ' ' << Missed.sentence(How.WorkingDir)
         << '\n';
  for (const std::string &Line : nameFirstBudgets(Run, How.WorkingDir))
    OS << "mpilint: " << Line << '\n';

  Totals Sum(Run);
  std::vector<std::string> Lines = Sum.sentences();
  OS << paint(How, Ink::Bold, Lines.front()) << '\n';
  for (auto [Check, Count] : Sum.ByCheck)
    OS << formatv("{0,6}  {1}\n", Count, Check);
  for (const std::string &Line : drop_begin(Lines))
    OS << Line << '\n';
}

void writeGaps(const Report &Run, const Style &How, raw_ostream &OS) {
  for (const auto &[File, InFile] : Run.Gaps)
    for (const Gap &Open : InFile) {
      const GapInfo &Info = Open.info();
      OS << formatv("{0}: gap: {1}; may miss {2} [{3}: {4}]\n",
                    locationOf(Open.placeIn(File), How.WorkingDir),
                    printable(describeGap(Open.Function, Info)), Info.MayMiss, stageOf(Info),
                    Info.Name)
                .str();
    }
}

} // namespace mpilint::report
