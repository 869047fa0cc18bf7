#include "checks/rules/arguments/Combinations.h"
#include "checks/link/Program.h"
#include "checks/rules/support/Wording.h"

namespace mpilint {

std::optional<FixedDimensions> fixedDimensionsOf(const Query &Flow, const MpiCall &Call) {
  const auto Dims =
      Call.Proc->is(Action::DimsCreate)
          ? Flow.constants(Call, Call.Proc->find(Role::Dims), Call[Role::Length].constant())
          : std::nullopt;
  if (!Dims || Dims->empty())
    return std::nullopt;
  FixedDimensions Fixed;
  for (int64_t Each : *Dims) {
    if (Each < 0 || Each > ProcessCounts::Limit || Fixed.Product > ProcessCounts::Limit)
      return std::nullopt;
    Fixed.AreAll &= Each != 0;
    Fixed.Product *= std::max<int64_t>(Each, 1);
  }
  return Fixed;
}

static std::string topologyProblem(const State &Now, const MpiCall &Call, const Value &Comm) {
  const bool NeedsGrid = Call.Proc->is(Action::CartShift, Action::CartCoords, Action::CartRank,
                                       Action::CartGet, Action::CartSub);
  if (!NeedsGrid && !Call.Proc->is(Action::Neighbor))
    return "";
  const Value Origin = originalOf(Now, Comm);
  const Procedure *Maker = Now.find(Origin) ? Now.find(Origin)->Made->Proc : nullptr;
  if (Origin.Name == Mpi_COMM_WORLD || Origin.Name == Mpi_COMM_SELF ||
      (Maker && Maker->is(Action::CommSplit, Action::CommSplitType, Action::CommCreate,
                          Action::CommCreateGroup)))
    return "as its communicator, but that has no topology";
  return NeedsGrid && Maker && Maker->is(Action::GraphCreate, Action::CommDup)
             ? "as its communicator, but that is a graph and not a grid"
             : "";
}

static std::string fileProblem(const Query &Flow, const MpiCall &Call, const HandleState &File) {
  const auto Has = [&](Constant Mode) {
    return Flow.unit().hasFlag((*File.Made)[Role::AccessMode].constant(), Mode).value_or(false);
  };
  if (!Call.Proc->is(Action::FileAccess, Action::FileResize))
    return "";
  const bool Reads = Call.Proc->is(Action::FileAccess) && Call.Proc->Transfers.front().Writes;
  if (const Constant Forbidding = Reads ? Mpi_MODE_WRONLY : Mpi_MODE_RDONLY; Has(Forbidding))
    return say("to {0}, but that was opened with {1}", Reads ? "read from" : "write to",
               infoOf(Forbidding).Name);
  return Call.Proc->find(Role::Offset) != Absent && Has(Mpi_MODE_SEQUENTIAL)
             ? "with an offset, but that was opened with MPI_MODE_SEQUENTIAL"
             : "";
}

static std::string dimensionsProblem(const Query &Flow, const MpiCall &Call) {
  const std::optional<FixedDimensions> Fixed = fixedDimensionsOf(Flow, Call);
  const Value &Nodes = Call[Role::Size];
  // What goes wrong only at some process counts is for fixed-process-count.
  if (!Fixed || Flow.knowsRanks() || Nodes.constant().value_or(0) < 1 ||
      Fixed->suit(*Nodes.constant()))
    return "";
  return say("with entries whose product is {0}, which does not {1} {2}", Fixed->Product,
             Fixed->AreAll ? "equal" : "divide", *Nodes.constant());
}

/// Libraries read a list of arguments up to its null pointer, whatever its count says.
static bool lacksEnd(const Query &Flow, const MpiCall &Call) {
  const Shape Pointer = Flow.unit().Machine.pointer();
  if (!Call[0].isPointer() || !Call[1].isPointer())
    return false;
  const Value Count = Flow.peek(Call[0], IntShape), List = Flow.peek(Call[1], Pointer);
  const std::optional<Term> Extent = List.isPointer() ? Flow.extentOf(List.Id) : std::nullopt;
  return Extent && Count.isNumber() &&
         *Extent == Flow.terms().add(List.Amount, Count.Amount, Pointer.Bytes);
}

std::string problemInSetting(const Query &Flow, const MpiCall &Call, int Position) {
  const Parameter &Param = Call.Proc->Params[Position];
  const Value &Given = Call[Position];
  const HandleState *Known = Flow.Now.find(Given);
  if (Param.Handle == HandleKind::Comm && Param.Passed == Parameter::In)
    return topologyProblem(Flow.Now, Call, Given);
  if (Param.Handle == HandleKind::File && Known && Known->Made->Proc->is(Action::FileOpen))
    return fileProblem(Flow, Call, *Known);
  if (Call.Proc->is(Action::Init) && Position == 1 && lacksEnd(Flow, Call))
    return "for the arguments, but that list has no room for the null pointer that ends it";
  if (Param.Plays == Role::Dims)
    return dimensionsProblem(Flow, Call);
  if (Param.Plays == Role::Status && Param.Passed == Parameter::InOut &&
      (Given.Name == Mpi_STATUS_IGNORE || Given.Name == Mpi_STATUSES_IGNORE))
    return "where it needs a real status";
  if (Call.Proc->is(Action::Partitioned) && Given.Name == Mpi_ANY_SOURCE)
    return "as its source, but a partitioned receive takes no wildcard";
  if (Param.Handle == HandleKind::Op && Given.Name == Mpi_NO_OP && Call.Proc->isOneSided() &&
      Call.Proc->Transfers.size() == 1)
    return "as its operation, but that is only for calls that fetch";
  return "";
}

} // namespace mpilint
