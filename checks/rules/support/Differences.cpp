#include "checks/rules/support/Differences.h"
#include "checks/rules/support/Faults.h"

namespace mpilint {

/// Empty if the argument is not known.
static std::string describe(llvm::StringRef What, const Value &Argument) {
  if (Argument.Name != Constant::None)
    return infoOf(Argument.Name).Name.str();
  const std::optional<int64_t> Number = Argument.plainConstant();
  return Number ? say("{0} {1}", What, *Number) : "";
}

static std::string describeArgument(const MpiCall &Call, int Position) {
  const Value &Passed = Call[Position];
  if (Call.Proc->Params[Position].Plays == Role::Buffer)
    return Passed.Name == Mpi_IN_PLACE ? describe("", Passed) : "a buffer";
  // Flags that are joined with '|' go by the name of just one of them.
  return describe("passes", Passed.isNumber() ? Value::number(Passed.Amount) : Passed);
}

static const Value &receivedTag(const MpiCall &Call) {
  return Call[Call.Proc->find(Role::RecvTag) == Absent ? Role::Tag : Role::RecvTag];
}

static const MpiCall &operationOf(const Stand &Where) {
  return Where.Posted ? *Where.Posted : *Where.Call;
}

static std::string differenceAt(const Fault &Found, const Stand &Where) {
  switch (Found.Is) {
  case Fault::RootDiffers:
    return describe("root", operationOf(Where)[Role::Root]);
  case Fault::OperationDiffers:
    return describe("operation", operationOf(Where)[HandleKind::Op]);
  case Fault::ArgumentDiffers:
    return describeArgument(operationOf(Where), Found.Position);
  case Fault::DataDiffers:
  case Fault::Truncated:
  case Fault::TypeDiffers:
    return describe(Where.Data);
  default:
    return "";
  }
}

Timeline timelineWithDifferences(const Fault &Found) {
  Timeline Drawn = Found.Ranks;
  const auto Add = [&](int Rank, Location At, const std::string &Text) {
    for (Timeline::Step &Step : llvm::reverse(Drawn.Steps))
      if (std::cmp_equal(Step.Rank, Rank) && Step.Loc == At) {
        Step.Difference += Step.Difference.empty() ? Text : " and " + Text;
        return;
      }
  };
  for (const Stand *Each : {&Found.Here, &Found.There})
    if (Each->Call)
      Add(Each->Rank, Each->Call->loc(), differenceAt(Found, *Each));
  if (Found.NearMiss && Found.Here.WaitsFor) {
    const std::string Wanted = describe("tag", receivedTag(operationOf(Found.Here)));
    const std::string Sent = describe("tag", (*Found.NearMiss)[Role::Tag]);
    if (Wanted != Sent && Wanted != infoOf(Mpi_ANY_TAG).Name) {
      Add(Found.Here.Rank, Found.Here.Call->loc(), Wanted);
      Add(*Found.Here.WaitsFor, Found.NearMiss->loc(), Sent);
    }
  }
  return Drawn;
}

} // namespace mpilint
