//===- Java.cpp - Reading Java in a worker --------------------------------===//

#include "tool/worker/Java.h"
#include "checks/frontend/java/Analyze.h"
#include "tool/report/Wording.h"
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
  return Disk.conclude(Unit, Parsed.Form,
                       [&](const Settings &Options) { return java::analyzeUnit(Parsed, Options); });
}

bool readsJava() { return true; }

void parseJava(Worker &Self, const store::Overlay &Edited) {
  PlainSources Disk(Edited);
  Self.finish(Disk.logged(analyze(Self.job(), Disk)));
}

} // namespace mpilint
