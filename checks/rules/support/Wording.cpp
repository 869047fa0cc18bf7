#include "checks/rules/support/Wording.h"
#include "checks/ir/Syntax.h"
#include "checks/rules/support/Pedantic.h"

using namespace llvm;

namespace mpilint {

std::string counted(int64_t Count, StringRef Noun) {
  StringRef Plural = Noun.ends_with("s") ? "es" : "s";
  return (Twine(Count) + " " + Noun + (Count == 1 ? "" : Plural)).str();
}

std::string quoted(NodeRef Expression) {
  return Expression ? Expression->Written->Quoted : "the argument";
}

StringRef wideTypeName(ir::Type::Alias Called) {
  switch (Called) {
  case ir::Type::MpiOffset:
    return "MPI_Offset";
  case ir::Type::MpiAint:
    return "MPI_Aint";
  case ir::Type::MpiCount:
    return "MPI_Count";
  default:
    return "";
  }
}

std::string atCount(const Witness &Example) {
  if (!Example.DependsOnCount && !Example.IsFromOneRun)
    return "";

  return Example.AndAbove ? say(" with {0} or more processes", Example.Processes)
                          : " with " + counted(Example.Processes, "process");
}

std::string atCounts(const Witness &Example) {
  const bool IsRange = Example.FailsUntilThere && Example.FineFromThere &&
                       Example.NextGood > Example.Processes + 1 &&
                       Example.NextGood <= pedantic::LargeRun;
  return IsRange ? say(" with {0} to {1} processes", Example.Processes, Example.NextGood - 1)
                 : atCount(Example);
}

} // namespace mpilint
