//===- IdleSuppressions.h - What is meant to silence, and does not? -------===//
// Each function gives a few lines for the user. Neither speaks of what the run
// did not look at, so that a run on one file or one check stays quiet.
//===----------------------------------------------------------------------===//
#pragma once

#include "tool/driver/Project.h"
#include "tool/report/Baseline.h"

namespace mpilint {

/// \p Run still has the warnings that the baseline knows.
std::vector<std::string> describeStaleEntries(const report::Baseline &Known,
                                              const report::Report &Run, const Project &Sources);

std::vector<std::string> describeStrayNoLints(const report::Report &Run, const Project &Sources,
                                              llvm::StringRef WorkingDir);

} // namespace mpilint
