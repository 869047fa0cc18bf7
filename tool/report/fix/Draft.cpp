#include "tool/report/fix/Draft.h"
#include "tool/report/Wording.h"
#include "tool/report/fix/UnifiedDiff.h"

using namespace llvm;
using clang::tooling::Replacement;
using clang::tooling::Replacements;

namespace mpilint::report {

Draft::Text::Text(std::string Contents) : Bytes(std::move(Contents)), Hash(hashOf(Bytes)) {
  LineStarts.push_back(Bytes.starts_with(ByteOrderMark) ? ByteOrderMark.size() : 0);
  // As for Clang, a carriage return ends a line by itself too.
  for (size_t At = 0; At < Bytes.size(); ++At)
    if (Bytes[At] == '\n' || (Bytes[At] == '\r' && Bytes[At + 1] != '\n'))
      LineStarts.push_back(At + 1);
}

Draft::Draft(std::string OnDisk)
    : Original(std::make_shared<Text>(std::move(OnDisk))), Current(Original) {}

bool Draft::suits(const Edit &E) const {
  return E.FileHash == Current->Hash && E.Offset <= text().size() &&
         text().substr(E.Offset).starts_with(E.Removed);
}

void Draft::make(ArrayRef<const Edit *> Round) {
  Replacements Changes;
  for (const Edit *E : Round)
    cantFail(Changes.add(Replacement("file", E->Offset, E->Removed.size(), E->Inserted)));
  Current = std::make_shared<Text>(rewritten(text(), 0, Changes));
  Made = Made.merge(Changes);
}

unsigned Draft::originalLine(const Place &Where) const {
  if (Where.Line == 0 || Where.Line > Current->LineStarts.size())
    return Where.Line;
  // Taking the changes back from the top keeps Offset and the next change in the same terms.
  size_t Offset = Current->LineStarts[Where.Line - 1] + Where.Column - 1;
  for (const Replacement &Change : Made) {
    if (Offset < Change.getOffset())
      break;
    if (Offset < Change.getOffset() + Change.getReplacementText().size()) {
      Offset = Change.getOffset();
      break;
    }
    Offset = Offset - Change.getReplacementText().size() + Change.getLength();
  }
  return upper_bound(Original->LineStarts, Offset) - Original->LineStarts.begin();
}

} // namespace mpilint::report
