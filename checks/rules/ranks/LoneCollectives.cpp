#include "checks/rules/ranks/LoneCollectives.h"
#include "checks/link/Order.h"
#include "checks/link/Program.h"
#include "checks/rules/support/Paths.h"

namespace mpilint {

static NodeRef conditionOf(const Region &Around) {
  if (Around.Is == Region::If)
    return ir::withoutImplicit(Around.Node->Operand);
  const bool IsChoice = Around.Is == Region::Choice && ir::isA(Around.Node, ir::Node::Expression) &&
                        Around.Node->Arguments.size() == 3;
  return IsChoice ? ir::withoutImplicit(Around.Node->Arguments.front()) : nullptr;
}

/// The member or global that a region's only test compares with a constant, for being equal to
/// it, before it goes on to the instruction at \p Position. Else null.
static VariableRef placeTestedBy(const LinkedCode &Runs, unsigned Index, unsigned Position) {
  const Region &Around = Runs.Regions[Index];
  const NodeRef Condition = conditionOf(Around);
  const auto IsTest = [&](const Instruction &Step) {
    return Step.Does == Op::Branch && Step.Region == Index;
  };
  const auto Steps = llvm::ArrayRef(Runs.Body).slice(Around.Begin, Around.End - Around.Begin);
  const Instruction *Test = llvm::find_if(Steps, IsTest);
  if (!Condition || llvm::count_if(Steps, IsTest) != 1 || Test == Steps.begin() ||
      Position >= Test->Imm || &Runs.Body[Position] < Test ||
      !std::prev(Test)->computes(Operator::Equal))
    return nullptr;
  const bool IsComparison = Condition->Is == ir::Node::Binary &&
                            ir::isA(ir::withoutImplicit(Condition->Index), ir::Node::Integer);
  return IsComparison || Condition->Is == ir::Node::Unary ? ir::variableOf(Condition->Operand)
                                                          : nullptr;
}

/// Whether two tests that placeTestedBy knows pick the same rank.
static bool pickSameRank(const Region &A, const Region &B) {
  const auto NumberIn = [](NodeRef Test) {
    return Test->Is == ir::Node::Unary ? "'0'" : ir::withoutImplicit(Test->Index)->Written->Quoted;
  };
  return NumberIn(conditionOf(A)) == NumberIn(conditionOf(B));
}

/// Whether a call under another test of the rank may be the same collective.
static bool hasOtherHalf(Program &Unit, const LinkedCode &Runs, const MpiCall &Call, unsigned Lone,
                         VariableRef Rank) {
  for (auto [At, Step] : llvm::enumerate(Runs.Body)) {
    const CallSite *Site = Step.Does == Op::Call ? &Runs.Calls[Step.Imm] : nullptr;
    if (!Site || Site == Call.Site ||
        (At >= Runs.Regions[Lone].Begin && At < Runs.Regions[Lone].End &&
         Runs.Regions[Lone].Is == Region::If))
      continue;
    const Procedure *Proc = Unit.procedureBehind(Site->Callee);
    if (Proc ? Proc != Call.Proc : !(Unit.traitsOf(Site->Callee) & (Unseen | Collectives)))
      continue;
    if (anyRegionFrom(Runs, Step.Region, [&, At = At](const Region &Around) {
          return placeTestedBy(Runs, &Around - Runs.Regions.data(), At) == Rank &&
                 pickSameRank(Around, Runs.Regions[Lone]);
        }))
      continue;
    if (anyRegionFrom(Runs, Step.Region, [&](const Region &Around) {
          return (Around.Is == Region::If || Around.Is == Region::IfElse ||
                  Around.Is == Region::Choice) &&
                 llvm::any_of(llvm::ArrayRef(Runs.Body).slice(Around.Begin, At - Around.Begin),
                              [&](const Instruction &Each) {
                                return Each.Does == Op::Load && Each.Place == Rank &&
                                       &Runs.Regions[Each.Region] == &Around;
                              });
        }))
      return true;
  }
  return false;
}

NodeRef loneTestOfRank(const Query &Flow, const MpiCall &Call) {
  const Frame &Top = Flow.Now.top();
  const LinkedCode &Runs = *Top.Runs;
  const int Position = Call.Proc->find(HandleKind::Comm);
  const VariableRef Kept = ir::variableOf(Call.node(Position));
  const Constant Predefined = Call[Position].Name;
  if (Flow.Now.IsAside || (!(Kept && Kept->lasts()) && Predefined != Mpi_COMM_WORLD) ||
      Flow.holds(Flow.terms().equal(Flow.communicatorOf(Call).Size, 1)))
    return nullptr;
  for (unsigned Index = Top.current().Region; Index != 0; Index = Runs.Regions[Index].Parent) {
    const VariableRef Rank = placeTestedBy(Runs, Index, Top.Pc);
    if (Rank && Rank->lasts() && !(Runs.Regions[Index].Involves & Leaves) &&
        Flow.unit().mayHoldRank(Rank,
                                Kept ? Kept->LongNames->Link : infoOf(Predefined).Name.str()) &&
        !hasOtherHalf(Flow.unit(), Runs, Call, Index, Rank))
      return conditionOf(Runs.Regions[Index]);
  }
  return nullptr;
}

/// Whether another rank has to take part in a call on the communicator that \p Comm names.
static bool needsOthers(Program &Unit, const CallSite &Site, NodeRef Comm) {
  const Procedure *Proc = Unit.procedureBehind(Site.Callee);
  if (!Proc || !Proc->Collective || Proc->find(HandleKind::Comm) == Absent ||
      Site.ArgNodes.size() != Proc->Params.size())
    return false;
  const int Root = Proc->find(Role::Root);
  return Site.ArgNodes[Proc->find(HandleKind::Comm)]->Written->Quoted == Comm->Written->Quoted &&
         (Root == Absent || ir::isA(ir::withoutImplicit(Site.ArgNodes[Root]), ir::Node::Integer));
}

bool mayBeRootsHalf(Program &Unit, const MpiCall &Call) {
  const CallChain *Outermost = Call.Chain;
  while (Outermost && Outermost->Caller)
    Outermost = Outermost->Caller;
  if (Call[HandleKind::Comm].Name == Mpi_COMM_WORLD || (Outermost && Outermost->Callee->IsMain))
    return false;
  const NodeRef Comm = Call.node(Call.Proc->find(HandleKind::Comm));
  if (!Outermost || !Comm)
    return true;
  const LinkedCode &Runs = Unit.codeOf(Call.Chain->Callee);
  const Instruction *Own = instructionOf(Runs, Call.Site->Node);
  return llvm::none_of(Runs.Body, [&](const Instruction &Other) {
    const auto [First, Second] = std::minmax({Own, &Other});
    return Other.Does == Op::Call && needsOthers(Unit, Runs.Calls[Other.Imm], Comm) &&
           leadsTo(Runs, First, Second) && comesBefore(Runs, First, Second);
  });
}

} // namespace mpilint
