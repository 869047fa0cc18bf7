//===- ThreadRace.cpp - MPI calls that a process's own threads get in the way of ===//
//   #pragma omp parallel
//   MPI_Barrier(MPI_COMM_WORLD);   // several at once on one communicator
// Threads often work on other parts of a buffer while it travels, so only its
// first elements are compared.
//===----------------------------------------------------------------------===//
#include "checks/rules/lifetimes/ThreadOrder.h"
#include "checks/rules/support/Rule.h"

using namespace llvm;

namespace mpilint {
namespace {

VariableRef nameIn(NodeRef Whole) {
  Whole = withoutCasts(Whole);
  return isA(Whole, ir::Node::Name) ? Whole->Named : nullptr;
}

bool isZero(NodeRef Number) { return Number && Number->Written->Quoted == "'0'"; }

/// The variable whose first element an argument points to: `v`, `&v` or `&v[0]`.
VariableRef startOf(NodeRef Pointer) {
  const NodeRef Addressed = addressedBy(Pointer);
  if (isA(Addressed, ir::Node::Element))
    return isZero(Addressed->Index) ? nameIn(Addressed->Operand) : nullptr;
  return nameIn(Addressed ? Addressed : Pointer);
}

struct Call {
  const Instruction *At;
  const CallSite *Site;
  const Procedure *Proc;

  NodeRef operator[](int Position) const {
    return Position == Absent ? nullptr : Site->ArgNodes[Position];
  }
  std::string quoted() const { return "'" + Proc->Name + "'"; }
};

class ThreadRaceRule : public Rule {
public:
  using Rule::Rule;

  void scan(FunctionRef Definition) override {
    if (!Unit.outlineOf(Definition).HasParallelRegion || Definition->Instructions->TooDeep)
      return;
    for (Scope Each = Scope::of(Definition); Each.Index < Each.In->Regions.size(); ++Each.Index)
      if (Each->IsParallel)
        check(Each, ThreadOrder(Unit, Each));
  }

private:
  void check(Scope Parallel, const ThreadOrder &Order) {
    constexpr size_t MostCalls = 64;
    SmallVector<Call> Calls;
    for (const Instruction &Step : Parallel.steps())
      if (const CallSite *Site = Step.Does == Op::Call ? &Parallel.In->Calls[Step.Imm] : nullptr)
        if (const Procedure *Proc = procedureOf(Site->Callee);
            Proc && !Proc->is(Action::Abort) && Site->ArgNodes.size() == Proc->Params.size() &&
            Calls.size() < MostCalls)
          Calls.push_back({&Step, Site, Proc});
    for (auto [Index, First] : enumerate(Calls)) {
      checkCopies(Parallel, Order, First);
      checkWrites(Parallel, Order, First);
      for (const Call &Second : drop_begin(Calls, Index))
        if (std::string Problem = conflictOf(Order, First, Second);
            !Problem.empty() && Order.areConcurrent(*First.At, *Second.At))
          report(Parallel, Second.Site->Loc, Problem,
                 First.At == Second.At ? Location() : First.Site->Loc);
    }
  }

  void report(Scope Parallel, Location At, std::string Problem, Location Other) {
    warn(At, std::move(Problem))
        .note(Other, "another thread may be here")
        .note(Parallel->Node->begin(), "the threads start here")
        .about(Parallel->Node->begin(), Subject::OwnMistake);
  }

  /// The text of a handle that all threads share; else empty.
  static std::string sharedHandle(const ThreadOrder &Order, const Call &In, int Position) {
    const NodeRef Written = In[Position];
    if (Written && Written->Written->Spells == Mpi_COMM_WORLD)
      return Written->Written->Quoted;
    const VariableRef Named = nameIn(withoutAddress(Written));
    return Order.isShared(Named, *In.At) && Named->Of->AsScalar.Handle != HandleKind::None
               ? "'" + Named->Name + "'"
               : "";
  }

  static std::string conflictOf(const ThreadOrder &Order, const Call &A, const Call &B) {
    const auto Common = [&](HandleKind Kind) {
      const std::string Mine = sharedHandle(Order, A, A.Proc->find(Kind));
      return Mine == sharedHandle(Order, B, B.Proc->find(Kind)) ? Mine : "";
    };
    if (A.Proc->is(Action::Finalize) != B.Proc->is(Action::Finalize))
      return A.Proc->Anytime || B.Proc->Anytime
                 ? ""
                 : "one thread may call 'MPI_Finalize' while another is still in MPI";
    for (HandleKind Kind : {HandleKind::Comm, HandleKind::Datatype, HandleKind::Info,
                            HandleKind::Group, HandleKind::Win, HandleKind::File})
      if ((A.Proc->is(Action::Free) || B.Proc->is(Action::Free)) && !Common(Kind).empty())
        return say("one thread may free the {0} {1} while another uses it", nounOf(Kind),
                   Common(Kind));
    const std::string Comm = Common(HandleKind::Comm);
    if (A.Proc->Collective && B.Proc->Collective && !Comm.empty())
      return say("several threads may be in collectives on {0} at once, so the ranks can match "
                 "them in different orders",
                 Comm);
    if (A.Proc->is(Action::Probe) && B.Proc->is(Action::Recv) && !Comm.empty() &&
        Order.isRunByAll(*A.At) && !mayDiffer(Order, A, Role::Source) &&
        !mayDiffer(Order, A, Role::RecvTag))
      return say(
          "another thread can take the message that {0} has found before {1} does; use MPI_Mprobe",
          A.quoted(), B.quoted());
    if (const std::string Request = sharedHandle(Order, A, A.Proc->findMade(HandleKind::Request));
        A.At == B.At && !Request.empty())
      return say("all threads store the request of {0} in the same variable {1}", A.quoted(),
                 Request);
    return bufferConflictOf(Order, A, B);
  }

  static bool mayDiffer(const ThreadOrder &Order, const Call &In, Role Plays) {
    return mentions(In[In.Proc->find(Plays)], [&](const ir::Node &Part) {
      return Part.Callee || (Part.Named && !Order.isShared(Part.Named, *In.At));
    });
  }

  static std::string bufferConflictOf(const ThreadOrder &Order, const Call &A, const Call &B) {
    for (const Transfer &Mine : A.Proc->Transfers)
      for (const Transfer &Theirs : B.Proc->Transfers)
        if (const VariableRef Buffer = bufferOf(Order, A, Mine);
            Buffer && Buffer == bufferOf(Order, B, Theirs) && (Mine.Writes || Theirs.Writes) &&
            A.Proc->isPointToPoint() && B.Proc->isPointToPoint())
          return say("one thread may receive into '{0}' while another sends or receives it",
                     Buffer->Name);
    return "";
  }

  /// A derived datatype may leave the first element out.
  static VariableRef bufferOf(const ThreadOrder &Order, const Call &In, const Transfer &Side) {
    const VariableRef Buffer = startOf(In[Side.Buffer]);
    return Order.isShared(Buffer, *In.At) && Side.Count != Absent && !isZero(In[Side.Count]) &&
                   Side.Type != Absent && In[Side.Type]->Written->Spells != Constant::None
               ? Buffer
               : nullptr;
  }

  /// Whether a function is seen to write the first element behind a parameter.
  bool fills(FunctionRef Callee, size_t Position, unsigned Depth = 0) {
    constexpr unsigned Deepest = 3;
    Callee = Unit.resolve(Callee);
    if (Callee && Callee->IsLibrary)
      return Position == 0 && is_contained({LibraryModelKind::Copy, LibraryModelKind::Fill},
                                           libraryFunction(Callee->Name).Model);
    return isDefined(Callee) && Position < Callee->Params.size() && Depth < Deepest &&
           !Scope::of(Callee).hasWait() &&
           any_of(
               Callee->Instructions->Body,
               [&](const Instruction &Step) {
                 return filledBy(*Callee->Instructions, Step, Depth + 1) ==
                        Callee->Params[Position];
               });
  }

  /// Whether a variable counts a loop's trips from zero.
  static bool countsFromZero(const ir::Code &In, const Instruction &Step, VariableRef Index) {
    const Region &Around = In.Regions[Step.Region];
    if (!Index || Around.Is != Region::Loop || Around.Begin < 2)
      return false;
    const Instruction &Start = In.Body[Around.Begin - 1], &First = In.Body[Around.Begin - 2];
    return Start.Place == Index && First.Does == Op::Constant &&
           In.Constants[First.Imm].Is == Literal::Number && In.Constants[First.Imm].Amount == 0;
  }

  /// The variable whose first elements an instruction writes; else null.
  VariableRef filledBy(const ir::Code &In, const Instruction &Step, unsigned Depth = 0) {
    if (Step.Does == Op::Call) {
      const CallSite &Site = In.Calls[Step.Imm];
      for (auto [Position, Arg] : enumerate(Site.ArgNodes))
        if (const VariableRef Given = Arg ? startOf(Arg) : nullptr;
            Given && fills(Site.Callee, Position, Depth))
          return Given;
      return nullptr;
    }
    const NodeRef Target = Step.Does == Op::Store ? withoutImplicit(Step.Node) : nullptr;
    if (!isA(Target, ir::Node::Element))
      return isA(Target, ir::Node::Name) && Target->Of->isArithmetic() ? Target->Named : nullptr;
    const NodeRef Index = withoutCasts(Target->Index);
    const bool IsAmongFirst = isZero(Index) || (Index->Callee && Index->Callee->IsThreadQuery) ||
                              countsFromZero(In, Step, nameIn(Index));
    return IsAmongFirst ? nameIn(Target->Operand) : nullptr;
  }

  void checkWrites(Scope Parallel, const ThreadOrder &Order, const Call &Using) {
    for (const Transfer &Side : Using.Proc->Transfers) {
      const VariableRef Buffer = bufferOf(Order, Using, Side);
      if (!Buffer || Order.isRunByAll(*Using.At))
        continue;
      for (const Instruction &Step : Parallel.steps()) {
        const auto [First, Second] = std::minmax({&Step, Using.At});
        // The master's own element is the first.
        const bool MayBeOwn = Step.Does == Op::Store && Using[Side.Count]->Written->IsOne &&
                              Buffer->Of->Pointee != Buffer->Of->Element;
        if (&Step != Using.At && Step.Node && !MayBeOwn && filledBy(*Parallel.In, Step) == Buffer &&
            Order.isShared(Buffer, Step) && Order.areConcurrent(*First, *Second))
          return report(Parallel, Using.Site->Loc,
                        say("{0} uses '{1}' while another thread may be writing it", Using.quoted(),
                            Buffer->Name),
                        Step.Node->begin());
      }
    }
  }

  /// A `private` clause gives each thread a variable with no value.
  void checkCopies(Scope Parallel, const ThreadOrder &Order, const Call &Using) {
    for (auto [Index, Param] : enumerate(Using.Proc->Params)) {
      const int Position = static_cast<int>(Index);
      const bool IsSent = any_of(Using.Proc->Transfers, [&](const Transfer &Side) {
        return Side.Buffer == Position && Side.Reads && !isZero(Using[Side.Count]);
      });
      VariableRef Named = IsSent ? startOf(Using[Position]) : nullptr;
      if (Param.Passed == Parameter::In && Param.Plays != Role::Buffer && Param.Plays != Role::Base)
        Named = nameIn(Using[Position]);
      const Region *Clause = Named ? Order.privatizerOf(Named, *Using.At) : nullptr;
      if (Clause && !isMentionedElsewhere(Parallel, *Clause, Named, Using))
        warn(Using[Position]->begin(),
             say("{0} is given '{1}', which is private to the thread and has not been set",
                 Using.quoted(), Named->Name))
            .because("private")
            .note(Clause->Node->begin(),
                  "'private' copies no value; use 'firstprivate' or share it");
    }
  }

  /// Before the call, or anywhere in a loop around it.
  static bool isMentionedElsewhere(Scope Parallel, const Region &Clause, VariableRef Named,
                                   const Call &Using) {
    const Instruction *End = Using.At;
    for (Scope Each{Parallel.In, Using.At->Region}; &*Each != &Clause; Each = Each.parent())
      if (Each->Is == Region::Loop)
        End = Parallel.In->Body.data() + Each->End;
    const auto IsIt = [&](const ir::Node &Part) { return Part.Named == Named; };
    return std::any_of(&Parallel.In->Body[Clause.Begin], End, [&](const Instruction &Step) {
      if (Step.Does == Op::Call)
        return &Step != Using.At && mentions(Step.Node, IsIt);
      // Its address may be kept, and what it holds be written through that.
      return is_contained({Op::Move, Op::Store, Op::Copy}, Step.Does) &&
             (Step.Place ? Step.Place == Named || !Step.Place->Of->isArithmetic()
                         : Step.Does != Op::Move && mentions(Step.Node, IsIt));
    });
  }
};

} // namespace

MPILINT_RULE(ThreadRace)

} // namespace mpilint
