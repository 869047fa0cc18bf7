//===- Arguments.h - The command line -------------------------------------===//
#pragma once

#include "tool/cli/ReviewOptions.h"
#include "tool/driver/Project.h"
#include "tool/report/Output.h"
#include "tool/worker/Worker.h"

namespace mpilint {

struct Arguments {
  enum class Action : uint8_t { Analyse, Help, HelpAll, Version, ListChecks, Explain };

  /// An error is one line for the user.
  static llvm::Expected<Arguments> parse(llvm::MutableArrayRef<char *> Words);

  bool wantsFixes() const { return Fix || FixNotes || Diff; }

  Action What = Action::Analyse;
  std::string CheckToExplain;
  Request Sources;
  WorkerOptions Workers;
  report::Format Format = report::Format::Text;
  std::string Baseline, NewBaseline;
  ReviewOptions Review;
  bool Fix = false, FixNotes = false, Diff = false;
  bool UseCache = true, Quiet = false, Stats = false;
};

void printHelp(llvm::raw_ostream &OS, bool All);

} // namespace mpilint
