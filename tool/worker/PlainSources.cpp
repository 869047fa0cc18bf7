#include "tool/worker/PlainSources.h"
#include "checks/frontend/clang/Locations.h"
#include "checks/ir/Module.h"
#include "tool/report/Wording.h"
#include "tool/worker/Conclude.h"

using namespace llvm;

namespace mpilint {

std::string PlainSources::open(StringRef Path) {
  const clang::FileID MainFile = fileFor(Path);
  const auto Bytes = Files->getBufferForFile(Path);
  if (MainFile.isInvalid() || !Bytes)
    return "cannot read it";
  Sources.setMainFileID(MainFile);
  const StringRef Text = (*Bytes)->getBuffer();
  if (Text.contains('\0'))
    return "it has null bytes, as UTF-16 does; save it as UTF-8";
  return Text.contains('\r') && !Text.contains('\n')
             ? "its lines end in CR alone; save it with LF or CRLF"
             : "";
}

clang::FileID PlainSources::fileFor(StringRef Path) {
  const auto [Known, IsNew] = FileIds.try_emplace(Path);
  if (const clang::OptionalFileEntryRef File =
          IsNew ? Manager.getOptionalFileRef(Path) : std::nullopt)
    Known->second = Sources.createFileID(*File, {}, clang::SrcMgr::C_User);
  return Known->second;
}

clang::SourceLocation PlainSources::locationAt(StringRef Path, unsigned Line, unsigned Column) {
  const clang::FileID File = Path.empty() ? clang::FileID() : fileFor(Path);
  if (File.isInvalid() || Line == 0)
    return {};
  const bool HasMark = Line == 1 && Sources.getBufferData(File).starts_with(report::ByteOrderMark);
  return Sources.translateLineCol(File, Line,
                                  Column + (HasMark ? report::ByteOrderMark.size() : 0));
}

Outcome PlainSources::conclude(const Job &Unit, const ir::Module &Form,
                               function_ref<UnitResult(const Settings &)> Analyze,
                               ArrayRef<clang::StoredDiagnostic> Complaints) {
  if (Unit.Shown.Module)
    return dumpOf(Form);
  Outcome Done;
  raw_string_ostream Dump(Done.Dump);
  UnitResult Result = Analyze(Unit.settings(Dump));
  Result.forEachLocation([&](Location &Loc) {
    const Position Where = Form.locate(Loc);
    Loc = locationOf(locationAt(Where.File, Where.Line, Where.Column));
  });
  Done.DefinesMain = any_of(Form.Functions, [](FunctionRef Each) { return Each->IsMain; });
  addResult(Done, std::move(Result), Unit, Engine, /*Context=*/nullptr, Complaints);
  return Done;
}

Outcome PlainSources::logged(Outcome Done) {
  Done.InputLog = Files->takeLog();
  return Done;
}

} // namespace mpilint
