//===- Java.cpp - Reading Java in a worker --------------------------------===//

#include "tool/worker/Java.h"
#include "checks/frontend/java/Analyze.h"
#include "checks/ir/text/Text.h"
#include "tool/report/Wording.h"
#include "tool/worker/Conclude.h"
#include "tool/worker/PlainSources.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace mpilint {

static Outcome analyze(const Job &Unit, PlainSources &Disk) {
  if (std::string Why = Disk.open(Unit.File); !Why.empty())
    return {.Failure = std::move(Why)};
  const auto Read = [&](const std::string &Path) -> std::optional<StringRef> {
    const clang::FileID File = Disk.fileFor(Path);
    std::optional<StringRef> Text =
        File.isValid() ? Disk.Sources.getBufferDataOrNone(File) : std::nullopt;
    if (Text)
      Text->consume_front(report::ByteOrderMark);
    return Text;
  };
  const java::Program Source(Unit.File, Read(Unit.File).value_or(""), Read);
  const auto FailAt = [&](java::Syntax Where, StringRef Why) {
    return Outcome{.Failure = formatv("line {0}: {1}", Source.locate(Where.begin()).Line, Why)};
  };
  // A file that has no part in MPI may be in any state.
  if (const java::File &Main = Source.main(); Main.Fault && Main.Text.contains_insensitive("mpi."))
    return FailAt(Main.Fault, Main.IsTooDeep ? "the code is nested too deeply" : "syntax error");
  java::Unit Parsed(Source);
  if (Parsed.OpenMpiCall)
    return FailAt(
        Parsed.OpenMpiCall,
        "this is Open MPI's Java interface, which is not analysed; only that of MPJ Express is");
  if (Unit.Shown.Module) {
    Expected<std::string> Text = ir::printChecked(Parsed.Form);
    return Text ? Outcome{.Dump = std::move(*Text)}
                : Outcome{.Failure = toString(Text.takeError())};
  }
  Outcome Done;
  raw_string_ostream Dump(Done.Dump);
  UnitResult Result = java::analyzeUnit(Parsed, Unit.settings(Dump));
  Disk.relocate(Result, Parsed.Form);
  Done.DefinesMain = any_of(Parsed.Form.Functions, [](FunctionRef Each) { return Each->IsMain; });
  addResult(Done, std::move(Result), Unit, Disk.Engine, /*Context=*/nullptr, {});
  return Done;
}

bool readsJava() { return true; }

void parseJava(Worker &Self, const store::Overlay &Edited) {
  PlainSources Disk(Edited);
  Self.finish(Disk.logged(analyze(Self.job(), Disk)));
}

} // namespace mpilint
