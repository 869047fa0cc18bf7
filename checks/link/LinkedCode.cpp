#include "checks/link/LinkedCode.h"
#include "checks/link/Program.h"

namespace mpilint {

std::optional<unsigned> targetOf(const ir::Code &Runs, const Instruction &Step) {
  switch (Step.Does) {
  case Op::Jump:
  case Op::Branch:
  case Op::Aside:
    return Step.Imm;
  case Op::LoopBack:
    return Runs.Loops[Step.Imm].Head;
  case Op::Return:
    return Runs.end();
  default:
    return std::nullopt;
  }
}

static void resolveNames(Program &Unit, LinkedCode &Linked) {
  for (CallSite &Site : Linked.Calls) {
    Site.Callee = Unit.resolve(Site.Callee);
    Site.Starts = Unit.resolve(Site.Starts);
  }
  for (Literal &Each : Linked.Constants)
    Each.Callee = Unit.resolve(Each.Callee);
  for (Instruction &Step : Linked.Body)
    if (Step.Does == Op::Global)
      Step.Place = Unit.resolve(Step.Place);
}

/// An implicit call has no text for the checks to read, so as an MPI call it counts as unseen.
static void hideImplicitMpiCalls(Program &Unit, LinkedCode &Linked) {
  for (CallSite &Site : Linked.Calls)
    if (!Site.Node && !Site.Args.empty() && Linked.Of && Unit.procedureBehind(Site.Callee))
      Site.Callee = nullptr;
}

static Traits traitsOf(Program &Unit, const LinkedCode &Linked, const Instruction &Step) {
  if (Step.Does == Op::Call) {
    const CallSite &Site = Linked.Calls[Step.Imm];
    return Unit.traitsOf(Site.Callee) | (Site.IsVirtual ? Unseen : 0);
  }
  if (Step.Does == Op::Halt && Step.Node)
    return Exits;
  return Step.Does == Op::Allocate ? Allocates : 0;
}

static void missCode(Instruction &Marker, GapKind Why) {
  assert(Marker.Does == Op::Nothing);
  Marker.Does = Op::MissCode;
  Marker.Imm = static_cast<int64_t>(Why);
}

/// A static is initialised on some call, but we cannot tell on which. Its initialiser is followed
/// only if it reaches MPI, and is otherwise taken out.
static void settleOnce(LinkedCode &Linked, Region &Once) {
  if (Once.Involves & (Finalizes | Collectives | Messages))
    missCode(Linked.Body[Once.Begin], GapKind::StaticLocal);
  if (Once.Involves & UsesMpi)
    return;
  Once.Involves = 0;
  Instruction &Aside = Linked.Body[Once.Begin + 1];
  assert(Aside.Does == Op::Aside);
  Aside.Does = Op::Nothing;
}

static void findTraits(Program &Unit, LinkedCode &Linked) {
  for (const Instruction &Step : Linked.Body)
    Linked.Regions[Step.Region].Involves |= traitsOf(Unit, Linked, Step);
  for (Region &Each : llvm::reverse(llvm::drop_begin(Linked.Regions))) {
    if (Each.Is == Region::Once)
      settleOnce(Linked, Each);
    // A parallel region runs here once, in order. Where threads communicate, that says nothing.
    if (Each.IsParallel && (Each.Involves & (Messages | Collectives))) {
      missCode(Linked.Body[Each.Begin], GapKind::Threads);
      Linked.Body[Each.Begin].Node = Each.Node;
    }
    Linked.Regions[Each.Parent].Involves |= Each.Involves;
  }
}

static void findJoins(LinkedCode &Linked) {
  for (auto [At, Step] : llvm::enumerate(Linked.Body)) {
    std::optional<unsigned> Target = targetOf(Linked, Step);
    if (!Target || Step.Does == Op::LoopBack)
      continue;
    if (*Target < Linked.end())
      Linked.Body[*Target].IsJoin = true;
    if (*Target <= At)
      Linked.Body[*Target].IsRevisited = true;
    for (unsigned Around = Step.Region; Around != 0; Around = Linked.Regions[Around].Parent) {
      Region &Left = Linked.Regions[Around];
      if (*Target >= Left.Begin && *Target <= Left.End && Step.Does != Op::Return)
        break;
      Left.Involves |= Leaves;
    }
  }
  for (const Loop &Each : Linked.Loops)
    for (unsigned Joined : {Each.Head - 1, Each.Head, Each.Exit - 1, Each.Exit})
      if (Joined < Linked.end())
        Linked.Body[Joined].IsJoin = true;
}

static ResultUse useBy(const Instruction &Reader) {
  switch (Reader.Does) {
  case Op::Branch:
    return ResultUse::Tested;
  case Op::Move:
  case Op::Store:
    return ResultUse::Kept;
  case Op::Convert:
    return Reader.Type.Bytes == 8 ? ResultUse::Widened : ResultUse::Converted;
  default:
    return ResultUse::Operand;
  }
}

static void findUses(LinkedCode &Linked) {
  std::vector<Instruction *> Unread(Linked.Registers);
  for (Instruction &Step : Linked.Body) {
    forEachOperand(Linked, Step, [&](Reg Used) {
      if (Instruction *Maker = std::exchange(Unread[Used], nullptr)) {
        Maker->Use = useBy(Step);
        Maker->IsUsedAtOnce = Maker + 1 == &Step;
      }
    });
    if (Step.Dst != NoReg)
      Unread[Step.Dst] = &Step;
  }
  for (Instruction &Step : llvm::reverse(Linked.Body))
    if (Step.IsUsedAtOnce) {
      const Instruction &Reader = (&Step)[1];
      const bool IsConverted = Reader.Does == Op::Convert;
      Step.IsKept = IsConverted ? Reader.IsKept : Step.Use == ResultUse::Kept;
      if (Step.IsKept)
        Step.KeptIn = IsConverted ? Reader.KeptIn : Reader.Place;
    }
}

LinkedCode linkCode(Program &Unit, ir::Code Lowered) {
  LinkedCode Linked(std::move(Lowered));
  if (Linked.TooDeep)
    return Linked;
  // Startup code has no function, and is the only one of its evaluator.
  Linked.Number = Linked.Of ? Unit.numberFor(Linked.Of) + 1 : 0;
  resolveNames(Unit, Linked);
  hideImplicitMpiCalls(Unit, Linked);
  findTraits(Unit, Linked);
  findJoins(Linked);
  findUses(Linked);
  computeLiveness(Unit, Linked);
  return Linked;
}

} // namespace mpilint
