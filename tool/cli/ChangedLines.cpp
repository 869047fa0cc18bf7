#include "tool/cli/ChangedLines.h"
#include "tool/report/Paths.h"
#include "tool/report/Wording.h"
#include "tool/report/fix/StagedFile.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace mpilint {

/// That of the working directory, unless the sources lie elsewhere.
static StringRef checkoutOf(const Project &Sources, StringRef WorkingDir) {
  const StringRef Own = report::checkoutRoot(WorkingDir);
  const bool IsCheckout = sys::fs::exists(Own + "/.git");
  std::optional<StringRef> Other;
  for (const UnitGroup &Group : Sources.Groups)
    for (const Unit &Each : Group.Units) {
      if (IsCheckout && report::holds(Own, Each.RealPath))
        return Own;
      // Of nested checkouts the outer is the project, and the inner a submodule.
      if (const StringRef Top = report::checkoutRoot(Each.RealPath);
          Top != Each.RealPath && (!Other || report::holds(Top, *Other)))
        Other = Top;
    }
  return Other.value_or("");
}

/// So that Git counts lines as Clang does, and another editor's habits change none of them.
static std::string withPlainLineEnds(StringRef Text) {
  Text.consume_front(report::ByteOrderMark);
  std::string Plain;
  while (!Text.empty()) {
    const StringRef Line = Text.take_front(Text.find_first_of("\r\n"));
    Plain.append(Line).push_back('\n');
    Text = Text.drop_front(Line.size());
    Text = Text.substr(Text.starts_with("\r\n") ? 2 : 1);
  }
  return Plain;
}

static Error underOption(const Twine &Cause) {
  return createStringError("--changed-since: " + Cause);
}

Expected<ChangedLines> ChangedLines::since(StringRef Revision, const Project &Sources,
                                           StringRef WorkingDir) {
  const StringRef Top = checkoutOf(Sources, WorkingDir);
  if (Top.empty())
    return underOption("the sources are not in a Git checkout");
  ChangedLines Changes(Revision, Top);
  if (Error Failed = Changes.readNames())
    return underOption(toString(std::move(Failed)));
  return Changes;
}

Error ChangedLines::readNames() {
  if (Error Failed = Checkout.forkPointOf(Revision).moveInto(ForkPoint))
    return Failed;
  if (Error Failed = Checkout.workingFiles().moveInto(WorkingFiles))
    return Failed;
  return Checkout.namesIn(ForkPoint).moveInto(OldNames);
}

Expected<std::vector<Hunk>> ChangedLines::changesIn(StringRef File) const {
  const StringRef Name = report::relativeTo(Checkout.Top, File);
  if (!WorkingFiles.contains(Name))
    return std::vector<Hunk>();
  const auto OldName = OldNames.find(Name);
  if (OldName == OldNames.end())
    return std::vector<Hunk>{{.First = 1, .Count = std::numeric_limits<int>::max()}};
  std::string Old, New;
  if (Error Failed = Checkout.contentsOf(OldName->second, ForkPoint).moveInto(Old))
    return Failed;
  if (Error Failed = report::readFile(File).moveInto(New))
    return Failed;
  if (Old == New)
    return std::vector<Hunk>();
  return Git::compare(withPlainLineEnds(Old), withPlainLineEnds(New));
}

Error ChangedLines::compareFilesOf(const report::Report &Run) {
  std::set<StringRef> Files;
  for (const report::Warning *W : Run.findings()) {
    Files.insert(W->Where.File);
    for (const report::Note &N : W->Notes)
      Files.insert(N.Where.File);
  }
  for (const StringRef File : Files)
    if (Error Failed = changesIn(File).moveInto(ByFile[File]))
      return underOption("cannot compare '" + report::relativeTo(Checkout.Top, File) +
                         "': " + toString(std::move(Failed)));
  return Error::success();
}

bool ChangedLines::touches(const report::Place &Where, const report::Surroundings &Around) const {
  const unsigned First = Where.Line - Around.CallAbove, Last = Where.Line + Around.CallBelow;
  const auto Changes = ByFile.find(Where.File);
  return Changes != ByFile.end() && any_of(Changes->second, [&](const Hunk &Each) {
           return Each.Count == 0 ? First <= Each.First && Each.First < Last
                                  : Each.First <= Last && First < Each.First + Each.Count;
         });
}

report::WarningSet ChangedLines::untouchedIn(const report::Report &Run) const {
  report::WarningSet Untouched;
  for (const report::Warning *W : Run.findings())
    if (!touches(W->Where, W->Around) &&
        none_of(W->Notes, [&](const report::Note &N) { return touches(N.Where, N.Around); }))
      Untouched.insert(W);
  return Untouched;
}

void ChangedLines::subtractFrom(report::Report &Run) const {
  const report::WarningSet Untouched = untouchedIn(Run);
  Run.Untouched = {Revision, report::extract(Run.Warnings, Untouched),
                   report::extract(Run.Hidden, Untouched)};
}

} // namespace mpilint
