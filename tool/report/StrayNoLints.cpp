#include "tool/report/StrayNoLints.h"
#include "tool/tidy/Options.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace mpilint::report {

/// They point into the text.
static std::vector<StringRef> namesIn(StringRef Text) {
  std::vector<StringRef> Names;
  constexpr std::string_view Mark = "NOLINT";
  // Every unit searches all of its headers, and StringRef's own search is several times slower.
  for (size_t At = 0; (At = std::string_view(Text).find(Mark)) != std::string_view::npos;) {
    Text = Text.drop_front(At + Mark.size());
    // An END repeats the names of its BEGIN.
    if (!Text.consume_front("(") && !Text.consume_front("NEXTLINE(") &&
        !Text.consume_front("BEGIN("))
      continue;
    for (const StringRef Name : llvm::split(Text.take_front(Text.find_first_of(")\r\n")), ','))
      Names.push_back(Name.trim());
  }
  return Names;
}

std::vector<std::pair<StringRef, SourceLocation>> findStrayNoLints(const SourceManager &Sources) {
  std::vector<std::pair<StringRef, SourceLocation>> Stray;
  // Matching a glob is slow, and a project that uses clang-tidy repeats a few names very often.
  llvm::StringMap<bool> Misses;
  for (unsigned Index = 1; Index < Sources.local_sloc_entry_size(); ++Index) {
    const SrcMgr::SLocEntry &Entry = Sources.getLocalSLocEntry(Index);
    if (!Entry.isFile() || SrcMgr::isSystem(Entry.getFile().getFileCharacteristic()))
      continue;
    const SrcMgr::ContentCache &File = Entry.getFile().getContentCache();
    const StringRef Text = File.OrigEntry ? File.getBufferDataIfLoaded().value_or("") : "";
    for (const StringRef Name : namesIn(Text)) {
      const auto [Known, IsNew] = Misses.try_emplace(Name);
      if (IsNew)
        Known->second = missesOurChecks(Name);
      if (Known->second)
        Stray.emplace_back(Name, SourceLocation::getFromRawEncoding(Entry.getOffset())
                                     .getLocWithOffset(Name.data() - Text.data()));
    }
  }
  return Stray;
}

} // namespace mpilint::report
