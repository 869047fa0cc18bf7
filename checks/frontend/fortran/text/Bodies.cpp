#include "checks/frontend/fortran/text/Bodies.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace mpilint::fortran {

/// In characters. A wrapper of a few MPI calls is shorter.
static constexpr size_t LongestBorrowedBody = 800;

static bool startsWithAny(StringRef Statement, ArrayRef<StringLiteral> Words) {
  return any_of(Words, [&](StringRef Each) { return Statement.starts_with(Each); });
}

/// \p Statement has no blanks and no label.
static bool isExecutable(StringRef Statement) {
  if (Statement == "do" || Statement == "block" ||
      startsWithAny(Statement, {"call", "if(", "select", "allocate(", "dowhile(", "doconcurrent(",
                                "associate(", "where(", "forall(", "write(", "read(", "open(",
                                "goto", "print", "nullify("}))
    return true;
  if (Statement.contains("::") || startsWithAny(Statement, {"use", "enumerator", "data", "!"}))
    return false;
  // An assignment, a loop, or a construct with a name.
  int Depth = 0;
  return any_of(Statement, [&](char Each) {
    Depth += (Each == '(') - (Each == ')');
    return Depth == 0 && (Each == '=' || Each == ':');
  });
}

static bool endsProcedure(StringRef Statement) {
  return Statement == "end" || (startsWithAny(Statement, {"endsubroutine", "endfunction",
                                                          "endprocedure", "endprogram"}) &&
                                !Statement.contains('='));
}

std::vector<StringRef> longBodiesIn(StringRef Text) {
  std::vector<StringRef> Bodies;
  const char *Start = nullptr;
  bool IsInInternal = false, HasInternals = false;
  std::string Squeezed;
  for (const StringRef Line : split(Text, '\n')) {
    Squeezed = Line.ltrim("0123456789 ");
    std::erase(Squeezed, ' ');
    if (!Start) {
      Start = isExecutable(Squeezed) ? Line.begin() : nullptr;
    } else if (!endsProcedure(Squeezed)) {
      IsInInternal = HasInternals;
      HasInternals |= Squeezed == "contains";
    } else if (!std::exchange(IsInInternal, false)) {
      if (const StringRef Body(Start, Line.begin() - Start); Body.size() > LongestBorrowedBody)
        Bodies.push_back(Body);
      Start = nullptr;
      HasInternals = false;
    }
  }
  return Bodies;
}

} // namespace mpilint::fortran
