//===- HoistCheck.cpp - Did parsing headers ahead keep their meaning? -----===//

#include "tool/worker/HoistCheck.h"
#include "tool/worker/Worker.h"
#include "clang/Lex/HeaderSearch.h"

using namespace clang;

namespace mpilint {

void HoistCheck::require(bool Holds) const {
  if (!Holds)
    Worker::rejectPrefix(Reached);
}

void HoistCheck::rejectFirst(llvm::function_ref<bool(const Header &)> IsCause) const {
  if (const auto Cause = llvm::find_if(Expected, IsCause); Cause != Expected.end())
    Worker::rejectPrefix(Reached + (Cause - Expected.begin()));
}

/// Names are allocated as they are first lexed, also those made by ##.
int64_t HoistCheck::markNames() const {
  llvm::BumpPtrAllocator &Names = PP.getIdentifierTable().getAllocator();
  return Names.identifyKnownObject(Names.Allocate<char>());
}

void HoistCheck::beginHeader(size_t Absorbs) {
  expect(Absorbs);
  Current = {.Start = Expected.empty() ? AheadEnd : Expected.front().Start};
}

void HoistCheck::endHeader() {
  requireAllReached();
  require(Current.File.has_value());
  Current.End = PP.getSourceManager().getNextLocalOffset();
  Current.NamesEnd = markNames();
  Parsed.push_back(Current);
}

void HoistCheck::beginUnit() {
  InUnit = true;
  expect(Parsed.size());
}

void HoistCheck::requireAllReached() const { require(Expected.empty()); }

void HoistCheck::expect(size_t Count) {
  Expected.assign(Parsed.end() - Count, Parsed.end());
  Parsed.resize(Parsed.size() - Count);
  AheadEnd = PP.getSourceManager().getNextLocalOffset();
  Reached = 0;
  awaitNext();
}

void HoistCheck::awaitNext() {
  if (Expected.empty())
    return PP.setTokenWatcher(nullptr);
  PP.setTokenWatcher([this](const Token &) { require(false); });
  // This has the next #include of it skipped, even if it has no guard.
  HeaderFileInfo &Info = PP.getHeaderSearchInfo().getFileInfo(*Expected.front().File);
  WasPragmaOnce = Info.isPragmaOnce;
  Info.isPragmaOnce = true;
}

bool HoistCheck::isAhead(Offset Where) const {
  return !Expected.empty() && Where >= Expected.front().Start && Where < AheadEnd;
}

void HoistCheck::InclusionDirective(SourceLocation, const Token &, StringRef, bool, CharSourceRange,
                                    OptionalFileEntryRef File, StringRef, StringRef, const Module *,
                                    bool, SrcMgr::CharacteristicKind Kind) {
  if (!InUnit && !Current.File)
    Current = {File, Kind, Current.Start};
}

void HoistCheck::FileSkipped(const FileEntryRef &File, const Token &,
                             SrcMgr::CharacteristicKind Kind) {
  if (Expected.empty())
    return;
  require(File == *Expected.front().File && Kind == Expected.front().Kind);
  PP.getHeaderSearchInfo().getFileInfo(File).isPragmaOnce = WasPragmaOnce;
  Expected.pop_front();
  ++Reached;
  awaitNext();
}

void HoistCheck::PragmaDirective(SourceLocation Loc, PragmaIntroducerKind) {
  if (Expected.empty())
    return;
  StringRef Text(PP.getSourceManager().getCharacterData(Loc));
  Text = Text.drop_front().ltrim();
  require(Text.consume_front("pragma") && Text.ltrim().starts_with("once"));
}

void HoistCheck::change(Name Changed) const {
  rejectFirst([&](const Header &Each) {
    return PP.getIdentifierTable().getAllocator().identifyKnownObject(Changed.getIdentifierInfo()) <
           Each.NamesEnd;
  });
}

void HoistCheck::MacroDefined(Name Defined, const MacroDirective *) { change(Defined); }

void HoistCheck::MacroUndefined(Name Undefined, Macro Old, const MacroDirective *) {
  change(Undefined);
  if (const MacroInfo *Info = Old.getMacroInfo(); Info && !InUnit)
    Undefinitions.push_back(
        {Info->getDefinitionLoc().getRawEncoding(), Undefined.getLocation().getRawEncoding()});
}

void HoistCheck::lookAt(Name Tested) const {
  if (Expected.empty())
    return;
  for (const MacroDirective *Change = PP.getLocalMacroDirectiveHistory(Tested.getIdentifierInfo());
       Change; Change = Change->getPrevious())
    rejectFirst([Where = Change->getLocation().getRawEncoding()](const Header &Each) {
      return Where >= Each.Start && Where < Each.End;
    });
}

void HoistCheck::MacroExpands(Name Used, Macro Definition, SourceRange, const MacroArgs *) {
  lookAt(Used);
  if (!Definition.getMacroInfo()->isBuiltinMacro())
    return;
  // __COUNTER__ depends on what was parsed before, and the two below on the way to the header.
  require(Expected.empty());
  const StringRef Builtin = Used.getIdentifierInfo()->getName();
  if (!InUnit && (Builtin == "__INCLUDE_LEVEL__" || Builtin == "__BASE_FILE__"))
    Worker::rejectSharing();
}

/// No callback tells that a condition read a name as 0 because it is no longer defined.
void HoistCheck::condition() const {
  if (!Expected.empty())
    for (const Undefinition &Change : Undefinitions)
      require(!isAhead(Change.Undefined) || isAhead(Change.Defined));
}

} // namespace mpilint
