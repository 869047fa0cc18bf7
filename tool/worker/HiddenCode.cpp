//===- HiddenCode.cpp - Could another value of a macro bring in code? -----===//

#include "tool/worker/HiddenCode.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace mpilint {
namespace {

bool isDirective(ArrayRef<StringRef> Line, ArrayRef<StringRef> Names) {
  return Line.size() > 1 && Line[0] == "#" && is_contained(Names, Line[1]);
}

bool doesNothing(ArrayRef<StringRef> Line) {
  if (isDirective(Line, {"if", "ifdef", "ifndef", "elif", "else", "endif", "undef"}))
    return true;
  if (Line.size() > 2 && isDirective(Line, {"define"})) {
    const bool HasParameters =
        Line.size() > 3 && Line[3] == "(" && Line[3].begin() == Line[2].end();
    Line = Line.drop_front(3);
    if (HasParameters && is_contained(Line, ")"))
      Line = Line.drop_until([](StringRef Word) { return Word == ")"; }).drop_front();
  }
  static const Regex Idle(R"(^(do\{)?(\(*(\(void\)|static_cast<void>|void)(sizeof)?\(*)"
                          R"([[:alnum:]_]+\)*;?)*(\}while\((0|false)\))?;?$)");
  return Idle.match(join(Line, ""));
}

class Search {
public:
  bool run(const Conditionals &Record, StringRef Macro) {
    Macros.insert(Macro);
    // NOLINTNEXTLINE(modernize-loop-convert): the list grows on the way.
    for (size_t Next = 0; Next < Macros.size(); ++Next)
      for (const FileConditionals &InFile : make_second_range(Record))
        if (hidesCode(InFile, Macros[Next]))
          return true;
    return false;
  }

private:
  bool hidesCode(const FileConditionals &InFile, StringRef Macro) {
    const auto TestsMacro = [&](unsigned Test) {
      return is_contained(lineAt(InFile.Text, Test), Macro);
    };
    return InFile.Text.contains(Macro) &&
           any_of(make_second_range(InFile.ByStart), [&](const Conditional &Each) {
             return any_of(Each.Tests, TestsMacro) && hidesCode(Each, InFile.Text);
           });
  }

  bool hidesCode(const Conditional &Choice, StringRef Text) {
    for (Tokens Line = lineAt(Text, Choice.Tests.front());;) {
      Line = lineAt(Text, Line.back().end() - Text.begin());
      if (Line.empty() || Line.back().end() > Text.begin() + Choice.Close)
        return false;
      const size_t Offset = Line.front().begin() - Text.begin();
      const bool WasTaken = Choice.LastHeld && Offset > Choice.Tests.back() && Offset < Choice.End;
      if (Line.size() > 2 && isDirective(Line, {"define", "undef"}))
        Macros.insert(Line[2]);
      // What a header of the project defines is not known here.
      if (WasTaken ? isDirective(Line, {"include"}) && Line.back() != ">" : !doesNothing(Line))
        return true;
    }
  }

  SetVector<StringRef> Macros;
};

} // namespace

bool mayHideCode(const Conditionals &Record, StringRef Macro) {
  return Search().run(Record, Macro);
}

} // namespace mpilint
