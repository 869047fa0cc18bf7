#include "tool/cli/ReviewOptions.h"
#include "tool/cli/Arguments.h"

using namespace llvm;

namespace mpilint {

Error setChangedSince(Arguments &To, StringRef Revision) {
  // Git would take it for an option.
  if (Revision.starts_with("-"))
    return createStringError("expected a branch, tag or commit, not '" + Revision + "'");
  To.Review.ChangedSince = Revision;
  return Error::success();
}

Error setExitZero(Arguments &To, StringRef) {
  To.Review.ExitsZero = true;
  return Error::success();
}

Error checkReviewOptions(const Arguments &Given) {
  if (!Given.Review.ChangedSince.empty() && !Given.NewBaseline.empty())
    return createStringError(
        "--write-baseline records all findings, so it cannot go with --changed-since");
  return Error::success();
}

} // namespace mpilint
