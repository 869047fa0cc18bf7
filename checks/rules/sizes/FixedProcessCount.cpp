//===- FixedProcessCount.cpp - Code that assumes a process count ----------===//
//   int table[8];  table[rank] = 1;   // right up to 8 processes
// Silent where a guard rules the other counts out, or may do so.
//===----------------------------------------------------------------------===//
#include "checks/ir/Budgets.h"
#include "checks/ir/Layout.h"
#include "checks/rules/arguments/Combinations.h"
#include "checks/rules/support/Peers.h"
#include "checks/rules/support/Unfilled.h"

using namespace llvm;

namespace mpilint {
namespace {

class FixedProcessCountRule : public Rule {
public:
  using Rule::Rule;

  void mpiCall(const Query &Flow, const MpiCall &Call) override {
    if (Call.Proc->is(Action::Gather, Action::Allgather) &&
        Call.Proc->Transfers.back().Count != Absent)
      Gathered.note(Flow, Call, Call.Proc->Transfers.back());
    if (Flow.knowsRanks())
      return;
    if (Call.Proc->is(Action::Rank, Action::Size))
      Queried[Call.Site->Node] = Flow.communicatorOf(Call).Name;
    if (std::optional<MissingPeer> Found = findMissingPeer(Flow, Call);
        Found && Found->AssumesCount) {
      bool IsLiteral = Call[Found->Position].constant() > 1;
      Report &Warning = warn(Flow, Call, Found->Position,
                             say("{0} names rank {1}, which does not exist{2}", quoted(Call),
                                 Found->Rank.value_or(0),
                                 IsLiteral ? say(" with fewer than {0} processes", *Found->Rank + 1)
                                           : atCount(Found->Example)));
      // At the counts that have this rank, the call may be wrong in other ways.
      Warning.standsAlone()
          .about(Warning.Loc)
          .pedanticIf(expectsFailure(Flow.Now) && pedantic::ExpectedFailure);
      // A later trip may show that the loop runs too far at every count.
      Warning.IsLastResort = Call.InLoop && Call[Found->Position].constant() &&
                             !isA(withoutImplicit(Call.node(Found->Position)), ir::Node::Integer);
      offerSize(Flow, Call, Warning, *Found);
      advise(Flow, Warning, Found->Example);
    }
    for (auto [Given, Node] : llvm::zip(Call.Args, Call.Nodes)) {
      NodeRef Element = Given.isPointer() && Given.Amount.Rest ? addressedBy(Node) : nullptr;
      if (isA(Element, ir::Node::Element) &&
          Flow.extentOf(Given.Id).value_or(Given.Amount).isConstant() &&
          (Call[Role::Count].constant() == 1 || Element->Of->AsScalar.Handle != HandleKind::None))
        access(Flow, {{Given.Id, Given.Amount, sizeOf(Element->Of)}, false, Element});
    }
    if (Call.Proc->is(Action::GroupIncl, Action::GroupExcl))
      checkGroup(Flow, Call);
    checkDimensions(Flow, Call);
    if (Call.Proc->is(Action::CartCreate))
      checkGrid(Flow, Call);
  }

  void access(const Query &Flow, const Access &Made) override {
    const ByteRange &Of = Made.Of;
    if (const UnfilledBuffers::Use *Filled = Gathered.readUnset(Flow, Made);
        Filled && Filled->Bytes.Bytes &&
        Flow.holds(Flow.terms().atMost(Flow.terms().add(Filled->Bytes.Begin, *Filled->Bytes.Bytes),
                                       Of.Begin)))
      warn(Flow, Made.Node->begin(),
           say("with {0}, {1} is read, but no rank has filled it",
               counted(Flow.Now.Numbered.Size.Constant, "process"), quoted(Made.Node)))
          .because("unfilled")
          .about(Filled->Call->loc())
          .note(Filled->Call->loc(),
                say("{0} fills one share for each process, and no more", quoted(*Filled->Call)))
          .IsLastResort = true;
    if (Flow.knowsRanks() || !Of.Bytes || !Of.Bytes->isConstant() || !Made.Node->isExpression())
      return;
    Term Index = Of.Begin;
    int64_t Step = Of.Bytes->Constant;
    std::optional<Term> Length = Flow.extentOf(Of.Object);
    // An array inside a larger object has bounds of its own.
    const Frame &Top = Flow.Now.top();
    if (const Instruction &Current = Top.current();
        Current.Subscript != NoReg && Top[Current.Subscript].isNumber()) {
      Index = Top[Current.Subscript].Amount;
      Step = 1;
      Length = Current.Elements;
    }
    if (!Length || Length->has(Opaque) || Index.has(Opaque) ||
        !(Length->has(Sized) || dependsOnCount(Flow.Now, Index)) ||
        Flow.holds(Flow.terms().atMost(Flow.terms().add(Index, Step), *Length)))
      return;
    Key Name = mix(Index.key(), Length->key(), Flow.Now.Path.differenceKey({}));
    if (Harmless.contains(Name))
      return;
    std::optional<Witness> Example =
        Flow.refute({Index, *Length}, [&](ArrayRef<int64_t> V) { return V[0] > V[1] - Step; });
    if (!Example || (Length->has(Sized) && !Example->DependsOnCount)) {
      Harmless.insert(Name);
      return;
    }
    // A library's callers, or the unknown bound of a loop, may keep small counts away from here.
    if (Length->has(Sized) && !Flow.isWholeProgram() &&
        (Example->Values[1] == 0 ||
         (!Flow.Now.top().Trips.empty() && hasGuard(Flow.Now, Supplied | Forgotten))))
      return;
    const Object &Array = Flow.object(Of.Object);
    Report &Found =
        warn(Flow, Made.Node->begin(),
             say("{0} lies past the end of its array{1}", quoted(Made.Node),
                 Example->DependsOnCount ? atCounts(*Example)
                                         : " with " + counted(Example->Processes, "process")));
    noteOrigin(Found, Array, adviceOnLength(*Length, Index));
    Found.about(originOf(Array));
    Found.because(Length->constant().value_or(0));
    Found.pedanticIf(needsHugeRun(*Example)).strikes(Harm::Overruns, *Example);
    Found.Weight = -Example->Processes;
    // An array that follows the process count and is still too short has a wrong bound.
    if (!Length->has(Sized) || (!Example->AndAbove && isLinear(*Length)))
      advise(Flow, Found, *Example);
  }

  void computed(const Query &Flow, const Instruction &Step, const Value &Left, const Value &Right,
                const Value &Result) override {
    const bool Allocates = Step.Does == Op::Allocate;
    const Term Amount = Allocates ? Left.Amount : Right.Amount;
    if (!(Allocates || (Step.Does == Op::Binary && Step.divides())) || Amount.marks() != Sized ||
        Flow.rangeOf(Amount).Low > 0)
      return;
    std::optional<Witness> Example =
        Flow.refute(Amount, [&](ArrayRef<int64_t> V) { return Allocates ? V[0] < 0 : V[0] == 0; });
    if (Example && Example->DependsOnCount &&
        (Flow.isWholeProgram() || !hasGuard(Flow.Now, Supplied | Forgotten)))
      advise(Flow,
             warn(Flow, Step.Node->Caret,
                  say("{0} {1}{2}", quoted(Step.Node),
                      Allocates ? "has a negative length" : "divides by zero", atCount(*Example))),
             *Example);
  }

  void entryDone(const Evaluation &Flow) override {
    Harmless.clear();
    Gathered.clear();
    Queried.clear();
  }

private:
  /// For a loop over the peers that alone knows how many there are, and indexes nothing by them.
  void offerSize(const Query &Flow, const MpiCall &Call, Report &Warning,
                 const MissingPeer &Found) {
    const Frame &Top = Flow.Now.top();
    if (Top.Trips.empty() || !Top.Runs->Of)
      return;
    const Loop &Around = Top.Runs->Loops[Top.Trips.back().Loop];
    const NodeRef Test = Around.Comparison ? Top.Runs->Body[*Around.Comparison].Node : nullptr;
    const NodeRef Limit = Test ? withoutImplicit(Test->Index) : nullptr;
    if (!isA(Limit, ir::Node::Integer) || Around.Step != 1 ||
        !Top.Runs->Body[*Around.Comparison].computes(Operator::Less) ||
        variableOf(Test->Operand) != variableOf(Call.node(Found.Position)))
      return;
    const auto Steps = ArrayRef(Top.Runs->Body).slice(Around.Head, Around.Exit - Around.Head);
    const auto &Constants = Top.Runs->Constants;
    const auto Written = find_if(
        Constants, [&](const Literal &Each) { return withoutImplicit(Each.Source) == Limit; });
    const auto Repeats = [&](const Literal &Each) {
      return Each.Source && Each.Name == Constant::None && &Each != &*Written &&
             Each.Amount == Written->Amount;
    };
    if (Written == Constants.end() || any_of(Constants, Repeats) ||
        any_of(Steps, [](const Instruction &Each) { return Each.Does == Op::Offset; }))
      return;
    for (const ir::Outline::Call &Each : Unit.mpiCallsOf(Top.Runs->Of))
      if (Queried.lookup(Each.At) == Found.Example.Comm &&
          procedureOf(Each.Callee)->is(Action::Size) && lastAddressed(Each.At)) {
        Warning.note(Limit->begin(), "loop up to the communicator's size instead",
                     Language.useVariable(Limit, lastAddressed(Each.At)));
        return;
      }
  }

  void checkGroup(const Query &Flow, const MpiCall &Call) {
    const HandleState *Whole = Flow.Now.find(Call[HandleKind::Group]);
    const int Position = Call.Proc->find(Role::Int);
    const auto Named = Flow.constants(Call, Position, Call[Role::Length].constant());
    if (!Whole || !Whole->Made->Proc->is(Action::CommGroup) || Whole->Comm.MayBeInter || !Named ||
        Named->empty() || (!Flow.isWholeProgram() && hasGuard(Flow.Now, Supplied | Forgotten)))
      return;
    const int64_t Highest = *llvm::max_element(*Named);
    if (const std::optional<Witness> Example =
            Flow.refute(Whole->Comm.Size, [&](ArrayRef<int64_t> V) { return Highest >= V[0]; }))
      advise(Flow,
             warn(Flow, Call, Position,
                  say("{0} names rank {1}, which does not exist with fewer than {2} processes",
                      quoted(Call), Highest, Highest + 1)),
             *Example);
  }

  void checkGrid(const Query &Flow, const MpiCall &Call) {
    const int Position = Call.Proc->find(Role::Dims);
    const Communicator Comm = Flow.communicatorOf(Call);
    Term Cells = 1;
    for (int64_t Axis = 0;
         Axis < std::min<int64_t>(Call[Role::Length].constant().value_or(0), budget::Cells); ++Axis)
      Cells =
          Flow.terms().multiply(Cells, Flow.identity(Flow.element(Call[Position], Axis, IntShape)));
    const std::optional<Witness> Example =
        Comm.MayBeInter || Cells.has(Opaque)
            ? std::nullopt
            : Flow.refute({Cells, Comm.Size}, [](ArrayRef<int64_t> V) { return V[0] > V[1]; });
    if (Example)
      advise(
          Flow,
          warn(Flow, Call, Position,
               say("{0} asks for a grid of {1} processes, {2}", quoted(Call), *Example->Values[0],
                   Cells.isConstant() ? "so it fails with fewer"
                                      : say("but there are only {0}", Example->Processes)))
              .note(Call.loc(), "MPI_Dims_create gives a grid for any count"),
          *Example);
  }

  void checkDimensions(const Query &Flow, const MpiCall &Call) {
    const std::optional<FixedDimensions> Fixed = fixedDimensionsOf(Flow, Call);
    if (!Fixed || Call[Role::Size].Amount.marks() != Sized)
      return;
    if (const std::optional<Witness> Example = Flow.refute(
            Call[Role::Size].Amount, [&](ArrayRef<int64_t> V) { return !Fixed->suit(V[0]); }))
      warn(Flow, Call, Call.Proc->find(Role::Dims),
           say("{0} fails with {1}, since {2} fixes a grid for {3}{4}", quoted(Call),
               counted(Example->Processes, "process"), quote(Call, Call.Proc->find(Role::Dims)),
               Fixed->AreAll ? "" : "multiples of ", Fixed->Product))
          .strikes(Harm::Aborts, *Example)
          .note(Call.loc(), "set the entries to 0 to let MPI choose them, or add a guard");
  }
  static bool isLinear(Term Whole) {
    return all_of(Whole.parts(), [](const Part &Each) { return Each.Of->isSymbol(); });
  }

  static StringRef adviceOnLength(Term Length, Term Index) {
    if (!Length.has(Sized))
      return isLinear(Index) ? "size it by the process count" : "";
    return isLinear(Length) ? "its length grows with the process count"
                            : "its length depends on the process count";
  }

  static bool dependsOnCount(const State &Now, Term Index) {
    return Index.has(Ranked | Sized) || llvm::any_of(Now.Path.all(), [&](const Guard &Each) {
             return (Each.Of->From & (Sized | Ranked)) &&
                    llvm::any_of(Each.Of->Parts, [&](const Part &One) {
                      return One.Of->Is == Atom::Counter && mentions(Index, One.Of);
                    });
           });
  }

  /// Says for which counts the code works, and offers a guard that refuses the others.
  void advise(const Query &Flow, Report &Found, const Witness &Example) {
    Found.pedanticIf(needsHugeRun(Example));
    if (!Found.When)
      Found.strikes(Harm::Aborts, Example);
    if (!Example.DependsOnCount)
      return;
    bool TooMany = Example.AndAbove;
    int64_t Edge = TooMany ? Example.Processes - 1 : Example.NextGood;
    // No parallel program is meant for one process alone.
    if (Edge < 2)
      return;
    // One guard mends every line that needs it.
    const Subject::Kind FromBelow =
        Example.FineFromThere ? Subject::AtLeastGuard : Subject::CountGuard;
    Found.about(Flow.entry()->Loc, TooMany ? Subject::AtMostGuard : FromBelow);
    Found.Weight = TooMany ? -Edge : Edge;
    Shared.NeededProcesses = std::max(Shared.NeededProcesses, Edge);
    if (TooMany)
      Shared.MostProcesses = Shared.NeededProcesses;
    std::string Advice =
        TooMany || Example.FineFromThere
            ? say("this {0} {1}; use the communicator's size, or add a guard",
                  TooMany ? "allows at most" : "needs at least", counted(Edge, "process"))
            : "this fails at some process counts and not at others; handle them all, or add a "
              "guard";
    // A guard must not refuse a run that works, as one with other input or another count may.
    bool MayGuard = (TooMany || Example.FineFromThere) && !hasGuard(Flow.Now, Opaque);
    Found.FixIsGuard = all_of(Found.Notes, [](const Note &Each) { return Each.Edits.empty(); });
    auto AsksCommunicator = [&](NodeRef Question) {
      return Queried.lookup(Question) == Example.Comm;
    };
    for (const Frame &Each : llvm::reverse(Flow.Now.Frames)) {
      FunctionRef Function = Each.Runs->Of;
      if (!Function)
        continue;
      if (std::optional<Insertion> Added = Language.insertGuard(
              Function, Each.current().Node, {TooMany, Edge}, AsksCommunicator)) {
        Found.note(Added->After, Advice,
                   MayGuard && hasNoOtherUse(Flow, Function) ? Added->Edits : Fix());
        return;
      }
    }
    Found.note(Found.Loc, Advice);
  }

  /// A helper's other callers may pass what suits other counts.
  static bool hasNoOtherUse(const Evaluation &Flow, FunctionRef Function) {
    return Function == Flow.entry() || Function->Params.empty();
  }

  llvm::DenseMap<NodeRef, Key> Queried; ///< The communicator of each question for rank or size.
  UnfilledBuffers Gathered;
  llvm::DenseSet<Key> Harmless; ///< Accesses for which the search has already failed.
};

} // namespace

MPILINT_RULE(FixedProcessCount)

} // namespace mpilint
