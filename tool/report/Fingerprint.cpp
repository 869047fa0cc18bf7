#include "tool/report/Fingerprint.h"
#include "tool/report/Paths.h"
#include "tool/report/Wording.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace mpilint::report {

std::string identityOf(StringRef File, StringRef Function, StringRef Check, StringRef Code) {
  std::string Dense = toUTF8(Code);
  std::erase_if(Dense, isSpace);
  return join_items('\0', toUTF8(File), toUTF8(Function), Check, Dense);
}

std::vector<std::string> fingerprintsOf(const Report &Run, StringRef WorkingDir) {
  ProjectRoots Roots(Run, checkoutRoot(WorkingDir));
  StringMap<unsigned> Occurrences;
  std::vector<std::string> Fingerprints;
  // Hidden findings are numbered too, or --pedantic would change the fingerprints of the others.
  for (const Warning *W : Run.findings()) {
    std::string Identity =
        identityOf(Roots.portablePath(W->Where.File), W->Function, W->Check, W->Where.Source);
    const unsigned Occurrence = Occurrences[Identity]++;
    if (Fingerprints.size() < Run.Warnings.size() && W == &Run.Warnings[Fingerprints.size()])
      Fingerprints.push_back(hashOf(join_items('\0', Identity, utostr(Occurrence))));
  }
  return Fingerprints;
}

} // namespace mpilint::report
