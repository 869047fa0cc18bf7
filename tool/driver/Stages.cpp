//===- Stages.cpp - Which units should be analysed first? -----------------===//

#include "tool/driver/Stages.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace mpilint {

static constexpr size_t BytesPerProviderCall = 2000;

static bool isNameCharacter(char C) { return isAlnum(C) || C == '_' || C == ':'; }

/// Whether the text ends within an #if.
static bool isConditional(StringRef Text) { return Text.count("#if") > Text.count("#endif"); }

Stage stageOf(StringRef Source) {
  size_t Calls = 0, Aborts = 0;
  bool DefinesAllocator = false;
  for (size_t Open = Source.find('('); Open != StringRef::npos; Open = Source.find('(', Open + 1)) {
    const StringRef Before = Source.take_front(Open).rtrim(' ');
    size_t Start = Before.size();
    while (Start > 0 && isNameCharacter(Before[Start - 1]))
      --Start;
    const StringRef Callee = Before.drop_front(Start);
    if (Callee == "main" && (Start == 0 || isSpace(Before[Start - 1])) &&
        (Before.take_front(Start).rtrim().ends_with("int") || Before.ends_with("\nmain")))
      return isConditional(Before) ? Stage::LikelyProgram : Stage::Program;
    // As in "void *xmalloc(". Nearly every other unit will ask about it.
    DefinesAllocator |=
        Callee.contains_insensitive("alloc") && Before.take_front(Start).rtrim().ends_with("*");
    Aborts += is_contained({"MPI_Abort", "abort", "exit"}, Callee);
    Calls += Callee.starts_with("MPI_") ||
             is_contained({"malloc", "calloc", "realloc", "posix_memalign"}, Callee);
  }
  if (DefinesAllocator || Aborts * BytesPerProviderCall > Source.size())
    return Stage::Basis;
  return (Calls + Aborts) * BytesPerProviderCall > Source.size() ? Stage::Provider : Stage::Library;
}

Stage stageOfFortran(StringRef Source) {
  for (StringRef Line : split(Source, '\n'))
    if (const StringRef Before = Source.take_front(Line.data() - Source.data());
        (Line = Line.split('!').first.trim()).consume_front_insensitive("program ") &&
        all_of(Line.ltrim(), isNameCharacter))
      return isConditional(Before) ? Stage::LikelyProgram : Stage::Program;
  const std::string Text = Source.lower();
  if (StringRef(Text).contains("call mpi_abort"))
    return Stage::Basis;
  return StringRef(Text).contains("call mpi_") ? Stage::Provider : Stage::Library;
}

} // namespace mpilint
