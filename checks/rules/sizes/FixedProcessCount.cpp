//===- FixedProcessCount.cpp - Code that assumes a process count ----------===//
//   int table[8];  table[rank] = 1;   // right up to 8 processes
// Silent where a guard rules the other counts out, or may do so.
//===----------------------------------------------------------------------===//
#include "checks/ir/Layout.h"
#include "checks/rules/support/Peers.h"

using namespace clang;

namespace mpilint {
namespace {

class FixedProcessCountRule : public Rule {
public:
  using Rule::Rule;

  void mpiCall(Evaluator &Flow, const State &Now, const MpiCall &Call) override {
    if (Flow.Replaying)
      return;
    if (Call.Proc->is(Action::Rank, Action::Size))
      Queried[Call.Site->Node] = Flow.communicatorOf(Now, Call).Name;
    if (std::optional<MissingPeer> Found = findMissingPeer(Flow, Now, Call);
        Found && Found->AssumesCount) {
      bool IsLiteral = Call[Found->Position].constant() > 1;
      Report &Warning = warn(Flow, Now, Call, Found->Position,
                             say("{0} names rank {1}, which does not exist{2}", quoted(Call),
                                 Found->Rank.value_or(0),
                                 IsLiteral ? say(" with fewer than {0} processes", *Found->Rank + 1)
                                           : atCount(Found->Example)));
      // A later trip may show that the loop runs too far at every count.
      Warning.IsLastResort =
          Call.InLoop && Call[Found->Position].constant() &&
          !isa<IntegerLiteral>(Call.node(Found->Position)
                                   ? Call.node(Found->Position)->IgnoreParenImpCasts()
                                   : Call.Site->Node);
      advise(Flow, Now, Warning, Found->Example);
    }
    for (auto [Given, Node] : llvm::zip(Call.Args, Call.Nodes))
      if (const auto *Element = dyn_cast_or_null<ArraySubscriptExpr>(addressedBy(Node));
          Element && Given.isPointer() && Given.Amount.Rest &&
          Flow.extentOf(Now, Given.Id).value_or(Given.Amount).isConstant())
        if (Call[Role::Count].constant() == 1 ||
            Unit.shapeOf(Element->getType()).Handle != HandleKind::None)
          access(
              Flow, Now,
              {{Given.Id, Given.Amount, sizeOf(Unit.Context, Element->getType())}, false, Element});
    if (!Call.Proc->is(Action::CartCreate))
      return;
    int Position = Call.Proc->find(Role::Dims);
    auto Dims = Flow.constants(Now, Call, Position, Call[Role::Length].constant());
    Communicator Comm = Flow.communicatorOf(Now, Call);
    Term Cells = 1;
    for (int64_t Each : Dims.value_or(SmallVector<int64_t>()))
      Cells = Flow.Pool.multiply(Cells, Each);
    if (std::optional<Witness> Example =
            refute(Flow, Now, {Cells, Comm.Size}, [](ArrayRef<int64_t> V) { return V[0] > V[1]; });
        Example && !Comm.MayBeInter && Cells.isConstant())
      advise(Flow, Now,
             warn(Flow, Now, Call, Position,
                  say("{0} asks for a grid of {1} processes, so it fails with fewer", quoted(Call),
                      Cells.Constant))
                 .note(Call.loc(), "MPI_Dims_create gives a grid for any count"),
             *Example);
  }

  void access(Evaluator &Flow, const State &Now, const Access &Made) override {
    const ByteRange &Of = Made.Of;
    if (Flow.Replaying || !Of.Bytes || !Of.Bytes->isConstant() || !isa<Expr>(Made.Node))
      return;
    Term Index = Of.Begin;
    int64_t Step = Of.Bytes->Constant;
    std::optional<Term> Length = Flow.extentOf(Now, Of.Object);
    // An array inside a larger object has bounds of its own.
    if (auto [Subscript, Count] = fixedSubscript(Now); Subscript) {
      Index = *Subscript;
      Step = 1;
      Length = Count;
    }
    if (!Length || Length->has(Opaque) || Index.has(Opaque) ||
        !(Length->has(Sized) || dependsOnCount(Now, Index)) ||
        Flow.holds(Now, Flow.Pool.atMost(Flow.Pool.add(Index, Step), *Length)))
      return;
    Key Name = mix(Index.key(), Length->key(), Now.Path.differenceKey({}));
    if (Harmless.contains(Name))
      return;
    std::optional<Witness> Example = refute(
        Flow, Now, {Index, *Length}, [&](ArrayRef<int64_t> V) { return V[0] > V[1] - Step; });
    if (!Example || (Length->has(Sized) && !Example->DependsOnCount)) {
      Harmless.insert(Name);
      return;
    }
    // A library's callers, or the unknown bound of a loop, may keep small counts away from here.
    if (Length->has(Sized) && !Flow.isWholeProgram() &&
        (Example->Values[1] == 0 || (!Now.top().Trips.empty() && hasGuard(Now, Supplied | Forgotten))))
      return;
    const Object &Array = Flow.object(Of.Object);
    Report &Found =
        warn(Flow, Now, Made.Node->getBeginLoc(),
             say("{0} lies past the end of its array{1}", Text.quote(cast<Expr>(Made.Node)),
                 Example->DependsOnCount ? atCount(*Example)
                                         : " with " + counted(Example->Processes, "process")));
    noteOrigin(Found, Array,
               Length->has(Sized) ? "it has an entry for each process"
                                  : "size it by the process count");
    Found.about(Array.Decl   ? Array.Decl->getLocation()
                : Array.Made ? Array.Made->getBeginLoc()
                             : SourceLocation());
    Found.because(Length->constant().value_or(0));
    // An array that grows with the process count and is still too short has a wrong bound.
    if (!Length->has(Sized) || !Example->AndAbove)
      advise(Flow, Now, Found, *Example);
  }

  void computed(Evaluator &Flow, const State &Now, const Instruction &Step, const Value &Left,
                const Value &Right, const Value &Result) override {
    if (Step.Does != Op::Binary || (Step.Imm != BO_Div && Step.Imm != BO_Rem) ||
        Right.Amount.marks() != Sized || Flow.rangeOf(Now, Right.Amount).Low > 0)
      return;
    std::optional<Witness> Example =
        refute(Flow, Now, Right.Amount, [](ArrayRef<int64_t> V) { return V[0] == 0; });
    if (Example && Example->DependsOnCount &&
        (Flow.isWholeProgram() || !hasGuard(Now, Supplied | Forgotten)))
      advise(
          Flow, Now,
          warn(Flow, Now, cast<Expr>(Step.Node)->getExprLoc(),
               say("{0} divides by zero{1}", Text.quote(cast<Expr>(Step.Node)), atCount(*Example))),
          *Example);
  }

  void entryDone(Evaluator &Flow) override {
    Harmless.clear();
    Queried.clear();
  }

private:
  static bool dependsOnCount(const State &Now, Term Index) {
    return Index.has(Ranked | Sized) || llvm::any_of(Now.Path.all(), [&](const Guard &Each) {
             return (Each.Of->From & (Sized | Ranked)) &&
                    llvm::any_of(Each.Of->Parts, [&](const Part &One) {
                      return One.Of->Is == Atom::Counter && mentions(Index, One.Of);
                    });
           });
  }

  /// The index and length, if the current access is to an element of an array of fixed length.
  std::pair<std::optional<Term>, int64_t> fixedSubscript(const State &Now) {
    const Frame &Top = Now.top();
    const Instruction &Before = Top.Runs->Body[Top.Pc ? Top.Pc - 1 : 0];
    const auto *Subscript = dyn_cast_or_null<ArraySubscriptExpr>(Before.Node);
    if (Before.Does != Op::Offset || Before.Dst != Top.current().A || !Subscript ||
        !Top[Before.B].isNumber())
      return {};
    const Expr *Base = Subscript->getBase()->IgnoreParenImpCasts();
    const ConstantArrayType *Array = Unit.Context.getAsConstantArrayType(Base->getType());
    if (!Array || !isa<MemberExpr>(Base) || Array->getSExtSize() <= 1)
      return {};
    return {Top[Before.B].Amount, Array->getSExtSize()};
  }

  /// Says for which counts the code works, and offers a guard that refuses the others.
  void advise(Evaluator &Flow, const State &Now, Report &Found, const Witness &Example) {
    Found.pedanticIf(needsHugeRun(Example));
    if (!Example.DependsOnCount)
      return;
    bool TooMany = Example.AndAbove;
    int64_t Edge = TooMany ? Example.Processes - 1 : Example.NextGood;
    // No parallel program is meant for one process alone.
    if (Edge < 2)
      return;
    // One guard mends every line that needs it.
    Found.about(TooMany ? Flow.Entry.getBody()->getEndLoc() : Flow.Entry.getBody()->getBeginLoc());
    Found.Weight = TooMany ? -Edge : Edge;
    Shared.NeededProcesses = std::max(Shared.NeededProcesses, Edge);
    std::string Advice = say("this works with {0} {1}; use the communicator's size, or add a guard",
                             TooMany                 ? "at most"
                             : Example.FineFromThere ? "at least"
                                                     : "some counts, such as",
                             counted(Edge, "process"));
    // A guard must not refuse a run that works, as one with other input or another count may.
    bool MayGuard = (TooMany || Example.FineFromThere) && !hasGuard(Now, Opaque);
    Found.FixIsGuard = true;
    for (const Frame &Each : llvm::reverse(Now.Frames)) {
      const auto *Body =
          Each.Runs->Function ? dyn_cast<CompoundStmt>(Each.Runs->Function->getBody()) : nullptr;
      if (!Body)
        continue;
      if (auto [At, Edit] = guard(*Body, Each.current().Node, Example.Comm,
                                  say("{0} {1}", TooMany ? ">" : "<", Edge));
          At) {
        Found.note(At->getBeginLoc(), Advice,
                   MayGuard && hasNoOtherUse(Flow, *Each.Runs->Function) ? Edit : Fix());
        return;
      }
    }
    Found.note(Found.Loc, Advice);
  }

  /// A helper's other callers may pass what suits other counts.
  static bool hasNoOtherUse(const Evaluator &Flow, const FunctionDecl &Function) {
    return &Function == &Flow.Entry || Function.param_empty();
  }

  std::pair<const Stmt *, Fix> guard(const CompoundStmt &Body, const Stmt *Before, Key Communicator,
                                     StringRef Refused) {
    std::pair<const Stmt *, Fix> Best;
    for (const Stmt *Each : Body.body()) {
      if (Before && !Unit.Context.getSourceManager().isBeforeInTranslationUnit(
                        Each->getEndLoc(), Before->getBeginLoc()))
        break;
      std::optional<CallSyntax> Query = CallSyntax::of(Each);
      const Procedure *Proc = Query ? procedureOf(Query->Callee) : nullptr;
      if (!Proc || !Proc->is(Action::Rank, Action::Size) || Query->Args.size() != 2 ||
          !addressedBy(Query->Args[1]) || Queried.lookup(Query->Node) != Communicator ||
          !llvm::all_of(Query->Args, Source::isPure))
        continue;
      std::string Comm = Text.text(Query->Args[0]), Abort = say("MPI_Abort({0}, 1);", Comm);
      if (Proc->is(Action::Size))
        return {Each, Text.insertAfter(Each, say("if ({0} {1}) {2}",
                                                 Text.text(addressedBy(Query->Args[1])), Refused,
                                                 Abort))};
      std::string Size = Text.freshName("process_count", Each->getBeginLoc());
      if (!Best.first)
        Best = {Each, Text.insertAfter(Each, {say("int {0};", Size),
                                              say("MPI_Comm_size({0}, &{1});", Comm, Size),
                                              say("if ({0} {1}) {2}", Size, Refused, Abort)})};
    }
    return Best;
  }

  llvm::DenseMap<const Expr *, Key>
      Queried;                  ///< The communicator of each question for rank or size.
  llvm::DenseSet<Key> Harmless; ///< Accesses for which the search has already failed.
};

} // namespace

MPILINT_RULE(FixedProcessCount)

} // namespace mpilint
