#include "checks/frontend/java/Analyze.h"
#include "checks/frontend/java/Advisor.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace mpilint::java {

/// MPJ has no files, windows or 64-bit counts, collects its handles as garbage, and copies what it
/// sends, so that one array may serve both sides.
static constexpr Check Meaningless[] = {Check::BufferAlias,    Check::CountOverflow,
                                        Check::OffsetOverflow, Check::UnsignedOffset,
                                        Check::HandleLeak,     Check::ScaleLimit};

/// The rules name procedures and constants as the standard does.
static void respell(std::string &Message, const Program &Source) {
  for (size_t At = 0; (At = Message.find("MPI_", At)) != std::string::npos; ++At) {
    const auto IsOfName = [](char Each) { return isAlnum(Each) || Each == '_'; };
    const StringRef Name = StringRef(Message).substr(At).take_while(IsOfName);
    if (const std::string Own = spellingOf(Name);
        !Own.empty() && (At == 0 || !IsOfName(Message[At - 1])) &&
        none_of(Source.Files, [&](const File &Each) { return Each.Names.contains(Name); }))
      Message.replace(At, Name.size(), Own);
  }
}

static std::string methodAt(const Program &Source, Location Loc) {
  for (const Class &Owner : reverse(Source.Classes))
    for (const Method &Each : Owner.Methods)
      if (Loc.Number >= Each.Declaration.begin().Number &&
          Loc.Number < Each.Declaration.after().Number)
        return Owner.qualified() + "." + Each.name().str();
  return "";
}

UnitResult analyzeUnit(Unit &Parsed, Settings Options) {
  for (const Check Each : Meaningless)
    Options.Enabled.reset(static_cast<size_t>(Each));
  JavaAdvisor Language(Parsed);
  UnitResult Result = analyzeModule(Parsed.Form, Options, Language);
  for (Finding &Each : Result.Findings) {
    if (Each.Function.empty())
      Each.Function = methodAt(Parsed.Source, Each.Loc);
    // A borrowed class's own unit has the fix.
    Each.IsImported |= !Parsed.Form.locate(Each.Loc).IsInMainFile;
    respell(Each.Message, Parsed.Source);
    for (Note &Said : Each.Notes)
      respell(Said.Message, Parsed.Source);
    for (Timeline::Step &Made : Each.Ranks.Steps) {
      respell(Made.Label, Parsed.Source);
      respell(Made.Difference, Parsed.Source);
    }
  }
  return Result;
}

} // namespace mpilint::java
